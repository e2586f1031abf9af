"""What a fight has cost the party, and the treatment that is open to it afterwards."""

from typing import NamedTuple

from rules.core.codes import Refusal
from rules.core.dice import Check
from rules.core.ending import afterwards_refusal, rounds_fought, steadiest_hand
from rules.core.injuries import has_died, treatment_check
from rules.core.state import Battle, Fighter, is_doll


class Tally(NamedTuple):
    """Counted as a forecast counts them, so that the two can be compared."""

    rounds: int
    wounds: int
    toll: float  # the wounds, as a share of all that the dolls have
    downs: int
    deaths: int


class Treatment(NamedTuple):
    carrier: Fighter  # whose slot is spent
    medic: Fighter  # who rolls
    check: Check


def tally(battle: Battle) -> Tally:
    dolls = list(filter(is_doll, battle.fighters))
    wounds = sum(doll.wounds_taken for doll in dolls)
    return Tally(
        rounds=rounds_fought(battle),
        wounds=wounds,
        toll=wounds / max(sum(doll.max_wound for doll in dolls), 1),
        downs=sum(doll.times_down > 0 for doll in dolls),
        deaths=sum(map(has_died, dolls)),
    )


def treatments(battle: Battle, patient: Fighter) -> tuple[Treatment, ...]:
    """One for each doll whose kit could heal it."""
    medic = battle.fighters[steadiest_hand(battle, patient.side)]
    return tuple(
        Treatment(carrier, medic, treatment_check(medic, patient))
        for carrier in filter(is_doll, battle.fighters)
        if afterwards_refusal(battle, carrier, patient) == Refusal.ALLOWED
    )
