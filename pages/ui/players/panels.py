"""Words a `PlayerView` as HTML: a few elements in all, shared by the viewers who read one language."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pages.ui.players import extras, moment
from rules.core.codes import Status
from rules.core.injuries import FATAL_FAILURES
from rules.referee.player_view import UNSEEN, PlayerView, Seen
from scenarios.handouts.emblems import likeness
from scenarios.text import rolls
from scenarios.text.catalogue import LANGUAGES, Language, say
from scenarios.text.narration import narrate, question

_FOLDER = Path(__file__).parent
TEMPLATES = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
SCENE_STYLE = (_FOLDER / "scene.css").read_text(encoding="utf-8")
STYLE = f"<style>{(_FOLDER / 'players.css').read_text(encoding='utf-8')}{SCENE_STYLE}</style>"
# Past so many rows the last may be out of sight, so whoever is up comes first.
_ROWS = 12


class Panels(NamedTuple):
    """Each is an element of its own, and moves only when its own text changes."""

    banner: str
    order: str
    log: str
    spotlight: str
    alarm: str


@lru_cache(maxsize=len(LANGUAGES))
def panels(view: PlayerView, language: Language) -> Panels:
    names = {**dict(enumerate(view.names)), UNSEEN: say(language, "players.unseen")}
    asked, tokens = view.asked, [seen.token for seen in view.order]
    lines, latest = [narrate(language, entry, names) for entry in view.log], moment.latest(view.log)
    at = next((at for at, token in enumerate(tokens) if token.is_up and view.outcome is None), None)
    values = {
        "say": partial(say, language),
        "view": view,
        "headline": headline(view, language),
        "question": asked and question(language, asked.prompt, names),
        "need": asked and asked.need and rolls.needs(language, asked.need),
        "likeness": likeness,
        "facts": partial(facts_of, language),
        "chips": partial(extras.chips, language),
        "abilities": extras.explained(language, view.order),
        "orders": view.mission and extras.orders(language, view.mission),
        "progress": view.mission and list(extras.progress(language, view.mission)),
        "lines": lines,
        "up": None if at is None else view.order[at],
        "next": moment.up_next(view),
        "queue": view.order[at:] + view.order[:at] if at and len(tokens) > _ROWS else view.order,
        "moment": latest,
        # Tells a deed from an equal one before it, whose dice would otherwise not be thrown again.
        "after": latest and crc32(repr(view.log[: latest.at][-4:]).encode()),
        "fallen": moment.fallen(view),
        "tell": lambda entry: narrate(language, replace(entry, face=0), names),
        "roll_name": partial(rolls.roll_name, language),
    }
    macros = TEMPLATES.get_template("panels.html").make_module(values)
    return Panels(*(str(getattr(macros, name)()) for name in Panels._fields))


def headline(view: PlayerView, language: Language) -> str:
    if view.outcome is not None:
        return say(language, f"narration.note.ended.{view.outcome.name.lower()}")
    up = next((seen.token.name for seen in view.order if seen.token.is_up), None)
    if up is not None:
        return say(language, "narration.event.turn", who=up)
    return say(language, "players.between" if view.round else "players.opening")


def facts_of(language: Language, seen: Seen) -> list[str]:
    token, word = seen.token, partial(say, language)
    facts = [] if token.status == Status.STANDING else [word(f"terms.status.{token.status.name.lower()}")]
    if token.status in (Status.DOWN, Status.STABLE):
        facts.append(word("players.failures", count=seen.failures, most=FATAL_FAILURES))
    if token.status == Status.DEAD:
        return facts
    if token.is_ally:
        facts.append(word("players.ally"))
    if seen.points is not None:
        facts.append(word("players.points", count=seen.points))
    facts += [word(f"map.mark.{mark}") for mark in token.marks]
    for pool, (left, full) in (("evasion_slots", seen.evasion_slots), ("medical_slots", seen.medical_slots)):
        if full:
            facts.append(word(f"players.{pool}", left=left, full=full))
    if seen.evasion_penalty:
        facts.append(word("players.evasion_penalty", amount=rolls.signed(-seen.evasion_penalty)))
    return facts
