"""Whether an edit turns a forecast's answer round, beyond noise."""

from rules.core.codes import Outcome
from rules.forecast.engine import simulate
from rules.forecast.staging import stage_cycle
from tests.rules.forecast.rosters import harder

WIN_POINTS, WOUND_SHARE = 0.03, 0.05
# More runs, on fresh dice, for as long as an edit could still be a reversal.
RUNS = (300, 1_500, 6_000, 24_000)


def forecast(scenario, runs, seed=1):
    return simulate([stage_cycle(scenario, scenario.cycles[0])[:1]], runs, seed, threads=1)[0].small


def _noise(before, after, of):
    """Half of the 95% interval of the difference."""
    return (before.mean_margin(of) ** 2 + after.mean_margin(of) ** 2) ** 0.5


def _is_easier(kind, before, after, doubt):
    """With a `doubt` of 1, whether it could be; with 0, whether it is, and by more than the noise."""
    rise, cut = after.win - before.win, before.wounds_taken - after.wounds_taken
    win_noise = _noise(before, after, lambda ending: ending.outcome == Outcome.WIN)
    wound_noise = _noise(before, after, lambda ending: ending.wounds)
    if rise + doubt * win_noise >= WIN_POINTS and (doubt or rise > win_noise):
        return True
    same_wins = rise + doubt * win_noise > -WIN_POINTS
    fewer = cut + doubt * wound_noise >= WOUND_SHARE * before.wounds_taken and (doubt or cut > wound_noise)
    return kind != "gear" and same_wins and bool(fewer) and before.wounds_taken > 0


def reversals(scenario):
    """How many harder edits there are, and a line for each that makes the fight easier."""
    edits, found = list(harder(scenario)), []
    suspects = edits
    for runs in RUNS:
        if not suspects:
            break
        before = forecast(scenario, runs, seed=runs)
        played = [(edit, forecast(edit[2], runs, seed=runs)) for edit in suspects]
        played = [each for each in played if _is_easier(each[0][0], before, each[1], runs != RUNS[-1])]
        suspects = [edit for edit, _ in played]
        found = [
            f"{kind} of {name}: win {before.win:.1%} to {after.win:.1%}, "
            f"wounds {before.wounds_taken:.2f} to {after.wounds_taken:.2f}"
            for (kind, name, _), after in played
        ]
    return len(edits), found
