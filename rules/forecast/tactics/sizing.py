"""Sizing the fighters up, once a battle: who fights alike, and how dangerous each is."""

from dataclasses import replace
from operator import attrgetter

from rules.core.action_table import ANY_NUMBER, cost, fits
from rules.core.attack_rolls import evasion_check
from rules.core.codes import UNSET, Act, Cover, Layout, Status, Tactic
from rules.core.situation import distance, is_within_reach
from rules.core.state import Arm, Battle, Fighter, is_standing
from rules.forecast.tactics import weights
from rules.forecast.tactics.harm import attack_on, chance, fresh_stance
from rules.forecast.tactics.notes import (
    FighterNotes,
    Foe,
    Notes,
)
from rules.forecast.tactics.outlook import best_range, stride, unhurt
from rules.muster import natural_tactic

_ARM = attrgetter(*(name for name in Arm.__slots__ if name != "name"))
_FIGHTING = attrgetter("side", "cover", "max_wound", "precision", "toughness", "brute", "grace", "one_off")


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
        kind = (_FIGHTING(fighter), style, *map(_ARM, fighter.weapons))
        fighters.append(FighterNotes(kinds.setdefault(kind, len(kinds)), *style))
    return Notes(fighters, [Foe() for _ in range(len(fighters) + 1)], kinds=len(kinds))


def take_notes(battle: Battle) -> Notes:
    notes = blank_notes(battle)
    _size_up(battle, notes)
    _begin_fight(battle, notes)
    return notes


def notes_on(battle: Battle) -> Notes:
    """A forecast's battle keeps its notes. Any other may have been edited, so it gets new ones."""
    notes: Notes | None = getattr(battle, "notes", None)
    return notes or take_notes(battle)


def _cover_of(battle: Battle, fighter: Fighter) -> int:
    return Cover.LIGHT.value if battle.set_up.layout == Layout.MAP else fighter.cover + 0


def _least_points(battle: Battle, me: Fighter) -> int:
    least = ANY_NUMBER
    for weapon in me.weapons:
        for kind in (Act.AIMED, Act.SNAPSHOT):
            if fits(kind, weapon):
                least = min(least, cost(battle.rules, kind))
    return least


def _size_up(battle: Battle, notes: Notes) -> None:
    for me in battle.fighters:
        threat = opening = free = pinned = 0.0
        foes = 0
        for foe in battle.fighters:
            if foe.side != me.side and (is_standing(foe) or foe.status == Status.WAITING):
                cover, cm = _cover_of(battle, foe), distance(battle, me, foe)
                best, move = best_range(battle, notes, me, foe, cover), max(stride(battle, notes, me), 1.0)
                threat, foes = threat + best.harm, foes + 1
                opening += best.harm / (1 + weights.OPENING_DELAY * max(cm - best.gap, 0.0) / move)
                away, mark = min(cm, best.gap * 1.5), unhurt(foe, cover)
                engaged = is_within_reach(battle, best.gap)
                for gap in (best.gap, best.gap if engaged else away):
                    free += attack_on(
                        battle, notes, me, foe, gap, fresh_stance(me, engaged, False), mark
                    ).worth
                    pinned += attack_on(
                        battle, notes, me, foe, gap, fresh_stance(me, engaged, True), mark
                    ).worth
        own = notes.fighter_notes[me.id]
        own.evades = chance(evasion_check(battle, me, me, me.weapons[len(me.weapons) - 1]))
        own.least_points = _least_points(battle, me)
        own.threat = threat / max(foes, 1)
        own.pinned = 1 - pinned / free if free > 0 else 0.0
        own.stature = 1 - weights.PINNABLE * own.pinned
        own.stature *= weights.BLADE_MENACE if own.style == Tactic.RUSH else 1.0
        note_menace(notes, me, opening / max(foes, 1))
        own.opening_menace = own.menace
    notes.is_sized_up = True


def size_up(battle: Battle) -> None:
    """Once, before the first run."""
    notes = notes_on(battle)
    if not notes.is_sized_up:
        _size_up(battle, notes)


def _begin_fight(battle: Battle, notes: Notes) -> None:
    notes.last_hurt, notes.priced_at = battle.round, UNSET
    for own in notes.fighter_notes:
        own.menace, own.is_pinning = own.opening_menace, False


def begin_fight(battle: Battle) -> None:
    """Forget the last run."""
    _begin_fight(battle, notes_on(battle))


def note_menace(notes: Notes, me: Fighter, harm: float) -> None:
    """`harm` is what it can do a turn from where it stands."""
    own = notes.fighter_notes[me.id]
    share = weights.PLACE_SHARE
    own.menace = own.threat + share * (harm - own.threat) + weights.LEAST_MENACE
