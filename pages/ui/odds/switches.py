"""Lets the GM count abilities that do not hold by themselves: a rage, another's aura, a condition."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from pages.ui.pickers import choose_several
from pages.ui.words import language, md, plain, t
from rules.core.state import Battle, Fighter
from rules.odds.standing import in_force, switchable
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from scenarios.text.abilities import condition_text

# Up to this many are all in view. More go in a list that can be searched.
_IN_VIEW = 12


class Bearers(NamedTuple):
    """Those whom one row of switches is for, and the boosts of theirs that the rolls read."""

    name: str
    key: str
    fighters: Sequence[Fighter]
    boosts: Sequence[str]


def ask(
    scenario: Scenario, battle: Battle, rows: Sequence[Bearers], more: Callable[[], object] | None = None
) -> list[tuple[Ability, ...]]:
    """What is switched on for each row. With nothing to offer, and no `more` to draw, it shows nothing."""
    offers = [switchable(scenario, battle, row.fighters, row.boosts) for row in rows]
    with st.container():  # always there, so that what follows keeps its place
        if not (any(offers) or more):
            return [() for _ in rows]
        with st.expander(t("odds.abilities.fold"), icon=":material/bolt:"):
            st.caption(t("odds.abilities.note"))
            chosen = [
                _row(row, offered) if offered else () for row, offered in zip(rows, offers, strict=True)
            ]
            if more:
                more()
    return chosen


def _row(row: Bearers, offered: Sequence[Ability]) -> tuple[Ability, ...]:
    label, key = t("odds.abilities.on", name=row.name), f"odds.under.{row.key}"
    if len(offered) <= _IN_VIEW:
        labels = {ability.name: md(ability.name) for ability in offered}
        names = choose_several(st.pills, label, labels, key=key, selection_mode="multi", wrap=True)
    else:
        plains, hint = {ability.name: ability.name for ability in offered}, plain("shell.choose")
        names = choose_several(st.multiselect, label, plains, key=f"{key}.many", placeholder=hint)
    return tuple(ability for ability in offered if ability.name in names)


def counted(battle: Battle, fighters: Sequence[Fighter], boosts: Sequence[str]) -> None:
    """Names the abilities behind figures whose sums are not spelt out."""
    bearers: dict[str, list[str]] = {}
    for fighter in fighters:
        for condition in in_force(battle, fighter, boosts):
            bearers.setdefault(condition_text(language(), condition), []).append(fighter.sheet)
    for text, names in bearers.items():
        st.caption(t("odds.abilities.counted", name=", ".join(names), abilities=text))
