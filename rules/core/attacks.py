"""Shots and blows (§1-6), each resolved in order: hit, evasion, penetration, damage."""

from rules.core.abilities import settle
from rules.core.attack_rolls import melee_check, shot_check
from rules.core.codes import NOBODY, UNSET, Choice, Event, Outcome, Refusal, Shot, Side
from rules.core.dice import Dice
from rules.core.ending import outcome
from rules.core.hits import land
from rules.core.situation import distance, has_sight, is_adjacent, may_be_adjacent, situation
from rules.core.state import Arm, Battle, Fighter, is_active_foe, is_down, is_in_play, is_standing
from rules.core.stealth import expose, has_detected
from rules.core.weapons import fires_on_the_move, firing_refusal, is_in_range


def target_refusal(attacker: Fighter, target: Fighter) -> Refusal:
    if not is_in_play(target):
        return Refusal.TARGET_GONE
    if target.side == attacker.side:
        return Refusal.NOT_AN_ENEMY
    return Refusal.ALLOWED if has_detected(attacker, target) else Refusal.UNDETECTED


def aim_refusal(battle: Battle, shooter: Fighter, gun: Arm, target: Fighter) -> Refusal:
    """A shot needs a detected enemy in range and in sight."""
    refused = target_refusal(shooter, target)
    if refused != Refusal.ALLOWED:
        return refused
    if not is_in_range(gun, distance(battle, shooter, target)):
        return Refusal.OUT_OF_RANGE
    return Refusal.ALLOWED if has_sight(battle, shooter, target) else Refusal.NO_SIGHT


def shot_refusal(battle: Battle, shooter: Fighter, gun: Arm, target: Fighter) -> Refusal:
    """All that any shot needs, whoever's turn it is."""
    refused = firing_refusal(battle, shooter, gun)
    return refused if refused != Refusal.ALLOWED else aim_refusal(battle, shooter, gun, target)


def strike(battle: Battle, attacker: Fighter, weapon: Arm, target: Fighter, dice: Dice) -> None:
    """One melee blow."""
    if dice.passes(melee_check(battle, attacker, weapon, target)):
        land(battle, attacker, weapon, target, dice)
        settle(battle, dice)


def shoot(
    battle: Battle, shooter: Fighter, gun: Arm, target: Fighter, manner: Shot, shot: int, dice: Dice
) -> None:
    """One shot. `shot` counts from 0 within a burst."""
    where = situation(battle, shooter, target)
    if dice.passes(shot_check(battle, shooter, gun, target, where, manner, shot)):
        land(battle, shooter, gun, target, dice)
        settle(battle, dice)


def open_fire(battle: Battle, shooter: Fighter, gun: Arm) -> None:
    """What any firing action costs: exposure, and with a heavy weapon the rest of the turn's movement."""
    expose(battle, shooter)
    if not fires_on_the_move(gun) and battle.current == shooter.id:
        shooter.fired_heavy = True


def may_shift(battle: Battle, shooter: Fighter, gun: Arm, first: Fighter, other: Fighter) -> bool:
    """§2-2: a burst keeps to its first target and the enemies adjacent to that one."""
    if other.side == shooter.side or not (other.id == first.id or is_adjacent(battle, first, other)):
        return False
    return aim_refusal(battle, shooter, gun, other) == Refusal.ALLOWED


def _usual_next_target(battle: Battle, shooter: Fighter, gun: Arm, first: Fighter, last: Fighter) -> int:
    if is_standing(last):
        return last.id
    for other in battle.fighters:
        if (
            may_be_adjacent(battle, first, other)
            and is_standing(other)
            and may_shift(battle, shooter, gun, first, other)
        ):
            # Wounding one who answers back is no use once the fight is decided.
            return NOBODY if len(other.abilities) > 0 and outcome(battle) != Outcome.UNFINISHED else other.id
    finishing = battle.set_up.finish_downed and shooter.side == Side.ENEMIES
    return last.id if finishing and is_down(last) else NOBODY


def fire_burst(battle: Battle, shooter: Fighter, gun: Arm, first: Fighter, dice: Dice) -> None:
    """Aimed fire (§2-2). Ours: between shots the shooter may stop, shift, or keep firing at the downed."""
    target = first
    for shot in range(gun.rate):
        if shot > 0:
            if not is_standing(shooter):
                return
            usual = _usual_next_target(battle, shooter, gun, first, target)
            chosen = dice.choose(Choice.NEXT_TARGET, shooter.id, first.id, usual)
            if chosen == NOBODY:
                return
            if chosen != target.id:
                target = battle.fighters[chosen]
                dice.measure(shooter.id, target.id, float(UNSET))
                if not is_in_range(gun, distance(battle, shooter, target)):
                    return
        shoot(battle, shooter, gun, target, Shot.AIMED, shot, dice)


def suppress(battle: Battle, shooter: Fighter, target: Fighter, dice: Dice) -> None:
    """§1-3. Ours: no roll; the target and those beside it shoot worse until the shooter's next turn."""
    for other in battle.fighters:
        if (other.id == target.id or is_adjacent(battle, target, other)) and is_active_foe(shooter, other):
            other.suppressed_by = shooter.id
            dice.tell(Event.SUPPRESSED, other.id, shooter.id, 0.0)
