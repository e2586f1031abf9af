"""Watch a fight: one run of the forecast, turn by turn, narrated as the tracker would."""

from typing import TypeVar

import streamlit as st

from pages.ui import folds, pickers, session
from pages.ui.forecast.overview import played
from pages.ui.map.view import show_board
from pages.ui.words import language, md, plain, t
from rules.forecast.budget import TooSlow
from rules.forecast.scene_figures import places_in
from rules.forecast.staging import scenes_ahead
from rules.forecast.summary import Defeat, Forecast
from rules.maps.likenesses import Likenesses
from rules.plan.plans import Cycle, FightSize, Scenario
from scenarios.forecasts.film import Film, film_of
from scenarios.forecasts.forecasting import alone
from scenarios.text.narration import transcript
from scenarios.text.scene_figures import title_at
from scenarios.text.scenes import consequence_text

_STEP = "watch.step"
_Option = TypeVar("_Option", bound=str)


def draw(scenario: Scenario, index: int, forecast: Forecast) -> None:
    fights = dict(played(scenario.cycles[index], forecast))
    if not fights:
        st.info(t("forecast.never_reached"))
        return
    bar = st.container(horizontal=True, horizontal_alignment="distribute", gap="small")
    with bar.container(horizontal=True, gap="small", width="content"):
        size = _pick("fight", list(fights)[::-1], "terms.fight")
        runs = fights[size].telling_runs()
        run = runs[_pick("run", list(runs), "forecast.watch.runs")]
    try:
        with st.spinner(t("forecast.working")):
            film = film_of(alone(scenario, index), size, forecast.seed, run)
    except TooSlow:
        st.info(t("forecast.watch.too_long"))
        return
    if not film.frames:
        st.info(t("plan.empty_fight"))
        return
    last = len(film.frames) - 1
    step = st.session_state[_STEP] = min(st.session_state.get(_STEP, 0), last)
    with bar.container(horizontal=True, gap="small", width="content"):
        for name, icon, to, shortcut in (
            ("first", "first_page", 0, None),
            ("back", "chevron_left", max(step - 1, 0), "Left"),
            ("next", "chevron_right", min(step + 1, last), "Right"),
            ("last", "last_page", last, None),
        ):
            st.button(
                t(f"forecast.watch.{name}"),
                icon=f":material/{icon}:",
                key=f"watch.{name}",
                shortcut=shortcut,
                on_click=st.session_state.update,
                args=({_STEP: to},),
                disabled=to == step,
                type="primary" if name == "next" else "secondary",
            )
    ending = next(ending for ending, first in fights[size].first_run.items() if first == run)
    _draw_scenes(scenario.cycles[index], session.scenario().cycles[index], size, film)
    likenesses = session.gallery().of_plan(scenario, scenario.cycles[index].fight(size))
    _draw_frame(film, step, ending.defeat, likenesses)


def _draw_scenes(cycle: Cycle, planned: Cycle, size: FightSize, film: Film) -> None:
    """How they went in this run."""
    places, lines = places_in(planned, cycle), []
    for at, passed in zip(scenes_ahead(cycle, size), film.scenes, strict=True):
        scene = cycle.scenes[at]
        result = f" ({plain('scenes.result.passed' if passed else 'scenes.result.failed')})"
        follows = consequence_text(language(), scene, passed) or plain("scenes.nothing")
        lines.append(f"{title_at(language(), scene, places[at])}{result if scene.check else ''}: {follows}")
    if lines:
        st.caption(md("\n".join(lines)))


def _pick(name: str, options: list[_Option], prefix: str) -> _Option:
    return pickers.choose(
        st.segmented_control,
        t(f"forecast.watch.{name}"),
        {option: t(f"{prefix}.{option}") for option in options},
        required=True,
        key=f"watch.{name}",
        on_pick=lambda: st.session_state.update({_STEP: 0}),
        label_visibility="collapsed",
    )


def _draw_frame(film: Film, step: int, defeat: Defeat | None, likenesses: Likenesses) -> None:
    frame, (story, table) = film.frames[step], st.columns(2)
    with story:
        how = defeat if defeat in ("ally", "time") else film.outcome.name.lower()
        ending = plain(f"forecast.watch.outcome.{how}")
        st.caption(
            t("forecast.watch.place", round=frame.round, step=step, steps=len(film.frames) - 1, ending=ending)
        )
        with st.container(height=300):
            st.text(transcript(language(), frame.entries, film.names))
        whole = folds.draw(t("forecast.watch.whole"), key="watch.whole")
        if whole.open:
            entries = [entry for each in film.frames for entry in each.entries]
            whole.text(transcript(language(), entries, film.names))
    with table:
        if frame.board:
            show_board(likenesses.board(frame.board), "watch.map", target=frame.target, height="24rem")
        rows = [
            {
                plain("forecast.watch.fighter"): name,
                plain("terms.stat.wound"): "●" * wound + "○" * (full - wound)
                if full <= 12
                else f"{wound} / {full}",
                plain("forecast.watch.state"): " · ".join(
                    (plain(f"terms.status.{status.name.lower()}"), *borne)
                ),
            }
            for name, (status, wound, full), borne in zip(
                film.names, frame.states, frame.conditions, strict=True
            )
        ]
        st.dataframe(rows, hide_index=True, height=min(25 * len(rows) + 38, 340), row_height=25)
