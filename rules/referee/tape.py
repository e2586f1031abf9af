"""What the GM has said of each pair of fighters. A distance or a line of sight is kept on both."""

from rules.core.codes import UNSET, Layout
from rules.core.state import Battle, Fighter, Measure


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


def is_guess(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    """With a tape measure: the pair was never measured, or one of them has moved since."""
    if battle.set_up.layout != Layout.TAPE or fighter.id == other.id:
        return False
    measure = measure_of(fighter, other)
    return measure is None or measure.stale or measure.distance == UNSET
