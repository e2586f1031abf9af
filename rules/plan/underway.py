"""A doll and a cycle as a campaign has left them. They can be mustered and forecast, and are never stored."""

from rules.plan.model import Model
from rules.plan.plans import Cycle, FightSize, Scenario
from rules.plan.sheets import Doll


class Wear(Model):
    """What is lost, not what is left, so that gear changed since counts."""

    wounds: int = 0
    medical_slots: int = 0
    evasion_slots: int = 0
    is_down: bool = False  # at wound 0, so it sits the next fight out


class WornDoll(Doll):
    wear: Wear = Wear()


class HalfPlayedCycle(Cycle):
    """Its small fight is over, and the party's sheets say what that cost."""

    def __hash__(self) -> int:
        """Not the hash of the whole cycle, whose fields are the same."""
        return hash(("half played", *self.__dict__.values()))


def is_over(cycle: Cycle, size: FightSize) -> bool:
    """It has been fought at the table, so nothing is forecast or advised of it."""
    return size == "small" and isinstance(cycle, HalfPlayedCycle)


def on_their_feet(scenario: Scenario) -> Scenario:
    """Without the dolls who are down."""
    party = tuple(doll for doll in scenario.party if not (isinstance(doll, WornDoll) and doll.wear.is_down))
    return scenario.model_copy(update={"party": party})
