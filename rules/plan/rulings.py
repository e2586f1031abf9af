"""The settings of a scenario: readings of the book, and figures that it gives or lacks."""

from typing import Annotated, Literal

from pydantic import Field

from rules.plan.model import Model, Number, Stat

Cost = Annotated[int, Field(ge=1, le=20)]
Stride = Annotated[Number, Field(ge=0, le=50)]


class Rulings(Model):
    beat: Literal["exceed", "meet"] = "exceed"
    natural_rolls: bool = False
    melee: Literal["written", "even"] = "written"
    commander_minimum: Annotated[int, Field(ge=4, le=5)] = 5
    commander_bonus: Literal["cognition", "initiative"] = "cognition"
    evasion_refill: Literal["fight", "round", "cycle"] = "fight"
    evasion_penalty_lasts: Literal["round", "turn"] = "round"
    three_saves_stabilise: bool = False
    snapshots_per_turn: Stat = 0

    moved_penalty: Stat = 1
    snapshot_penalty: Stat = 1
    overwatch_penalty: Stat = 1
    suppression_penalty: Stat = 2
    full_evasion_bonus: Stat = 2
    light_cover: Stat = 1
    heavy_cover: Stat = 2
    firing_exposure: Stat = 1
    adjacent_cm: Stride = 3
    treat_cost: Stat = 2

    burst_penalty: Stat = 1
    shooting_cost: Cost = 3
    main_cost: Cost = 2
    bonus_cost: Cost = 1
    move_per_grace: Stride = 3
    sprint_per_grace: Stride = 2
    step_cm: Stride = 3

    group_initiative: bool = Field(False, description="Copies in a group share one roll, and act in a row.")


# Where the book can be read in more than one way: every value worth trying, the default first.
READINGS: dict[str, tuple[str | int | bool, ...]] = {
    "beat": ("exceed", "meet"),
    "natural_rolls": (False, True),
    "melee": ("written", "even"),
    "commander_minimum": (5, 4),
    "commander_bonus": ("cognition", "initiative"),
    "evasion_refill": ("fight", "round", "cycle"),
    "evasion_penalty_lasts": ("round", "turn"),
    "three_saves_stabilise": (False, True),
    "snapshots_per_turn": (0, 1, 2),
}
BOOK_FIGURES = (
    "burst_penalty",
    "shooting_cost",
    "main_cost",
    "bonus_cost",
    "move_per_grace",
    "sprint_per_grace",
    "step_cm",
)
# What a table may add to the book. They are no readings of it, and belong to no preset.
OPTIONS = ("group_initiative",)
OUR_FIGURES = tuple(name for name in Rulings.model_fields if name not in (*READINGS, *BOOK_FIGURES, *OPTIONS))

PRESETS = {
    "as_written": Rulings(),
    "smoothed": Rulings(melee="even", natural_rolls=True, snapshots_per_turn=1, three_saves_stabilise=True),
}
