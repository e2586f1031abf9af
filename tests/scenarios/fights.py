"""Fights in a journal, for tests and benchmarks."""

import itertools
from contextlib import closing

from rules.muster import muster
from rules.referee import begin, play
from rules.referee.commands import SetValue
from scenarios.storage.database import Database
from scenarios.storage.journal import Journal, Origin
from scenarios.storage.library import Library


def start(database, scenario, size="large", **options):
    """Stores the scenario and starts a fight of its first cycle. Returns the journal."""
    library, journal, fight = Library(database), Journal(database), scenario.cycles[0].fight(size)
    library.open(id := library.add(scenario))
    journal.start(Origin(id, 1, 0, size, fight.title), begin(muster(scenario, fight), 1, **options))
    return journal


def current(journal):
    return journal.load(journal.running().id)


def record(journal, *commands):
    for command in commands:
        saved = current(journal)
        journal.record(saved.mark, command, play(saved.state, command))
    return current(journal)


def write_until_killed(folder, pipe):
    """Step n sets the first doll's exposure to n mod 100. Each number is sent before it is written."""
    with closing(Database(folder)) as database:
        journal = Journal(database)
        for number in itertools.count(current(journal).cursor + 1):
            saved, command = current(journal), SetValue(who=0, field="exposure", value=number % 100)
            step = play(saved.state, command)
            pipe.send(number)
            journal.record(saved.mark, command, step)
