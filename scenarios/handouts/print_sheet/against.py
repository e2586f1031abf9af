"""An enemy card's tables: a column for each doll or ally, with the rolls that pass between the two."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.core.ability_records import HeldAbility
from rules.core.attack_rolls import (
    evasion_against,
    evasion_check,
    melee_check,
    penetration_check,
    penetration_with,
    shot_check,
)
from rules.core.codes import UNSET, Effect, Shot, Side, Who
from rules.core.dice import FACES, Check, passing_faces
from rules.core.situation import situation
from rules.core.state import Arm, Battle, Fighter, is_doll
from rules.core.stealth import detection_check
from rules.core.weapons import is_gun, is_in_range
from rules.odds.opening import with_jammers_on
from scenarios.text import rolls
from scenarios.text.catalogue import Language, say
from scenarios.text.narration import weapon_name

# More dolls than this do not fit across a card.
_ACROSS = 5
_NO_ROLL = "–"

Table = list[list[str]]  # the first row is its head


class Able(NamedTuple):
    """A fighter with all its abilities, of which the printed battle holds only those that it counts."""

    fighter: Fighter
    abilities: Sequence[HeldAbility]

    def blasts(self) -> dict[str, HeldAbility]:
        """Those that can land on a foe."""
        return {
            one.name: one
            for one in self.abilities
            if one.effect == Effect.BLAST and one.who not in (Who.SELF, Who.ALLIES)
        }


def short(language: Language, check: Check) -> str:
    """For a narrow cell: 1+ is automatic, and × impossible."""
    return {0: "×", FACES: "1+"}.get(passing_faces(check)) or rolls.faces(language, check)


def carried(fighter: Fighter) -> list[Arm]:
    """Bare hands only for one who has nothing else."""
    return list({weapon.name: weapon for weapon in fighter.weapons[:-1] or fighter.weapons}.values())


def tables_against(language: Language, battle: Battle, enemy: Able, party: Sequence[Able]) -> list[Table]:
    """The dolls, and apart from them the allies."""
    kinds = ([one for one in party if is_doll(one.fighter) == dolls] for dolls in (True, False))
    return [
        list(_rows(language, battle, enemy, kind[first : first + _ACROSS]))
        for kind in kinds
        for first in range(0, len(kind), _ACROSS)
    ]


def _hides(battle: Battle, fighter: Fighter) -> bool:
    """Now or when it enters."""
    with_its_side = battle.set_up.party_hides if fighter.side == Side.PARTY else battle.set_up.enemies_hide
    return with_its_side if fighter.hides == UNSET else bool(fighter.hides)


def _rows(language: Language, battle: Battle, able: Able, party: Sequence[Able]) -> Iterator[list[str]]:
    """The enemy's attacks on each, then each one's own rolls against the enemy."""
    enemy, dolls = able.fighter, [one.fighter for one in party]
    blasts = {one.fighter.id: one.blasts() for one in party}
    whom = say(language, "print.against.doll" if is_doll(dolls[0]) else "print.against.ally")

    def row(key: str, rolled: Callable[[Fighter], Sequence[Check]], **values: object) -> list[str]:
        cells = (" / ".join(short(language, check) for check in rolled(doll)) for doll in dolls)
        label = say(language, f"print.against.{key}", whom=whom, **values)
        return [label, *(cell or _NO_ROLL for cell in cells)]

    def evasions(key: str, penalty: int) -> Iterator[list[str]]:
        if any(doll.evasion_slots for doll in dolls):
            yield row(
                key,
                lambda doll: [evasion_against(battle, doll, enemy, penalty)] if doll.evasion_slots else [],
            )

    def hit(weapon: Arm, doll: Fighter) -> list[Check]:
        if not is_gun(weapon):
            return [melee_check(battle, enemy, weapon, doll)]
        where = situation(battle, enemy, doll)
        reaches = where.sight and is_in_range(weapon, where.distance)
        return [shot_check(battle, enemy, weapon, doll, where, Shot.AIMED, 0)] if reaches else []

    def attack(weapon: Arm) -> Iterator[list[str]]:
        name = weapon_name(language, weapon.name)
        yield row("first_shot" if is_gun(weapon) else "hit", partial(hit, weapon), name=name)
        yield from evasions("evasion", weapon.evasion_penalty)
        yield row("penetration", lambda doll: [penetration_check(battle, enemy, weapon, doll)])

    def blast(its: HeldAbility) -> Iterator[list[str]]:
        yield row(
            "blast", lambda doll: [penetration_with(battle, enemy, its.penetration, doll)], name=its.name
        )
        yield from evasions("blast_evaded", its.evasion_penalty)

    def blasted(theirs: HeldAbility) -> Iterator[list[str]]:
        def by_carriers(check: Callable[[Fighter], Check]) -> Callable[[Fighter], list[Check]]:
            return lambda doll: [check(doll)] if theirs.name in blasts[doll.id] else []

        pierces = by_carriers(lambda doll: penetration_with(battle, doll, theirs.penetration, enemy))
        yield row("is_blasted", pierces, name=theirs.name)
        if enemy.evasion_slots:
            yield row(
                "evades_blast",
                by_carriers(lambda doll: evasion_against(battle, enemy, doll, theirs.evasion_penalty)),
            )

    yield [
        say(language, "print.against.head"),
        *(doll.name if is_doll(doll) else doll.sheet for doll in dolls),
    ]
    for weapon in carried(enemy):
        yield from attack(weapon)
    for its in able.blasts().values():
        yield from blast(its)
    if enemy.evasion_slots:
        yield row("it_evades", lambda doll: [evasion_check(battle, enemy, doll, w) for w in carried(doll)])
    yield row("is_pierced", lambda doll: [penetration_check(battle, doll, w, enemy) for w in carried(doll)])
    for theirs in {name: one for each in blasts.values() for name, one in each.items()}.values():
        yield from blasted(theirs)
    searched = with_jammers_on(battle)
    if _hides(battle, enemy):
        yield row("is_found", lambda doll: [detection_check(searched, doll, enemy)])
    if any(_hides(battle, doll) for doll in dolls):
        yield row(
            "finds", lambda doll: [detection_check(searched, enemy, doll)] if _hides(battle, doll) else []
        )
