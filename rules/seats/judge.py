"""What a seat may send: the one function between a player's message and the referee."""

from dataclasses import dataclass

from rules.core.codes import NOBODY, Choice, Refusal
from rules.referee.commands import APP_ROLLS, Answer, FromSeat, NextTurn, OwnDie, SetMeasure, Take
from rules.referee.state import Ask
from rules.referee.tape import is_guess
from rules.seats.deeds import aim_of, deeds, is_up
from rules.seats.known import KnownFight
from rules.seats.messages import Choose, Declined, Die, Do, EndTurn, Measured, Message, StayInTheOpen
from rules.seats.questions import Question, question_for


@dataclass(frozen=True, slots=True)
class Accepted:
    """While the GM plays something that the seat cannot know of, the command is early.

    The seat is told no more than that it was accepted. Judge the message again when the fight has moved.
    """

    command: FromSeat
    is_early: bool


def judge(
    known: KnownFight, doll: int, message: Message, *, takes_turns: bool
) -> Accepted | Declined | Refusal:
    """`takes_turns` is the GM's leave for players to act and move. Only the known decides a refusal."""
    question = question_for(known, doll)
    if isinstance(message, Do | Measured | EndTurn):
        if not takes_turns:
            return Declined.GM_TAKES_TURNS
        if isinstance(message, Measured) and question and question.is_distance:
            if (message.token, message.target) != (question.token, question.prompt.whom):
                return Declined.LATE
            return Accepted(FromSeat(who=doll, command=Answer(value=message.cm)), False)
        return _judge_turn(known, doll, message)
    if question is None or question.token != message.token:
        return Declined.LATE
    command = _answer(known, doll, question, message)
    if command is None:
        return Declined.NOT_OFFERED
    real, public = known.state.prompt, question.prompt
    is_asked = real is not None and (real.who, real.roll, real.choice) == (doll, public.roll, public.choice)
    return Accepted(FromSeat(who=doll, command=command), not (is_asked or question.is_opening))


def _answer(
    known: KnownFight, doll: int, question: Question, message: Die | StayInTheOpen | Choose
) -> OwnDie | Answer | None:
    prompt = question.prompt
    if isinstance(message, Choose):
        if not 0 <= message.option < len(question.alternatives):
            return None
        value = question.alternatives[message.option].value
        return Answer(value=known.true_id(value) if prompt.choice == Choice.NEXT_TARGET else value)
    if isinstance(message, Die) and not question.is_opening:
        return Answer(value=message.face) if prompt.ask == Ask.DIE else None
    if isinstance(message, StayInTheOpen) and not question.may_decline:
        return None
    face = (message.face or APP_ROLLS) if isinstance(message, Die) else None
    return OwnDie.model_validate({"who": doll, "roll": prompt.roll, "face": face})


def _judge_turn(
    known: KnownFight, doll: int, message: Do | Measured | EndTurn
) -> Accepted | Declined | Refusal:
    if not is_up(known, doll):
        return Declined.LATE if known.shown.battle.current == doll else Declined.NOT_YOUR_TURN
    if message.token != known.token(doll):
        return Declined.LATE
    is_early = known.state.battle.current != doll or known.state.pending is not None
    if isinstance(message, EndTurn):
        return Accepted(FromSeat(who=doll, command=NextTurn()), is_early)
    if isinstance(message, Measured):
        battle, other = known.supposed.battle, known.true_id(message.target)
        if other == NOBODY or not is_guess(battle, battle.fighters[doll], battle.fighters[other]):
            return Declined.NOT_OFFERED
        return Accepted(
            FromSeat(who=doll, command=SetMeasure(who=doll, whom=other, distance=message.cm)), is_early
        )
    aim = aim_of(known, doll, message.pick)
    if message.pick.target not in (NOBODY, known.public_id(aim.target)):
        return Refusal.TARGET_GONE
    for deed, action in deeds(known, doll, aim):
        if (deed.kind, deed.ability) == (message.kind, message.ability):
            face = (message.face or APP_ROLLS) if deed.wants_die else None
            # Whatever the referee still holds against it is something hidden. The GM's log shows that.
            take = Take(action=action, override=True, face=face)
            return deed.refusal or Accepted(FromSeat(who=doll, command=take), is_early)
    return Declined.NOT_OFFERED
