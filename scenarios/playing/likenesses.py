"""Which pictures go with a plan or a fight, and which of them the players may have."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from cachetools import LRUCache

from rules.maps.board import Board
from rules.maps.likenesses import Likenesses
from rules.plan.plans import Fight, Scenario
from rules.referee.player_view import PlayerView
from scenarios.reading.pictures import Box, blanked
from scenarios.storage.database import Damaged
from scenarios.storage.journal import Origin
from scenarios.storage.library import Library

# A picture's name follows each. A seat's is relative to its own link.
GM_ADDRESS = "/pictures/"
PLAYERS_ADDRESS = "/players/pictures/"
SEAT_ADDRESS = "?picture="


class Gallery:
    """Threads may share it. A picture that is missing gets no address."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._named = lru_cache(maxsize=2)(self._read_names)
        self._blanked = lru_cache(maxsize=2)(self._blank)
        self._covered: LRUCache[str, tuple[str, tuple[Box, ...]]] = LRUCache(64)
        self._noting, self._blanking = threading.Lock(), threading.Lock()

    def of_plan(self, scenario: Scenario, fight: Fight | None = None) -> Likenesses:
        return self._at(GM_ADDRESS, Likenesses.of(scenario, fight))

    def of_fight(self, origin: Origin, folder: str = GM_ADDRESS) -> Likenesses:
        """Portraits are the newest. The map's picture stays with the walls that the fight began with."""
        with suppress(Damaged):
            return self._at(folder, self._named(origin, self._library.load(origin.scenario).revision))
        return Likenesses()

    def address(self, name: str | None, folder: str = GM_ADDRESS) -> str:
        return folder + name if name and self._library.pictures.held([name]) else ""

    def for_players(self, view: PlayerView, origin: Origin, folder: str) -> PlayerView:
        """With the pictures of what it shows. Where some of the map is covered, so is its picture."""
        likenesses = self.of_fight(origin, folder)
        if likenesses == Likenesses():
            return view
        if view.board and view.board.covers and likenesses.image:
            name = self._cover(likenesses.image.removeprefix(folder), view.board)
            likenesses = replace(likenesses, image=folder + name)
        order = tuple(replace(seen, token=likenesses.token(seen.token)) for seen in view.order)
        return replace(view, order=order, board=view.board and likenesses.board(view.board))

    def read(self, name: str) -> bytes | None:
        """Whoever asks: the caller decides who may."""
        with self._noting:
            covered = self._covered.get(name)
        if covered:
            with self._blanking:  # every screen at the table asks at once
                return self._blanked(*covered)
        picture = self._library.pictures.get(name)
        return picture.data if picture else None

    def _at(self, folder: str, likenesses: Likenesses) -> Likenesses:
        held = self._library.pictures.held(likenesses.names())
        return likenesses.addressed(lambda name: folder + name if name in held else "")

    def _read_names(self, origin: Origin, revision: int) -> Likenesses:
        """A sheet that has since been renamed or deleted keeps the portrait that it had."""
        then, now = (
            self._library.load(origin.scenario, each).scenario
            for each in (origin.scenario_revision, revision)
        )
        fight = (
            then.cycles[origin.cycle].fight(origin.size) if origin.cycle is not None and origin.size else None
        )
        earlier = Likenesses.of(then, fight)
        return replace(earlier, portraits={**earlier.portraits, **Likenesses.of(now).portraits})

    def _cover(self, name: str, board: Board) -> str:
        """The name of a copy that is made when it is first asked for."""
        width, height = board.width, board.height
        boxes = tuple(
            (one.x / width, one.y / height, (one.x + one.width) / width, (one.y + one.height) / height)
            for one in board.covers
        )
        copy = sha256(repr((name, boxes)).encode()).hexdigest()
        with self._noting:
            self._covered[copy] = name, boxes
        return copy

    def _blank(self, name: str, boxes: tuple[Box, ...]) -> bytes | None:
        picture = self._library.pictures.get(name)
        return blanked(picture.data, boxes) if picture else None


def addresses_in(view: PlayerView) -> set[str]:
    return {view.board.image if view.board else "", *(seen.token.portrait for seen in view.order)} - {""}
