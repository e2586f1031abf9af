"""Puts fighters and weapons in the order of their sheets, so that no list's order sways a forecast."""

import copy
from collections.abc import Sequence
from dataclasses import replace

from rules.core.codes import NO_WEAPON, NOBODY, When
from rules.core.state import Battle, Fighter, is_doll
from rules.maps.ground import arm_key, sheet_key


def seats_of(battles: Sequence[Battle]) -> list[list[int]]:
    """For each battle, the fighters' ids in sheet order. The party comes first, and alike in all."""

    def key(fighter: Fighter) -> tuple[object, ...]:
        if is_doll(fighter):
            return -1, sheet_key(battles[0].fighters[fighter.id]), fighter.name
        waits = fighter.on_call, fighter.arrives
        return fighter.side, waits, sheet_key(fighter), abs(fighter.y), fighter.y, fighter.x

    return [[fighter.id for fighter in sorted(battle.fighters, key=key)] for battle in battles]


def seated(battle: Battle, seats: list[int]) -> Battle:
    """A copy in which the fighter of id `seats[n]` has the id n. It shares what play leaves alone."""
    seat_of = {NOBODY: NOBODY} | {old: new for new, old in enumerate(seats)}
    new = copy.copy(battle)
    new.fighters = [copy.copy(battle.fighters[old]) for old in seats]
    new.current = seat_of[battle.current]
    new.order = [seat_of[old] for old in battle.order]
    if all(fighter.initiative < 0 for fighter in battle.fighters):
        new.order.sort()
    for fighter in new.fighters:
        fighter.id, fighter.suppressed_by = seat_of[fighter.id], seat_of[fighter.suppressed_by]
        fighter.spotted_by = [fighter.spotted_by[old] for old in seats]
        fighter.measures = [replace(each, other=seat_of[each.other]) for each in fighter.measures]
        # The order in which the others are listed is the order in which they fire.
        fighter.abilities = sorted(fighter.abilities, key=lambda each: each.name * (each.when == When.ACTION))
        arms = sorted(enumerate(fighter.weapons), key=lambda carried: arm_key(carried[1]))
        fighter.weapons = [weapon for _, weapon in arms]
        if fighter.overwatch_weapon != NO_WEAPON:
            fighter.overwatch_weapon = [index for index, _ in arms].index(fighter.overwatch_weapon)
    return new


def in_sheet_order(battles: Sequence[Battle]) -> list[Battle]:
    return list(map(seated, battles, seats_of(battles)))
