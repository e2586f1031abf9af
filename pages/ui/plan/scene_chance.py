"""What a scene comes to for the party as it stands: its check's exact chance, and the fights' grades."""

import streamlit as st

from pages.ui import basis, forecasts
from pages.ui.basis import Basis
from pages.ui.words import language, plain, t
from rules.core.state import Battle
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import FIGHT_SIZES
from rules.plan.scenes import Scene
from scenarios.text.rolls import faces, percent


def party_for_checks(on: Basis) -> Battle:
    scenario = basis.of(on.index, latest=True).scenario if on.is_half_played else on.scenario
    return party_alone(scenario.attending(scenario.cycles[on.index]))


def draw(party: Battle, scene: Scene) -> None:
    odds = scene_odds(party, scene)
    if not odds.rolls or scene.check is None:
        st.caption(t("plan.scene.nobody_rolls"))
        return
    rolls = ", ".join(
        plain("plan.basis.doll", name=doll.name, state=faces(language(), check)) for doll, check in odds.rolls
    )
    # A large party's fraction is too long to tell anything.
    exact = f" ({odds.chance})" if 1 < odds.chance.denominator <= 6**4 else ""
    said = t(f"plan.scene.chance.{scene.check.who}", chance=percent(odds.chance) + exact, rolls=rolls)
    st.markdown(f":small[{said}]")


def draw_grades(on: Basis) -> None:
    """The page behind the dialog is not redrawn until it closes."""
    cycle = on.scenario.cycles[on.index]
    sizes = [size for size in FIGHT_SIZES[on.is_half_played :] if cycle.fight(size).enemies]
    if sizes:
        forecast = forecasts.cycle_forecast(on.scenario, on.index)
        grades = (
            f"{t(f'terms.fight.{size}')} {forecasts.badge(fight.verdict)} "
            + t("forecast.headline.win", win=forecasts.share(fight.win, fight.runs))
            for size in sizes
            if (fight := forecast.fight(size))
        )
        st.markdown(f":small[{' &emsp; '.join(grades)}]")
