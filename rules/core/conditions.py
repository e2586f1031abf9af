"""Conditions and standing effects (ours): who bears what, for how long, and what it all adds up to."""

from rules.core.ability_records import LASTING, NOT_BORNE, Boosts, HeldAbility
from rules.core.codes import NOBODY, UNSET, Effect, Event, When, Who
from rules.core.dice import Dice
from rules.core.state import Battle, Fighter, is_in_play, is_standing


def is_hurt_enough(carrier: Fighter, ability: HeldAbility) -> bool:
    return ability.wound_at_most == UNSET or carrier.wound <= ability.wound_at_most


def fits_round(ability: HeldAbility, number: int) -> bool:
    """The opening counts as round 1."""
    since = max(number, 1) - ability.from_round
    return since >= 0 and (ability.every == 1 or since % ability.every == 0)


def is_meant_for(carrier: Fighter, ability: HeldAbility, fighter: Fighter) -> bool:
    """By side alone. `other` is whoever is named at the time, so nobody here."""
    if ability.who == Who.SELF:
        return fighter.id == carrier.id
    if ability.who == Who.FOES:
        return fighter.side != carrier.side
    if ability.who == Who.ALLIES:
        return fighter.side == carrier.side and fighter.id != carrier.id
    return ability.who == Who.EVERYONE


def _holds(battle: Battle, carrier: Fighter, ability: HeldAbility) -> bool:
    """What it gives to others takes a carrier who stands."""
    is_there = is_in_play(carrier) if ability.who == Who.SELF else is_standing(carrier)
    return is_there and is_hurt_enough(carrier, ability) and fits_round(ability, battle.round)


def _look_at_standing(battle: Battle) -> bool:
    """True if any has begun or ceased to hold."""
    changed = False
    for carrier in battle.fighters:
        for ability in carrier.abilities:
            if ability.when == When.ALWAYS and ability.holds != _holds(battle, carrier, ability):
                ability.holds, changed = not ability.holds, True
    return changed


def update_standing(battle: Battle) -> None:
    """After anyone's wounds or status, or the round, may have changed."""
    if len(battle.conditions) > 0 and _look_at_standing(battle):
        _share_out(battle)


def recount(battle: Battle) -> None:
    """`update_standing`, after an edit of any kind."""
    _look_at_standing(battle)
    if len(battle.conditions) > 0:
        _share_out(battle)


def _share_out(battle: Battle) -> None:
    for index, condition in enumerate(battle.conditions):
        if condition.standing:
            for bearer in battle.fighters:
                bearer.bears[index] = NOT_BORNE
    for carrier in battle.fighters:
        for ability in carrier.abilities:
            if ability.holds and ability.effect == Effect.MODIFY:
                for bearer in battle.fighters:
                    if is_meant_for(carrier, ability, bearer):
                        bearer.bears[ability.condition] = LASTING
    for bearer in battle.fighters:
        _add(bearer.boosts, bearer.boosts, -1)
        bearer.boosts.move = 0.0
        for index, turns in enumerate(bearer.bears):
            if turns != NOT_BORNE:
                _add(bearer.boosts, battle.conditions[index].boosts, 1)


def _add(total: Boosts, more: Boosts, sign: int) -> None:
    total.shot += sign * more.shot
    total.melee += sign * more.melee
    total.evasion += sign * more.evasion
    total.penetration += sign * more.penetration
    total.damage += sign * more.damage
    total.toughness += sign * more.toughness
    total.cover += sign * more.cover
    total.detection += sign * more.detection
    total.concealment += sign * more.concealment
    total.initiative += sign * more.initiative
    total.check += sign * more.check
    total.treatment += sign * more.treatment
    total.points += sign * more.points
    total.move += sign * more.move


def put_on(battle: Battle, bearer: Fighter, index: int, turns: int, by: int, dice: Dice) -> None:
    """`turns` more of the bearer's turns are to begin under it. Put on again, it starts afresh.

    Points and the move are given out as a turn starts, so one for this turn alone changes what is left.
    """
    boosts = battle.conditions[index].boosts
    if bearer.bears[index] == NOT_BORNE:
        _add(bearer.boosts, boosts, 1)
        if turns == 0 and battle.current == bearer.id and is_standing(bearer):
            bearer.points = max(bearer.points + boosts.points, 0)
            if bearer.move_left > 0 or not bearer.moved:
                bearer.move_left = max(bearer.move_left + boosts.move, 0.0)
    bearer.bears[index] = turns
    dice.tell(Event.CONDITION_ON, bearer.id, by, float(index))


def take_off(battle: Battle, bearer: Fighter, index: int, dice: Dice) -> None:
    if bearer.bears[index] != NOT_BORNE:
        bearer.bears[index] = NOT_BORNE
        _add(bearer.boosts, battle.conditions[index].boosts, -1)
        if is_in_play(bearer):
            dice.tell(Event.CONDITION_OFF, bearer.id, NOBODY, float(index))


def count_turn(bearer: Fighter) -> None:
    """As its place in the order comes round, standing or down."""
    for index, turns in enumerate(bearer.bears):
        if turns > 0:
            bearer.bears[index] = turns - 1


def lift_spent(battle: Battle, dice: Dice) -> None:
    """As any turn ends."""
    if len(battle.conditions) > 0:
        for bearer in battle.fighters:
            for index, turns in enumerate(bearer.bears):
                if turns == 0:
                    take_off(battle, bearer, index, dice)
