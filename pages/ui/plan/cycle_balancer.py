"""The dialog that balances a cycle: a grade for each fight, then one pair of line-ups."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import basis, fields, forecasts, pickers, session, things, widgets
from pages.ui.basis import Basis
from pages.ui.plan.spot import Spot, in_dialog
from pages.ui.things import Thing
from pages.ui.words import language, md, t
from rules.forecast.balancer import Proposal
from rules.forecast.cycle_balancer import USUAL_GRADES
from rules.forecast.grades import GRADES, Grade
from rules.forecast.left_out import left_out
from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario
from rules.plan.problems import Path
from scenarios.forecasts import forecasting
from scenarios.storage.database import StaleWrite
from scenarios.text.fights import beyond_tiers, line_up

_OFFERED = "balance.cycle.offered"


def offer(small: Grade, large: Grade) -> None:
    """In the dialog of one fight: a button that opens this one in its place, with those grades."""
    if st.button(
        t("plan.balance.cycle.open"), icon=":material/balance:", key="balance.offer", type="primary"
    ):
        st.session_state[_OFFERED] = {"small": small, "large": large}
        st.rerun()  # one dialog cannot open another


def open_dialog(index: int, start: dict[FightSize, Grade] = USUAL_GRADES) -> None:
    dialog = st.dialog(t("plan.balance.cycle.open"), width="large", on_dismiss="rerun")
    dialog(_draw)(things.at(("cycles", index)), start)


def button(on: Basis) -> None:
    offered = st.session_state.pop(_OFFERED, None)
    is_ready = bool(on.party and on.scenario.enemies) and not on.is_half_played
    label = t("plan.balance.cycle.open")
    about = t("plan.played.no_tuning" if on.is_half_played else "plan.balance.cycle.help")
    hint = f":material/balance: {about}"  # shell.css knows it by the icon
    if (
        st.button(label, icon=":material/balance:", key="plan.balance", help=hint, disabled=not is_ready)
        or offered
    ):
        open_dialog(on.index, offered or USUAL_GRADES)


def _draw(thing: Thing, start: dict[FightSize, Grade]) -> None:
    session.show_complaints()
    index = in_dialog(thing._replace(path=(*thing.path, "small"))).cycle
    scenario = basis.of(index).scenario
    basis.say(index)
    cycle = scenario.cycles[index]
    small, large = (
        _ask(column, scenario, Spot(index, size), start)
        for column, size in zip(st.columns(2), FIGHT_SIZES, strict=True)
    )
    st.caption(t("plan.balance.cycle.guidance"))
    if cycle.small.allies or cycle.large.allies:
        st.caption(t("plan.balance.allies"))
    with forecasts.progress_shown("plan.balance.working") as progress:
        balance = forecasting.balanced_cycle(scenario, index, (small, large), progress)
    if balance.obstacle:
        st.warning(t(f"plan.balance.obstacle.{balance.obstacle}"))
    if proposals := balance.fights():
        for column, (size, proposal) in zip(st.columns(2), proposals.items(), strict=True):
            with column.container(border=True, height="stretch"):
                _draw_proposal(scenario, Spot(index, size), proposal, reaches=not balance.obstacle)
        tuned = balance.applied_to(cycle)
        widgets.button(
            t("plan.balance.as_planned" if tuned == cycle else "plan.balance.cycle.apply"),
            key="balance.cycle.apply",
            owner=tuned,
            type="secondary" if balance.obstacle else "primary",
            on_click=_apply,
            args=(thing, cycle, tuned),
            disabled=tuned == cycle,
            width="stretch",
        )
        st.caption(t("plan.balance.cycle.confirmed", runs=proposals["large"].forecast.runs))
    forecasts.say_if_slow()


def _ask(column: DeltaGenerator, scenario: Scenario, spot: Spot, start: dict[FightSize, Grade]) -> Grade:
    with column:
        grade: Grade = pickers.choose(
            st.segmented_control,
            t(f"terms.fight.{spot.size}"),
            {grade: t(f"terms.grade.{grade}") for grade in GRADES},
            start=start[spot.size],
            required=True,
            key=f"balance.cycle.{spot.size}.{start[spot.size]}",
        )
        with st.container(horizontal=True, gap="small"):
            for index, group in enumerate(spot.fight(scenario).enemies):
                path, key = spot.path("enemies", index, "locked"), f"balance.lock.{spot.size}.{index}"
                fields.toggle(t("plan.balance.keep", name=group.name), path, key=key)
    return grade


def _draw_proposal(scenario: Scenario, spot: Spot, proposal: Proposal, *, reaches: bool) -> None:
    with st.container(gap=None):
        tuned = scenario.cycles[spot.cycle].but(**{spot.size: proposal.fight})
        forecasts.headline(proposal.forecast, left_out=left_out(scenario, tuned, spot.size))
    st.markdown("\n".join(f"- {md(line)}" for line in line_up(language(), scenario, proposal.fight)))
    for line in beyond_tiers(language(), spot.fight(scenario), proposal.fight):
        st.markdown(f":material/info: {md(line)}")
    if reaches and not proposal.is_well_inside:
        st.caption(t("plan.balance.at_edge"))


def _apply(thing: Thing, seen: Cycle, tuned: Cycle) -> None:
    """One revision, unless the fights are no longer those that the GM was looking at."""

    def change(newest: Scenario, path: Path) -> Scenario:
        cycle = newest.cycles[int(path[1])]
        if (cycle.small, cycle.large) != (seen.small, seen.large):
            raise StaleWrite
        return newest.with_cycle(int(path[1]), cycle.but(small=tuned.small, large=tuned.large))

    thing.edit(change)
    st.rerun()  # of the whole page, which closes the dialog
