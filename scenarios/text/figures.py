"""Words for sampled figures."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from scenarios.text.catalogue import Language, say

if TYPE_CHECKING:
    from rules.forecast.grades import Verdict
    from rules.forecast.left_out import LeftOut
    from rules.forecast.summary import FightForecast


def share(language: Language, value: float, runs: int) -> str:
    """A sampled share. What was seen hardly ever, or nearly always, is a bound: "under 0.1%".

    The bound is 3 in `runs`, which holds with 95% confidence, and never finer than the figures shown.
    """
    digits = 1 if runs >= 1_000 else 0
    bound = min(math.ceil(300 / runs * 10**digits) / 10**digits, 99)
    shown = round(value * 100, digits)
    # With a handful of runs the bound is wider than any figure between.
    edge = bound if bound < 10 else 10**-digits
    if shown < edge:
        return say(language, "forecast.under", bound=f"{bound:g}%")
    if shown > 100 - edge + 1e-9:
        return say(language, "forecast.over", bound=f"{100 - bound:g}%")
    return f"{shown:.{digits}f}%"


def grade_words(language: Language, verdict: "Verdict") -> str:
    """Such as "Fair", or "Between fair and hard". With very few runs, "Roughly fair"."""
    if not verdict.width:
        return say(language, f"terms.grade.{verdict.grade}")
    grade, least, most = (
        say(language, f"terms.grade.{each}").lower() for each in (verdict.grade, verdict.least, verdict.most)
    )
    if verdict.width == 1:
        return say(language, "forecast.grade.between", least=least, most=most)
    return say(language, "forecast.grade.roughly", grade=grade)


def cause_words(language: Language, fight: "FightForecast") -> str:
    """What set the grade, in a few words."""
    return say(
        language,
        f"forecast.grade.by.{fight.telling_cause}",
        disaster=share(language, fight.disaster, fight.runs),
    )


def left_out_words(language: Language, omissions: Iterable["LeftOut"]) -> str:
    """One line for all that a forecast leaves out; empty if there is nothing."""
    parts = [
        say(language, f"forecast.left_out.{kind}", names=", ".join(names), count=len(names))
        for kind, names in omissions
    ]
    return say(language, "forecast.left_out.all", parts="; ".join(parts)) if parts else ""


def defeat_words(language: Language, fight: "FightForecast") -> str:
    """How the lost runs were lost. Empty if all were wipe-outs, which goes without saying."""
    seen = {defeat: chance for defeat, chance in fight.lost_by.items() if chance}
    if not seen.keys() - {"wipe"}:
        return ""
    parts = (
        say(language, f"forecast.lost_by.{defeat}", share=share(language, seen[defeat], fight.runs))
        for defeat in sorted(seen, key=lambda defeat: -seen[defeat])
    )
    return say(language, "forecast.lost_by.all", parts=" · ".join(parts))


def fight_figures(language: Language, fight: "FightForecast") -> dict[str, str]:
    """A fight's figures by their worded names."""
    figures = {
        "grade": grade_words(language, fight.verdict),
        "cause": say(language, f"forecast.grade.cause.{fight.telling_cause}"),
        "win": share(language, fight.win, fight.runs),
        "loss": share(language, fight.loss, fight.runs),
        "unfinished": share(language, fight.unfinished, fight.runs),
        "rounds": f"{fight.rounds:.1f}",
        "wounds": f"{fight.wounds_taken:.2f} / {fight.full_wounds}",
        "down": share(language, fight.any_down, fight.runs),
        "death": share(language, fight.any_death, fight.runs),
        "disaster": share(language, fight.disaster, fight.runs),
    }
    return {say(language, f"forecast.figure.{name}"): text for name, text in figures.items()}
