import random

import pytest

from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.references import names
from rules.plan.sheets import Doll, Enemy
from rules.plan.soundness import broken_references, loose_ends
from scenarios.editing.paths import with_value
from scenarios.exchange.merge import SETTLEMENTS, chosen_part, differences, merge
from scenarios.exchange.namesakes import entries_of
from tests.samples import sample
from tests.scenarios.refusals import codes, problems_of


@pytest.fixture
def part(reference):
    return chosen_part(reference, cycles=[0])


def test_a_cycle_brings_what_it_needs_and_no_more(part):
    assert names(part, "enemies") == ["Drone", "Sentry", "Hauler", "Warden"]
    assert names(part, "weapons") == ["Carbine", "Machine gun", "Claw"]
    assert (names(part, "gear"), part.party) == (["Jammer"], ())


def test_by_default_nothing_of_mine_changes(duel, part):
    merged = merge(duel, part)
    assert [clash.key for clash in merged.clashes] == [("enemies", "Sentry"), ("enemies", "Warden")]
    result = merged.checked()
    assert (result.enemies[:2], result.cycles[0], result.party) == (duel.enemies, duel.cycles[0], duel.party)
    assert [group.name for group in result.cycles[1].large.enemies] == ["Sentry (2)", "Hauler", "Warden (2)"]
    assert names(result, "weapons").count("Carbine") == 1
    assert broken_references(result) == []


def test_each_clash_is_settled_on_its_own(duel, reference, part):
    result = merge(duel, part, {("enemies", "Sentry"): "mine", ("enemies", "Warden"): "theirs"}).checked()
    assert result.enemies[:2] == (duel.enemies[0], reference.enemies[3])
    assert result.cycles[1] == reference.cycles[0]


def test_an_equal_enemy_with_a_different_gun_is_a_different_enemy(reference):
    theirs = chosen_part(with_value(reference, ("weapons", 3, "rate"), 3), entries=[("enemies", "Drone")])
    result = merge(reference, theirs).checked()
    assert result.enemies[-1] == Enemy(name="Drone (2)", weapons=("Carbine (2)",))
    assert merge(reference, theirs, {("weapons", "Carbine"): "mine"}).checked() == reference


def test_taking_the_same_things_twice_adds_no_more_entries(duel, part):
    once = merge(duel, part).checked()
    assert merge(once, part).checked().enemies == once.enemies


def test_a_sheet_updates_only_the_columns_that_it_has(reference):
    rows = Scenario(enemies=[Enemy(name="Warden", wound=5)])
    result = merge(reference, rows, otherwise="theirs", fields=("name", "wound")).checked()
    assert result.enemies[3] == reference.enemies[3].but(wound=5)


def test_my_commander_stays_commander(reference):
    merged = merge(reference, Scenario(party=[Doll(name="Mir", commander=True)]))
    assert [doll.name for doll in merged.checked().party if doll.commander] == ["Hana"]
    assert codes(merged.remarks) == ["merge.commander"]


def test_my_dolls_take_their_places_on_a_map(duel):
    result = merge(duel, chosen_part(sample("version-1"), cycles=[0])).checked()
    assert [(place.name, place.x) for place in result.cycles[-1].large.map.party] == [("Hana", 5)]
    assert loose_ends(result) == []


def test_the_limits_hold_for_the_result(reference, duel):
    dolls = Scenario(party=[Doll(name=f"Doll {number}") for number in range(17)])
    assert codes(problems_of(merge(reference, dolls).checked)) == ["limit.dolls"]
    crowd = chosen_part(with_value(duel, ("cycles", 0, "small", "enemies", 0, "count"), 199), cycles=[0])
    assert codes(problems_of(merge(reference, crowd).checked)) == ["limit.fighters"]


def test_rulings_are_compared_setting_by_setting(reference):
    theirs = reference.rulings.but(melee="even", step_cm=5)
    assert differences(reference.rulings, theirs) == (("melee", "written", "even"), ("step_cm", 3, 5))


FULL = sample("version-2")
ALARM, WARDEN = ("abilities", 6), ("enemies", 1)


def test_abilities_come_with_their_carriers_and_a_call_with_its_enemy():
    doll = chosen_part(FULL, entries=[("party", "하나")])
    assert names(doll, "abilities") == ["Throw a grenade", "Steady aim", "Sleeper"]
    call = chosen_part(FULL, entries=[("abilities", "Alarm")])
    assert (names(call, "enemies"), names(call, "weapons")) == (["Drone"], ["Rifle"])
    assert names(call, "abilities") == ["Dazing shots", "Alarm", "Bursts apart"]


def test_a_cycle_brings_its_allies_and_its_ward_but_not_the_absent(duel):
    part = chosen_part(with_value(FULL, ("cycles", 0, "large", "allies"), []), cycles=[0])
    assert (names(part, "enemies"), part.party) == (["Drone", "Warden", "Courier"], ())
    assert broken_references(part) == []
    assert merge(duel, part).checked().cycles[-1].absent == ()


def test_a_doll_who_is_taken_along_stays_absent_under_her_new_name():
    mine = Scenario(party=[Doll(name="Guest", grace=5)])
    result = merge(mine, chosen_part(FULL, [0], [("party", "Guest")])).checked()
    assert result.cycles[0].absent == ("Guest (2)",)
    assert [place.name for place in result.cycles[0].large.map.party] == ["Guest"]


def test_a_clash_is_renamed_all_round_a_circle_and_only_once():
    mine = with_value(FULL, (*ALARM, "enemy"), "Warden")
    theirs = chosen_part(with_value(mine, (*WARDEN, "grace"), 5), cycles=[1])
    merged = merge(mine, theirs)
    result = merged.checked()
    assert merged.added == (("enemies", "Warden (2)"), ("abilities", "Alarm (2)"))
    assert (result.abilities[-1].enemy, result.enemies[-1].abilities[2]) == ("Warden (2)", "Alarm (2)")
    assert (result.abilities[:-1], result.enemies[:-1]) == (mine.abilities, mine.enemies)
    assert merge(result, theirs).added == merge(mine, chosen_part(mine, cycles=[1])).added == ()


def test_an_ability_that_differs_makes_its_gear_and_their_carriers_differ():
    theirs = with_value(FULL, ("abilities", 0, "amount"), 3).but(cycles=())
    assert [name for _, name in merge(FULL, theirs).added] == [
        "Grenade (2)",
        "하나 (2)",
        "Throw a grenade (2)",
    ]
    assert merge(FULL, theirs, {("abilities", "Throw a grenade"): "theirs"}).checked().party == FULL.party


def test_their_gear_may_not_take_my_doll_past_eight_abilities():
    theirs = with_value(FULL, ("gear", 1, "abilities"), names(FULL, "abilities")[1:]).but(party=(), cycles=())
    assert codes(problems_of(merge(FULL, theirs, otherwise="theirs").checked)) == ["limit.abilities"]


@pytest.mark.parametrize("seed", range(25))
def test_however_clashes_are_settled_nothing_breaks_and_nothing_comes_twice(seed):
    pick = random.Random(seed)
    mine = with_value(FULL, (*ALARM, "enemy"), pick.choice(names(FULL, "enemies")))
    theirs = with_value(mine, ("party", 0, "commander"), False)
    for list_name, name in pick.sample(list(entries_of(mine)), 3):
        theirs = with_value(theirs, (list_name, names(mine, list_name).index(name), "notes"), "Theirs")
    part = chosen_part(theirs, [0], pick.sample(list(entries_of(theirs)), 2))
    settlements = {key: pick.choice(("both", *SETTLEMENTS)) for key in entries_of(part)}
    once = merge(mine, part, settlements).checked()
    assert broken_references(once) == broken_references(part) == []
    assert entries_of(merge(once, part, settlements).checked()) == entries_of(once)


def test_a_sheet_that_changes_an_effect_drops_only_what_no_longer_fits():
    rows = Scenario(abilities=[Ability(name="분노", when="falls", effect="heal")])
    result = merge(FULL, rows, otherwise="theirs", fields=("name", "when", "effect")).checked()
    assert result.abilities[2] == rows.abilities[0].but(wound_at_most=2, notes=FULL.abilities[2].notes)
