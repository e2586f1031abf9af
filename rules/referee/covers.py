"""Covered zones. They keep things from the players, and change no rule."""

from dataclasses import replace

from rules.core.codes import NOBODY
from rules.core.state import Area, Battle, Fighter, is_doll, is_in_play
from rules.maps.board import Board
from rules.referee.commands import Uncover
from rules.referee.entries import Note
from rules.referee.naming import lettered_board
from rules.referee.refusals import BadCommand, require
from rules.referee.state import State, is_in_zone
from rules.referee.table import Table


def covered_at_start(battle: Battle) -> tuple[str, ...]:
    return tuple(zone.name for zone in battle.zones if zone.covered and not _doll_in(battle, zone))


def uncover(table: Table, command: Uncover) -> None:
    require(command.zone in table.state.covers, BadCommand.ALREADY_KNOWN)
    _lift(table, command.zone, NOBODY)


def uncover_entered(table: Table) -> None:
    """After a command: the players see where their dolls stand."""
    for zone in table.battle.zones:
        if zone.name in table.state.covers and (doll := _doll_in(table.battle, zone)):
            _lift(table, zone.name, doll.id)


def gms_board(state: State) -> Board:
    board = lettered_board(state)
    return replace(
        board, regions=tuple(replace(one, covered=one.name in state.covers) for one in board.regions)
    )


def _doll_in(battle: Battle, zone: Area) -> Fighter | None:
    return next(
        (one for one in battle.fighters if is_doll(one) and is_in_play(one) and is_in_zone(one, zone)), None
    )


def _lift(table: Table, name: str, who: int) -> None:
    table.state.covers = tuple(each for each in table.state.covers if each != name)
    table.log(Note.UNCOVERED, who, text=name)
