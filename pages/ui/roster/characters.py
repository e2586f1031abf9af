"""The sheets of dolls and enemies."""

from typing import Literal, get_args

import streamlit as st

from pages.ui import fields
from pages.ui.roster import carrying, entries, figures, played, portrait
from pages.ui.words import plain, show_problems, t
from rules.muster import equip, natural_tactic
from rules.plan import creation
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from rules.plan.sheets import STATS, Character, TacticName
from scenarios.editing.paths import value_at, with_value
from scenarios.editing.roster import with_commander


def edit_doll(scenario: Scenario, index: int) -> None:
    doll, path = scenario.party[index], ("party", index)

    def commander() -> None:
        fields.toggle(
            t("terms.people.commander"),
            (*path, "commander"),
            help=t("roster.commander_help", least=scenario.rulings.commander_minimum),
            change=_command,
        )

    entries.heading(scenario, "party", index, commander)
    played.say_if_changed(index)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for stat in creation.BUILD_STATS:
            fields.segments(
                t(f"terms.stat.{stat}"), (*path, stat), range(creation.BASE_STAT, creation.TOP_STAT + 1)
            )
        _points(creation.points_left(doll))
    _equipment(scenario, path)
    cost, load = creation.outlay(scenario, doll)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _budget("funds", cost, scenario.funds)
        _budget("capacity", load, scenario.capacity)
        with st.popover(t("roster.budgets"), icon=":material/tune:", type="tertiary", size="small"):
            st.caption(t("roster.budgets_note"))
            for budget in ("funds", "capacity"):
                fields.number(t(f"terms.gear.{budget}"), (budget,), placeholder=plain("roster.no_limit"))
    with st.container():  # always there, so that what follows keeps its place and its folds
        show_problems(creation.doll_problems(scenario, index), places=False)
    figures.draw(scenario, doll)
    with st.expander(t("roster.more"), key="roster.more"):
        _manner(scenario, doll, path)
        with st.grid(min_column_width=130):
            for stat in STATS:
                fields.number(t(f"terms.stat.{stat}"), (*path, stat), key=f"party.{index}.{stat}.any")
    portrait.draw(doll, path)


def edit_enemy(scenario: Scenario, index: int) -> None:
    enemy, path = scenario.enemies[index], ("enemies", index)
    tier = t(f"terms.tier.{creation.wound_tier(enemy.wound)}")
    hints = {"wound": t("roster.tier_help"), "toughness": t("roster.toughness_help")}
    entries.heading(scenario, "enemies", index)
    with st.grid(min_column_width=140):
        for stat in ("wound", "toughness", *creation.BUILD_STATS):
            label = t(f"terms.stat.{stat}") + (f" :gray[{tier}]" if stat == "wound" else "")
            fields.number(label, (*path, stat), help=hints.get(stat))
    _equipment(scenario, path)
    figures.draw(scenario, enemy)
    with st.expander(t("roster.more_enemy"), key="roster.more_enemy"):
        fields.toggle(t("roster.falls_like_doll"), (*path, "falls_like_doll"))
        _manner(scenario, enemy, path)
    portrait.draw(enemy, path)


def _command(scenario: Scenario, path: Path, commands: bool) -> Scenario:
    if commands:
        return with_commander(scenario, value_at(scenario, path[:-1]).name)
    return with_value(scenario, path, False)


def _points(left: int) -> None:
    key, colour = ("left", "blue") if left > 0 else ("over", "red") if left < 0 else ("spent", "green")
    st.markdown(f":{colour}-background[**{t(f'roster.points_{key}', count=abs(left))}**]", width="content")


def _budget(name: Literal["funds", "capacity"], used: float, most: float | None) -> None:
    budget = t(f"terms.gear.{name}")
    if most is None:
        st.progress(0.0, t("roster.budget_free", budget=budget, used=used))
        return
    text = t("roster.budget", budget=budget, used=used, most=most)
    st.progress(min(used / most, 1.0) if most else 0.0, f":red[**{text}**]" if used > most else text)


def _equipment(scenario: Scenario, path: Path) -> None:
    carrying.items(scenario, (*path, "weapons"), scenario.weapons)
    carrying.items(scenario, (*path, "gear"), scenario.gear)
    carrying.abilities(scenario, path)


def _manner(scenario: Scenario, sheet: Character, path: Path) -> None:
    tactics = {name: plain(f"terms.tactic.{name}") for name in get_args(TacticName)}
    natural = tactics[natural_tactic(equip(scenario, sheet)).name.lower()]
    tactics = {None: plain("roster.natural_tactic", tactic=natural), **tactics}
    fields.choice(
        t("problem.field.tactic"),
        (*path, "tactic"),
        list(tactics),
        tactics.__getitem__,
        help=t("roster.tactic_help"),
        width=260,
    )
    fields.notes(t("problem.field.notes"), (*path, "notes"))
