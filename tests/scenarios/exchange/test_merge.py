import pytest

from rules.plan.plans import Scenario
from rules.plan.references import broken_references, loose_ends, names
from rules.plan.sheets import Doll, Enemy
from scenarios.editing.paths import with_value
from scenarios.exchange.merge import chosen_part, differences, merge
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
