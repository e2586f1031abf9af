"""One run of a forecast, cut into turns, for a GM to watch."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core.ability_records import NOT_BORNE
from rules.core.codes import NOBODY, Event, Layout, Outcome, Status
from rules.core.state import Battle, Fighter, is_in_play
from rules.forecast.replay import record, replay
from rules.forecast.staging import stage_cycle
from rules.maps.board import Board, board_of
from rules.plan.plans import FIGHT_SIZES, FightSize, Scenario
from rules.referee.entries import Entry

# Of processor time, to play a fight and again to narrate it.
_SECONDS = 5


class Frame(NamedTuple):
    """The opening or one turn, and the table after it."""

    entries: list[Entry]
    round: int
    states: list[tuple[Status, int, int]]  # each fighter's status, wound and full wound
    board: Board | None
    target: int
    conditions: Sequence[list[str]] = ()  # the names of those that each fighter bears


class Film(NamedTuple):
    names: list[str]
    frames: list[Frame]
    outcome: Outcome
    scenes: Sequence[bool] = ()  # whether each that led to it was passed


def _borne(battle: Battle, fighter: Fighter) -> list[str]:
    held = zip(battle.conditions, fighter.bears, strict=True) if is_in_play(fighter) else ()
    return [condition.name for condition, turns in held if turns != NOT_BORNE]


@lru_cache(maxsize=4)
def film_of(scenario: Scenario, size: FightSize, seed: int, run: int) -> Film:
    """Of the first cycle. Raises `TooSlow`."""
    stage = stage_cycle(scenario, scenario.cycles[0])
    recording = record(stage, FIGHT_SIZES.index(size), seed, run, _SECONDS)
    frames: list[Frame] = []
    for entries, battle, target in replay(recording, _SECONDS):
        states = [(each.status, each.wound, each.max_wound) for each in battle.fighters]
        board = board_of(battle) if battle.set_up.layout == Layout.MAP else None
        lines, borne = list(entries), [_borne(battle, each) for each in battle.fighters]
        if not frames:  # the opening runs straight into the first turn, if there is one
            opening = next((at for at, entry in enumerate(lines) if entry.what is Event.ROUND), len(lines))
            frames.append(Frame(lines[:opening], battle.round, states, board, NOBODY, borne))
            lines = lines[opening:]
        if not any(entry.what is Event.TURN for entry in lines):
            so_far = frames.pop()
            lines, target = so_far.entries + lines, so_far.target if target == NOBODY else target
        frames.append(Frame(lines, battle.round, states, board, target, borne))
    return Film(
        [fighter.name for fighter in recording.end.fighters], frames, recording.outcome, recording.scenes
    )
