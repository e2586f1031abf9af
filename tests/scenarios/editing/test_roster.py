import pytest

from rules.plan.plans import BattleMap, Objective, Place
from rules.plan.references import LIST_NAMES, broken_references, loose_ends, names
from scenarios.editing.paths import with_value
from scenarios.editing.roster import duplicated, find, free_name, of_kind, removed, with_commander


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


def test_command_passes_to_one_doll(reference):
    assert [doll.name for doll in with_commander(reference, "Neo").party if doll.commander] == ["Neo"]


def test_a_weapon_changes_kind_without_what_the_kind_forbids(reference):
    club = of_kind(find(reference, "weapons", "Rifle"), "melee")
    gun = of_kind(find(reference, "weapons", "Hammer"), "pistol")
    assert (club.range, club.rate, club.penetration) == (None, 1, 1)
    assert (gun.range, gun.damage, gun.penetration) == (24, 1, 2)
