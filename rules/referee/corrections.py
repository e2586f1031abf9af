"""Dice of the opening. One that is entered again in the same step replaces the first."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.core.codes import Roll
from rules.core.dice import accepts
from rules.core.state import Fighter
from rules.core.stealth import detection_check, is_hidden_from, notice, spot
from rules.referee.entries import Note
from rules.referee.state import Entered, State, party_sees
from rules.referee.table import NO_DIE, Table


def as_it_rolled(state: State, fighter: Fighter) -> Fighter:
    """With the GM's modifier that its die in this step used up, unless a new one has been set."""
    entered = state.entered.get(fighter.id)
    return replace(fighter, one_off=fighter.one_off or entered.one_off) if entered else fighter


def sought_by(state: State, observer: Fighter) -> list[Fighter]:
    """The hiders that a detection die would count against, were it entered now."""
    found = _found_by(state, observer)
    return [one for one in state.battle.fighters if one.id in found or is_hidden_from(one, observer)]


def _found_by(state: State, observer: Fighter) -> set[int]:
    entered = state.entered.get(observer.id)
    return {hider for hider, _ in entered.unaware} if entered else set()


def forget_hider(state: State, hider: Fighter) -> None:
    """The GM has ruled on it since, so no correction of an earlier die may touch it."""
    for id, entered in state.entered.items():
        state.entered[id] = replace(
            entered,
            finds=tuple(one for one in entered.finds if one != hider.id),
            unaware=tuple(pair for pair in entered.unaware if pair[0] != hider.id),
        )


@contextmanager
def entering(table: Table, roll: Roll, fighter: Fighter) -> Iterator[None]:
    """Round this step's own roll."""
    state = table.state
    lost = _take_back(table, roll, fighter) if fighter.id in state.entered else []
    unaware = _unaware(state, fighter) if roll == Roll.DETECTION else []
    first_line = len(table.entries)
    yield
    face = table.entries[first_line].face
    finds = tuple(
        hider.id
        for hider in state.battle.fighters
        if roll == Roll.DETECTION
        and hider.hidden
        and hider.side != fighter.side
        and accepts(detection_check(state.battle, fighter, hider), face or 1)
    )
    spent = fighter.one_off if fighter.id in table.spent_one_offs else 0
    state.entered[fighter.id] = Entered(face, spent, finds, _among(unaware, finds))
    for hider in lost:
        _seek_with_the_other_dice(table, hider, fighter)


def _unaware(state: State, observer: Fighter) -> list[tuple[int, int]]:
    """Each hider that the observer has yet to find, with each of that side who does not know of it."""
    fighters = state.battle.fighters
    return [
        (hider.id, ally.id)
        for hider in fighters
        if is_hidden_from(hider, observer)
        for ally in fighters
        if ally.side == observer.side and not hider.spotted_by[ally.id]
    ]


def _among(pairs: list[tuple[int, int]], hiders: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    return tuple(pair for pair in pairs if pair[0] in hiders)


def _take_back(table: Table, roll: Roll, fighter: Fighter) -> list[Fighter]:
    """Returns the hiders that the first die had found."""
    state = table.state
    fighter.one_off = as_it_rolled(state, fighter).one_off
    lost = [state.fighter(id) for id in sorted(_found_by(state, fighter))]
    for hider_id, ally in state.entered.pop(fighter.id).unaware:
        state.fighter(hider_id).spotted_by[ally] = False
    table.log(Note.CORRECTED, fighter.id, amount=roll)
    for hider in lost:
        table.log(Note.OVERLOOKED, hider.id, fighter.id)
        if hider.id in state.first_seen and not party_sees(state, hider):
            state.first_seen.remove(hider.id)
    return lost


def _seek_with_the_other_dice(table: Table, hider: Fighter, corrected: Fighter) -> None:
    """Allies rolled as if the hider were known. Now their dice count against it too."""
    state, battle = table.state, table.battle
    for ally in battle.fighters:
        notice(battle, ally, hider, table)
        entered = state.entered.get(ally.id)
        if entered is None or ally is corrected or not is_hidden_from(hider, ally):
            continue
        if hider.id in entered.finds:
            unaware = _among(_unaware(state, ally), (hider.id,))
            state.entered[ally.id] = replace(entered, unaware=entered.unaware + unaware)
            spot(battle, ally, hider, table)
        elif entered.face == NO_DIE and ally.id in state.settled:  # it needed no die then, and does now
            state.settled.remove(ally.id)
