"""What a side gains by playing each turn's candidates out. `sense` runs it on two releases.

It reads a JSON list of scenarios, and writes a row of figures for each. It uses only what both releases have.
"""

import json
import sys
from contextlib import nullcontext
from enum import IntEnum, auto
from importlib import import_module
from importlib.util import find_spec

import numpy as np

from rules.core.actions import act
from rules.core.codes import NO_WEAPON, NOBODY, Act, Layout, Outcome, Refusal, Side, Tactic
from rules.core.ending import outcome
from rules.core.geometry import Point, span
from rules.core.legality import refusal
from rules.core.opening import open_fight
from rules.core.situation import distance, position
from rules.core.state import Action, is_active_foe, is_standing
from rules.core.turns import next_turn
from rules.forecast.play import RandomDice, play_fight, restore
from rules.forecast.tactics.turn import take_turn
from rules.muster import muster
from rules.stream import seed_stream
from scenarios.file import read_scenario

IS_TODAY = find_spec("rules.forecast.tactics.notes") is not None
assert import_module("scenarios." + ("forecasts.compiling" if IS_TODAY else "compiling")).load()
best_attack = import_module("rules.forecast.tactics." + ("targets" if IS_TODAY else "harm")).best_attack
walk_towards = import_module("rules.core." + ("routes" if IS_TODAY else "geometry")).walk_towards
numba, compiled = import_module("numba"), import_module("rules.forecast.compiled")
jit = numba.njit(no_cpython_wrapper=True, **compiled.OPTIONS)

# Playouts of every candidate, more of the best few, and fresh ones that measure the one taken.
FIRST, FINALISTS, SECOND, FRESH = 8, 3, 24, 24
MOST_TARGETS = 8
# A fight that is not won counts as this many more wounds.
DEFEAT = 3
# With no map nobody backs farther than this behind the line where it began.
ROOM_CM = 25


class Try(IntEnum):
    """How a candidate opens the turn. Unless it says where the turn ends, the tactics play the rest."""

    TACTICS = 0
    ATTACK_AND_STAY = auto()
    ATTACK_AND_ADVANCE = auto()
    ATTACK_AND_RETIRE = auto()
    ADVANCE = auto()
    RETIRE = auto()
    OVERWATCH = auto()
    # Once for each target.
    AIMED = auto()
    SNAPSHOTS = auto()
    CHARGE = auto()
    SUPPRESS = auto()


TRIES, AIMED_TRIES = len(Try), Try.AIMED.value

if IS_TODAY:
    from rules.forecast.tactics.sizing import begin_fight, size_up

    @jit
    def branch(trial, battle):
        restore(trial, battle)
        trial.last_hurt, trial.priced_at = battle.last_hurt, -1
        for fighter in battle.fighters:
            trial.fighter_notes[fighter.id].menace = battle.fighter_notes[fighter.id].menace
            trial.fighter_notes[fighter.id].is_pinning = battle.fighter_notes[fighter.id].is_pinning

    @jit
    def set_out(battle, start):
        restore(battle, start)
        size_up(battle)
        begin_fight(battle)
else:
    branch = set_out = jit(lambda battle, start: restore(battle, start))


@jit
def attempt(battle, me, kind, target, weapon, spot, dice):
    action = Action(kind, target, weapon, spot.x, spot.y, 0.0, 0.0)
    if outcome(battle) != Outcome.UNFINISHED or refusal(battle, me, action) != Refusal.ALLOWED:
        return False
    act(battle, me, action, dice)
    return True


@jit
def use(battle, me, kind, target, dice):
    """With the weapon of the most shots and damage that the rules allow."""
    best, most = NO_WEAPON, -1
    for index, weapon in enumerate(me.weapons):
        power = weapon.rate * weapon.damage + weapon.penetration + (0 if weapon.unarmed else 9)
        action = Action(kind, target, index, 0.0, 0.0, 0.0, 0.0)
        if power > most and refusal(battle, me, action) == Refusal.ALLOWED:
            best, most = index, power
    return best != NO_WEAPON and attempt(battle, me, kind, target, best, position(me), dice)


@jit
def walk(battle, me, foe, away, edge, dice):
    here, there = position(me), position(foe)
    spot = walk_towards(battle, here, there, me.move_left, 2.7)
    if away:
        share = me.move_left / max(span(here, there), 0.01)
        x, limit = me.x + (me.x - foe.x) * share, max(edge, abs(me.x))
        spot = Point(min(max(x, -limit), limit), me.y + (me.y - foe.y) * share)
    return span(here, spot) > 0.5 and attempt(battle, me, Act.MOVE, NOBODY, NO_WEAPON, spot, dice)


@jit
def nearest(battle, me):
    best, least = NOBODY, np.inf
    for foe in battle.fighters:
        if is_active_foe(me, foe) and distance(battle, me, foe) < least:
            best, least = foe.id, distance(battle, me, foe)
    return best


@jit
def play_candidate(battle, candidate, edge, dice):
    """False if it cannot be done."""
    me, (target, how) = battle.fighters[battle.current], divmod(candidate, TRIES)
    foe = battle.fighters[target]
    if how == Try.ATTACK_AND_STAY or how == Try.ATTACK_AND_ADVANCE or how == Try.ATTACK_AND_RETIRE:
        while True:
            attack = best_attack(battle, me)
            if attack.worth == 0 or not attempt(
                battle, me, attack.kind, attack.target, attack.weapon, position(me), dice
            ):
                break
        if how != Try.ATTACK_AND_STAY and nearest(battle, me) != NOBODY:
            walk(battle, me, battle.fighters[nearest(battle, me)], how == Try.ATTACK_AND_RETIRE, edge, dice)
        me.move_left = 0.0
        me.tactic, tactic = Tactic.HOLD.value, me.tactic
    else:
        tactic, done = me.tactic, True
        if how == Try.ADVANCE or how == Try.RETIRE or how == Try.CHARGE:
            done = walk(battle, me, foe, how == Try.RETIRE, edge, dice)
        if how >= Try.OVERWATCH:
            kind = (Act.OVERWATCH, Act.AIMED, Act.SNAPSHOT, Act.MELEE, Act.SUPPRESS)[
                how - Try.OVERWATCH.value
            ]
            done = False
            while use(battle, me, kind, target, dice):
                done = True
                if how == Try.SUPPRESS or not is_standing(foe):
                    break
        if not done:
            return False
    if is_standing(me) and outcome(battle) == Outcome.UNFINISHED:
        take_turn(battle, me, dice)
    me.tactic = tactic
    return True


@jit
def cost_of(battle):
    wounds = 0
    for fighter in battle.fighters:
        wounds += fighter.wounds_taken if fighter.side == Side.PARTY else 0
    return wounds, wounds + (0 if outcome(battle) == Outcome.WIN else DEFEAT)


@jit
def play_out(battle, trial, candidate, edge, dice, seed, playouts):
    """The party's mean wounds and mean cost. Every candidate gets the same dice. NaN if it cannot be done."""
    wounds = cost = 0.0
    for playout in range(playouts):
        branch(trial, battle)
        seed_stream(dice.stream, seed, playout, 2)
        if not play_candidate(trial, candidate, edge, dice):
            return np.nan, np.nan
        if outcome(trial) == Outcome.UNFINISHED:
            seed_stream(dice.stream, seed, playout, 3)
            next_turn(trial, dice)
            play_fight(trial, dice)
        lost, price = cost_of(trial)
        wounds, cost = wounds + lost, cost + price
    return wounds / playouts, cost / playouts


@jit
def pick(battle, trial, edge, dice, seed, costs):
    me = battle.fighters[battle.current]
    sign, near, targets = 1 if me.side == Side.PARTY else -1, nearest(battle, me), 0
    if near == NOBODY:
        return 0
    for candidate in range(len(battle.fighters) * TRIES):
        target, how = divmod(candidate, TRIES)
        is_foe = is_active_foe(me, battle.fighters[target])
        targets += is_foe and how == 0
        costs[candidate] = np.inf
        if is_foe and how > 0 and (target == near or (how >= AIMED_TRIES and targets <= MOST_TARGETS)):
            costs[candidate] = sign * play_out(battle, trial, candidate, edge, dice, seed, FIRST)[1]
    best, least = 0, sign * play_out(battle, trial, 0, edge, dice, seed + 1, SECOND)[1]
    for _ in range(FINALISTS):
        finalist = 0
        for candidate in range(len(battle.fighters) * TRIES):
            finalist = candidate if costs[candidate] < costs[finalist] else finalist
        if finalist > 0:
            costs[finalist] = np.inf
            cost = sign * play_out(battle, trial, finalist, edge, dice, seed + 1, SECOND)[1]
            if cost < least:
                best, least = finalist, cost
    return best


def _play(records, all_dice, side, edge, seed, runs, costs, gains):
    """The party's mean wounds while `side` looks ahead.

    `gains` gets, for each kind of candidate, the wounds by which taking it changed fresh playouts. Their sum
    has the same mean as the change in the fights themselves, and far less noise.
    """
    start, battle, trial, dice, spare = records[0], records[1], records[2], all_dice[0], all_dice[1]
    wounds = 0
    set_out(trial, start)
    for run in range(runs):
        set_out(battle, start)
        seed_stream(dice.stream, seed, run, 0)
        open_fight(battle, dice)
        while outcome(battle) == Outcome.UNFINISHED and battle.round <= 30:
            if battle.current != NOBODY and is_standing(battle.fighters[battle.current]):
                me, best = battle.fighters[battle.current], 0
                if me.side == side and me.tactic != Tactic.HOLD:
                    seed += 3
                    best = pick(battle, trial, edge, spare, seed, costs)
                if best > 0:
                    change = play_out(battle, trial, best, edge, spare, seed + 2, FRESH)[0]
                    change -= play_out(battle, trial, 0, edge, spare, seed + 2, FRESH)[0]
                    gains[best % TRIES] += 0.0 if np.isnan(change) else change / runs
                play_candidate(battle, best, edge, dice)
                if outcome(battle) != Outcome.UNFINISHED:
                    break
            next_turn(battle, dice)
        wounds += cost_of(battle)[0]
    return wounds / runs


def prepare():
    """The compiled `_play`."""
    _play.__qualname__ = compiled._entry.__qualname__
    record, dice = compiled.pack([muster(*_fight(None))]).dtype, compiled._dtype(RandomDice)
    kinds = [numba.from_dtype(record)[::1], numba.from_dtype(dice)[::1], numba.int64, numba.float64]
    with getattr(compiled, "as_one_program" if IS_TODAY else "_as_one_program", nullcontext)():
        return numba.njit((*kinds, numba.int64, numba.int64, numba.float64[::1], numba.float64[::1]))(_play)


def _fight(text):
    scenario = read_scenario(
        (text or '{"format": "everwinter-scenario", "version": 1, "cycles": [{}]}').encode()
    )
    return scenario, scenario.cycles[0].small, Layout.LINES


def measure(play, text, runs, seed):
    scenario, fight, layout = _fight(text)
    records = compiled.pack([muster(scenario, fight, layout)] * 3)
    dice, costs = np.zeros(2, compiled._dtype(RandomDice)), np.zeros(200 * TRIES)
    edge = np.inf if fight.map else fight.distance / 2 + ROOM_CM
    row = {"usual": play(records, dice, -1, edge, seed, 2000, costs, np.zeros(TRIES))}
    for side in Side:
        gains = np.zeros(TRIES)
        row[side.name] = play(records, dice, side.value, edge, seed, runs, costs, gains)
        row[f"{side.name} gains"] = gains.tolist()
    return row


if __name__ == "__main__":
    player, runs = prepare(), int(sys.argv[1])
    json.dump(
        [measure(player, text, runs, 10**6 * n) for n, text in enumerate(json.load(sys.stdin))], sys.stdout
    )
