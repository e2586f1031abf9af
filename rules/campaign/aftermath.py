"""How a fight was decided, what it has cost the party, and the treatment that is open to it afterwards."""

from enum import StrEnum, auto
from typing import NamedTuple

from rules.core.codes import Goal, Outcome, Refusal, Side
from rules.core.dice import Check
from rules.core.ending import (
    afterwards_refusal,
    is_beaten,
    is_objective_met,
    is_wiped_out,
    outcome,
    rounds_fought,
    steadiest_hand,
)
from rules.core.injuries import has_died, treatment_check
from rules.core.objectives import has_protected_fallen
from rules.core.state import Battle, Fighter, SetUp, is_doll


class Decider(StrEnum):
    """What won or lost a fight."""

    BEATEN = auto()
    ROUT = auto()
    OBJECTIVE = auto()
    WIPED_OUT = auto()
    ALLY_FELL = auto()
    TIME = auto()
    GM = auto()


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


def is_plain(set_up: SetUp) -> bool:
    """It is fought until one side is down, and for nothing else."""
    return set_up.goal == Goal.DEFEAT_ALL and not (set_up.protects or set_up.round_limit or set_up.rout_at)


def decider(battle: Battle, ended: Outcome) -> Decider:
    """`ended` is the outcome that the GM gave it."""
    goal = battle.set_up.goal
    if ended == Outcome.UNFINISHED or ended != outcome(battle):
        return Decider.OBJECTIVE if ended == Outcome.WIN and goal == Goal.OTHER else Decider.GM
    if ended == Outcome.LOSS:
        if is_wiped_out(battle):
            return Decider.WIPED_OUT
        return Decider.ALLY_FELL if has_protected_fallen(battle) else Decider.TIME
    if goal not in (Goal.DEFEAT_ALL, Goal.OTHER) and is_objective_met(battle):
        return Decider.OBJECTIVE
    return Decider.BEATEN if is_beaten(battle, Side.ENEMIES) else Decider.ROUT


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
