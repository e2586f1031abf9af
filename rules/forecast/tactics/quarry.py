"""Whom to go after, and with which weapon, when the best place to be is somewhere else."""

from typing import NamedTuple

from rules.core.codes import NO_WEAPON, NOBODY
from rules.core.situation import is_within_reach
from rules.core.state import Battle, Fighter
from rules.forecast.tactics.harm import attack_on, fresh_stance
from rules.forecast.tactics.notes import Notes
from rules.forecast.tactics.outlook import best_range, unhurt
from rules.forecast.tactics.sizing import notes_on
from rules.forecast.tactics.stock import Stock, take_stock


class Quarry(NamedTuple):
    target: int
    weapon: int
    stand_off: float  # the distance to close to


def quarry_of(battle: Battle, notes: Notes, me: Fighter, stock: Stock) -> Quarry:
    """Its target is NOBODY if no enemy can be hurt."""
    if stock.quarry == NOBODY:
        return Quarry(NOBODY, NO_WEAPON, 0.0)
    target = battle.fighters[notes.foes[stock.quarry].id]
    gap = best_range(battle, notes, me, target, target.cover + 0).gap
    stance = fresh_stance(me, is_within_reach(battle, gap), False)
    return Quarry(
        target.id,
        attack_on(battle, notes, me, target, gap, stance, unhurt(target, target.cover + 0)).weapon,
        gap,
    )


def choose_quarry(battle: Battle, me: Fighter) -> Quarry:
    """`quarry_of`, for one who has not yet taken stock."""
    notes = notes_on(battle)
    return quarry_of(battle, notes, me, take_stock(battle, notes, me))
