"""Enemies and allies play their own turns, as ordinary commands to the referee."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act
from rules.core.situation import distance
from rules.core.state import Battle, is_doll
from rules.core.stealth import has_detected
from rules.forecast.intent import intent, is_gms_turn
from rules.referee import BadCommand, NotPlayed, Step, play
from rules.referee.commands import Answer, Command, NextTurn
from rules.referee.refusals import require
from rules.referee.runs import Habits, Run
from rules.referee.state import Ask, Prompt, State
from rules.referee.tape import is_guess, measure_of

# A guess this near the edge of a range or an area is not trusted to say which side of it someone is on.
DOUBT_CM = 3.0
Played = tuple[Command, Step]


def play_turns(state: State, *, to_doll: bool) -> list[Played]:
    """The turn of whoever is up or, with `to_doll`, every turn until a doll's. It raises `NotPlayed`."""
    require(state.pending is None, BadCommand.ANSWER_FIRST)
    require(is_gms_turn(state), BadCommand.NOT_GMS_TURN)
    return list(_go_on(state, Run(to_doll, _turn(state.battle))))


def play_through(state: State, command: Command) -> list[Played]:
    """Any command. If it answers what a run had stopped for, the run goes on. It raises `NotPlayed`."""
    step = play(state, command)
    if isinstance(step, NotPlayed):
        raise step
    if not (state.pending and state.run):
        return [(command, Step(replace(step.state, run=None), step.entries))]
    run = replace(state.run, steps=state.run.steps + 1)
    step = _within(step, run, state.habits)
    return [(command, step), *_go_on(step.state, run)]


def _within(step: Step, run: Run, habits: Habits) -> Step:
    return Step(replace(step.state, run=run, habits=habits), step.entries)


def _turn(battle: Battle) -> tuple[int, int]:
    return battle.round, battle.current


def _go_on(state: State, run: Run) -> Iterator[Played]:
    last_round = run.turn[0] + 1  # should no doll's turn ever come
    while True:
        habits, is_fresh = state.habits, False
        command: Command
        if state.prompt:
            if is_for_the_table(state, state.prompt):
                return
            command = Answer()
        else:
            if not is_gms_turn(state) or state.battle.round > last_round:
                return
            if run.turn != _turn(state.battle):
                if not run.to_doll:
                    return
                run = Run(True, _turn(state.battle), run.steps)
            if is_fresh := run.picture != (picture := _picture(state.battle)):
                deeds, habits = intent(state, run.spent)
                run = replace(run, todo=tuple(deed.command for deed in deeds), picture=picture)
            command, run = _next_deed(state.battle, run)
        step = play(state, command)
        while isinstance(step, NotPlayed) and is_fresh and not isinstance(command, NextTurn):
            # With a tape measure the tactics go by guessed places, and may want what cannot be done.
            command, run = _next_deed(state.battle, run)
            step = play(state, command)
        if isinstance(step, NotPlayed):
            if isinstance(command, Answer | NextTurn):
                return
            run = replace(run, picture=None)
            continue
        run = replace(run, steps=run.steps + 1)
        step = _within(step, run, habits)
        state = step.state
        yield command, step


def _next_deed(battle: Battle, run: Run) -> tuple[Command, Run]:
    if not run.todo:
        return NextTurn(), run
    action = run.todo[0].action
    is_free = (
        action.kind == Act.ABILITY and battle.fighters[battle.current].abilities[action.weapon].cost == 0
    )
    return run.todo[0], replace(run, todo=run.todo[1:], spent=run.spent + (action.weapon,) * is_free)


def _picture(battle: Battle) -> int:
    """When this changes in mid-turn, the rest of the turn is thought out again."""
    me = battle.fighters[battle.current]
    return hash(tuple((int(one.status), has_detected(me, one), *one.bears) for one in battle.fighters))


def is_for_the_table(state: State, prompt: Prompt) -> bool:
    """A player's die or choice, or a distance that only the tape can settle."""
    battle = state.battle
    if prompt.ask == Ask.DISTANCE:
        if prompt.weapon == NO_WEAPON:
            return False
        return abs(prompt.usual - battle.fighters[prompt.who].weapons[prompt.weapon].range) <= DOUBT_CM
    if prompt.ask == Ask.CAUGHT:
        radius = state.ability(state.firings[-1].who, state.firings[-1].ability).radius
        return any(_is_in_doubt(battle, prompt.whom, option.value, radius) for option in prompt.options)
    return prompt.who != NOBODY and is_doll(battle.fighters[prompt.who])


def _is_in_doubt(battle: Battle, centre_id: int, other_id: int, radius: float) -> bool:
    """Nothing is known of how far apart two of one side are until they have been measured."""
    centre, other = battle.fighters[centre_id], battle.fighters[other_id]
    if not is_guess(battle, centre, other):
        return False
    said = measure_of(centre, other)
    is_unknown = centre.side == other.side and (said is None or said.distance == UNSET)
    return is_unknown or abs(distance(battle, centre, other) - radius) <= DOUBT_CM
