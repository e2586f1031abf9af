"""Puts portraits on tokens and a picture under a board. A battle holds neither."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rules.maps.board import Board, Token
from rules.plan.plans import Fight, Scenario


@dataclass(frozen=True, slots=True)
class Likenesses:
    """Pictures go by their names, or by their addresses once `addressed`. An empty one is none."""

    portraits: Mapping[tuple[bool, str], str] = field(default_factory=dict)  # whether a doll, and the sheet
    image: str = ""

    @classmethod
    def of(cls, scenario: Scenario, fight: Fight | None = None) -> Self:
        lists = {True: scenario.party, False: scenario.enemies}
        portraits = {(is_doll, one.name): one.portrait or "" for is_doll in lists for one in lists[is_doll]}
        return cls(portraits, (fight and fight.map and fight.map.image) or "")

    def names(self) -> set[str]:
        return {self.image, *self.portraits.values()} - {""}

    def addressed(self, address: Callable[[str], str]) -> "Likenesses":
        portraits = {sheet: address(name) for sheet, name in self.portraits.items() if name}
        return Likenesses(portraits, self.image and address(self.image))

    def portrait(self, is_doll: bool, sheet: str) -> str:
        return self.portraits.get((is_doll, sheet), "")

    def token(self, token: Token) -> Token:
        """It goes by `kind` alone, so a token that hides its kind cannot get its true portrait."""
        portrait = self.portrait(token.is_doll, token.kind)
        return replace(token, portrait=portrait) if portrait else token

    def board(self, board: Board) -> Board:
        return replace(board, tokens=tuple(map(self.token, board.tokens)), image=self.image)
