"""Homes in on one line-up of a grade: guess them all, play the most promising, and guess again."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from rules.forecast.balancer import Search
from rules.forecast.guessing import Guesser, Numbers
from rules.forecast.line_ups import LineUp

MOST_TRIES = 16
# A unit of cost is worth this much of the logarithm of the chance to fit.
THRIFT = 0.3
# A line-up is tried for this chance to hold, times the tries so far; and put forward for the second.
WORTH_TRYING, WORTH_CONFIRMING = 0.01, 0.3
# A grade holds on other dice this share of its width from its borders: by wounds, and by disaster.
HOLDING = (0.1, 0.25)
# One that is this far inside is worth `1 / AT_THE_EDGE` times as much.
CENTRAL, AT_THE_EDGE = 0.28, 0.4


def home_in(
    search: Search, guesser: Guesser, cost: Callable[[LineUp], float], lean: float = 0.0
) -> Iterator[LineUp]:
    """Line-ups worth confirming: likely to be of the grade, `lean` above its middle, and of little `cost`.

    None of endless cost is tried. It goes on from what `search` has been told of the last one.
    """
    space, before = search.space, search.before
    costs: dict[LineUp, float] = {}
    traits: dict[LineUp, Numbers] = {}
    put_forward: set[LineUp] = set()

    def consider(line_ups: Iterable[LineUp]) -> None:
        if new := {each: cost(each) for each in line_ups if each not in costs}:
            costs.update(new)
            traits.update(zip(new, guesser.traits(space, list(new)), strict=True))

    def learn(line_up: LineUp) -> None:
        consider([line_up, *space.neighbours(line_up, 1), *space.neighbours(line_up, -1)])
        guesser.learn(traits[line_up], before, search.forecasts[line_up])

    consider(rung for ladder in (*search.ladders, *space.ladders_with_no_boss()) for rung in ladder)
    search.try_out([search.as_planned] if search.as_planned and guesser.is_blank else [])
    for line_up in search.seen:
        learn(line_up)
    for tries in range(1, MOST_TRIES + 1) if costs else ():
        guess = guesser.guess(np.array(list(traits.values())), before)
        holds = guess.chance_between(HOLDING, (1 - HOLDING[0], 1 - HOLDING[1]), search.grade)
        lows = max(CENTRAL + lean, HOLDING[0]), max(CENTRAL + lean, HOLDING[1])
        highs = 1 - max(CENTRAL - lean, HOLDING[0]), 1 - max(CENTRAL - lean, HOLDING[1])
        worth = AT_THE_EDGE * holds + (1 - AT_THE_EDGE) * guess.chance_between(lows, highs, search.grade)
        prices = np.array(list(costs.values()))
        least = [WORTH_CONFIRMING if each in search.seen else WORTH_TRYING * tries for each in costs]
        is_open = (holds >= least) & [each not in put_forward for each in costs] & np.isfinite(prices)
        if not is_open.any():
            if search.seen or np.isinf(prices).all():
                return
            # The nearest miss is wanted too.
            is_open, worth = ~is_open, np.exp(-10 * guesser.gap(guess))
        scores = np.log(np.maximum(worth, 1e-300)) - THRIFT * prices
        best = list(costs)[int(np.where(is_open, scores, -np.inf).argmax())]
        if best in search.seen:
            put_forward.add(best)
            yield best
        search.try_out([best])
        learn(best)
