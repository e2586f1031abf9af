"""The running fight as a page sees it. Read it while drawing; send to it only from a callback.

`seen` is the `mark` of the fight that the screen showed: a stale tab is told so, and changes nothing.
"""

from functools import lru_cache

from pages.ui import session
from pages.ui.words import language, md
from rules.referee import NotPlayed, play
from rules.referee.commands import Command
from scenarios.storage.database import Database, StaleWrite
from scenarios.storage.journal import Journal, Mark
from scenarios.text.narration import why_not


@lru_cache(maxsize=1)
def _journal(database: Database) -> Journal:
    return Journal(database)


def journal() -> Journal:
    """Shared by every viewer."""
    return _journal(session.database())


def send(seen: Mark, command: Command) -> bool:
    """Plays a command and saves the step. If it is refused or cannot be saved, the viewer is told why."""
    with session.failures_shown():
        saved = journal().load(seen.id)
        if saved.mark != seen:
            raise StaleWrite
        step = play(saved.state, command)
        if isinstance(step, NotPlayed):
            session.complain(md(why_not(language(), step.reason)))
            return False
        journal().record(seen, command, step)
        return True
    return False


def step_back(seen: Mark) -> None:
    with session.failures_shown():
        journal().undo(seen)
