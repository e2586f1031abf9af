"""Once a battle: what each condition does for each bearer, and each ability for its side."""

from rules.core.abilities import has_use_left
from rules.core.ability_records import LASTING, NOT_BORNE, HeldAbility
from rules.core.codes import UNSET, Effect, Status, When, Who
from rules.core.conditions import is_meant_for
from rules.core.dice import FACES
from rules.core.situation import is_within_reach
from rules.core.state import Battle, Fighter, is_standing
from rules.forecast.tactics import weights
from rules.forecast.tactics.guises import sways_attacks
from rules.forecast.tactics.harm import after_spending, attack_on, attack_under, fresh_stance
from rules.forecast.tactics.notes import Boon, Notes
from rules.forecast.tactics.outlook import best_range, unhurt, usual_cover
from rules.forecast.tactics.powers import die_chance, is_harmful, serves_as_weapon, strike_harm


def takes_part(fighter: Fighter) -> bool:
    return is_standing(fighter) or fighter.status == Status.WAITING


def boon_of(battle: Battle, notes: Notes, condition: int, bearer: Fighter) -> Boon:
    return notes.boons[condition * len(battle.fighters) + bearer.id]


def _change(
    battle: Battle, notes: Notes, me: Fighter, foe: Fighter, condition: int, mine: int, theirs: int
) -> tuple[float, float]:
    """A turn's harm, at its best range and a band farther, and what the condition adds to that."""
    cover = usual_cover(battle, foe)
    gap, mark = best_range(battle, notes, me, foe, cover).gap, unhurt(foe, cover)
    engaged = is_within_reach(battle, gap)
    stance = fresh_stance(me, engaged, False)
    boosts = battle.conditions[condition].boosts
    posed = after_spending(stance, -mine * boosts.points)
    usual = changed = 0.0
    for cm in (gap, gap if engaged else gap * 1.5):
        usual += attack_on(battle, notes, me, foe, cm, stance, mark).worth / 2
        changed += attack_under(battle, notes, me, foe, cm, posed, mark, boosts, mine, theirs) / 2
    return usual, (changed - usual) * (mine + theirs)


def _weigh_boon(battle: Battle, notes: Notes, condition: int, bearer: Fighter) -> None:
    boosts, boon = battle.conditions[condition].boosts, boon_of(battle, notes, condition, bearer)
    sign = 1 if bearer.bears[condition] == NOT_BORNE else -1
    dealt = spared = foes = 0.0
    taken = 1e-9
    for foe in battle.fighters:
        if foe.side != bearer.side and takes_part(foe):
            foes += 1
            if sways_attacks(boosts) or boosts.points != 0:
                dealt += _change(battle, notes, bearer, foe, condition, sign, 0)[1]
            if boosts.cover != 0 or boosts.toughness != 0:
                usual, more = _change(battle, notes, foe, bearer, condition, 0, sign)
                taken, spared = taken + usual, spared - more
    senses = boosts.detection + boosts.concealment + boosts.treatment + boosts.check + boosts.points
    small = weights.SMALL_BOOST * (senses + boosts.move / 2) * notes.fighter_notes[bearer.id].threat
    boon.offence = dealt / max(foes, 1.0) + small
    dodged = boosts.evasion / FACES * weights.EVADED if bearer.max_evasion_slots > 0 else 0.0
    boon.defence = min(max(spared / taken + dodged, -1.0), 1.0)


def _good_done(battle: Battle, notes: Notes, me: Fighter, ability: HeldAbility, other: Fighter) -> float:
    """To `other`, in wounds."""
    if is_harmful(ability):
        return -strike_harm(battle, me, ability, other, other.max_wound)
    if ability.effect == Effect.HEAL:
        return weights.MENDING * min(ability.amount, other.max_wound)
    boon, its = boon_of(battle, notes, ability.condition, other), notes.fighter_notes[other.id]
    turns = 1 if ability.when == When.ALWAYS else 2 if ability.turns == LASTING else min(ability.turns, 2)
    return (boon.offence + boon.defence * its.threat) * turns


def _weigh_ability(battle: Battle, notes: Notes, me: Fighter, ability: HeldAbility) -> float:
    """What it adds to its carrier's menace: the wounds a turn that the carrier's fall would put an end to."""
    is_reply = ability.when == When.TAKES_WOUND or ability.when == When.FALLS  # attacks only bring it on
    if is_reply or ability.when == When.OPENING or ability.effect == Effect.NOTE or serves_as_weapon(ability):
        return 0.0
    total = best = 0.0
    for other in battle.fighters:
        good, side = 0.0, 1.0 if other.side == me.side else -1.0
        if ability.effect == Effect.CALL:
            is_called = other.on_call and other.status == Status.WAITING and other.sheet_code == ability.calls
            good = side * notes.fighter_notes[other.id].threat if is_called else 0.0
        elif other.id != me.id and takes_part(other):
            if ability.who == Who.OTHER or is_meant_for(me, ability, other):
                good = side * _good_done(battle, notes, me, ability, other)
        total, best = total + good, max(best, good)
    if ability.effect != Effect.CALL:
        total = best if ability.who == Who.OTHER else total if ability.radius == UNSET else 1.5 * best
        total *= 1.0 if ability.uses == UNSET else min(ability.uses / weights.HORIZON, 1.0)
    often = 1.0 if ability.when == When.ALWAYS or ability.when == When.TURN_START else weights.SET_OFF
    return max(total, 0.0) * often * die_chance(me, ability) / ability.every


def size_up_abilities(battle: Battle, notes: Notes) -> None:
    """Once everyone's threat is known."""
    for condition in range(len(battle.conditions)):
        for bearer in battle.fighters:
            _weigh_boon(battle, notes, condition, bearer)
    for me in battle.fighters:
        for index, ability in enumerate(me.abilities):
            notes.fighter_notes[me.id].powers[index] = _weigh_ability(battle, notes, me, ability)


def power_of(notes: Notes, fighter: Fighter) -> float:
    """The menace of the abilities that it has not used up."""
    power = 0.0
    for index, ability in enumerate(fighter.abilities):
        if has_use_left(ability) and (ability.effect != Effect.CALL or ability.used == 0):
            power += notes.fighter_notes[fighter.id].powers[index]
    return power
