"""The balancer's dialog: pick a grade, then one of the line-ups that reach it."""

import streamlit as st

from pages.ui import basis, fields, forecasts, pickers, session, widgets
from pages.ui.plan import cycle_balancer
from pages.ui.plan.spot import Spot, in_dialog, regroup_and_close
from pages.ui.things import Thing
from pages.ui.words import language, md, t
from rules.forecast.balancer import OF_THE_CYCLE, Proposal
from rules.forecast.cycle_balancer import USUAL_GRADES, grades_around
from rules.forecast.grades import GRADES, Grade
from rules.forecast.left_out import left_out
from rules.plan.plans import Scenario
from scenarios.forecasts import forecasting
from scenarios.text.fights import line_up


def open_dialog(spot: Spot) -> None:
    st.dialog(t(f"plan.balance.title.{spot.size}"), width="large", on_dismiss="rerun")(_draw)(spot.thing())


def _draw(fight: Thing) -> None:
    session.show_complaints()
    spot = in_dialog(fight)
    on = basis.of(spot.cycle)
    scenario = on.scenario
    basis.say(spot.cycle)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        grade: Grade = pickers.choose(
            st.segmented_control,
            t("plan.balance.grade"),
            {grade: t(f"terms.grade.{grade}") for grade in GRADES},
            start=USUAL_GRADES[spot.size],
            required=True,
            key=f"balance.{spot.size}.grade",
        )
        for index, group in enumerate(spot.fight(scenario).enemies):
            path = spot.path("enemies", index, "locked")
            fields.toggle(t("plan.balance.keep", name=group.name), path, key=f"balance.lock.{index}")
    st.caption(t(f"plan.balance.means.{grade}") + " " + t(f"plan.balance.guidance.{spot.size}"))
    if spot.fight(scenario).allies:
        st.caption(t("plan.balance.allies"))
    whole = forecasts.cycle_forecast(scenario, spot.cycle)
    forecast = whole.fight(spot.size)
    if forecast and spot.fight(scenario).enemies:
        with st.container(gap=None):
            forecasts.headline(forecast, t("plan.balance.now"))
    with forecasts.progress_shown("plan.balance.working") as progress:
        balance = forecasting.balanced(scenario, spot.cycle, spot.size, grade, progress)
    if balance.obstacle == "large_too_hard" and on.is_half_played:
        st.warning(t("plan.balance.obstacle.small_too_hard"))  # which does not blame the other fight
    elif balance.obstacle:
        st.warning(t(f"plan.balance.obstacle.{balance.obstacle}"))
    if balance.obstacle in OF_THE_CYCLE and not on.is_half_played:
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            cycle_balancer.offer(*grades_around(scenario.cycles[spot.cycle], whole, spot.size, grade))
            st.caption(t("plan.balance.cycle.offer"))
    shown = balance.proposals or ([balance.nearest] if balance.nearest else [])
    for number, (column, proposal) in enumerate(zip(st.columns(3), shown, strict=False)):
        with column.container(border=True, height="stretch"):
            _draw_proposal(scenario, spot, proposal, number, reaches=not balance.obstacle)
    if shown:
        st.caption(t("plan.balance.confirmed", runs=shown[0].forecast.runs))
    forecasts.say_if_slow()


def _draw_proposal(scenario: Scenario, spot: Spot, proposal: Proposal, number: int, *, reaches: bool) -> None:
    with st.container(gap=None):
        tuned = scenario.cycles[spot.cycle].but(**{spot.size: proposal.fight})
        forecasts.headline(proposal.forecast, left_out=left_out(scenario, tuned, spot.size))
    st.markdown("\n".join(f"- {md(line)}" for line in line_up(language(), scenario, proposal.fight)))
    if not proposal.is_well_inside:
        st.caption(t("plan.balance.at_edge" if reaches else "plan.balance.nearest"))
    st.space("stretch")
    planned = spot.fight(scenario).enemies
    is_planned = proposal.fight.enemies == planned
    widgets.button(
        t("plan.balance.as_planned" if is_planned else "plan.balance.apply"),
        key=f"balance.apply.{number}",
        owner=proposal.fight.enemies,
        type="primary" if number == 0 and reaches else "secondary",
        on_click=regroup_and_close,
        args=(spot.thing(), planned, proposal.fight.enemies),
        disabled=is_planned,
        width="stretch",
    )
