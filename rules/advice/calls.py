"""Who can take part in a fight without the GM's help, and which calls they can make."""

from collections.abc import Iterator

from rules.core.abilities import has_use_left
from rules.core.ability_records import HeldAbility
from rules.core.codes import Effect, Status
from rules.core.ending import can_still_fight
from rules.core.state import Battle, Fighter, is_down


def calls_of(fighter: Fighter) -> Iterator[HeldAbility]:
    return (each for each in fighter.abilities if each.effect == Effect.CALL and has_use_left(each))


def callers_of(battle: Battle, fighter: Fighter) -> Iterator[HeldAbility]:
    """The calls in the fight that would bring it in, if it waits."""
    others = battle.fighters if fighter.status == Status.WAITING else ()
    return (call for other in others for call in calls_of(other) if call.enemy == fighter.sheet)


def called_in(battle: Battle) -> set[str]:
    """The enemies that anyone in the fight has a call for."""
    return {call.enemy for fighter in battle.fighters for call in calls_of(fighter)}


def taking_part(battle: Battle) -> list[Fighter]:
    """Those who are there or due, those whom they can call, those whom these can call, and so on."""
    found = [fighter for fighter in battle.fighters if can_still_fight(fighter) or is_down(fighter)]
    called: set[str] = set()
    for fighter in found:  # it grows on the way
        if names := {call.enemy for call in calls_of(fighter)} - called:
            called |= names
            found += [other for other in on_call(battle) if other.sheet in names]
    return found


def on_call(battle: Battle) -> list[Fighter]:
    return [fighter for fighter in battle.fighters if fighter.status == Status.WAITING and fighter.on_call]


def never_called(battle: Battle) -> list[Fighter]:
    """Those whom only the GM can bring in."""
    waiting = on_call(battle)
    present = {fighter.id for fighter in taking_part(battle)} if waiting else set()
    return [fighter for fighter in waiting if fighter.id not in present]
