"""The running fight as a page sees it. Read it while drawing; send to it only from a callback.

`seen` is the `mark` of the fight that the screen showed: a stale tab is told so, and changes nothing.
"""

from pages.ui import session
from rules.referee.commands import Command
from scenarios.storage.journal import Journal, Mark


def journal() -> Journal:
    """Shared by every viewer."""
    return session.fights().journal


def send(seen: Mark, command: Command) -> None:
    """If the command is refused or cannot be saved, the viewer is told why."""
    with session.failures_shown():
        session.fights().play(seen, command)


def step_back(seen: Mark) -> None:
    with session.failures_shown():
        session.fights().undo(seen)
