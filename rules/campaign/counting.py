"""What a fight leaves in the record, and which of several plays of one fight counts."""

from collections.abc import Mapping, Sequence

from rules.campaign.record import Closed, Entry, Fought, Known, Part, PlayedScene, Record, Toll
from rules.core.injuries import is_dead
from rules.core.state import Fighter
from rules.plan.underway import Wear


def toll_of(doll: Known, fighter: Fighter) -> Toll:
    wear = Wear(
        wounds=fighter.max_wound - fighter.wound,
        medical_slots=fighter.max_medical_slots - fighter.medical_slots,
        evasion_slots=fighter.max_evasion_slots - fighter.evasion_slots,
        is_down=fighter.wound == 0,
    )
    return Toll(doll=doll, wear=wear, is_dead=is_dead(fighter))


def place_of(entry: Entry | None) -> tuple[int, Part] | None:
    """The identity of the cycle that it was played in, and the part."""
    if isinstance(entry, Fought | PlayedScene | Closed) and entry.cycle:
        return entry.cycle.id, entry.part
    return None


def is_finished(entry: Entry) -> bool:
    return not isinstance(entry, Fought) or entry.is_over


def precedence(play: Fought, ranks: Mapping[int, int]) -> tuple[bool, int, int]:
    """A play that was left unfinished never displaces another, unless both were and the GM says so.

    Of two that are equal in this, the first to be finished counts.
    """
    return play.is_over, ranks.get(play.id, 0), 0 if play.is_over else -play.fight


def counted(entries: Sequence[Entry], ranks: Mapping[int, int]) -> Record:
    """With one play of each fight. It stands where the first finished play did, and before what followed.

    `ranks`, by an entry's id, rise with each play that the GM has said is the one.
    """
    chosen: dict[tuple[int, Part], Fought] = {}
    for entry in entries:
        if isinstance(entry, Fought) and (place := place_of(entry)):
            chosen[place] = max(chosen.get(place, entry), entry, key=lambda play: precedence(play, ranks))
    record: list[Entry] = []
    furthest: dict[int, Part] = {}
    for entry in entries:
        place, at = place_of(entry), len(record)
        if place and isinstance(entry, Fought):
            if place not in chosen or not (entry.is_over or entry is chosen[place]):
                continue
            if furthest.get(place[0], Part.BEFORE) > place[1]:
                places = enumerate(place_of(one) if is_finished(one) else None for one in record)
                at = next(at for at, other in places if other and other[0] == place[0] and other > place)
        record.insert(at, chosen.pop(place) if place and isinstance(entry, Fought) else entry)
        if place and is_finished(entry):
            furthest[place[0]] = max(furthest.get(place[0], Part.BEFORE), place[1])
    return tuple(record)
