"""The GM's last word on abilities and conditions, and on who is in the fight."""

import pytest

from rules.core.ability_records import Condition
from rules.core.codes import Act, Refusal, Roll, Side, Status
from rules.plan.limits import MAX_CONDITIONS
from rules.referee import BadCommand
from rules.referee.commands import (
    BringIn,
    Call,
    Fire,
    Proceed,
    PutOn,
    RevealAbility,
    RevealName,
    SetSuccesses,
    SetUses,
    Skip,
    TakeOff,
)
from rules.referee.newcomers import adding
from rules.referee.opening import ties
from rules.referee.state import party_sees
from tests.rules.core.able import has
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table
from tests.rules.referee.test_chains import GRENADE, HARDEN, SPIKES, duel

RAGE = {"when": "always", "wound_at_most": 1, "effect": "modify", "modifiers": {"melee": 2}}
BANG = {"when": "falls", "who": "foes", "effect": "wound"}


def test_a_made_up_condition_counts_under_its_name_and_ends_on_time():
    table = duel().do(PutOn(who=0, name="Dazzled", modifiers={"shot": -2}, turns=1))
    assert table.take(Act.AIMED, "boss").prompt.checks[0].modifiers[":Dazzled"] == -2
    assert table.answer(1, 1).next().next()["hana"].boosts.shot == -2
    assert table.next()["hana"].boosts.shot == 0
    assert "hana is no longer under Dazzled." in table.log


def test_a_condition_replaces_its_namesake_and_can_be_taken_off():
    table = duel(rage=RAGE)
    for by in (1, 3):
        table.do(PutOn(who=0, name="Aim", modifiers={"shot": by}))
    assert table["hana"].boosts.shot == 3
    assert table.refusal(TakeOff(who=0, condition=1)) == BadCommand.NOT_BORNE
    assert table.do(TakeOff(who=0, condition=2))["hana"].boosts.shot == 0
    assert table.set("boss", wound=1)["boss"].boosts.melee == 2
    assert table.refusal(TakeOff(who=1, condition=0)) == BadCommand.ALWAYS_HOLDS
    assert table.set("boss", wound=2)["boss"].boosts.melee == 0


def test_conditions_have_a_limit():
    table = duel()
    table.state.battle.conditions = [Condition(str(number)) for number in range(MAX_CONDITIONS)]
    for fighter in table.state.battle.fighters:
        fighter.bears = [0] * MAX_CONDITIONS
    assert table.refusal(PutOn(who=0, name="One more")) == BadCommand.TOO_MANY_CONDITIONS
    table.do(PutOn(who=0, name="7"))


@pytest.mark.parametrize("edit", [{"wound": 0}, {"status": Status.DEAD}, {"status": Status.DOWN}])
def test_a_fall_entered_by_the_gm_sets_off_its_triggers(edit):
    table = duel(bang=BANG).set("boss", **edit)
    assert table["hana"].wound == 2
    assert (table.do(Skip(firing=0))["hana"].wound, table["boss"].wound) == (3, 0)


def test_other_edits_set_nothing_off():
    assert duel(bang=BANG).set("boss", status=Status.ABSENT)["hana"].wound == 3
    assert duel(harden=HARDEN).set("boss", max_wound=1).state.firings == ()
    assert duel(spikes=SPIKES).set("boss", wound=1).state.firings == ()
    assert Table(hana=doll(), boss=has(enemy(), bang=BANG)).set("boss", wound=0)["hana"].wound == 3


def test_firing_by_hand_needs_no_die_points_or_use():
    table = duel(jab={**GRENADE, "who": "other", "radius": None, "die_at_least": 6}, rage=RAGE)
    assert table.refusal(Fire(who=1, ability=0)) == Refusal.NO_TARGET
    assert table.refusal(Fire(who=1, ability=1)) == BadCommand.ALWAYS_HOLDS
    assert table.refusal(Fire(who=1, ability=-1)) == Refusal.NO_SUCH_ABILITY
    table.do(Fire(who=1, ability=0, target=0)).do(Fire(who=1, ability=0, target=0))
    jab = table["boss"].abilities[0]
    assert (table["hana"].wound, jab.used, jab.die_at_least) == (1, 1, 6)
    jab = table.do(SetUses(who=1, ability=0, left=3))["boss"].abilities[0]
    assert jab.uses - jab.used == 3


def test_newcomers_keep_the_label_and_what_is_known_until_the_name_is_revealed():
    table = Table((), hana=doll(), imp=has(enemy(), rage=RAGE, bang=BANG), groups={"imp": {"label": "Shape"}})
    table.open().do(RevealAbility(who=1, ability=0))
    table.do(adding(table.state.battle, table.scenario, table.scenario.enemies[0], 1, False))
    assert table["Shape 2 (imp)"].label == "Shape"
    assert [one.secret for one in table["Shape 2 (imp)"].abilities] == [False, True]
    table.do(RevealName(who=2))
    assert table["imp 1"].label == table["imp 2"].label == ""
    assert table.refusal(RevealName(who=1)) == BadCommand.ALREADY_KNOWN


def test_an_ally_can_be_added_and_its_dice_are_the_gms():
    table = Table((Side.PARTY,), hana=doll(), imp=enemy()).open(6)
    table.do(adding(table.state.battle, table.scenario, table.scenario.enemies[0], 1, False, as_ally=True))
    ally = table.state.fighter(2)
    assert table.prompt is None and ally.is_ally and ally.side == Side.PARTY and ally.initiative > 0


def test_a_group_on_call_is_brought_in_whole():
    groups = {"imp": {"on_call": True}, "guard": {"on_call": True, "count": 2}}
    table = Table((), hana=doll(), imp=enemy(), guard=enemy(), groups=groups, allies=["guard"]).open()
    assert not party_sees(table.state, table.state.fighter(2))
    table.do(BringIn(who=3))
    assert [one.status for one in table.state.battle.fighters[1:]] == [Status.WAITING, *[Status.STANDING] * 2]
    assert table.refusal(BringIn(who=2)) == BadCommand.NOT_WAITING


def test_a_group_rolls_one_die_also_when_it_is_corrected():
    table = Table(hana=doll(), imp=enemy(), groups={"imp": {"count": 3}}, group_initiative=True)
    table.do(Call(roll=Roll.INITIATIVE, who=[0, 1, 2, 3])).answer(3, 1)
    imps = ["imp 1", "imp 2", "imp 3"]
    assert table.prompt is None and table.order == ["hana", *imps] and ties(table.state.battle) == []
    table.do(Call(roll=Roll.INITIATIVE, who=[3, 2], override=True)).answer(6)
    assert table.prompt is None and table.order == [*imps, "hana"] and table.state.entered[1].face == 6
    assert table.set("imp 2", initiative=0).order == ["hana", *imps]
    table.do(Proceed(to_turns=True))
    table.do(adding(table.state.battle, table.scenario, table.scenario.enemies[0], 2, False)).answer(6)
    assert table.prompt is None and table.order[:2] == ["imp 4", "imp 5"]


def test_operating_is_asked_and_told_by_its_stat():
    objective = {"kind": "operate", "distance": 5, "successes": 2, "stat": "brute", "difficulty": 5}
    table = Table(hana=doll(), imp=enemy(), objective=objective).open(6, 1).set("hana", advance=5.5)
    assert table.take(Act.OPERATE).answer(6).log[-2].startswith("hana passes the check: Brute.")
    assert table.state.battle.successes == 1 and table.do(SetSuccesses(value=0)).state.battle.successes == 0
