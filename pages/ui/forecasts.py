"""Forecasts as the screens get and word them: with progress, margins, and bounds in place of 0 and 100%."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from time import monotonic
from typing import Literal

import streamlit as st
from streamlit.runtime.scriptrunner import StopException

from pages.ui.words import Markdown, language, md, plain, t
from rules.core.state import Battle
from rules.forecast.budget import TooSlow
from rules.forecast.engine import DEFAULT_RUNS, DEFAULT_SEED, Progress
from rules.forecast.grades import GRADES, Grade, Verdict
from rules.forecast.left_out import LeftOut
from rules.forecast.summary import FightForecast, Forecast
from rules.plan.plans import Scenario
from scenarios.forecasts import compiling, forecasting
from scenarios.text import figures

_BADGES: dict[Grade, tuple[Literal["blue", "yellow", "orange", "red"], str]] = {
    "trivial": ("blue", "signal_cellular_0_bar"),
    "easy": ("blue", "signal_cellular_1_bar"),
    "fair": ("yellow", "signal_cellular_2_bar"),
    "hard": ("orange", "signal_cellular_3_bar"),
    "deadly": ("red", "skull"),
}
# Work that ends sooner would only make the page flicker.
_QUIET_SECONDS = 0.3


class NoForecast(StopException):
    """There are no figures, and the screen has said why. Unless it is caught, it acts as `st.stop`."""


@contextmanager
def progress_shown(key: str = "forecast.working") -> Iterator[Progress]:
    """A progress bar for long work, which the viewer's next click stops."""
    compiling.settle()
    bar, due = st.empty(), monotonic() + _QUIET_SECONDS

    def show(done: float) -> None:
        nonlocal due
        st.session_state.get(key)  # any use of the session is a point at which Streamlit may stop the run
        if monotonic() > due:
            bar.progress(min(done, 1.0), t(key))
            due = monotonic() + 0.1

    try:
        yield show
    except TooSlow:
        bar.caption(t("forecast.engine.too_slow"))
        say_if_slow()
        raise NoForecast from None
    bar.empty()


def cycle_forecast(
    scenario: Scenario,
    cycle_index: int,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    glimpse: forecasting.Glimpse | None = None,
) -> Forecast:
    """Needs a party. Call it while drawing, not from a callback."""
    with progress_shown() as progress:
        return forecasting.forecast(scenario, cycle_index, runs, seed, progress, glimpse=glimpse)


def pinned_forecast(pin: Scenario, beside: Forecast) -> Forecast:
    with progress_shown() as progress:
        return forecasting.forecast_like(pin, beside, progress)


def odds_from_here(battle: Battle, distance: float) -> FightForecast:
    """The rest of a fight under way; its wounds, downs and deaths are those still to come.

    On a map it uses the real positions, and otherwise lines the sides up `distance` apart.
    """
    with progress_shown() as progress:
        return forecasting.from_here(battle, distance, progress).small


def following_the_compile(draw: Callable[[], None]) -> None:
    """Draws now and, while the simulator is compiling, again until the full runs are in."""

    @wraps(draw)
    def draw_if_able() -> None:
        with suppress(NoForecast):
            draw()

    st.fragment(draw_if_able, run_every=3 if compiling.status() == "compiling" else None)()


def say_if_slow(runs: int = DEFAULT_RUNS) -> None:
    """Why a forecast is rough. Given the `runs` that it had, it names them if they are fewer than usual."""
    status, notes = compiling.status(), []
    if status != "compiled":
        notes.append(t(f"forecast.engine.{status}"))
    if runs < DEFAULT_RUNS:
        notes.append(t(f"forecast.engine.{'slow_plan' if status == 'compiled' else 'runs'}", runs=runs))
    if status == "uncompiled" and (reason := compiling.failure()):
        notes.append(t("forecast.engine.failed", reason=reason))
    elif not compiling.has_numba():
        notes.append(t("forecast.engine.no_numba"))
    if notes:
        st.caption(f":material/hourglass_top: {' '.join(notes)}")


def share(value: float, runs: int) -> str:
    return figures.share(language(), value, runs)


def grade_words(verdict: Verdict) -> str:
    return figures.grade_words(language(), verdict)


def badge(verdict: Verdict) -> Markdown:
    colour, icon = _BADGES[verdict.grade]
    return Markdown(f":{colour}-badge[:material/{icon}: **{grade_words(verdict)}**]")


def danger_scale(verdict: Verdict) -> str:
    """HTML of all the grades: this one lit, and any other that the runs leave possible outlined."""

    def step(grade: Grade) -> str:
        state = "lit" if grade == verdict.grade else "maybe" if verdict.admit(grade) == grade else ""
        name = plain(f"terms.grade.{grade}")
        return f'<i class="{state}" style="--grade: var(--ew-{grade})" data-name="{name}"></i>'

    return f'<span class="danger" aria-hidden="true">{"".join(map(step, GRADES))}</span>'


def headline(
    forecast: FightForecast, title: str = "", *, is_rough: bool = False, left_out: Sequence[LeftOut] = ()
) -> None:
    """A fight's grade and main figures. Figures that are about to be bettered are grey."""
    runs = forecast.runs
    toll = t("forecast.headline.toll", wounds=forecast.wounds_taken, full=forecast.full_wounds)
    win = t("forecast.headline.win", win=share(forecast.win, runs))
    main = f":gray[{win} · {toll}]" if is_rough else f"{win} · {toll}"
    line = f"{f'**{title}** &nbsp; ' if title else ''}{badge(forecast.verdict)} &nbsp; {main}"
    # In the grade's own element, so that it costs an edit no further one.
    st.markdown(line + danger_scale(forecast.verdict), unsafe_allow_html=True)
    st.caption(
        t(
            "forecast.headline.rest",
            cause=figures.cause_words(language(), forecast),
            rounds=forecast.rounds,
            down=share(forecast.any_down, runs),
            death=share(forecast.any_death, runs),
        )
    )
    if defeats := figures.defeat_words(language(), forecast):
        st.caption(md(defeats))
    if left_out:
        st.caption(f":material/info: {md(figures.left_out_words(language(), left_out))}")
    if forecast.unfinished >= 0.01:
        st.caption(f":material/warning: {t('forecast.unfinished', share=share(forecast.unfinished, runs))}")
