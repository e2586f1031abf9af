import pytest

from rules.plan.abilities import EFFECTS, WHENS
from rules.plan.creation import WOUND_TIERS, build_problems, points_left, wound_tier
from rules.plan.plans import Scenario
from rules.plan.soundness import broken_references
from scenarios import starter
from scenarios.examples import examples
from scenarios.file import read_scenario, version_of, write_scenario
from scenarios.starter import new_scenario, with_ready_doll, with_ready_party
from scenarios.text.catalogue import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_new_scenario_has_every_kind_and_tier_marked_as_ours(language):
    scenario = new_scenario(language, "Title")
    assert {weapon.kind for weapon in scenario.weapons} == {"pistol", "assault", "heavy", "melee"}
    assert {wound_tier(enemy.wound) for enemy in scenario.enemies} == set(WOUND_TIERS)
    assert all(entry.ours for entry in (*scenario.weapons, *scenario.gear, *scenario.enemies))
    assert (scenario.party, len(scenario.cycles)) == ((), 1)
    assert read_scenario(write_scenario(scenario)) == scenario


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("start", [Scenario(), *(new_scenario(each, "") for each in LANGUAGES)])
def test_the_ready_party_is_legal_on_any_armoury(language, start):
    scenario = with_ready_party(start, language)
    assert [points_left(doll) for doll in scenario.party] == [0, 0, 0, 0]
    assert build_problems(scenario) == broken_references(scenario) == []
    assert scenario.weapons == start.weapons or not start.weapons


def test_a_second_ready_commander_takes_neither_name_nor_command(reference):
    added = with_ready_doll(reference, "en", "commander").party[-1]
    assert (added.name, added.commander) == ("Hana 2", False)


def test_every_language_has_the_same_number_of_playable_examples():
    assert len({len(examples(language)) for language in LANGUAGES}) == 1
    for language in LANGUAGES:
        first = examples(language)[0]
        assert first.party and first.cycles[0].small.enemies and first.cycles[0].large.enemies
        assert all(example.notes and not build_problems(example) for example in examples(language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_ready_abilities_are_copied_in_on_demand_and_show_every_kind(language):
    scenario = with_ready_party(new_scenario(language, "Title"), language)
    assert version_of(scenario) == 1
    for key in starter.ABILITIES:
        scenario = starter.with_ready_ability(scenario, language, key, scenario.enemies[0].name)
    assert {ability.when for ability in scenario.abilities} == set(WHENS)
    assert {ability.effect for ability in scenario.abilities} == set(EFFECTS)
    assert all(ability.ours and ability.notes for ability in scenario.abilities)
    assert read_scenario(write_scenario(scenario)) == scenario


def test_ready_gear_brings_its_ability_once_whatever_the_language():
    scenario = Scenario()
    for language in LANGUAGES:
        for key in starter.ABILITY_GEAR:
            scenario = starter.with_ready_gear(scenario, language, key)
    assert [ability.name for ability in scenario.abilities] == ["Grenade", "Flashbang", "Smoke"]
    assert [item.abilities for item in scenario.gear] == [("Grenade",), ("Flashbang",), ("Smoke",)] * 2
