"""A map to look at."""

from pages.ui.map.component import mount
from pages.ui.words import language
from rules.core.codes import NOBODY
from rules.maps.board import Board
from scenarios.handouts.map_svg import Drawing
from scenarios.handouts.map_tokens import add


def show_board(board: Board, key: str, *, target: int = NOBODY, height: str) -> None:
    """A line joins whoever is up to `target`. Keep the `key`, and tokens glide to their new places."""
    drawing = Drawing(board, language())
    draw_line_of_fire(drawing, board, target)
    mount(drawing, board, key, height=height)


def draw_line_of_fire(drawing: Drawing, board: Board, target: int) -> None:
    start = next((token for token in board.tokens if token.is_up), None)
    end = next((token for token in board.tokens if token.id == target), None)
    if start and end:
        add(drawing.guides, "line", "fire", x1=start.x, y1=start.y, x2=end.x, y2=end.y)
