"""The die, the choice or the distance that is a player's to give now."""

from dataclasses import dataclass

from rules.core.codes import NOBODY, Choice, Roll
from rules.core.dice import Check
from rules.referee.opening import dice_wanted
from rules.referee.state import Ask, Option, Prompt
from rules.seats.known import KnownFight, digest


@dataclass(frozen=True, slots=True)
class Alternative:
    """An answer to a choice. `value` is as `Choice` says, with the view's ids."""

    value: int
    need: Check | None
    is_refusal: bool  # to do nothing


@dataclass(frozen=True, slots=True)
class Question:
    token: str
    prompt: Prompt  # in the view's ids
    need: Check | None = None
    alternatives: tuple[Alternative, ...] = ()
    is_opening: bool = False

    @property
    def is_distance(self) -> bool:
        """A player gives one only with the GM's leave to take turns."""
        return self.prompt.ask == Ask.DISTANCE

    @property
    def may_decline(self) -> bool:
        return self.is_opening and self.prompt.roll == Roll.CONCEALMENT


def question_for(known: KnownFight, doll: int) -> Question | None:
    """The opening's dice come one after another, whatever the GM and the other players are doing."""
    asked, own = known.view.asked, known.public_id(doll)
    wanted = dice_wanted(known.state, known.state.fighter(doll))
    if asked and asked.prompt.who == own and asked.prompt.roll not in wanted:
        token = known.token(doll, asked.prompt)
        return Question(token, asked.prompt, asked.need, _alternatives(known, asked.prompt, asked.need))
    if wanted:
        return Question(
            digest(known.salt, wanted[0].name), Prompt(Ask.DIE, own, roll=wanted[0]), is_opening=True
        )
    return _distance(known, doll)


def _distance(known: KnownFight, doll: int) -> Question | None:
    """To someone in view, when the doll's own attack has stopped for it."""
    real = known.state.prompt
    if real is None or (real.ask, real.who) != (Ask.DISTANCE, doll) or real.ability:
        return None
    if known.true_id(whom := known.public_id(real.whom)) == NOBODY:
        return None
    prompt = Prompt(Ask.DISTANCE, known.public_id(doll), whom, usual=real.usual)
    return Question(known.token(doll, prompt), prompt)


def _alternatives(known: KnownFight, public: Prompt, need: Check | None) -> tuple[Alternative, ...]:
    if public.ask != Ask.CHOICE or known.state.prompt is None:
        return ()
    *deeds, nothing = known.state.prompt.options

    def alternative(option: Option) -> Alternative:
        value = known.public_id(option.value) if public.choice == Choice.NEXT_TARGET else option.value
        if public.choice == Choice.EVADE:  # the view has left out what an unseen attacker adds
            return Alternative(value, need, False)
        return Alternative(value, known.need(option.check) if option.check else None, False)

    offered = sorted(
        (one for one in map(alternative, deeds) if one.value != NOBODY), key=lambda one: one.value
    )
    return *offered, Alternative(nothing.value, None, True)
