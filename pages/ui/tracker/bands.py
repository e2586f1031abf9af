"""A gun's range bands, as distances to pick from when nobody wants to read the tape exactly."""

from typing import NamedTuple

from pages.ui.words import plain
from rules.core.state import Arm, Battle
from rules.core.weapons import is_gun
from rules.plan.limits import MAX_CM
from rules.referee.tape import band_ends
from scenarios.text.narration import figure


class Band(NamedTuple):
    label: str
    cm: float  # what picking it stands for: its far end
    holds: bool


def bands(battle: Battle, weapon: Arm, cm: float) -> tuple[Band, ...]:
    """Adjacent, each band, and beyond. The one that `cm` falls in `holds`."""
    adjacent = battle.rules.adjacent_cm
    ends = [(plain("terms.fight.adjacent"), adjacent)]
    if is_gun(weapon):
        for end, penalty in band_ends(battle, weapon):
            ends.append((f"≤{figure(end)}" + (f" (−{penalty})" if penalty else ""), end))
        if weapon.range < MAX_CM:
            ends.append((f">{figure(weapon.range)}", min(max(weapon.range, adjacent) + 1, MAX_CM)))
    within = next(
        (at for at, (_, end) in enumerate(ends) if cm <= end), len(ends) - 1 if is_gun(weapon) else -1
    )
    return tuple(Band(label, end, at == within) for at, (label, end) in enumerate(ends))
