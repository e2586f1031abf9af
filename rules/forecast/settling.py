"""One fight, one grade: the procedure by which every screen decides it.

The runs of a seed are always the same, and the grade is looked at after fixed numbers of them. Each look can
only rule grades out. So the verdict does not depend on who asks, or on how many runs they want for their
figures; and one that was cut short for time can be narrowed later, but never contradicted.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress

from rules.forecast.budget import TooSlow
from rules.forecast.engine import Progress, Work, is_compiled
from rules.forecast.grades import OPEN, Verdict
from rules.forecast.staging import Stage
from rules.forecast.summary import Z_95, FightForecast, Forecast
from rules.plan.plans import FIGHT_SIZES, FightSize

LOOKS = (100, 200, 500, 1_000, 2_000, 5_000, 10_000)
MOST_RUNS = LOOKS[-1]
# What an early look rules out stays out, so it needs far more than the usual margin: 1 chance in 4,000.
Z_EARLY = 3.5


def most_runs(usual: int) -> int:
    """Uncompiled, there is no time for more than the usual few."""
    return max(MOST_RUNS, usual) if is_compiled() else usual


def is_open(forecast: Forecast, *sizes: FightSize) -> bool:
    """Whether more runs could tell more about the grade of those fights; by default, of either."""
    return any(fight and not fight.verdict.is_final for fight in map(forecast.fight, sizes or FIGHT_SIZES))


def settling(
    stages: Sequence[Stage],
    usual: int,
    seed: int,
    progress: Progress | None = None,
    *,
    most: int = MOST_RUNS,
    seconds: float | None = None,
    needs_more: Callable[[Forecast], bool] = is_open,
) -> Iterator[list[Forecast]]:
    """The forecasts of `simulate`, again after each step, with no run played twice. The last are the best.

    Each has `usual` runs for its figures, and more, up to `most`, while it `needs_more`. A grade far from any
    border is final long before that. `seconds` of processor time may end it early.
    """
    usual = min(usual, most)
    with Work(stages, seed, seconds=seconds) as work:

        def report(played: float) -> None:
            if progress:
                # The last fifth of the bar is for the runs that few fights need.
                extra = max(played - usual, 0) / max(most - usual, 1)
                progress(max(0.8 * min(played / usual, 1) + 0.2 * extra, work.time_gone))

        work.play(1, report)  # it shows what a run costs
        found = [_judged(forecast, None) for forecast in work.forecasts()]
        playing = list(range(len(found)))
        while playing:
            step = work.affordable(
                min(stop for stop in (*LOOKS, usual, most) if stop > work.done or stop == most)
            )
            if step == work.done:
                break
            try:
                work.play(step, report)
            except TooSlow:
                break
            for at, forecast in zip(playing, work.forecasts(), strict=True):
                found[at] = _judged(forecast, found[at])
            going_on = [step < usual or (step < most and needs_more(found[at])) for at in playing]
            playing = list(compress(playing, going_on))
            if playing:
                yield list(found)
                work.keep(going_on)
    yield found


def settle(
    stages: Sequence[Stage],
    usual: int,
    seed: int,
    progress: Progress | None = None,
    *,
    most: int = MOST_RUNS,
    seconds: float | None = None,
    needs_more: Callable[[Forecast], bool] = is_open,
) -> list[Forecast]:
    """The last step of `settling`."""
    *_, last = settling(stages, usual, seed, progress, most=most, seconds=seconds, needs_more=needs_more)
    return last


def _judged(now: Forecast, before: Forecast | None) -> Forecast:
    def judged(fight: FightForecast, earlier: FightForecast | None) -> FightForecast:
        return replace(fight, settled=_look(fight, earlier.verdict if earlier else OPEN, now.runs))

    small = judged(now.small, before.small if before else None)
    large = judged(now.large, before.large if before else None) if now.large else None
    return replace(now, small=small, large=large)


def _look(fight: FightForecast, so_far: Verdict, cycles: int) -> Verdict:
    if so_far.is_final:
        return so_far
    least, most = so_far.least, so_far.most
    if cycles in LOOKS:
        least, most = map(so_far.admit, fight.grades_within(Z_95 if cycles == MOST_RUNS else Z_EARLY))
    narrowed = Verdict(least, least, most, is_final=least == most or cycles >= MOST_RUNS)
    return narrowed._replace(grade=narrowed.admit(fight.measured_grade))
