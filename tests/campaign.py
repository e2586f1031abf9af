"""A small campaign full of secrets, and a quick way to play it. Every secret's name holds "Secret"."""

from rules.core.codes import Outcome, Status
from rules.plan.plans import Scenario
from rules.referee.commands import EndFight, Proceed, SetDice, SetValue
from scenarios.playing import Slot


def plan(cycles=3):
    fight = {
        "title": "Secret title",
        "notes": "Secret fight notes",
        "enemies": [
            {"name": "Drone", "count": 2},
            {"name": "Secret warden", "count": 1, "label": "Tall shape"},
            {"name": "Secret reserve", "count": 1, "on_call": True},
            {"name": "Secret sniper", "count": 1, "hides": True},
        ],
        "spot_difficulty": 20,
    }
    cycle = {"title": "Secret cycle", "small": fight, "large": fight}
    return Scenario(
        title="Thaw",
        notes="Secret plot",
        funds=100,
        capacity=6,
        weapons=[
            {"name": "Pistol", "kind": "pistol", "range": 24, "cost": 20, "load": 1},
            {"name": "Cannon", "kind": "heavy", "range": 80, "cost": 150, "load": 6},
            {"name": "Secret relic", "kind": "melee"},
        ],
        gear=[{"name": "Kit", "medical_slots": 3, "cost": 10, "load": 1, "notes": "Secret flaw"}],
        abilities=[
            {"name": "Secret curse", "when": "always", "effect": "note", "secret": True},
            {"name": "Steady", "when": "always", "effect": "note", "secret": False, "notes": "Secret cue"},
        ],
        party=[
            {"name": "Ara", "weapons": ["Pistol"], "gear": ["Kit"], "abilities": ["Secret curse", "Steady"]},
            {"name": "Bo", "weapons": ["Pistol"], "notes": "Secret past"},
        ],
        enemies=[
            {"name": name, "weapons": ["Pistol"], "abilities": ["Secret curse"]}
            for name in ("Drone", "Secret warden", "Secret reserve", "Secret sniper")
        ],
        cycles=[{**cycle, "rewards": {"funds": 30, "items": ["Kit"]}}, *[cycle] * (cycles - 1)],
    )


def fight(fights, scenario, cycle, size, wounds=None, dead=()):
    """Won at once. `wounds` has what is left to some fighters, by their ids."""
    saved = fights.start(scenario, Slot(cycle, size), seed=1)
    for command in (
        SetDice(typed=()),
        Proceed(to_turns=True),
        *(SetValue(who=who, field="wound", value=left) for who, left in (wounds or {}).items()),
        *(SetValue(who=who, field="status", value=Status.DEAD) for who in dead),
        EndFight(outcome=Outcome.WIN),
    ):
        saved = fights.play(saved.mark, command)
    return saved
