"""What the GM has said of each pair of fighters. A distance or a line of sight is kept on both."""

import math

from rules.core.codes import UNSET, Layout
from rules.core.geometry import TOLERANCE
from rules.core.state import Arm, Battle, Fighter, Measure
from rules.core.weapons import RANGE_BANDS, range_penalty


def measure_of(fighter: Fighter, other: Fighter) -> Measure | None:
    return next((measure for measure in fighter.measures if measure.other == other.id), None)


def both_measures(fighter: Fighter, other: Fighter) -> tuple[Measure, Measure]:
    """The way there and the way back, made if need be."""
    return _kept(fighter, other), _kept(other, fighter)


def _kept(fighter: Fighter, other: Fighter) -> Measure:
    measure = measure_of(fighter, other)
    if measure is None:
        measure = Measure(other.id)
        fighter.measures.append(measure)
    return measure


def set_distance(fighter: Fighter, other: Fighter, cm: float) -> None:
    for measure in both_measures(fighter, other):
        measure.distance, measure.stale = cm, False


def guess_distance(fighter: Fighter, other: Fighter, cm: float) -> None:
    for measure in both_measures(fighter, other):
        measure.distance, measure.stale = cm, True


def is_guess(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    """With a tape measure: the pair was never measured, or one of them has moved since."""
    if battle.set_up.layout != Layout.TAPE or fighter.id == other.id:
        return False
    measure = measure_of(fighter, other)
    return measure is None or measure.stale or measure.distance == UNSET


def is_overruled(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    """On a map: the GM's word on the pair stands in place of what the map says."""
    said = measure_of(fighter, other)
    is_said = said is not None and {said.distance, said.cover, said.sight} != {UNSET}
    return is_said and battle.set_up.layout == Layout.MAP


def band_ends(battle: Battle, gun: Arm) -> list[tuple[float, int]]:
    """The last whole millimetre of each range band that reaches past adjacent, in cm, with its penalty."""
    ends = (gun.range * share for share in RANGE_BANDS)
    bands = ((math.floor(cm * 10 + TOLERANCE) / 10, range_penalty(gun, cm)) for cm in ends)
    return [(cm, penalty) for cm, penalty in bands if cm > battle.rules.adjacent_cm]
