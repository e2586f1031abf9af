"""Sizing the fighters up, once a battle: who fights alike, and how dangerous each is."""

from dataclasses import replace
from operator import attrgetter

from rules.core.action_table import ANY_NUMBER, cost, fits
from rules.core.attack_rolls import evasion_check
from rules.core.codes import UNSET, Act, Tactic
from rules.core.situation import distance, is_within_reach
from rules.core.state import Arm, Battle, Fighter
from rules.forecast.tactics import weights
from rules.forecast.tactics.boons import size_up_abilities, takes_part
from rules.forecast.tactics.guises import forget_boosts, update_kinds
from rules.forecast.tactics.harm import attack_on, chance, fresh_stance
from rules.forecast.tactics.notes import (
    KINDS,
    MORE_ROOM,
    SLOTS,
    Boon,
    Errand,
    FighterNotes,
    Foe,
    Guise,
    Notes,
)
from rules.forecast.tactics.outlook import best_range, stride, unhurt, usual_cover
from rules.forecast.tactics.powers import ability_harm, is_harmful
from rules.muster import natural_tactic

_ARM = attrgetter(*(name for name in Arm.__slots__ if name != "name"))
_FIGHTING = attrgetter("side", "cover", "max_wound", "precision", "toughness", "brute", "grace", "one_off")
_HARMING = attrgetter(
    *("when", "who", "effect", "cost", "range", "radius", "amount", "penetration"),
    *("wound_at_most", "from_round", "every", "die_at_least", "uses"),
)


def _style(fighter: Fighter) -> tuple[Tactic, bool]:
    by_gear = natural_tactic(replace(fighter, max_medical_slots=0))
    style = by_gear if fighter.tactic == Tactic.SUPPORT else fighter.tactic
    return style, style == Tactic.RUSH != by_gear


def blank_notes(battle: Battle) -> Notes:
    """Not compiled. They are ready for use after `size_up` and `begin_fight`."""
    kinds: dict[object, int] = {}
    fighters = []
    for fighter in battle.fighters:
        style = _style(fighter)
        harmful = tuple(map(_HARMING, filter(is_harmful, fighter.abilities)))
        kind = kinds.setdefault((_FIGHTING(fighter), style, harmful, *map(_ARM, fighter.weapons)), len(kinds))
        fighters.append(FighterNotes(kind, kind, *style, powers=[0.0] * len(fighter.abilities)))
    room = MORE_ROOM if battle.conditions else 1
    return Notes(
        fighters,
        [Foe() for _ in range(len(fighters) + 1)],
        slots=[0] * (SLOTS * room),
        room=room,
        guises=[Guise() for _ in range(KINDS if battle.conditions else 0)],
        boons=[Boon() for _ in range(len(battle.conditions) * len(fighters))],
        kinds=len(kinds),
        bare_kinds=len(kinds),
        has_abilities=bool(battle.conditions) or any(fighter.abilities for fighter in battle.fighters),
    )


def take_notes(battle: Battle) -> Notes:
    notes = blank_notes(battle)
    _size_up(battle, notes)
    _begin_fight(battle, notes)
    return notes


def notes_on(battle: Battle) -> Notes:
    """A forecast's battle keeps its notes. Any other may have been edited, so it gets new ones."""
    notes: Notes | None = getattr(battle, "notes", None)
    return notes or take_notes(battle)


def _least_points(battle: Battle, me: Fighter) -> int:
    least = ANY_NUMBER
    for weapon in me.weapons:
        for kind in (Act.AIMED, Act.SNAPSHOT):
            if fits(kind, weapon):
                least = min(least, cost(battle.rules, kind))
    return least


def _size_up(battle: Battle, notes: Notes) -> None:
    if len(battle.conditions) > 0:
        update_kinds(battle, notes)
    for me in battle.fighters:
        threat = opening = free = pinned = 0.0
        foes = 0
        for foe in battle.fighters:
            if foe.side != me.side and takes_part(foe):
                cover, cm = usual_cover(battle, foe), distance(battle, me, foe)
                best, move = best_range(battle, notes, me, foe, cover), max(stride(battle, notes, me), 1.0)
                threat, foes = threat + best.harm, foes + 1
                opening += best.harm / (1 + weights.OPENING_DELAY * max(cm - best.gap, 0.0) / move)
                away, mark = min(cm, best.gap * 1.5), unhurt(foe, cover)
                engaged = is_within_reach(battle, best.gap)
                for gap in (best.gap, best.gap if engaged else away):
                    sure = ability_harm(battle, me, foe, gap, 0.0)  # no suppression stops that
                    stance, hindered = fresh_stance(me, engaged, False), fresh_stance(me, engaged, True)
                    free += max(attack_on(battle, notes, me, foe, gap, stance, mark).worth, sure)
                    pinned += max(attack_on(battle, notes, me, foe, gap, hindered, mark).worth, sure)
        own = notes.fighter_notes[me.id]
        own.evades = chance(evasion_check(battle, me, me, me.weapons[len(me.weapons) - 1]))
        own.least_points = _least_points(battle, me)
        own.threat = threat / max(foes, 1)
        own.pinned = 1 - pinned / free if free > 0 else 0.0
        note_menace(notes, me, opening / max(foes, 1))
        own.opening_menace = own.menace
    if notes.has_abilities:
        size_up_abilities(battle, notes)
    notes.is_sized_up = True


def size_up(battle: Battle) -> None:
    """Once, before the first run."""
    notes = notes_on(battle)
    if not notes.is_sized_up:
        _size_up(battle, notes)


def _begin_fight(battle: Battle, notes: Notes) -> None:
    notes.last_hurt, notes.priced_at = battle.round, UNSET
    if len(battle.conditions) > 0:
        forget_boosts(notes)
    for own in notes.fighter_notes:
        own.menace, own.is_pinning, own.errand = own.opening_menace, False, Errand.NONE.value


def begin_fight(battle: Battle) -> None:
    """Forget the last run."""
    _begin_fight(battle, notes_on(battle))


def note_menace(notes: Notes, me: Fighter, harm: float) -> None:
    """`harm` is what it can do a turn from where it stands."""
    own = notes.fighter_notes[me.id]
    share = weights.PLACE_SHARE
    own.menace = own.threat + share * (harm - own.threat) + weights.LEAST_MENACE
