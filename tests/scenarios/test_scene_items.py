"""The items of scenes and rewards follow the armoury."""

import pytest

from rules.plan.plans import Scenario
from rules.plan.references import handed_out, item_list, rename, uses
from rules.plan.sheets import Gear
from rules.plan.soundness import broken_references, loose_ends
from scenarios.editing.paths import with_value
from scenarios.editing.roster import removed
from scenarios.exchange.merge import chosen_part, merge
from scenarios.exchange.players_copy import for_players
from scenarios.file import read_scenario, write_scenario
from scenarios.text.problems import describe
from tests.samples import sample

FULL = sample("version-2")
SCENES, REWARDS = ("cycles", 0, "scenes"), ("cycles", 0, "rewards", "items")
TWO_CLAWS = FULL.but(gear=(*FULL.gear, Gear(name="Claw")))


def given(scenario):
    return [use.name for use in handed_out(scenario)]


@pytest.mark.parametrize(("wrong", "meant"), [("Scoop", "Scope"), ("Rifel", "Rifle")])
def test_an_unknown_item_is_placed_and_the_nearest_of_either_list_suggested(wrong, meant):
    scenario = with_value(FULL, (*SCENES, 2, "passed", "items"), [wrong])
    [problem] = broken_references(scenario)
    assert describe("en", problem, scenario) == (
        f"Cycle 1 “The escort” › Scene 3 “The locker” › If passed › Item 1 “{wrong}”: "
        f"There is no weapon or gear called “{wrong}”. Did you mean “{meant}”?"
    )


def test_renaming_and_deleting_follow():
    renamed = rename(rename(FULL, "gear", "Scope", "Sight"), "weapons", "Rifle", "Gun")
    assert given(renamed) == ["Sight", "Gun", "Gun", "Claw", "Grenade"]
    assert (*REWARDS, 1) in uses(FULL, "gear", "Grenade")
    left = removed(removed(FULL, "weapons", "Rifle"), "gear", "Grenade")
    assert (given(left), broken_references(left)) == (["Scope", "Claw"], [])


def test_a_name_in_both_lists_means_the_weapon():
    assert (item_list(TWO_CLAWS, "Claw"), item_list(TWO_CLAWS, "Scope")) == ("weapons", "gear")
    assert [end.code for end in loose_ends(TWO_CLAWS)] == ["problem.scene.item_in_both"]
    assert given(rename(TWO_CLAWS, "gear", "Claw", "Hook")) == given(FULL)
    assert removed(TWO_CLAWS, "gear", "Claw") == FULL
    assert "Claw" not in given(removed(TWO_CLAWS, "weapons", "Claw"))


def test_what_can_never_happen_is_advice_and_the_file_opens():
    idle = with_value(with_value(FULL, (*SCENES, 0, "check"), None), (*SCENES, 0, "at"), "after")
    assert read_scenario(write_scenario(idle)) == idle
    assert [end.code for end in loose_ends(idle)] == ["problem.scene.no_check", "problem.scene.no_next_fight"]


def test_a_cycle_brings_its_items_under_the_names_that_they_get():
    merged = merge(Scenario(gear=[Gear(name="Scope")]), chosen_part(FULL, [0])).checked()
    assert given(merged) == ["Scope (2)", "Rifle", "Rifle", "Claw", "Grenade"]


def test_the_players_copy_holds_no_scene_and_no_reward():
    secret = with_value(FULL.but(gear=(*FULL.gear, Gear(name="Relic"))), REWARDS, ["Relic"])
    copy = write_scenario(for_players(secret)).decode()
    assert not any(word in copy for word in ("scenes", "rewards", "sentries", "Lamps", "dog", "Relic"))
