"""Words a `Sight` as the parts of a page. It is given nothing else."""

import json
from functools import cache, lru_cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from pages.ui.players import extras
from pages.ui.players.panels import SCENE_STYLE, facts_of, headline
from pages.ui.players.scene import scene_panel
from pages.ui.tracker.abilities import price
from rules.core.codes import NOBODY, Act, Cover, Side, Status
from rules.core.dice import accepts
from rules.maps.board import Board, Token
from rules.plan.limits import MAX_CM
from rules.referee.entries import Entry
from rules.referee.player_view import UNSEEN
from rules.seats.view import SeatView
from scenarios.handouts import map_svg
from scenarios.handouts.emblems import likeness
from scenarios.handouts.map_tokens import RADIUS, add
from scenarios.look import assets, palette
from scenarios.playing.seats import Sight
from scenarios.text import narration, rolls
from scenarios.text.abilities import sentence
from scenarios.text.catalogue import Language, say
from scenarios.text.scenes import money

# By the id of the element that each fills.
Parts = dict[str, str]
_PLACES = ("head", "story", "board", "order", "sheet", "log", "dock")
_FOLDER = Path(__file__).parent
_FILES = (_FOLDER.parent / "map" / "map.css", _FOLDER / "seat.css")
_SHARED = (assets.style(), palette.theme_variables(), map_svg.STYLE, SCENE_STYLE)
_STYLE = "".join([*_SHARED, *(file.read_text(encoding="utf-8") for file in _FILES)])
_SCRIPT = "".join(
    file.read_text("utf-8") for file in (_FOLDER.parent / "map" / "viewport.js", _FOLDER / "seat.js")
)


def _attribute(name: str, /, **values: object) -> Markup:
    return Markup('data-{}="{}"').format(name, json.dumps(values))


def is_patient(token: Token) -> bool:
    """A medic is offered these beside the enemies. Anyone else can be tapped in the order."""
    left, full = token.wounds or (0, 0)
    return token.side == Side.PARTY and token.status != Status.DEAD and left < full


@cache
def _templates(language: Language) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    worded = (
        *(rolls.needs, rolls.faces, rolls.action_name, narration.question, narration.weapon_name),
        *(sentence, facts_of, extras.chips, extras.explained, extras.orders, extras.progress),
    )
    templates.globals.update(
        {function.__name__: partial(function, language) for function in worded},
        t=lru_cache(maxsize=512, typed=True)(partial(say, language)),
        language=language,
        MAX_CM=MAX_CM,
        says=partial(_attribute, "say"),
        picks=partial(_attribute, "pick"),
        **{
            one.__name__: one
            for one in (accepts, is_patient, likeness, money, price, rolls.signed, narration.figure)
        },
        **{one.__name__: one for one in (Act, Cover, Side, Status)},
    )
    templates.filters["word"] = lambda code: code.name.lower()
    return templates


def whole(parts: Parts, language: Language) -> str:
    filled = {place: Markup(markup) for place, markup in parts.items()}
    return (
        _templates(language)
        .get_template("page.html")
        .render(filled, style=Markup(_STYLE), script=Markup(_SCRIPT))
    )


def notice(text: str) -> Parts:
    """A page that says only this."""
    return dict.fromkeys(_PLACES, "") | {"story": f'<p class="alone">{escape(text)}</p>'}


@lru_cache(maxsize=16)
def parts(sight: Sight | None, language: Language) -> Parts:
    if sight is None:
        return notice(say(language, "seat.away"))
    table, fight = sight.table, sight.fight
    names = table.names if table else ()
    values = {
        "sight": sight,
        "table": table,
        "fight": fight,
        "names": _names(language, names),
        "headline": headline(table, language) if table else "",
        "quarries": {one.id: one for one in fight.quarries} if fight else {},
        "lines": [_line(language, entry, names) for entry in reversed(table.log)] if table else [],
        "scene": sight.scene and Markup(scene_panel(sight.scene, language)),
        "drawing": table and table.board and Markup(_drawing(table.board, fight, language)),
    }
    templates = _templates(language)
    macros = {name: templates.get_template(f"{name}.html").make_module(values) for name in ("table", "dock")}
    return {
        place: str(getattr(macros["dock" if place == "dock" else "table"], place)()).strip()
        for place in _PLACES
    }


def _names(language: Language, names: tuple[str, ...]) -> dict[int, str]:
    return {**dict(enumerate(names)), UNSEEN: say(language, "players.unseen")}


@lru_cache(maxsize=256)
def _line(language: Language, entry: Entry, names: tuple[str, ...]) -> str:
    return narration.narrate(language, entry, _names(language, names))


def _drawing(board: Board, fight: SeatView | None, language: Language) -> str:
    if fight is None or fight.turn is None:
        return _plain_drawing(board, language)
    drawing = _tappable(board, language)
    drawing.draw_reaches(fight.turn.reach)
    drawing.draw_line_of_fire(NOBODY if fight.pick.to else fight.pick.target)
    size = RADIUS * drawing.token_scale
    for x, y in dict.fromkeys(deed.end for deed in fight.turn.deeds if deed.end):
        add(drawing.guides, "circle", "ghost", cx=x, cy=y, r=size)
    if fight.pick.to:
        x, y = fight.pick.to
        add(
            drawing.guides,
            "path",
            "spot",
            d=f"M{x - size:.1f} {y:.1f}h{2 * size:.1f}M{x:.1f} {y - size:.1f}v{2 * size:.1f}",
        )
    return drawing.markup()


@lru_cache(maxsize=8)
def _plain_drawing(board: Board, language: Language) -> str:
    """Shared by every seat whose doll is not up."""
    return _tappable(board, language).markup()


def _tappable(board: Board, language: Language) -> map_svg.Drawing:
    drawing = map_svg.Drawing(board, language)
    for id, token in drawing.tokens.items():
        token.set("data-id", str(id))
    return drawing
