"""The desk during the opening: a line for each fighter who may roll or act in this step."""

from collections import defaultdict
from typing import Any, NamedTuple

from pages.ui.tracker.turn import studies
from pages.ui.words import language, plain, whole_percent
from rules.core.codes import UNSET, Side
from rules.core.dice import FACES, Check, accepts
from rules.core.initiative import initiative_modifiers
from rules.core.opening import is_ambushed
from rules.core.state import Fighter, is_in_play, is_standing
from rules.core.stealth import concealment_check, detection_check, is_hidden_from
from rules.odds.branching import chance
from rules.referee.corrections import as_it_rolled, sought_by
from rules.referee.opening import STEP_ROLLS, is_due
from rules.referee.state import Phase, State
from scenarios.text import rolls

_MOST_NAMES = 3


class Row(NamedTuple):
    fighter: Fighter
    is_due: bool
    is_next: bool  # the number keys type its die
    is_caught: bool
    needs: list[str]
    modifiers: str
    passing: set[int]
    result: str
    face: int  # as entered, or 0


def opening_view(state: State) -> dict[str, Any]:
    battle = state.battle
    fighters = [one for one in battle.fighters if _takes_part(state, one)]
    due = [one for one in fighters if is_due(state, one)]
    first = min(due, key=lambda one: one.side not in state.typed, default=None)
    ambushed = battle.set_up.ambushed != UNSET and state.phase in (Phase.CONCEALMENT, Phase.PRE_ACTIONS)
    return {
        "roll": STEP_ROLLS.get(state.phase),
        "rows": [_row(state, one, one is first, ambushed and is_ambushed(battle, one)) for one in fighters],
        "due": [one.id for one in due],
        "ambushed": Side(battle.set_up.ambushed).name.lower() if ambushed else "",
        "needs_enemies": all(one.group == UNSET for one in battle.fighters)
        and state.phase == Phase.INITIATIVE,
        "studies": studies(state),
    }


def _takes_part(state: State, fighter: Fighter) -> bool:
    if state.phase == Phase.INITIATIVE:
        return is_in_play(fighter)
    if state.phase == Phase.DETECTION:
        return is_due(state, fighter) or fighter.id in state.settled
    return is_standing(fighter) and (fighter.has_jammer or state.phase == Phase.CONCEALMENT)


def _row(state: State, fighter: Fighter, is_next: bool, is_caught: bool) -> Row:
    spoken, checks = language(), _checks(state, fighter)
    needs = _needs(state, checks)
    sums = [check.modifiers for check in checks]
    if state.phase == Phase.INITIATIVE:
        sums = [initiative_modifiers(state.battle, fighter)]
        needs = [f"d6 {rolls.signed(sum(sums[0]))}"]
    modifiers = "\n".join(dict.fromkeys(rolls.modifier_list(spoken, one) for one in sums))
    passing = {face for face in range(1, FACES + 1) if any(accepts(check, face) for check in checks)}
    due = is_due(state, fighter)
    result = "" if due else _result(state, fighter)
    face = state.entered[fighter.id].face if fighter.id in state.entered else 0
    return Row(fighter, due, is_next, is_caught, needs, modifiers, passing, result, face)


def _checks(state: State, fighter: Fighter) -> list[Check]:
    battle, roller = state.battle, as_it_rolled(state, fighter)
    if state.phase == Phase.CONCEALMENT:
        return [concealment_check(battle, roller)]
    hiders = sought_by(state, fighter) if state.phase == Phase.DETECTION else []
    return [detection_check(battle, roller, hider) for hider in hiders]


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
