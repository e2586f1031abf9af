"""One name for each fighter, on the GM's screen and on the players'.

Copies are numbered as they come into view, and a lone one has no number: a gap would give away the rest.
Until then a copy has a letter, as in `Drone ?B`. Under a label the GM also gets the truth: `shape 2 (Drone)`.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase

from rules.core.codes import Status
from rules.core.state import Fighter, is_doll
from rules.maps.board import Board, board_of
from rules.maps.lettering import tags
from rules.referee.state import Phase, State, party_sees


def is_in_view(state: State, fighter: Fighter) -> bool:
    return fighter.status not in (Status.WAITING, Status.ABSENT) and party_sees(state, fighter)


def seen_so_far(state: State) -> list[Fighter]:
    """Allies are in view before any command has noted it."""
    fighters = state.battle.fighters
    allies = (one.id for one in fighters if one.is_ally and is_in_view(state, one))
    return [*filter(is_doll, fighters), *(fighters[id] for id in dict.fromkeys((*state.first_seen, *allies)))]


@lru_cache(maxsize=1024)
def _is_of_ours(name: str, sheet: str, label: str) -> bool:
    sheet, label = re.escape(sheet), re.escape(label)
    return bool(re.fullmatch(rf"{sheet}( \d+| \?[A-Z]+)?|{label}( \d+)? \({sheet}\)", name))


def has_own_name(state: State, fighter: Fighter) -> bool:
    """The GM gave it. The first release kept no list of those."""
    return fighter.id in state.named or not _is_of_ours(fighter.name, fighter.sheet, fighter.label)


def unnumbered(state: State, fighter: Fighter) -> str:
    """What the players call it, with no number of ours."""
    return fighter.label or (fighter.name if has_own_name(state, fighter) else fighter.sheet)


def public_names(state: State) -> dict[int, str]:
    """What the players call each fighter that they have seen, by its true id.

    One that the GM has named still takes up its number, so that the others keep theirs.
    """
    seen = seen_so_far(state)
    own = {one.id: one.name for one in seen if not one.label and has_own_name(state, one)}
    copies = Counter(one.label or one.sheet for one in seen)
    taken = {*own.values(), *copies}
    numbers: Counter[str] = Counter()
    names = {}
    for fighter in seen:
        name = stem = fighter.label or fighter.sheet
        if copies[stem] > 1 or stem in own.values():
            while name in taken and not (name != stem and name == own.get(fighter.id)):
                numbers[stem] += 1
                name = f"{stem} {numbers[stem]}"
        names[fighter.id] = own.get(fighter.id, name)
    return names


def lettered_board(state: State) -> Board:
    """The GM's, with the players' letters. Those go by who was seen first, so the unseen change none."""
    board, names = board_of(state.battle), public_names(state)
    names |= {token.id: token.name for token in board.tokens if token.id not in names}
    letters = tags(names.values())
    return replace(board, tokens=tuple(replace(one, tag=letters[names[one.id]]) for one in board.tokens))


def aliases(state: State) -> dict[int, str]:
    """The players' names that the GM's do not show."""
    fighters = state.battle.fighters
    return {
        id: name
        for id, name in public_names(state).items()
        if fighters[id].name not in (name, _with_truth(name, fighters[id]))
    }


def name_alike(state: State) -> None:
    """After a command. While the players have seen no enemy of the opening, the plan's numbers stand."""
    fighters = state.battle.fighters
    if state.phase <= Phase.CONCEALMENT and all(fighters[id].is_ally for id in state.first_seen):
        return
    public = public_names(state)
    for id, name in public.items():
        if not has_own_name(state, fighters[id]):
            fighters[id].name = _with_truth(name, fighters[id])
    taken, copies = {fighters[id].name for id in public}, Counter(one.sheet for one in fighters)
    places: Counter[str] = Counter()
    for fighter in fighters:
        places[fighter.sheet] += 1
        if fighter.id in public or (has_own_name(state, fighter) and fighter.name not in taken):
            continue
        state.named = tuple(id for id in state.named if id != fighter.id)
        is_alone = copies[fighter.sheet] == 1 and fighter.sheet not in taken
        fighter.name = fighter.sheet if is_alone else f"{fighter.sheet} ?{_letters(places[fighter.sheet])}"


def drop_label(state: State, fighter: Fighter) -> None:
    if not has_own_name(state, fighter) and fighter.name.endswith(f" ({fighter.sheet})"):
        fighter.name = fighter.sheet
    fighter.label = ""


def _with_truth(name: str, fighter: Fighter) -> str:
    return f"{name} ({fighter.sheet})" if fighter.label else name


def _letters(place: int) -> str:
    """A for the first, and AA after Z."""
    before, last = divmod(place - 1, len(ascii_uppercase))
    return (_letters(before) if before else "") + ascii_uppercase[last]
