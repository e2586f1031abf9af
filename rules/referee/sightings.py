"""The GM's word on who sees whom. The rules catch allies up and notice neighbours, and must not undo it."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.contact import is_jammed
from rules.core.dice import Dice
from rules.core.state import Battle, Fighter, is_active_foe
from rules.core.stealth import must_notice, notice, share_sightings
from rules.referee.state import State


def keep_hidden(state: State, hider: Fighter, observer: Fighter) -> None:
    if (hider.id, observer.id) not in state.kept_hidden:
        state.kept_hidden.append((hider.id, observer.id))


def lift_rulings(state: State, hider: Fighter, observer: Fighter | None = None) -> None:
    """Those on one observer, or on all."""
    state.kept_hidden = [
        (who, whom)
        for who, whom in state.kept_hidden
        if who != hider.id or (observer and whom != observer.id)
    ]


def note_rulings(state: State) -> None:
    """Before a command. Allies who can talk differ in what they have detected only on the GM's word."""
    for hider in state.battle.fighters:
        if hider.hidden:
            foes = [one for one in state.battle.fighters if is_active_foe(hider, one)]
            unaware = [one for one in foes if not hider.spotted_by[one.id]]
            if 0 < len(unaware) < len(foes) and not is_jammed(state.battle, foes[0]):
                for observer in unaware:
                    keep_hidden(state, hider, observer)


def uphold_rulings(state: State) -> None:
    """After a command. Only a new detection, a new concealment roll or the GM lifts one."""
    for hider, observer in state.kept_hidden:
        state.battle.fighters[hider].spotted_by[observer] = False


@contextmanager
def looking_again(battle: Battle, fighter: Fighter, dice: Dice) -> Iterator[None]:
    """Round an edit of `fighter`: only those whom it brings face to face notice each other."""
    pairs = [pair for other in battle.fighters for pair in ((fighter, other), (other, fighter))]
    open_pairs = [pair for pair in pairs if not must_notice(battle, *pair)]
    yield
    for observer, hider in open_pairs:
        notice(battle, observer, hider, dice)
    share_sightings(battle)
