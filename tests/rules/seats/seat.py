"""A seat at a test's table, which has `state`, `entries` and `do`."""

from rules.seats.judge import Accepted, judge
from rules.seats.known import known_fight, overlooked
from rules.seats.messages import Die, Do, Pick
from rules.seats.view import seat_view


class Seat:
    def __init__(self, table, name):
        self.table = table
        self.doll = next(one.id for one in table.state.battle.fighters if one.name == name)

    @property
    def known(self):
        return known_fight(self.table.state, self.table.entries, overlooked(self.table.state, self.doll))

    @property
    def view(self):
        return self.picking()

    def picking(self, **pick):
        return seat_view(self.known, self.doll, Pick(**pick))

    def id_of(self, name):
        return self.view.table.names.index(name)

    def deed(self, kind, **pick):
        return next(one for one in self.picking(**pick).turn.deeds if one.kind == kind)

    def verdict(self, message, takes_turns=True):
        return judge(self.known, self.doll, message, takes_turns=takes_turns)

    def say(self, message):
        verdict = self.verdict(message)
        assert isinstance(verdict, Accepted) and not verdict.is_early, verdict
        self.table.do(verdict.command)
        return self

    def roll(self, face):
        return self.say(Die(token=self.view.question.token, face=face))

    def do(self, kind, **pick):
        return self.say(Do(token=self.view.turn.token, kind=kind, pick=Pick(**pick)))
