"""The options of each choice that the rules can put, and whether it is worth stopping the table for."""

from rules.core.attack_rolls import evasion_against, melee_check, shot_check
from rules.core.attacks import may_shift, target_refusal
from rules.core.codes import NO_WEAPON, NOBODY, Choice, Refusal, Shot
from rules.core.dice import Check
from rules.core.situation import situation
from rules.core.state import Arm, Battle, Fighter, is_in_play, is_standing
from rules.core.weapons import is_gun
from rules.odds.sums import by_name
from rules.referee.entries import NamedCheck
from rules.referee.knowledge import as_expected
from rules.referee.state import Option
from rules.referee.tape import is_guess


def _option(battle: Battle, value: int, check: Check) -> Option:
    return Option(value, NamedCheck.of(by_name(battle, check)))


def evasion_options(battle: Battle, defender: Fighter, attacker: Fighter, weapon: Arm) -> list[Option]:
    return evasion_options_against(battle, defender, attacker, weapon.evasion_penalty)


def evasion_options_against(
    battle: Battle, defender: Fighter, attacker: Fighter, penalty: int
) -> list[Option]:
    return [_option(battle, 1, evasion_against(battle, defender, attacker, penalty)), Option(0)]


def overwatch_options(battle: Battle, watcher: Fighter, mover: Fighter) -> list[Option]:
    gun = watcher.weapons[watcher.overwatch_weapon]
    check = shot_check(battle, watcher, gun, mover, situation(battle, watcher, mover), Shot.OVERWATCH, 0)
    return [_option(battle, 1, check), Option(0)]


def free_attack_options(battle: Battle, attacker: Fighter, mover: Fighter) -> list[Option]:
    blows = [
        _option(battle, index, melee_check(battle, attacker, weapon, mover))
        for index, weapon in enumerate(attacker.weapons)
        if not is_gun(weapon) and not weapon.unarmed
    ]
    return [*blows, Option(NO_WEAPON)]


def burst_options(
    battle: Battle, shooter: Fighter, gun: Arm, first: Fighter, last: Fighter, shot: int, spread: bool
) -> list[Option]:
    """Allies of `first` that were never measured against it count once `last` drops, or if `spread`."""
    options = []
    for other in battle.fighters:
        if (other is last and is_in_play(last)) or may_shift(battle, shooter, gun, first, other):
            check = shot_check(
                battle, shooter, gun, other, situation(battle, shooter, other), Shot.AIMED, shot
            )
            options.append(_option(battle, other.id, check))
        elif (
            (spread or not is_standing(last))
            and is_standing(other)
            and target_refusal(shooter, other) == Refusal.ALLOWED
            and is_guess(battle, first, other)
        ):
            options.append(Option(other.id, unmeasured=True))
    return [*options, Option(NOBODY)]


def foregone_answer(battle: Battle, choice: Choice, options: list[Option]) -> int | None:
    """The one sensible answer, if there is only one. The last option is always to do nothing."""
    *deeds, nothing = options
    useful = [
        one for one in deeds if one.check is None or one.check.faces or as_expected(battle, one.check).faces
    ]
    if not useful:
        return nothing.value
    if choice == Choice.NEXT_TARGET and len(useful) == 1:
        only = useful[0]
        if only.check is not None and is_standing(battle.fighters[only.value]):
            return only.value
    return None
