"""Plays through the referee, so that a test reads as a few lines of play.

table = Table(hana=doll("Rifle"), drone=enemy()).open(6, 1)
table.take(Act.AIMED, "drone").answer(5, 4)
assert table["drone"].status == Status.DEAD
"""

from copy import deepcopy

from rules.core.codes import NOBODY, Layout, Side
from rules.core.state import Action
from rules.muster import muster
from rules.referee import NotPlayed, begin, play
from rules.referee.commands import Answer, NextTurn, Proceed, SetValue, Take
from rules.referee.entries import in_force
from scenarios.text.narration import narrate
from tests.rules.core.able import written_out
from tests.rules.play import cast


class Table:
    """The large fight of `cast(...)`, with a tape measure. By default every die is typed."""

    def __init__(self, typed=tuple(Side), **given):
        self.scenario = cast(**written_out(given))
        battle = muster(self.scenario, self.scenario.cycles[0].large, Layout.TAPE)
        self.state, self.entries = begin(battle, 1, typed), []
        self.planned = {one.name: one.id for one in battle.fighters}

    def __getitem__(self, name):
        """By its name in the plan, or else by the one that it has now."""
        return self.state.fighter(self.planned[name] if name in self.planned else self.names.index(name))

    def do(self, command):
        step = play(self.state, command)
        assert not isinstance(step, NotPlayed), step.reason
        self.state = step.state
        self.entries += step.entries
        return self

    def refusal(self, command):
        before = deepcopy(self.state)
        refused = play(self.state, command)
        assert isinstance(refused, NotPlayed)
        assert self.state == before
        return refused.reason

    def answer(self, *values):
        for value in values:
            self.do(Answer(value=value))
        return self

    def open(self, *faces):
        self.do(Proceed(to_turns=True)).answer(*faces)
        assert self.prompt is None
        return self

    def next(self):
        return self.do(NextTurn())

    def action(self, kind, target=None, weapon=0, **tape):
        return Action(kind, self[target].id if target else NOBODY, weapon, **tape)

    def take(self, *what, override=False, spread=False, beside=(), **how):
        beside = [self[name].id for name in beside]
        return self.do(
            Take(action=self.action(*what, **how), override=override, spread=spread, beside=beside)
        )

    def set(self, name, **values):
        for field, value in values.items():
            self.do(SetValue(who=self[name].id, field=field, value=value))
        return self

    @property
    def prompt(self):
        return self.state.prompt

    @property
    def names(self):
        return [one.name for one in self.state.battle.fighters]

    @property
    def up(self):
        return self.names[self.state.battle.current]

    @property
    def order(self):
        return [self.names[id] for id in self.state.battle.order]

    @property
    def log(self):
        return [narrate("en", entry, self.names) for entry in in_force(self.entries)]

    def turns(self, count):
        """Who is up now, and after each of the next turns."""
        return [self.up] + [self.next().up for _ in range(count - 1)]
