"""Words for sampled figures."""

import math

from scenarios.text.catalogue import Language, say


def share(language: Language, value: float, runs: int) -> str:
    """A sampled share as a percentage. What was seen never or always is a bound: "under 0.1%".

    The bound is 3 in `runs`, which holds with 95% confidence, and never finer than the figures shown.
    """
    digits = 1 if runs >= 1_000 else 0
    shown = round(value * 100, digits)
    if 0 < shown < 100:
        return f"{shown:.{digits}f}%"
    bound = min(math.ceil(300 / runs * 10**digits) / 10**digits, 99)
    if shown == 0:
        return say(language, "forecast.under", bound=f"{bound:g}%")
    return say(language, "forecast.over", bound=f"{100 - bound:g}%")
