"""Keeps the notes true while boosts change.

An attack is weighed with all the boosts of the moment. An outlook is for later turns, so it goes by
those that last, and a fighter's kind follows them.
"""

import math

from rules.core.ability_records import LASTING, Boosts
from rules.core.codes import UNSET
from rules.core.state import Battle, Fighter
from rules.forecast.tactics.notes import KINDS, FighterNotes, Notes, forget_all

_BASE = 257  # far more than any boost
_SQUARE, _CUBE = _BASE**2, _BASE**3


def add_boosts(boosts: Boosts, more: Boosts, sign: int) -> None:
    """Those that an attack's worth depends on."""
    boosts.shot += sign * more.shot
    boosts.melee += sign * more.melee
    boosts.penetration += sign * more.penetration
    boosts.damage += sign * more.damage
    boosts.toughness += sign * more.toughness
    boosts.cover += sign * more.cover
    boosts.points += sign * more.points


def sways_attacks(boosts: Boosts) -> bool:
    """The rolls of their bearer's own."""
    return boosts.shot != 0 or boosts.melee != 0 or boosts.penetration != 0 or boosts.damage != 0


def edge_of(mine: Boosts, theirs: Boosts) -> int:
    """One number for what the attacker's boosts and the target's do to an attack's rolls."""
    hitting, piercing = mine.shot - theirs.cover, mine.penetration - theirs.toughness
    return hitting + mine.melee * _BASE + piercing * _SQUARE + mine.damage * _CUBE


def _code_of(boosts: Boosts) -> int:
    attack = boosts.shot + boosts.melee * _BASE + boosts.penetration * _SQUARE + boosts.damage * _CUBE
    return attack * _CUBE + boosts.toughness * _SQUARE + boosts.cover * _BASE + boosts.points


def _swap(one: Boosts, other: Boosts) -> None:
    one.shot, other.shot = other.shot, one.shot
    one.melee, other.melee = other.melee, one.melee
    one.penetration, other.penetration = other.penetration, one.penetration
    one.damage, other.damage = other.damage, one.damage
    one.toughness, other.toughness = other.toughness, one.toughness
    one.cover, other.cover = other.cover, one.cover
    one.points, other.points = other.points, one.points
    one.move, other.move = other.move, one.move


def pose(battle: Battle, notes: Notes, me: Fighter, other: Fighter, step: int) -> None:
    """With a `step` of 1 the two have the boosts of their kinds, until a step of -1. Such pairs may nest."""
    if len(battle.conditions) > 0 and min(notes.posed, notes.posed + step) == 0:
        _swap(me.boosts, notes.fighter_notes[me.id].lasting)
        _swap(other.boosts, notes.fighter_notes[other.id].lasting)
    notes.posed += step


def _kind_for(notes: Notes, own: FighterNotes) -> int:
    code, move = _code_of(own.lasting), own.lasting.move
    if code == 0 and move == 0:
        return own.bare_kind
    for kind in range(notes.bare_kinds, notes.kinds):
        guise = notes.guises[kind]
        if guise.code == code and guise.bare_kind == own.bare_kind and guise.move == move:
            return kind
    guise = notes.guises[notes.kinds]
    guise.bare_kind, guise.code, guise.move = own.bare_kind, code, move
    notes.kinds += 1
    return notes.kinds - 1


def _note_lasting(battle: Battle, fighter: Fighter, lasting: Boosts) -> bool:
    """True if they have changed."""
    code, move = _code_of(lasting), lasting.move
    add_boosts(lasting, lasting, -1)
    lasting.move = 0.0
    for index, turns in enumerate(fighter.bears):
        if turns == LASTING:
            add_boosts(lasting, battle.conditions[index].boosts, 1)
            lasting.move += battle.conditions[index].boosts.move
    return code != _code_of(lasting) or move != lasting.move


def forget_boosts(notes: Notes) -> None:
    """So that `update_kinds` looks at everyone again."""
    for own in notes.fighter_notes:
        own.move = math.inf


def update_kinds(battle: Battle, notes: Notes) -> None:
    changed = False
    for fighter in battle.fighters:
        own, code = notes.fighter_notes[fighter.id], _code_of(fighter.boosts)
        if own.code != code or own.move != fighter.boosts.move:
            own.code, own.move = code, fighter.boosts.move
            if _note_lasting(battle, fighter, own.lasting):
                own.kind, changed = UNSET, True
    if changed:
        is_full = notes.kinds + len(battle.fighters) > KINDS
        if is_full:
            forget_all(notes)
            notes.kinds = notes.bare_kinds
        for own in notes.fighter_notes:
            if is_full or own.kind == UNSET:
                own.kind = _kind_for(notes, own)
