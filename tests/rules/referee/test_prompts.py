"""When the referee stops the table, what it asks, and what it does with the answer."""

import pytest

from rules.core.codes import NO_WEAPON, NOBODY, Act, Choice, Outcome, Refusal, Roll, Side, Status
from rules.core.situation import distance
from rules.referee import BadCommand
from rules.referee.commands import (
    Answer,
    Call,
    Decline,
    EndFight,
    Jam,
    NextTurn,
    Nudge,
    Proceed,
    SetDice,
    SetMeasure,
    Study,
    Take,
    Treat,
)
from rules.referee.offers import open_studies
from rules.referee.state import Ask, Phase
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table


def duel(**given):
    return Table(**{"hana": doll("Rifle", precision=4), "drone": enemy("Carbine", wound=3), **given}).open(
        6, 1
    )


def test_a_prompt_names_the_roll_and_its_modifiers():
    table = duel(distance=30, cover={"enemies": "light"}).take(Act.AIMED, "drone")
    [check] = table.prompt.checks
    assert (table.prompt.roll, table.prompt.who, table.prompt.whom) == (Roll.SHOT, 0, 1)
    assert (check.lowest, check.modifiers) == (5, {"precision": 4, "range": -1, "cover": -1})


def test_the_part_played_so_far_shows_and_is_logged_once():
    table = duel().take(Act.AIMED, "drone").answer(6, 6)
    assert (table.prompt.shot, table["drone"].wound, table["hana"].points) == (2, 2, 0)
    table.answer(1)
    assert table.log[-6:] == [
        "hana takes aimed fire at drone: Rifle.",
        "The shot hits drone. (die 6, needs 3+)",
        "It gets through drone's armour. (die 6, needs 2+)",
        "drone takes 1 wound.",
        "hana fires again.",
        "The shot misses drone. (die 1, needs 4+)",
    ]


def test_a_die_that_the_app_rolled_stands_whatever_happens_next():
    table = duel().take(Act.AIMED, "drone").answer(6).do(Answer())
    wound, stream = table["drone"].wound, table.state.stream
    table.do(SetDice(typed=(Side.PARTY,))).answer(1)
    assert (table["drone"].wound, table.state.stream, table.prompt) == (wound, stream, None)


def test_players_type_their_dice_while_the_app_rolls_the_enemies():
    drone = enemy("Carbine", precision=6, cognition=9)
    table = Table(typed=(Side.PARTY,), hana=doll("Supercharger"), drone=drone).open(1).take(Act.AIMED, "hana")
    assert table.prompt.choice == Choice.EVADE
    assert table.answer(1).prompt.roll == Roll.EVASION
    assert table.answer(1).prompt is None
    assert [entry.face > 0 for entry in table.entries if entry.what is Roll.PENETRATION] == [True]


def test_the_app_can_roll_the_rest_of_a_command():
    table = duel().take(Act.AIMED, "drone").do(Answer(rest=True))
    assert table.prompt is None
    assert sum(entry.what is Roll.SHOT for entry in table.entries) == 2


def test_foregone_rolls_are_logged_and_not_asked():
    table = duel(hana=doll("Carbine", precision=6), drone=enemy(toughness=7)).take(Act.AIMED, "drone")
    assert table.prompt is None
    assert table.log[-2:] == ["The shot hits drone. (automatic)", "drone's armour holds. (impossible)"]


@pytest.mark.parametrize("value", [0, 7, 2.5])
def test_only_a_face_answers_a_die(value):
    table = duel().take(Act.AIMED, "drone")
    assert table.refusal(Answer(value=value)) is BadCommand.BAD_ANSWER
    assert table.refusal(NextTurn()) is BadCommand.ANSWER_FIRST


def test_a_burst_asks_for_a_new_target_when_the_first_drops():
    table = Table(hana=doll("Rifle", precision=4), a=enemy(), b=enemy()).open(6, 1, 1)
    table.take(Act.AIMED, "a").answer(6, 6)
    assert [(one.value, one.unmeasured) for one in table.prompt.options] == [(2, True), (NOBODY, False)]
    assert table.answer(2).prompt.ask == Ask.DISTANCE
    assert table.answer(30).prompt.checks[0].modifiers == {"precision": 4, "range": -1, "burst": -1}
    assert table.answer(6, 6)["b"].status == Status.DEAD


@pytest.mark.parametrize(("how", "asked"), [({}, None), ({"spread": True}, Choice.NEXT_TARGET)])
def test_a_burst_at_a_standing_target_asks_only_if_spread(how, asked):
    table = Table(hana=doll("Rifle", precision=4), a=enemy(), b=enemy()).open(6, 1, 1)
    assert table.take(Act.AIMED, "a", **how).answer(1).prompt.choice == asked


def test_suppression_reaches_those_said_to_be_beside_the_target():
    table = Table(hana=doll("Rifle"), a=enemy(), b=enemy(), c=enemy()).open(6, 1, 1, 1)
    table.take(Act.SUPPRESS, "a", beside=["c"])
    assert [table[name].suppressed_by for name in "abc"] == [0, NOBODY, 0]


def test_overwatch_asks_for_the_distance_only_if_the_move_left_it_unknown():
    table = duel().take(Act.OVERWATCH).next().take(Act.STEP)
    assert table.prompt.ask == Ask.DISTANCE
    assert table.answer(20).prompt.choice == Choice.OVERWATCH
    table.answer(0).take(Act.STEP, "hana", gap=17)
    assert table.prompt.choice == Choice.OVERWATCH
    assert distance(table.state.battle, table["hana"], table["drone"]) == 17


def test_leaving_melee_offers_the_free_attack():
    table = duel(drone=enemy("Claw", brute=6)).do(SetMeasure(who=0, whom=1, distance=2)).take(Act.MOVE)
    assert [option.value for option in table.prompt.options] == [0, NO_WEAPON]
    assert table.answer(0).prompt.roll == Roll.MELEE


def test_a_nudge_changes_one_roll_and_a_one_off_one_command():
    table = duel(hana=doll("Rifle", precision=4, grace=6)).set("hana", one_off=-1).take(Act.AIMED, "drone")
    assert table.do(Nudge(by=-2)).prompt.checks[0].lowest == 6
    assert table.answer(5).prompt.checks[0].lowest == 5
    assert table.answer(1).take(Act.AIMED, "drone").prompt.checks[0].lowest == 3


def test_a_nudge_keeps_to_the_rulings():
    table = duel(natural_rolls=True, beat="meet").take(Act.AIMED, "drone")
    assert table.do(Nudge(by=-1)).prompt.checks[0].lowest == 3
    assert table.do(Nudge(by=-9)).prompt.checks[0].lowest == 6


def test_the_gm_overrides_a_refusal_but_not_a_meaningless_action():
    table = duel(distance=60)
    assert table.refusal(Take(action=table.action(Act.AIMED, "drone"))) is Refusal.OUT_OF_RANGE
    assert table.refusal(Take(action=table.action(Act.AIMED), override=True)) is Refusal.NO_TARGET
    assert table.take(Act.AIMED, "drone", override=True).prompt.roll == Roll.SHOT
    assert "out of range" in table.log[-2]


def test_a_downed_doll_is_asked_for_its_death_save():
    table = duel().next().set("hana", wound=0).next()
    assert table.prompt.roll == Roll.DEATH_SAVE
    assert (table.answer(4)["hana"].failures, table.up) == (1, "drone")


def test_the_opening_goes_step_by_step_and_an_ambushed_side_needs_the_gm():
    table = Table(hana=doll("Jammer"), a=enemy("Jammer"), b=enemy(), ambush="enemies", hide_difficulty=3)
    table.do(Proceed()).answer(6, 1, 1)
    assert table.refusal(Call(roll=Roll.CONCEALMENT, who=[0])) is BadCommand.AMBUSHED
    table.do(Decline(who=2)).do(Proceed()).answer(4)
    assert (table.state.phase, table["a"].hidden, table["b"].hidden) == (Phase.PRE_ACTIONS, True, False)
    assert table.refusal(Jam(who=0)) is BadCommand.AMBUSHED
    table.do(Jam(who=0, override=True)).do(Proceed())
    assert (table.state.phase, table["hana"].jamming, table["a"].jamming) == (Phase.DETECTION, True, True)
    assert table.do(Proceed()).up == "hana"


def test_one_detection_die_is_told_with_whom_each_need_is_for():
    hiders = {"a": enemy(cognition=6), "b": enemy(cognition=4), "c": enemy(cognition=6)}
    table = Table(hana=doll(), **hiders, ambush="enemies").open(6, 1, 1, 1, 3)
    assert "hana passes a detection roll. (die 3; b: needs 2+; a, c: needs 4+)" in table.log


def test_entries_say_what_the_party_knew():
    table = Table(hana=doll("Supercharger"), a=enemy("Claw", brute=6), ambush="enemies", spot_difficulty=6)
    table.open(1, 6)
    assert (table.state.first_seen, table.entries[-1].who_seen, open_studies(table.state)) == ([], False, [])
    table.take(Act.MOVE, "hana", gap=2).take(Act.MELEE, "hana").answer(6, 1)
    assert (table.state.first_seen, table.prompt.secret) == ([1], True)
    assert table.answer(6).entries[-1].secret


def test_a_hider_stays_unseen_while_it_rolls_again():
    table = Table(hana=doll(), a=enemy(), ambush="enemies", hide_difficulty=3, spot_difficulty=6).open(
        6, 1, 6
    )
    table.do(Call(roll=Roll.CONCEALMENT, who=[1]))
    assert table.answer(6).state.first_seen == []
    assert table.do(Call(roll=Roll.CONCEALMENT, who=[1], face=1)).state.first_seen == [1]


def test_each_doll_is_offered_one_try_at_a_secret_ability():
    table = Table(hana=doll(), duri=doll(), a=enemy("Claw")).open(6, 5, 1)
    table.do(Study(who=0, whom=2)).answer(3)
    assert open_studies(table.state) == [(table["a"], [table["duri"]])]
    table.do(Study(who=1, whom=2)).answer(4)
    assert (table["a"].penalty_revealed, open_studies(table.state)) == (True, [])


def test_after_a_win_the_downed_are_stable_and_can_be_healed():
    table = Table(hana=doll("Medical kit"), duri=doll(), a=enemy()).open(6, 5, 1)
    table.set("duri", wound=0).set("a", wound=0).do(EndFight())
    assert (table.state.outcome, table["duri"].status) == (Outcome.WIN, Status.STABLE)
    table.do(Treat(who=0, whom=1)).answer(3)
    assert (table["duri"].wound, table["hana"].medical_slots) == (1, 2)
