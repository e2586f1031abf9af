"""Marks abilities as due (ours). No rule fires one itself: `abilities.settle` does, so nothing recurses."""

from rules.core.codes import NOBODY, When
from rules.core.state import Battle, Fighter


def set_off(battle: Battle, carrier: Fighter, when: When, other: int) -> None:
    """One that is due already keeps its first `other`."""
    for ability in carrier.abilities:
        if ability.when == when and not (ability.due or ability.fired):
            ability.due, ability.other = True, other
            battle.unsettled = True


def note_wound(battle: Battle, attacker: Fighter, target: Fighter) -> None:
    """Of a wound just lost. One who wounds itself has dealt no wound, and has no `other`."""
    other = NOBODY if attacker.id == target.id else attacker.id
    if other != NOBODY:
        set_off(battle, attacker, When.DEALS_WOUND, target.id)
    set_off(battle, target, When.TAKES_WOUND if target.wound > 0 else When.FALLS, other)
