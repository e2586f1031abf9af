"""Who takes part in a step of the opening, what each of them needs, and what else the GM may call for."""

from rules.core.codes import UNSET, Refusal, Roll, Side
from rules.core.dice import Check
from rules.core.state import Fighter, is_in_play, is_standing
from rules.core.stealth import concealment_check, detection_check
from rules.odds.sums import by_name
from rules.referee.corrections import as_it_rolled, sought_by
from rules.referee.opening import call_refusal, could_open, initiative_roller, is_due
from rules.referee.state import Phase, State

_CALLS = (Roll.CONCEALMENT, Roll.DETECTION, Roll.DEATH_SAVE, Roll.INITIATIVE)


def takes_part(state: State, fighter: Fighter) -> bool:
    """Whether it may roll or act in this step, or already has."""
    if state.phase == Phase.INITIATIVE:
        return is_in_play(fighter) and initiative_roller(state.battle, fighter) is fighter
    if state.phase == Phase.DETECTION:
        return is_due(state, fighter) or fighter.id in state.settled
    has_part = fighter.has_jammer or fighter.has_opened or could_open(state.battle, fighter)
    return is_standing(fighter) and (has_part or state.phase == Phase.CONCEALMENT)


def caught_side(state: State) -> Side | None:
    """The side that an ambush shuts out of this step."""
    ambushed = state.battle.set_up.ambushed
    shuts_out = ambushed != UNSET and state.phase in (Phase.CONCEALMENT, Phase.PRE_ACTIONS)
    return Side(ambushed) if shuts_out else None


def step_checks(state: State, fighter: Fighter) -> list[Check]:
    """What its die of this step must pass: in detection, a check for each hider."""
    battle, roller = state.battle, as_it_rolled(state, fighter)
    if state.phase == Phase.CONCEALMENT:
        return [by_name(battle, concealment_check(battle, roller))]
    hiders = sought_by(state, fighter) if state.phase == Phase.DETECTION else []
    return [by_name(battle, detection_check(battle, roller, hider)) for hider in hiders]


def open_calls(state: State, fighter: Fighter) -> tuple[Roll, ...]:
    """The rolls that a `Call` with `override` can have of it now."""
    if state.phase == Phase.OVER:
        return ()
    return tuple(roll for roll in _CALLS if call_refusal(fighter, roll) == Refusal.ALLOWED)
