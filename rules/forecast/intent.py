"""What the forecast's tactics would do with the rest of a turn at the table."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.core.action_table import is_movement
from rules.core.codes import NOBODY, Layout, Outcome, Roll, Side
from rules.core.dice import Check
from rules.core.ending import outcome
from rules.core.geometry import Point, span, to_millimetre
from rules.core.objectives import has_place
from rules.core.routes import route
from rules.core.situation import is_within_reach, position
from rules.core.state import Action, Battle, Fighter, is_doll, is_in_play, is_standing
from rules.core.stealth import has_detected
from rules.forecast.play import RandomDice
from rules.forecast.stand_ins import stand_around, taped_deed, taped_move
from rules.forecast.tactics.notes import Errand
from rules.forecast.tactics.sizing import take_notes
from rules.forecast.tactics.turn import take_turn
from rules.referee.account import Shift
from rules.referee.commands import Take
from rules.referee.runs import Habits
from rules.referee.state import Phase, State


class Deed(NamedTuple):
    command: Take
    shift: Shift | None = None


class Intent(NamedTuple):
    deeds: tuple[Deed, ...]
    habits: Habits  # once they are done


@dataclass
class _Rehearsal(RandomDice):
    """Every roll fails, so the turn is played whole against the same foes, and no die is given away."""

    me: Fighter = field(kw_only=True)
    declared: list[tuple[Point, Action]] = field(default_factory=list)

    def roll(self, roll: Roll, who: int) -> int:
        return 1

    def passes(self, check: Check) -> bool:
        return False

    def declare(self, who: int, action: Action) -> None:
        self.declared.append((position(self.me), action))


def is_gms_turn(state: State) -> bool:
    """An enemy or an ally is up in an undecided fight, and nothing is being asked."""
    battle = state.battle
    if state.phase != Phase.TURNS or state.pending or battle.current == NOBODY:
        return False
    return not is_doll(battle.fighters[battle.current]) and outcome(battle) == Outcome.UNFINISHED


def intent(state: State, spent: tuple[int, ...] = ()) -> Intent:
    """Of whoever is up, if `is_gms_turn`. It leaves alone the abilities in `spent`, which go by index."""
    battle, habits = state.copy().battle, state.habits
    me = battle.fighters[battle.current]
    if not is_standing(me) or all(one.side == me.side for one in battle.fighters):
        return Intent((), habits)
    if (wounds := sum(one.wounds_taken for one in battle.fighters)) != habits.wounds:
        habits = replace(habits, wounds=wounds, last_hurt=battle.round)
    for index in spent:
        me.abilities[index].uses = me.abilities[index].used
    if is_taped := battle.set_up.layout == Layout.TAPE:
        stand_around(battle, me)
    notes = battle.notes = take_notes(battle)
    notes.last_hurt = habits.last_hurt
    for id in habits.pinning:
        notes.fighter_notes[id].is_pinning = True
    take_turn(battle, me, rehearsal := _Rehearsal(me=me))

    own, deeds = notes.fighter_notes[me.id], []
    for at, (start, action) in enumerate(rehearsal.declared):
        command, shift = Take(action=action), None
        if is_movement(action.kind):
            later = [one for _, one in rehearsal.declared[at:]]
            shift = _shift(battle, me, start, later, own.errand != Errand.NONE)
        if is_taped and shift:
            command = taped_move(battle, me, start, action, shift.whom)
        elif is_taped:
            command = taped_deed(state.battle, battle, me, start, action)
        deeds.append(Deed(command, shift))
    pinning = {*habits.pinning} - {me.id} | ({me.id} if own.is_pinning else set())
    return Intent(tuple(deeds), replace(habits, pinning=tuple(sorted(pinning))))


def _shift(battle: Battle, me: Fighter, start: Point, later: list[Action], has_errand: bool) -> Shift:
    """Of the first of `later`. It is told against the next target, else a neighbour, else the nearest foe."""
    end = Point(later[0].x, later[0].y)
    cm = to_millimetre(route(battle, start, end).length)
    aimed_at = [battle.fighters[one.target] for one in later if one.target not in (NOBODY, me.id)]
    foes = sorted(
        (one for one in battle.fighters if one.side != me.side and is_in_play(one)),
        key=lambda one: (not has_detected(me, one), not is_standing(one), span(end, position(one))),
    )
    beside = [one for one in (*aimed_at[:1], *foes) if is_within_reach(battle, span(end, position(one)))]
    is_bound = has_errand and me.side == Side.PARTY and has_place(battle.set_up)
    other = next(iter(beside if is_bound else beside + aimed_at + foes), None)
    if other is None:
        return Shift(me.id, NOBODY, cm, 0.0, True)
    gap = span(end, position(other))
    return Shift(me.id, other.id, cm, to_millimetre(gap), gap < span(start, position(other)))
