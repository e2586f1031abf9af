"""One doll's seat, at a table with a tape measure."""

import pytest

from rules.core.codes import NOBODY, Act, Choice, Refusal, Roll, Side, Status
from rules.referee import commands as do
from rules.referee.state import Ask, Phase
from rules.referee.strides import Heading
from rules.seats.messages import Choose, Declined, Die, Do, EndTurn, Measured, Pick, StayInTheOpen
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table
from tests.rules.seats.seat import Seat


def duel(*faces, **given):
    fighters = {"hana": doll("Rifle", "Pistol", precision=4, grace=4), "drone": enemy("Carbine", wound=3)}
    table = Table(typed=(Side.PARTY,), **{**fighters, **given})
    for place, name in enumerate(faces):
        table.set(name, initiative=30 - place)
    if faces:
        table.do(do.Proceed(to_turns=True))
    return table, Seat(table, "hana")


def measured(table, *names, cm=10):
    for name in names:
        table.do(do.SetMeasure(who=table["hana"].id, whom=table[name].id, distance=cm))


def test_a_player_takes_a_whole_turn_and_the_log_says_so():
    table, seat = duel("hana", "drone")
    measured(table, "drone")
    shot = seat.deed(Act.AIMED)
    assert (shot.name, shot.cost, [need.lowest for need in shot.needs]) == ("Rifle", 3, [3, 4])
    seat.do(Act.AIMED).roll(1).roll(None)
    while seat.view.question:
        seat.roll(1)
    seat.say(EndTurn(token=seat.view.turn.token))
    assert table.up == "drone"
    assert [line.rpartition("[")[2] for line in table.log if "[" in line][:3] == [
        "entered by hana's player]",
        "entered by hana's player]",
        "rolled in the app by hana's player]",
    ]
    assert "hana ends the turn. [entered by hana's player]" in table.log


def test_a_shot_that_stops_for_a_distance_asks_the_player_who_may_take_turns():
    table, seat = duel("hana", "drone", "sentry", drone=enemy(), sentry=enemy(), distance=40)
    seat.do(Act.AIMED, target=seat.id_of("drone")).roll(6).roll(6)
    question = seat.say(Choose(token=seat.view.question.token, option=0)).view.question
    assert (question.prompt.ask, question.prompt.usual, table.prompt.shot) == (Ask.DISTANCE, 40, 2)
    message = Measured(token=question.token, target=seat.id_of("sentry"), cm=12)
    assert seat.verdict(message, takes_turns=False) is Declined.GM_TAKES_TURNS
    assert seat.verdict(Die(token=question.token, face=6)) is Declined.NOT_OFFERED
    assert seat.say(message).view.question.need.lowest == 4
    assert "12 cm" in table.log[-1] and table.log[-1].endswith("[entered by hana's player]")
    assert seat.verdict(message) is Declined.LATE


def test_without_the_gms_leave_a_seat_sees_its_deeds_and_gives_only_dice():
    table, seat = duel("hana", "drone")
    measured(table, "drone")
    message = Do(token=seat.view.turn.token, kind=Act.AIMED)
    assert seat.verdict(message, takes_turns=False) == Declined.GM_TAKES_TURNS
    table.take(Act.AIMED, "drone")
    assert (
        seat.verdict(Die(token=seat.view.question.token, face=3), takes_turns=False).command.command.value
        == 3
    )


def test_a_late_doubled_or_out_of_turn_message_is_refused():
    table, seat = duel("hana", "duri", "drone", duri=doll("Rifle"))
    measured(table, "drone")
    other, turn = Seat(table, "duri"), seat.view.turn.token
    assert other.verdict(EndTurn(token=turn)) == Declined.NOT_YOUR_TURN
    seat.do(Act.DISENGAGE)
    assert seat.verdict(Do(token=turn, kind=Act.DISENGAGE)) == Declined.LATE
    first = Die(token=seat.do(Act.AIMED).view.question.token, face=1)
    assert other.verdict(first) == Declined.LATE
    assert seat.verdict(Choose(token=first.token, option=0)) == Declined.NOT_OFFERED
    assert seat.verdict(StayInTheOpen(token=first.token)) == Declined.NOT_OFFERED
    assert seat.say(first).verdict(first) == Declined.LATE
    second = Die(token=seat.view.question.token, face=6)
    table.answer(1)
    assert seat.verdict(second) == Declined.LATE
    assert seat.verdict(Do(token=seat.view.turn.token, kind=Act.AIMED)) == Refusal.NO_POINTS
    assert seat.verdict(Do(token=seat.view.turn.token, kind=Act.HEAL)) == Declined.NOT_OFFERED


def test_the_seat_waits_while_the_gm_answers_for_its_target():
    table, seat = duel("hana", "drone", drone=enemy("Supercharger", grace=4))
    turn = seat.view.turn.token
    seat.do(Act.AIMED).roll(6)
    assert (table.prompt.choice, seat.view.turn, seat.view.question) == (Choice.EVADE, None, None)
    assert seat.verdict(EndTurn(token=turn)) == Declined.LATE


def test_a_player_measures_only_what_is_a_guess():
    table, seat = duel("hana", "drone")
    seat.say(Measured(token=seat.view.turn.token, target=1, cm=40))
    assert (seat.deed(Act.AIMED).needs[0].lowest, "entered by" in table.log[-1]) == (5, True)
    assert seat.verdict(Measured(token=seat.view.turn.token, target=1, cm=5)) == Declined.NOT_OFFERED


def test_players_give_the_openings_dice_in_any_order_and_the_gm_goes_on_with_one_click():
    table, seat = duel(duri=doll("Rifle"), hiding="both")
    other = Seat(table, "duri")
    asked = seat.view.question
    other.roll(2).say(StayInTheOpen(token=other.view.question.token)).roll(1)
    assert seat.view.question == asked
    seat.roll(5).roll(6).roll(6)
    assert seat.view.question is other.view.question is None
    table.do(do.Proceed(to_turns=True))
    assert (table.prompt, table.state.phase) == (None, Phase.TURNS)
    assert (table["hana"].initiative - table["duri"].initiative, table["duri"].hidden) == (3, False)
    assert [one.face for one in table.entries if one.what is Roll.CONCEALMENT and one.who < 2] == [6]


@pytest.mark.parametrize("command", [do.Proceed(to_turns=True), do.Call(roll=Roll.INITIATIVE, who=(0,))])
def test_a_players_die_answers_what_the_gm_has_asked_and_the_gms_die_ends_the_question(command):
    table, seat = duel()
    table.do(command)
    seat.roll(4)
    assert (table.prompt, table["hana"].initiative) == (None, 4 + table["hana"].cognition)
    table, seat = duel()
    late = Die(token=seat.view.question.token, face=6)
    table.do(command).answer(1)
    assert seat.verdict(late) == Declined.LATE


def test_a_player_chooses_to_evade_and_rolls_her_death_save():
    table, seat = duel("drone", "hana", hana=doll("Rifle", "Supercharger", wound=1, toughness=0, grace=3))
    table.do(do.SetDice(typed=tuple(Side))).set("drone", precision=5)
    measured(table, "drone")
    table.take(Act.AIMED, "hana").answer(6)
    question = seat.view.question
    assert (question.prompt.choice, [one.is_refusal for one in question.alternatives]) == (
        Choice.EVADE,
        [0, 1],
    )
    seat.say(Choose(token=question.token, option=0)).roll(1)
    while table.prompt:
        table.answer(NOBODY if table.prompt.choice else 6)
    table.next()
    assert (table["hana"].status, seat.view.question.prompt.roll) == (Status.DOWN, Roll.DEATH_SAVE)
    assert seat.roll(6).view.own.failures == 1


def test_a_bursts_next_shot_goes_to_the_enemy_that_the_seat_names():
    table, seat = duel("hana", "ghost", "drone", "sentry", ghost=enemy(), sentry=enemy(), hide_difficulty=9)
    table.do(do.SetHidden(who=table["ghost"].id, hidden=True))
    measured(table, "drone", "sentry")
    table.do(do.SetMeasure(who=table["drone"].id, whom=table["sentry"].id, distance=1))
    question = seat.do(Act.AIMED, target=seat.id_of("drone")).roll(1).view.question
    assert [one.value for one in question.alternatives] == [seat.id_of("drone"), seat.id_of("sentry"), NOBODY]
    seat.say(Choose(token=question.token, option=1))
    assert table.prompt.whom == table["sentry"].id


@pytest.mark.parametrize("is_jammed", [False, True])
def test_detection_is_each_dolls_own(is_jammed):
    table, seat = duel("hana", "duri", "drone", "ghost", duri=doll("Rifle"), ghost=enemy())
    table["drone"].jamming = is_jammed
    ghost = table["ghost"].id
    table.do(do.SetHidden(who=ghost, hidden=True)).do(do.SetHidden(who=ghost, hidden=False, observer=1))
    other = Seat(table, "duri")
    assert [one.refusal for one in other.view.quarries] == [Refusal.ALLOWED] * 2
    expected = [Refusal.ALLOWED] if is_jammed else [Refusal.ALLOWED, Refusal.UNDETECTED]
    assert [one.refusal for one in seat.view.quarries] == expected
    message = Do(token=seat.view.turn.token, kind=Act.AIMED, pick=Pick(target=other.id_of("ghost")))
    assert seat.verdict(message) == (Refusal.TARGET_GONE if is_jammed else Refusal.UNDETECTED)
    table.next().take(Act.AIMED, "ghost")
    while table.prompt:
        table.answer(10 if table.prompt.ask == Ask.DISTANCE else 1)
    assert ("ghost" in repr(seat.view)) != is_jammed
    assert any(entry.what is Act.AIMED for entry in seat.view.table.log) != is_jammed


def test_getting_beside_a_target_is_the_players_word_only_until_it_is_measured():
    table, seat = duel("hana", "drone", distance=40)
    assert Heading.BESIDE in seat.view.turn.headings
    measured(table, "drone", cm=40)
    assert Heading.BESIDE not in seat.view.turn.headings
    seat.do(Act.MOVE, heading=Heading.BESIDE, cm=500)
    assert seat.view.quarries[0].cm == 40 - 4 * table.state.battle.rules.move_per_grace
