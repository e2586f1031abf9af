"""The scenes that a forecast plays: their chances in one line, and what follows each in a fold."""

import streamlit as st

from pages.ui import folds, session
from pages.ui.forecast.risks import table
from pages.ui.words import language, t
from rules.forecast.scene_figures import scene_figures
from rules.forecast.summary import Forecast
from rules.plan.plans import Scenario
from scenarios.text.scene_figures import scene_row


def draw(scenario: Scenario, index: int, forecast: Forecast) -> None:
    figures = scene_figures(scenario, scenario.cycles[index], forecast, session.scenario().cycles[index])
    if not figures:
        return
    rows = [scene_row(language(), each) for each in figures]
    brief = " · ".join(
        f"{row['title']} ({row['chance']})" if each.scene.check else row["title"]
        for each, row in zip(figures, rows, strict=True)
    )
    fold = folds.draw(t("forecast.scenes.brief", scenes=brief), key="forecast.scenes")
    if fold.open:
        with fold:
            table("forecast.scenes", rows)
            st.caption(t("forecast.scenes.key"))
