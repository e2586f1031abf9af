"""The desk during the opening: a line for each fighter who may roll or act in this step."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from pages.ui.tracker.abilities import about
from pages.ui.tracker.objective import Progress, progress
from pages.ui.tracker.turn import Studies, studies
from pages.ui.tracker.view import View
from pages.ui.words import language, plain, whole_percent
from rules.core.codes import NOBODY, Roll, When
from rules.core.dice import FACES, Check, accepts
from rules.core.initiative import initiative_modifiers, shares_initiative
from rules.core.state import Fighter, is_in_play
from rules.core.stealth import is_hidden_from
from rules.odds.branching import chance
from rules.odds.sums import terms_by_name
from rules.plan.limits import MAX_FIGHTERS
from rules.plan.plans import Fight, Scenario
from rules.referee.opening import STEP_ROLLS, could_open, is_due, is_due_to_jam, is_due_to_open
from rules.referee.roll_call import caught_side, step_checks, takes_part
from rules.referee.state import Phase, State
from scenarios.text import rolls

_MOST_NAMES = 3


class Row(NamedTuple):
    fighter: Fighter
    is_due: bool
    is_next: bool  # the number keys type its die
    is_caught: bool
    needs: tuple[str, ...]
    modifiers: str
    passing: frozenset[int]
    result: str
    face: int  # as entered, or 0
    shared_by: int  # how many take their initiative from its die


class Opener(NamedTuple):
    fighter: Fighter
    abilities: tuple[tuple[str, str], ...]  # each with its sentence
    is_due: bool
    is_caught: bool
    is_used: bool


@dataclass(frozen=True)
class OpeningView(View):
    template = "opening"
    scenario: Scenario
    plan: Fight | None
    roll: Roll | None
    rows: tuple[Row, ...]
    openers: tuple[Opener, ...]
    progress: Progress | None
    due: tuple[int, ...]
    ambushed: str  # the side that is shut out of this step, if any
    needs_enemies: bool
    studies: Studies


def opening_view(state: State, scenario: Scenario, plan: Fight | None) -> OpeningView:
    battle, caught = state.battle, caught_side(state)
    fighters = [one for one in battle.fighters if takes_part(state, one)]
    due = [one for one in fighters if is_due(state, one)]
    is_pre = state.phase == Phase.PRE_ACTIONS
    rolling = [one for one in due if not is_pre or is_due_to_jam(state, one)]
    first = min(rolling, key=lambda one: not state.is_typed(one), default=None)
    listed = [one for one in fighters if one.has_jammer or not is_pre]
    openers = [battle.fighters[id] for id in battle.order if is_pre]
    return OpeningView(
        scenario=scenario,
        plan=plan,
        roll=STEP_ROLLS.get(state.phase),
        rows=tuple(_row(state, one, one is first, one.side == caught) for one in listed),
        openers=tuple(
            _opener(state, one, one.side == caught)
            for one in openers
            if one.has_opened or could_open(battle, one)
        ),
        progress=progress(battle),
        due=tuple(one.id for one in due),
        ambushed="" if caught is None else caught.name.lower(),
        needs_enemies=not any(0 <= one.group < MAX_FIGHTERS for one in battle.fighters)
        and state.phase == Phase.INITIATIVE,
        studies=studies(state),
    )


def _row(state: State, fighter: Fighter, is_next: bool, is_caught: bool) -> Row:
    spoken, checks = language(), step_checks(state, fighter)
    needs = _needs(state, checks)
    sums, shared_by = [check.modifiers for check in checks], 0
    if state.phase == Phase.INITIATIVE:
        modifiers = initiative_modifiers(state.battle, fighter)
        sums = [terms_by_name(state.battle, Roll.INITIATIVE, fighter.id, NOBODY, modifiers)]
        shared_by = sum(
            is_in_play(one) and shares_initiative(state.battle, fighter, one) for one in state.battle.fighters
        )
        needs = [f"d6 {rolls.signed(sum(sums[0]))}"]
    told = "\n".join(dict.fromkeys(rolls.modifier_list(spoken, one) for one in sums))
    passing = {face for face in range(1, FACES + 1) if any(accepts(check, face) for check in checks)}
    due = (is_due_to_jam if state.phase == Phase.PRE_ACTIONS else is_due)(state, fighter)
    result = "" if due else _result(state, fighter)
    face = state.entered[fighter.id].face if fighter.id in state.entered else 0
    return Row(
        fighter, due, is_next, is_caught, tuple(needs), told, frozenset(passing), result, face, shared_by
    )


def _opener(state: State, fighter: Fighter, is_caught: bool) -> Opener:
    held = [one for one in fighter.abilities if one.when == When.OPENING]
    told = tuple((one.name, about(one)) for one in held)
    return Opener(fighter, told, is_due_to_open(state, fighter), is_caught, any(one.used for one in held))


def _needs(state: State, checks: list[Check]) -> list[str]:
    """In detection, a line for each roll needed, the easiest first, with the hiders that it finds."""
    rivals: defaultdict[str, list[int]] = defaultdict(list)
    for check in sorted(checks, key=lambda check: check.lowest):
        rivals[f"{rolls.needs(language(), check)} ({whole_percent(chance(check))})"].append(check.whom)
    if state.phase != Phase.DETECTION:
        return list(rivals)
    return [
        plain("narration.need_for", whom=_names(state, ids), needs=needs) for needs, ids in rivals.items()
    ]


def _names(state: State, ids: list[int]) -> str:
    names, more = ", ".join(state.fighter(id).name for id in ids[:_MOST_NAMES]), len(ids) - _MOST_NAMES
    return plain("tracker.opening.and_more", names=names, more=more) if more > 0 else names


def _result(state: State, fighter: Fighter) -> str:
    if state.phase == Phase.INITIATIVE:
        return str(fighter.initiative)
    if state.phase == Phase.DETECTION:
        return plain(
            "tracker.opening.unseen", count=sum(is_hidden_from(one, fighter) for one in state.battle.fighters)
        )
    if state.phase == Phase.PRE_ACTIONS:
        return plain("map.mark.jamming") if fighter.jamming else ""
    if fighter.hidden:
        return plain("map.mark.hidden")
    return plain("tracker.opening.in_the_open") if fighter.id in state.settled else ""
