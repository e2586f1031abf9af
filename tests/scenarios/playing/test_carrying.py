"""Absent dolls, allies and abilities, from one stored fight to the next."""

import pytest

from rules.core.codes import Act, Status
from rules.core.state import Action
from rules.odds.sums import borne
from rules.plan.references import rename
from rules.referee.commands import Take
from scenarios.playing import Slot
from tests.scenarios.playing.group import LARGE, SMALL, Group


@pytest.fixture
def campaign(database):
    return Group(database)


def test_the_absent_are_left_out_and_the_dead_among_them_stay_dead(campaign):
    campaign.mark_absent(1, "duri", "sera")
    campaign.play(LARGE, dead=["duri"], sera=1)
    assert campaign.wounds(Slot(1, "small")) == {"hana": 3}
    campaign.play(Slot(1, "small")), campaign.play(Slot(1, "large"))
    assert campaign.wounds(Slot(2, "small")) == campaign.wounds(None) == {"hana": 3, "sera": 3}


def test_one_who_comes_late_is_unhurt_and_takes_nothing_from_one_who_leaves(campaign):
    campaign.mark_absent(0, "sera")
    campaign.play(SMALL, hana=2, duri=1)
    campaign.mark_absent(0, "duri")
    assert campaign.wounds(LARGE) == {"hana": 2, "sera": 3}
    campaign.play(LARGE)
    campaign.mark_absent(0)
    assert campaign.wounds(LARGE) == {"hana": 2, "duri": 1, "sera": 3}


def test_a_renamed_doll_keeps_her_wounds_when_another_comes_back(campaign):
    campaign.mark_absent(0, "hana")
    campaign.play(SMALL, sera=1)
    campaign.mark_absent(0)
    campaign.edit(lambda now: rename(now, "party", "sera", "neo"))
    assert campaign.wounds(LARGE) == {"hana": 3, "duri": 3, "neo": 1}


def test_allies_conditions_and_uses_start_afresh_and_standing_effects_follow_the_wounds(campaign):
    def bears(battle):
        return {condition.name for condition, _ in borne(battle, battle.fighters[0])}

    small = campaign.play(SMALL, Take(action=Action(Act.ABILITY, weapon=0)), dead=["duri", "guide"], hana=2)
    small = small.state.battle
    assert "Focus" in bears(small) and small.fighters[0].abilities[0].used == 1
    large = campaign.at(LARGE)
    hana, *_, guide = large.battle.fighters
    assert (bears(large.battle), hana.boosts.melee, hana.boosts.shot) == ({"Rage"}, 1, 0)
    assert (hana.abilities[0].used, guide.wound, guide.status) == (0, 3, Status.STANDING)
    assert [worn.name for worn, _ in large.worn] == ["hana", "duri"]
    assert bears(campaign.at(Slot(1, "small")).battle) == set()
