"""The desk while the referee waits for a die, a choice or a distance."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pages.ui.tracker.bands import Band, bands
from pages.ui.tracker.log import names_in
from pages.ui.tracker.view import View
from pages.ui.words import language, plain
from rules.core.abilities import may_catch
from rules.core.action_table import shots_of, uses_weapon
from rules.core.codes import NOBODY, Act, Choice, Roll
from rules.core.dice import Check
from rules.core.initiative import initiative_modifiers, shares_initiative
from rules.core.situation import distance
from rules.core.state import Battle, Fighter
from rules.odds.sums import terms_by_name
from rules.referee.commands import Take
from rules.referee.referee import can_nudge
from rules.referee.state import Ask, Option, Pending, Prompt, State
from rules.referee.tape import is_guess
from scenarios.storage.journal import Saved
from scenarios.text import rolls
from scenarios.text.narration import figure, question

# Options go by letter, so that a die typed too early cannot answer a choice.
_LETTERS = "ASDFGHJKL"


class Tick(NamedTuple):
    """One who may be caught."""

    fighter: Fighter
    is_caught: bool
    distance: str
    key: str


@dataclass(frozen=True)
class PromptView(View):
    template = "prompt"
    question: str
    doing: str
    can_nudge: bool
    initiative: str
    searches: tuple[tuple[str, Check], ...]
    options: tuple[tuple[Option, str, str], ...]  # each with its label and its key, if one is left
    bands: tuple[Band, ...]
    ticks: tuple[Tick, ...]
    is_centre_caught: bool


def prompt_view(saved: Saved, pending: Pending) -> PromptView:
    battle, prompt, spoken = saved.state.battle, pending.prompt, language()
    fighter = battle.fighters[prompt.who]
    choices = prompt.options if prompt.ask == Ask.CHOICE else ()
    options = sorted(choices, key=lambda option: option.value != prompt.usual)
    initiative = terms_by_name(
        battle, Roll.INITIATIVE, fighter.id, NOBODY, initiative_modifiers(battle, fighter)
    )
    return PromptView(
        question=question(spoken, prompt, names_in(saved)),
        doing=_doing(battle, pending),
        can_nudge=can_nudge(prompt),
        initiative=rolls.addition(spoken, initiative),
        searches=tuple(_searches(battle, prompt)) if prompt.roll == Roll.DETECTION else (),
        options=tuple(
            (one, _label(battle, prompt, one), _LETTERS[at : at + 1]) for at, one in enumerate(options)
        ),
        bands=bands(battle, fighter.weapons[prompt.weapon], prompt.usual)
        if prompt.ask == Ask.DISTANCE
        else (),
        ticks=tuple(_ticks(battle, prompt)) if prompt.ask == Ask.CAUGHT else (),
        is_centre_caught=prompt.ask == Ask.CAUGHT and _is_centre_caught(saved.state, prompt),
    )


def _doing(battle: Battle, pending: Pending) -> str:
    """The action that the question is part of."""
    prompt, asked = pending.prompt, battle.fighters[pending.prompt.who]
    if (
        prompt.roll == Roll.INITIATIVE
        and sum(shares_initiative(battle, asked, one) for one in battle.fighters) > 1
    ):
        return plain("tracker.prompt.for_group")
    if not isinstance(pending.command, Take):
        return prompt.ability
    fighter, action = battle.fighters[battle.current], pending.command.action
    is_ability = action.kind == Act.ABILITY
    deed = fighter.abilities[action.weapon].name if is_ability else rolls.action_name(language(), action.kind)
    parts = [fighter.name, deed]
    if uses_weapon(action.kind) and (rate := shots_of(action.kind, fighter.weapons[action.weapon])) > 1:
        parts.append(plain("tracker.prompt.shot", shot=pending.prompt.shot, rate=rate))
    return " · ".join(parts) + (f" → {prompt.ability}" if prompt.ability not in ("", deed) else "")


def _ticks(battle: Battle, prompt: Prompt) -> Iterator[Tick]:
    centre = battle.fighters[prompt.whom]
    for at, option in enumerate(prompt.options):
        fighter = battle.fighters[option.value]
        guess = is_guess(battle, centre, fighter)
        way = plain("terms.unit.cm", cm=f"{'≈' if guess else ''}{figure(distance(battle, centre, fighter))}")
        is_unknown = guess and centre.side == fighter.side
        way = plain("tracker.prompt.unmeasured") if is_unknown else way
        yield Tick(fighter, option.caught, way, _LETTERS[at : at + 1])


def _is_centre_caught(state: State, prompt: Prompt) -> bool:
    ability = state.ability(prompt.who, state.firings[-1].ability)
    return may_catch(state.fighter(prompt.who), ability, prompt.whom, state.fighter(prompt.whom))


def _searches(battle: Battle, prompt: Prompt) -> list[tuple[str, Check]]:
    """Hiders that take the same roll share a line."""
    hiders: defaultdict[Check, list[str]] = defaultdict(list)
    for named in prompt.checks:
        hiders[named.check._replace(whom=NOBODY)].append(battle.fighters[named.whom].name)
    return [(", ".join(names), check) for check, names in hiders.items()]


def _label(battle: Battle, prompt: Prompt, option: Option) -> str:
    fighter = battle.fighters[prompt.who]
    choice = Choice(prompt.choice or 0)
    key = f"tracker.option.{choice.name.lower()}"
    if option is prompt.options[-1]:
        return plain(f"{key}.no")
    if choice == Choice.NEXT_TARGET:
        target = battle.fighters[option.value]
        return plain(f"{key}.{'yes' if target.wound else 'downed'}", name=target.name)
    weapon = fighter.weapons[option.value].name if choice == Choice.FREE_ATTACK else ""
    return plain(f"{key}.yes", slots=fighter.evasion_slots, weapon=weapon)
