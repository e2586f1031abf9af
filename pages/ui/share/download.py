"""The button that downloads a scenario: as its file or, when it has pictures, as a zip."""

from functools import partial
from typing import Any

import streamlit as st

from pages.ui import session
from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from scenarios.exchange.bundle import write_zip
from scenarios.file import file_name, write_scenario


def button(label: str, scenario: Scenario, title: str, **options: Any) -> None:
    """Nothing is written until it is clicked."""
    pictures = session.library().pictures
    kind = "zip" if pictures.held(picture_names(scenario)) else "json"
    write = partial(write_zip, scenario, pictures.get) if kind == "zip" else partial(write_scenario, scenario)
    st.download_button(
        label,
        write,
        file_name(title, kind),
        f"application/{kind}",
        on_click="ignore",
        icon=":material/download:",
        **options,
    )
