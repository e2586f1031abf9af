"""The tier grid's dialog: a heat map made of buttons, so one click or key press applies a cell."""

from itertools import groupby

import streamlit as st

from pages.ui import basis, forecasts, pickers, widgets
from pages.ui.plan.spot import Spot, in_dialog, regroup_and_close
from pages.ui.things import Thing
from pages.ui.words import language, md, plain, t
from rules.forecast.grades import Verdict
from rules.forecast.grid import AXES, SCOPES, Cell, Scope, cycle_verdict
from rules.forecast.left_out import left_out
from rules.plan.creation import USUAL_WOUNDS, wound_tier
from rules.plan.plans import Fight, Group
from scenarios.forecasts import forecasting
from scenarios.look import palette
from scenarios.text.figures import left_out_words

COLOURS = "".join(
    f'[class*="st-key-cell-{grade}"] button {{ background: {fill} !important; color: {ink} !important; }}'
    for grade, (fill, ink) in palette.GRADES.items()
)
_COLUMNS = (3, *(5 for _ in USUAL_WOUNDS))


def open_dialog(spot: Spot) -> None:
    st.dialog(t(f"plan.grid.title.{spot.size}"), width="large")(_draw)(spot.thing())


def _group_name(number: int, group: Group) -> str:
    name = f"{number}. {group.name} × {group.count}"
    return f"{name} · {plain('plan.group.is_locked')}" if group.locked else name


def _draw(thing: Thing) -> None:
    spot = in_dialog(thing)
    on = basis.of(spot.cycle)
    scenario = forecasting.alone(on.scenario, spot.cycle)
    basis.say(spot.cycle)
    fight = scenario.cycles[0].fight(spot.size)
    with st.container(horizontal=True, gap="medium"):
        index = pickers.choose(
            st.selectbox,
            t("plan.grid.group"),
            {index: _group_name(index + 1, group) for index, group in enumerate(fight.enemies)},
            key=spot.key("grid", "group"),
            start=next((index for index, group in enumerate(fight.enemies) if not group.locked), 0),
            width=280,
        )
        axis = pickers.choose(
            st.segmented_control,
            t("plan.grid.against"),
            {axis: t(f"plan.grid.axis.{axis}") for axis in AXES},
            key="grid.axis",
            required=True,
        )
        scope: Scope = (
            "fight"
            if on.is_half_played
            else pickers.choose(
                st.segmented_control,
                t("plan.grid.judged"),
                {scope: t(f"plan.grid.scope.{scope}") for scope in SCOPES},
                key="grid.scope",
                required=True,
            )
        )
    if fight.enemies[index].locked:
        st.info(t("plan.grid.locked"), icon=":material/lock:")
    with forecasts.progress_shown() as progress:
        cells = forecasting.grid(scenario, 0, spot.size, index, axis, progress, scope)
    with st.container(gap="xsmall", key="tier-grid"):
        for column, wound in zip(st.columns(_COLUMNS, gap="xsmall")[1:], USUAL_WOUNDS, strict=True):
            tier = plain(f"terms.tier.{wound_tier(wound)}")
            column.caption(t("plan.grid.wound", wound=wound, tier=tier), text_alignment="center")
        for row, row_cells in groupby(cells, lambda cell: cell.row):
            head, *columns = st.columns(_COLUMNS, gap="xsmall", vertical_alignment="center")
            head.caption(t(f"plan.grid.row.{axis}", value=row))
            for column, cell in zip(columns, row_cells, strict=True):
                with column:
                    _draw_cell(spot, fight, index, cell, scope)
    st.caption(t(f"plan.grid.key.{scope}", runs=min(cell.forecast.runs for cell in cells)))
    if omissions := left_out(scenario, scenario.cycles[0], spot.size):
        st.caption(f":material/info: {md(left_out_words(language(), omissions))}")
    forecasts.say_if_slow()


def _judge(spot: Spot, cell: Cell, scope: Scope) -> tuple[Verdict, str]:
    forecast, share = cell.forecast, forecasts.share
    if scope == "cycle":
        fights = [each for each in (forecast.small, forecast.large) if each]
        verdict, win = cycle_verdict(forecast), share(forecast.win, forecast.runs)
    elif fight := forecast.fight(spot.size):
        fights, verdict, win = [fight], fight.verdict, share(fight.win, fight.runs)
    else:
        return Verdict("deadly", "deadly", "deadly"), t("plan.grid.not_reached")
    worst = max(fights, key=lambda each: each.disaster)
    figures = t("plan.grid.cell", win=win, wounds=sum(each.wounds_taken for each in fights))
    return verdict, f"{figures}  \n{t('plan.grid.disaster', disaster=share(worst.disaster, worst.runs))}"


def _draw_cell(spot: Spot, fight: Fight, index: int, cell: Cell, scope: Scope) -> None:
    verdict, figures = _judge(spot, cell, scope)
    mark = f" ({t('plan.grid.planned')})" if cell.is_planned else ""
    widgets.button(
        f"**{forecasts.grade_words(verdict)}**{mark}  \n{figures}",
        key=f"cell-{verdict.grade}-{cell.row}-{cell.wound}{'-planned' if cell.is_planned else ''}",
        owner=(index, cell.group),
        on_click=regroup_and_close,
        args=(spot.thing(), fight.enemies, fight.with_group(index, cell.group).enemies),
        width="stretch",
        wrap=True,
    )
