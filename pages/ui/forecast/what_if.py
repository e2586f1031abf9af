"""What if: a pinned plan against the edited one, and the abilities and readings that matter most."""

import streamlit as st

from pages.ui import basis, cycles, forecasts, session, shell, things, widgets
from pages.ui.forecast.risks import table
from pages.ui.words import Markdown, language, plain, t
from rules.advice.findings import listed
from rules.forecast.abilities import Change, abilities_in
from rules.forecast.staging import to_play
from rules.forecast.summary import FightForecast, Forecast
from rules.plan.plans import FIGHT_SIZES, Scenario
from scenarios.forecasts import forecasting
from scenarios.text.figures import fight_figures
from scenarios.text.rulebook import setting_name, setting_value


def pin_button(index: int) -> None:
    is_pinned, cycle = cycles.pins().get(index) is not None, things.at(("cycles", index))

    def toggle() -> None:
        with session.failures_shown():
            newest = session.library().load(cycle.scenario_id)
            if is_pinned:
                cycles.pins().clear()
            elif path := cycle.place(newest):
                cycles.pins().set(newest.scenario, int(path[1]))

    widgets.button(
        t("forecast.pin.clear" if is_pinned else "forecast.pin.set"),
        icon=":material/keep_off:" if is_pinned else ":material/keep:",
        key="pin",
        thing=cycle,
        owner=is_pinned,
        on_click=toggle,
        help=f":material/keep: {t('forecast.pin.help')}",  # shell.css knows it by the icon
    )


def _signed(change: float, digits: int = 1) -> str:
    return f"{round(change, digits):+.{digits}f}".replace("-", "−") if round(change, digits) else "±0"


def against_pin(before: FightForecast, after: FightForecast) -> Markdown:
    return t(
        "forecast.pin.against",
        grade=forecasts.grade_words(before.verdict),
        win=_signed(100 * (after.win - before.win)),
        wounds=_signed(after.wounds_taken - before.wounds_taken),
    )


def draw(scenario: Scenario, index: int, forecast: Forecast) -> None:
    left, right = st.container(key="stacking-what-if").columns([2, 3], gap="medium")
    with left:
        st.markdown(f"**{t('forecast.pin.title')}**")
        pin = cycles.pins().get(index)
        if pin and basis.of(index).is_record:  # a pin holds a plan, and nothing of the record
            if (plan := session.scenario()).attending(plan.cycles[index]).party:
                planned = forecasts.cycle_forecast(plan, index, seed=forecast.seed)
                _compare(forecasts.pinned_forecast(pin, planned), planned)
            st.caption(t("forecast.pin.as_written"))
        elif pin:
            _compare(forecasts.pinned_forecast(pin, forecast), forecast)
        else:
            st.caption(t("forecast.pin.help"))
        pin_button(index)
    with right:
        if abilities_in(scenario, scenario.cycles[index]):
            st.markdown(f"**{t('forecast.abilities.title')}**")
            _draw_abilities(scenario, index, forecast.seed)
        st.markdown(f"**{t('forecast.readings.title')}**")
        _draw_readings(forecasting.alone(scenario, index), forecast.seed)


def _figures(forecast: Forecast) -> dict[str, str]:
    figures = {plain("forecast.both_won"): forecasts.share(forecast.win, forecast.runs)}
    for size in FIGHT_SIZES:
        if fight := forecast.fight(size):
            title = plain(f"terms.fight.{size}")
            figures |= {f"{title}: {name}": text for name, text in fight_figures(language(), fight).items()}
    return figures


def _compare(pinned: Forecast, edited: Forecast) -> None:
    before, after = _figures(pinned), _figures(edited)
    rows = [
        {"figure": name, "pinned": before.get(name, "–"), "now": after.get(name, "–")}
        for name in before | after
    ]
    table("forecast.pin", rows)
    st.caption(t("forecast.pin.same_dice"))


def _with_margin(change: Change | None, scale: int, digits: int) -> str:
    if change is None:
        return "–"
    by, margin = _signed(scale * change.by, digits), round(scale * change.margin, digits)
    return f"{by.removeprefix('±')} ±{margin:.{digits}f}" if margin else by


def _draw_abilities(scenario: Scenario, index: int, seed: int) -> None:
    with forecasts.progress_shown() as progress:
        planned, worths, unranked = forecasting.abilities(scenario, index, seed, progress)
    cycle = scenario.cycles[index]
    rows = [
        {
            "ability": f"{each.name} ({listed(each.carriers)})",
            "win": _with_margin(each.win, 100, 1),
            **{size: _with_margin(getattr(each, size), 1, 2) for size in to_play(cycle)},
        }
        for each in worths
    ]
    table("forecast.abilities", rows)
    st.caption(t("forecast.abilities.key", runs=planned.runs))
    if unranked:
        st.caption(t("forecast.abilities.unranked", names=listed(unranked)))


def _draw_readings(scenario: Scenario, seed: int) -> None:
    with forecasts.progress_shown() as progress:
        ruled, readings = forecasting.readings(scenario, 0, seed, progress)

    def wounds(other: Forecast, size: str) -> str:
        old, new = ruled.fight(size), other.fight(size)
        return _signed(new.wounds_taken - old.wounds_taken, 2) if old and new else "–"

    rows = [
        {
            "reading": f"{setting_name(language(), each.setting)}: "
            + setting_value(language(), each.setting, each.value),
            "win": _signed(100 * (each.forecast.win - ruled.win)),
            **{size: wounds(each.forecast, size) for size in FIGHT_SIZES[ruled.is_half_played :]},
        }
        for each in readings
    ]
    table("forecast.readings", rows)
    st.caption(t("forecast.readings.key", runs=ruled.runs))
    st.page_link(
        shell.script("rulebook"), label=t("forecast.readings.change"), icon=":material/arrow_forward:"
    )
