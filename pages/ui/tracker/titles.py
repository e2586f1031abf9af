"""What a fight is called, and how far it has got. Plain text."""

from pages.ui.words import language, plain
from rules.core.codes import Goal, Outcome
from rules.core.state import Battle
from rules.referee.state import Phase
from scenarios.storage.journal import Origin
from scenarios.text.narration import figure, phase_name

_MOST_LETTERS = 60


def title_of(origin: Origin) -> str:
    if origin.cycle is None:
        return plain("tracker.unplanned")
    size = plain(f"terms.fight.{origin.size}")
    return plain(
        "tracker.title" if origin.title else "tracker.untitled",
        cycle=origin.cycle + 1,
        size=size,
        title=origin.title,
    )


def progress(phase: Phase, round: int, outcome: Outcome) -> str:
    if phase == Phase.OVER:
        return plain(f"tracker.outcome.{outcome.name.lower()}")
    return (
        plain("narration.event.round", amount=round)
        if phase == Phase.TURNS
        else phase_name(language(), phase)
    )


def objective(battle: Battle) -> str:
    targets = ", ".join(dict.fromkeys(one.sheet for one in battle.fighters if one.is_objective))
    goal = Goal(battle.set_up.goal).name.lower()
    set_up, text = battle.set_up, " ".join(battle.set_up.goal_text.split())
    goal += "_zone" if set_up.goal_zone else "_text" if goal == "other" and text else ""
    return plain(
        f"tracker.objective.{goal}",
        targets=targets,
        rounds=set_up.goal_rounds,
        zone=set_up.goal_zone,
        cm=figure(set_up.goal_cm),
        text=text if len(text) <= _MOST_LETTERS else text[: _MOST_LETTERS - 1] + "…",
    )
