"""The items that a scene or a cycle's rewards hand out."""

from collections import Counter
from functools import partial

import streamlit as st

from pages.ui import fields, pickers, session, things
from pages.ui.words import md, plain, t
from rules.plan.limits import MAX_ITEMS
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from scenarios.editing import scenes
from scenarios.editing.paths import value_at, with_value
from scenarios.text.scenes import items_text


def draw(path: Path) -> None:
    """`path` leads to a list of names, in which one may stand several times."""

    def armoury(scenario: Scenario) -> list[str]:
        return [*(weapon.name for weapon in scenario.weapons), *(item.name for item in scenario.gear)]

    def add(name: str) -> None:
        thing.edit(
            lambda scenario, place: with_value(
                scenario, place, scenes.with_item(value_at(scenario, place), name, armoury(scenario))
            )
        )

    def remove(name: str, scenario: Scenario, place: Path) -> Scenario:
        return with_value(scenario, place, scenes.without_item(value_at(scenario, place), name))

    thing, items, key = things.at(path), value_at(session.scenario(), path), ".".join(map(str, path))
    if known := armoury(session.scenario()):
        pickers.pick(
            st.selectbox,
            t("plan.rewards.items"),
            {name: name for name in known},
            None,
            placeholder=plain("plan.rewards.add_item"),
            key=key,
            on_pick=add,
            thing=thing,
            disabled=len(items) >= MAX_ITEMS,
            label_visibility="collapsed",
        )
    if items:
        with st.container(horizontal=True, gap="xsmall"):
            for number, (name, count) in enumerate(Counter(items).items()):
                fields.button(
                    md(items_text([name] * count)),
                    path,
                    partial(remove, name),
                    key=f"{key}.remove.{number}",
                    owner=name,
                    icon=":material/close:",
                    help=t("plan.rewards.remove_item"),
                )
