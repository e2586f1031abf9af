"""Abilities that do harm, as one kind of fighter has them against another."""

from rules.core.abilities import ability_check, is_aimed
from rules.core.ability_records import HeldAbility
from rules.core.attack_rolls import penetration_with
from rules.core.codes import UNSET, Effect, When, Who
from rules.core.state import Battle, Fighter
from rules.core.turns import full_points
from rules.core.weapons import boosted_damage
from rules.forecast.tactics import weights
from rules.forecast.tactics.harm import chance

# The reach of an ability that has no limit.
ANY_CM = 3000.0
# Nobody takes its place by an ability that begins later than this.
EARLY_ROUNDS = 3


def is_harmful(ability: HeldAbility) -> bool:
    return ability.effect == Effect.WOUND or ability.effect == Effect.BLAST


def die_chance(carrier: Fighter, ability: HeldAbility) -> float:
    return chance(ability_check(carrier, ability))


def strike_harm(battle: Battle, carrier: Fighter, ability: HeldAbility, target: Fighter, wound: int) -> float:
    """What a harmful one takes from a target that it catches with so many wounds. Evasion is in the price."""
    if ability.effect == Effect.WOUND:
        return float(min(ability.amount, wound))
    through = chance(penetration_with(battle, carrier, ability.penetration, target))
    return through * min(boosted_damage(carrier, ability.amount), wound)


def ability_reach(ability: HeldAbility) -> float:
    """How far off the one that it is meant for may be."""
    is_boundless = ability.who != Who.OTHER and ability.radius == UNSET
    cm = ability.range if is_aimed(ability) else ability.radius
    return ANY_CM if is_boundless or cm == UNSET else float(cm)


def serves_as_weapon(ability: HeldAbility) -> bool:
    """It can be used on foes all fight long, and spares its carrier."""
    if ability.when != When.ACTION or not is_harmful(ability):
        return False
    is_thrown = ability.who == Who.EVERYONE and 0 <= ability.radius < ability.range
    is_lasting = ability.uses == UNSET and ability.wound_at_most == UNSET
    is_for_foes = is_thrown or ability.who == Who.OTHER or ability.who == Who.FOES
    return is_for_foes and is_lasting and ability.from_round <= EARLY_ROUNDS


def ability_harm(battle: Battle, me: Fighter, target: Fighter, cm: float, move: float) -> float:
    """The most that those which serve as weapons do to an unhurt target in a turn begun `cm` away."""
    most, points = 0.0, full_points(me)
    for ability in me.abilities:
        if serves_as_weapon(ability) and cm - move <= ability_reach(ability):
            if ability.who != Who.EVERYONE or cm + move > ability.radius:
                times = points // ability.cost if ability.cost > 0 else 1
                harm = (
                    times
                    * die_chance(me, ability)
                    * strike_harm(battle, me, ability, target, target.max_wound)
                )
                most = max(most, min(harm, target.max_wound) / ability.every)
    return most


def hazard(battle: Battle, carrier: Fighter, foe: Fighter, cm: float) -> float:
    """The harm a round of standing so near one whose abilities go off by themselves."""
    harm = 0.0
    for ability in carrier.abilities:
        goes_off = ability.when != When.ACTION and ability.when != When.OPENING
        if goes_off and is_harmful(ability) and ability.who != Who.ALLIES and cm <= ability.radius:
            often = 1.0 if ability.when == When.TURN_START else weights.SET_OFF
            often *= die_chance(carrier, ability) / ability.every
            harm += often * strike_harm(battle, carrier, ability, foe, foe.max_wound)
    return harm
