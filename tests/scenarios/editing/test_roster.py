import pytest

from rules.plan.abilities import WHENS, effects_for, whos_for
from rules.plan.plans import BattleMap, Group, Objective, Place
from rules.plan.references import LIST_NAMES, names, rename
from rules.plan.soundness import broken_references, loose_ends
from scenarios.editing.abilities import carriers, refitted, with_carriers
from scenarios.editing.paths import with_value
from scenarios.editing.roster import duplicated, find, free_name, of_kind, removed, with_commander
from scenarios.starter import ABILITIES, ready_ability, with_ready_ability, with_ready_gear


def test_free_names():
    assert free_name("Drone", ["Sentry"]) == "Drone"
    assert free_name("Drone", ["Drone", "Drone 2"]) == "Drone 3"
    assert free_name("Drone 2", ["Drone 2"]) == "Drone 3"
    assert len(free_name("x" * 100, ["x" * 100])) <= 100


@pytest.mark.parametrize("list_name", LIST_NAMES)
def test_removing_or_duplicating_anything_leaves_a_playable_scenario(reference, list_name):
    large = ("cycles", 0, "large")
    places = BattleMap(party=[Place(name="Hana", x=1, y=1)], enemies=[Place(name="Warden", x=9, y=9)])
    scenario = with_value(reference, (*large, "map"), places)
    scenario = with_value(scenario, (*large, "objective"), Objective(kind="defeat_target", target="Warden"))
    for name in names(scenario, list_name):
        fewer, more = removed(scenario, list_name, name), duplicated(scenario, list_name, name)
        assert names(fewer, list_name) == [other for other in names(scenario, list_name) if other != name]
        assert names(more, list_name)[-1] == f"{name} 2"
        assert broken_references(fewer) == loose_ends(fewer) == broken_references(more) == []


@pytest.fixture
def able(reference):
    """Every use that abilities, allies and absence make of a name."""
    scenario = with_ready_gear(
        with_ready_ability(reference, "en", "calls_for_help", "Drone"), "en", "frag_grenade"
    )
    small = ("cycles", 0, "small")
    for path, value in {
        ("party", 0, "abilities"): ["Grenade"],
        ("enemies", 3, "abilities"): ["Calls for help", "Grenade"],
        ("cycles", 0, "absent"): ["Hana", "Neo"],
        (*small, "allies"): [Group(name="Drone"), Group(name="Hauler")],
        (*small, "objective"): Objective(protect="Drone"),
        (*small, "map"): BattleMap(allies=[Place(name="Drone", x=1, y=1)]),
    }.items():
        scenario = with_value(scenario, path, value)
    return scenario


@pytest.mark.parametrize("list_name", LIST_NAMES)
def test_removing_or_renaming_follows_abilities_allies_and_absence(able, list_name):
    for name in names(able, list_name):
        for changed in (removed(able, list_name, name), rename(able, list_name, name, "Other")):
            assert broken_references(changed) == loose_ends(changed) == []


def test_only_what_named_the_deleted_goes(able):
    assert removed(able, "party", "Hana").cycles[0].absent == ("Neo",)
    fewer = removed(able, "enemies", "Drone")
    assert fewer.cycles[0].small.allies == (Group(name="Hauler"),)
    assert fewer.abilities[0] == able.abilities[0].but(effect="note", enemy=None)
    assert removed(able, "abilities", "Grenade").enemies[3].abilities == ("Calls for help",)


def test_an_ability_regains_what_a_choice_took_from_it(able):
    for first in (ready_ability("en", key, "Sentry") for key in ABILITIES):
        for field, choices in (
            ("when", WHENS),
            ("who", whos_for(first.when)),
            ("effect", effects_for(first.when)),
        ):
            for choice in choices:
                second = refitted(able, first, field, choice)
                assert getattr(second, field) == choice
                assert refitted(able, second, field, getattr(first, field), [first]) == first


def test_a_forced_effect_is_undone_unless_it_was_built_on(able):
    blast = ready_ability("en", "grenade")
    past = [blast, blast.fitted(effect="modify", modifiers={"shot": 1})]
    standing = refitted(able, blast, "when", "always", past[1:])
    assert refitted(able, standing, "when", "action", past) == blast
    edited = standing.but(modifiers={"cover": 1})
    assert refitted(able, edited, "when", "action", [standing, *past]).modifiers == edited.modifiers


def test_a_call_comes_back_without_an_enemy_that_is_gone(able):
    call = ready_ability("en", "calls_for_help", "Gone")
    assert refitted(able, call.fitted(effect="note"), "effect", "call", [call]).enemy == "Drone"


def test_handing_out_changes_only_what_was_ticked_or_unticked(able):
    given = with_carriers(able, "Grenade", [("party", "Neo")], [("party", "Hana")])
    assert carriers(given, "Grenade") == [("party", "Neo"), ("enemies", "Warden"), ("gear", "Frag grenade")]


def test_command_passes_to_one_doll(reference):
    assert [doll.name for doll in with_commander(reference, "Neo").party if doll.commander] == ["Neo"]


def test_a_weapon_changes_kind_without_what_the_kind_forbids(reference):
    club = of_kind(find(reference, "weapons", "Rifle"), "melee")
    gun = of_kind(find(reference, "weapons", "Hammer"), "pistol")
    assert (club.range, club.rate, club.penetration) == (None, 1, 1)
    assert (gun.range, gun.damage, gun.penetration) == (24, 1, 2)
