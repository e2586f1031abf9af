"""A fighter's kind follows its boosts, so that what is noted of a kind stays true."""

from rules.core.codes import UNSET
from rules.core.state import Battle, Fighter
from rules.forecast.tactics.notes import KINDS, FighterNotes, Notes, forget_all

_BASE = 257  # far more than any boost


def _code_of(fighter: Fighter) -> int:
    """One number for the boosts that an attack's worth depends on."""
    boosts = fighter.boosts
    hitting = ((boosts.shot * _BASE + boosts.melee) * _BASE + boosts.penetration) * _BASE + boosts.damage
    return ((hitting * _BASE + boosts.toughness) * _BASE + boosts.cover) * _BASE + boosts.points


def _kind_for(notes: Notes, own: FighterNotes) -> int:
    if own.code == 0 and own.move == 0:
        return own.bare_kind
    for kind in range(notes.bare_kinds, notes.kinds):
        guise = notes.guises[kind]
        if guise.code == own.code and guise.bare_kind == own.bare_kind and guise.move == own.move:
            return kind
    guise = notes.guises[notes.kinds]
    guise.bare_kind, guise.code, guise.move = own.bare_kind, own.code, own.move
    notes.kinds += 1
    return notes.kinds - 1


def update_kinds(battle: Battle, notes: Notes) -> bool:
    """Call it before asking the notes anything, once boosts may have changed. True if they have."""
    changed = False
    for fighter in battle.fighters:
        own, code = notes.fighter_notes[fighter.id], _code_of(fighter)
        if own.code != code or own.move != fighter.boosts.move:
            own.code, own.move, own.kind, changed = code, fighter.boosts.move, UNSET, True
    if changed:
        is_full = notes.kinds + len(battle.fighters) > KINDS
        if is_full:
            forget_all(notes)
            notes.kinds = notes.bare_kinds
        for own in notes.fighter_notes:
            if is_full or own.kind == UNSET:
                own.kind = _kind_for(notes, own)
        notes.priced_at = UNSET
    return changed
