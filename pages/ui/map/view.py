"""A map to look at."""

from pages.ui.map.component import mount
from pages.ui.words import language
from rules.core.codes import NOBODY
from rules.maps.board import Board
from scenarios.handouts.map_svg import Drawing


def show_board(board: Board, key: str, *, target: int = NOBODY, height: str) -> None:
    """A line joins whoever is up to `target`. Keep the `key`, and tokens glide to their new places."""
    drawing = Drawing(board, language())
    drawing.draw_line_of_fire(target)
    mount(drawing, board, key, height=height)
