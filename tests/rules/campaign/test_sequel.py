"""Which fight comes next, and the many ways in which the dead might come back."""

import pytest

from rules.campaign.sequel import GONE, Played, Slot, carry_party, cycle_now, due, leading_to, outline
from rules.core.codes import Status
from rules.muster import muster
from rules.plan.plans import Cycle, Fight
from rules.referee.state import Phase
from tests.rules.play import cast, doll
from tests.rules.referee.table import Table

SMALL, LARGE, NEXT, LAST = (Slot(cycle, size) for cycle in (0, 1) for size in ("small", "large"))


def fight(*statuses, wound=3):
    """One in which Sera was given these statuses in turn."""
    table = Table(hana=doll(), sera=doll()).set("sera", wound=wound)
    for status in statuses:
        table.set("sera", status=status)
    return table.state.battle


DIES, LIVES, WITHOUT_HER = fight(Status.DEAD), fight(), Table(hana=doll()).state.battle


def sera_at(slot, *story, after=None):
    """`story` has the slot and the record of each fight, in the order played."""
    fights = [Played(id, where, Phase.OVER) for id, (where, _) in enumerate(story)]
    battle = muster(cast(hana=doll(), sera=doll()), Fight())
    carry_party(battle, slot, leading_to(fights, slot, after), lambda id: story[id][1])
    return battle.fighters[1].wound, battle.fighters[1].status


@pytest.mark.parametrize(
    "story",
    [
        pytest.param([(LARGE, fight(Status.DEAD, Status.ABSENT))], id="removed"),
        pytest.param([(SMALL, DIES), (LARGE, fight(Status.ABSENT, wound=0))], id="removed by version 1"),
        pytest.param([(SMALL, DIES), (LARGE, WITHOUT_HER)], id="out of the party"),
        pytest.param([(SMALL, DIES), (LARGE, None)], id="a damaged record"),
        pytest.param([(LARGE, LIVES), (None, DIES)], id="died with no plan"),
        pytest.param([(LARGE, DIES), (None, LIVES)], id="a trial at full strength"),
        pytest.param([(SMALL, LIVES), (LARGE, LIVES), (SMALL, DIES)], id="died in a replay"),
        pytest.param([(Slot(GONE, "large"), DIES)], id="her cycle was deleted"),
    ],
)
def test_the_dead_stay_dead(story):
    assert sera_at(NEXT, *story) == sera_at(None, *story) == (0, Status.DEAD)


@pytest.mark.parametrize(
    "story",
    [
        pytest.param([(SMALL, DIES), (LARGE, LIVES)], id="restored by the GM"),
        pytest.param([(SMALL, DIES), (None, DIES), (SMALL, LIVES)], id="played again"),
        pytest.param([(LARGE, fight(Status.DOWN, Status.ABSENT))], id="removed while down"),
        pytest.param([(LARGE, LIVES), (LAST, DIES)], id="not dead yet"),
    ],
)
def test_the_living_are_restored(story):
    assert sera_at(NEXT, *story) == (3, Status.STANDING)


def test_wounds_come_from_the_play_that_the_gm_goes_on_from():
    story = [(SMALL, fight(wound=1)), (SMALL, fight(wound=2)), (None, LIVES)]
    assert (sera_at(LARGE, *story)[0], sera_at(LARGE, *story, after=0)[0]) == (2, 1)


def test_the_fight_after_the_last_finished_is_due():
    slots = [None, SMALL, LARGE, LAST, Slot(GONE, "small")]
    assert [due([Played(1, one, Phase.OVER)], 2) for one in slots] == [SMALL, LARGE, NEXT, LAST, SMALL]
    assert due([Played(1, SMALL, Phase.OVER), Played(2, LARGE, Phase.TURNS)], 2) == LARGE


def test_a_fight_follows_its_cycle():
    a, b, c = outline(Cycle(title=title) for title in "abc")
    assert [cycle_now(1, [a, b], now) for now in ([b, a], [c, a, b], [a, c], [a])] == [0, 2, 1, GONE]
