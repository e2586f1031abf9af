"""The fight's log on screen, and as a file."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pages.ui.tracker.fight import journal
from pages.ui.tracker.view import View
from pages.ui.words import language
from rules.core.codes import Event
from rules.referee.entries import Entry, Topic, in_force
from scenarios.storage.journal import Journal, Saved
from scenarios.text.catalogue import Language
from scenarios.text.narration import is_heading, narrate_all, transcript
from scenarios.text.rolls import spell_out

# What a click has to word and draw, however long the fight has been.
_STEPS_SHOWN = 40
_LINES_SHOWN = 50
_HARM = (Event.WOUNDED, Event.DOWNED, Event.FAILED_SAVE, Event.DIED)


class Line(NamedTuple):
    style: str
    text: str
    detail: str


@dataclass(frozen=True)
class LogView(View):
    template = "log"
    lines: tuple[Line, ...]
    is_cut: bool


def names_in(saved: Saved) -> list[str]:
    return [fighter.name for fighter in saved.state.battle.fighters]


def log_view(saved: Saved, *, whole: bool) -> LogView:
    spoken, names = language(), names_in(saved)
    entries = journal().log(saved, None if whole else _STEPS_SHOWN)
    shown = entries if whole else entries[-_LINES_SHOWN:]
    newest = {id(entry) for entry in shown[len(shown) - min(len(in_force(saved.step.entries)), len(shown)) :]}
    lines = [
        Line(_style(entry) + (" new" if id(entry) in newest else ""), line, _sum(spoken, entry))
        for entry, line in narrate_all(spoken, shown, names)
    ]
    is_cut = not whole and (saved.cursor > _STEPS_SHOWN or len(shown) < len(entries))
    return LogView(tuple(lines), is_cut)


def log_text(fights: Journal, saved: Saved, spoken: Language, title: str) -> bytes:
    """With a byte order mark, without which some editors garble Korean."""
    return f"{title}\n\n{transcript(spoken, fights.log(saved), names_in(saved))}".encode("utf-8-sig")


def _style(entry: Entry) -> str:
    if is_heading(entry):
        return "heading"
    if entry.topic == Topic.EVENT:
        if entry.what is Event.ABILITY_FIRED:
            return "ability"
        return "turn" if entry.what is Event.TURN else "harm" if entry.what in _HARM else ""
    return "minor" if entry.topic in (Topic.CHOICE, Topic.NOTE) else ""


@lru_cache(maxsize=512)
def _sum(spoken: Language, entry: Entry) -> str:
    return spell_out(spoken, entry.checks[0].check, entry.face or None) if len(entry.checks) == 1 else ""
