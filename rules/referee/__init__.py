"""Runs a fight at the table: one command in, a new state and its log entries out.

    state = begin(muster(scenario, fight), seed=7)
    step = play(state, Proceed(to_turns=True))    # `open_fight`, then the first `next_turn`
    while step.state.prompt:                      # a die, a choice or a distance is wanted
        step = play(step.state, Answer(value=4))
    step = play(step.state, Take(action=Action(Act.AIMED, target=4, weapon=0)))

`play` never changes the state that it is given, and returns `NotPlayed` for what cannot be done.
"""

from rules.referee.referee import Step, begin, play
from rules.referee.refusals import BadCommand, NotPlayed

__all__ = ["BadCommand", "NotPlayed", "Step", "begin", "play"]
