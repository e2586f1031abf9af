"""A cycle's scenes and rewards on the Plan screen, each read back in sentences."""

from functools import cached_property

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import session, things, widgets
from pages.ui.basis import Basis
from pages.ui.plan import played, scene_chance, scene_form
from pages.ui.words import language, md, t
from rules.campaign.progress import SCENE_PARTS, Step
from rules.campaign.record import Part
from rules.core.state import Battle
from rules.plan.scenes import SceneTime
from scenarios.text.scenes import rewards_text, scene_lines, scene_title


class SceneList:
    """It draws nothing for a cycle that has neither."""

    def __init__(self, basis: Basis) -> None:
        self._basis, self._index = basis, basis.index
        self._cycle = session.scenario().cycles[basis.index]

    @cached_property
    def _party(self) -> Battle:
        return scene_chance.party_for_checks(self._basis)

    def draw(self, at: SceneTime) -> None:
        if not self._cycle.scenes:
            return
        with st.container(gap="xxsmall", key=f"scene-list-{at}"):
            with _head(t(f"scenes.at.{at}")):
                scene_form.add_button(self._index, at, key=f"plan.scene.add.{at}", type="tertiary")
            for index in self._cycle.scenes_at(at):
                self._draw_scene(Step(self._index, SCENE_PARTS[at], index), index)

    def _draw_scene(self, step: Step, index: int) -> None:
        scene = self._cycle.scenes[index]
        title, mark = scene_title(language(), scene, index), played.mark(step)
        with st.container(border=True, gap=None, key=f"scene-card-{index}"):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(f"**{md(title)}** &nbsp; {mark}", width="stretch")
                thing = things.at(("cycles", self._index, "scenes", index))
                widgets.button(
                    t("plan.scene.edit"),
                    icon=":material/edit:",
                    key=f"plan.scene.{index}",
                    type="tertiary",
                    thing=thing,
                    on_click=scene_form.ask_for,
                    args=(thing,),
                )
            if lines := scene_lines(language(), scene):
                st.caption(md(" ".join(lines)))
            elif scene.briefing:
                st.caption(md(_opening(scene.briefing)))
            if mark:
                played.draw_particulars(step)
            elif scene.check:
                scene_chance.draw(self._party, scene)

    def draw_rewards(self) -> None:
        text = rewards_text(language(), self._cycle.rewards)
        if not (text or self._cycle.scenes):
            return
        with st.container(gap="xxsmall", key="scene-list-rewards"):
            with _head(t("scenes.rewards"), played.mark(Step(self._index, Part.CLOSING)) if text else ""):
                scene_form.rewards_button(self._index, key="plan.rewards", type="tertiary")
            if text:
                st.container(border=True, key="scene-card-rewards").caption(md(text))


def _head(title: str, mark: str = "") -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.markdown(f":gray[{title}] &nbsp; {mark}", width="stretch")
    return row


def _opening(text: str, most: int = 90) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most]}…"
