"""A fight's enemy groups, each with its count and tiers edited in place."""

from functools import partial
from typing import get_args

import streamlit as st

from pages.ui import cycles, fields, listing
from pages.ui.plan.spot import Spot
from pages.ui.words import md, named, plain, t
from rules.creation import USUAL_WOUNDS, wound_tier
from rules.limits import MAX_FIGHTERS, MAX_STAT
from rules.muster import equip
from rules.plans import Group, Scenario
from rules.sheets import Enemy, TacticName
from rules.tiers import sheet_of, tiers_of, with_tiers
from scenarios.planning import with_groups

_COLUMNS = (23, 21.5, 29, 21.5, 5)
# Every row on screen slows every click.
_ROWS = 8


def draw(scenario: Scenario, spot: Spot) -> None:
    fight = spot.fight(scenario)
    room = MAX_FIGHTERS - len(scenario.party) - fight.enemy_count
    if fight.enemies:
        shown = listing.narrowed(
            list(enumerate(fight.enemies)), lambda row: row[1].name, key=spot.key("groups"), most=_ROWS
        )
        with st.container(gap="xsmall", key=f"groups-{spot.size}"):
            heads = ("terms.people.enemy", "plan.group.count", "plan.group.wound", "terms.stat.toughness")
            for column, head in zip(st.columns(_COLUMNS, gap="xsmall"), heads, strict=False):
                column.caption(
                    t(head), help=t("plan.group.tiers_help") if head == "plan.group.wound" else None
                )
            for index, group in shown:
                _draw_group(scenario, spot, index, group, room)
    if scenario.enemies:
        _offer_enemies(scenario, spot, room)
    else:
        cycles.send_to("roster", "plan.no_enemies")


def _draw_group(scenario: Scenario, spot: Spot, index: int, group: Group, room: int) -> None:
    tiers, path = tiers_of(scenario, group), spot.path("enemies", index)
    name, count, wound, toughness, more = st.columns(_COLUMNS, gap="xsmall", vertical_alignment="center")

    def retier(tier: str, newest: Scenario, value: int) -> Scenario:
        fight = spot.fight(newest)
        old = fight.enemies[index]
        changed = with_tiers(newest, old, tiers_of(newest, old)._replace(**{tier: value}))
        return spot.put(newest, with_groups(fight, fight.with_group(index, changed).enemies))

    def label(key: str) -> str:
        return t("plan.group.label", name=group.name, what=plain(key))

    name.markdown(f"**{md(group.name)}**  \n:small[:gray[{_remarks(scenario, group)}]]")
    with count:
        fields.number(
            label("plan.group.count"),
            (*path, "count"),
            max_value=group.count + room,
            change=partial(retier, "count"),
            label_visibility="collapsed",
        )
    with wound:
        fields.bind(
            st.segmented_control,
            label("terms.stat.wound"),
            (*path, "wound"),
            tiers.wound,
            options=sorted({*USUAL_WOUNDS, tiers.wound}),
            required=True,
            change=partial(retier, "wound"),
            label_visibility="collapsed",
            width="stretch",
        )
    with toughness:
        fields.bind(
            st.number_input,
            label("terms.stat.toughness"),
            (*path, "toughness"),
            tiers.toughness,
            min_value=0,
            max_value=MAX_STAT,
            change=partial(retier, "toughness"),
            label_visibility="collapsed",
        )
    menu = more.popover(
        label("plan.group.more"),
        icon=":material/more_vert:",
        key=f"group-menu-{spot.size}-{index}",
        on_change="rerun",
        type="tertiary",
    )
    if menu.open:
        with menu, st.container(width=280):
            _draw_details(scenario, spot, index)


def _remarks(scenario: Scenario, group: Group) -> str:
    """Its tier, and whatever else the row would not show."""
    tiers, fighter = tiers_of(scenario, group), equip(scenario, sheet_of(scenario, group), group)
    remarks = [t(f"terms.tier.{wound_tier(tiers.wound)}")]
    if (fighter.max_wound, fighter.toughness) != (tiers.wound, tiers.toughness):
        remarks.append(t("plan.group.with_gear", wound=fighter.max_wound, toughness=fighter.toughness))
    if group.arrives > 1:
        remarks.append(t("plan.group.arriving", round=group.arrives))
    if group.locked:
        remarks.append(t("plan.group.is_locked"))
    return " · ".join(remarks)


def _draw_details(scenario: Scenario, spot: Spot, index: int) -> None:
    path, groups = spot.path("enemies", index), spot.fight(scenario).enemies
    tactic = named("terms.tactic")
    own = plain("plan.group.own_tactic")
    fields.number(t("plan.group.arrives"), (*path, "arrives"), help=t("plan.group.arrives_help"))
    fields.choice(
        t("plan.group.tactic"),
        (*path, "tactic"),
        (None, *get_args(TacticName)),
        lambda name: tactic(name) if name else own,
    )
    fields.toggle(t("plan.group.locked"), (*path, "locked"))

    def remove() -> None:
        st.session_state[f"group-menu-{spot.size}-{index}"] = False
        spot.regroup(groups, (*groups[:index], *groups[index + 1 :]))

    st.button(
        t("plan.group.remove"), icon=":material/delete:", key=spot.key("remove", index), on_click=remove
    )


def _offer_enemies(scenario: Scenario, spot: Spot, room: int) -> None:
    key = spot.key("add")

    def describe(enemy: Enemy) -> str:
        arms = ", ".join(enemy.weapons) or plain("terms.weapon.unarmed")
        return f"{enemy.name} · {plain(f'terms.tier.{wound_tier(enemy.wound)}')} · {arms}"

    def add() -> None:
        name = st.session_state[key]
        if name and spot.edit(lambda fight: fight.but(enemies=(*fight.enemies, Group(name=name)))):
            listing.turn_to(len(spot.fight(scenario).enemies), key=spot.key("groups"), most=_ROWS)

    choices = {enemy.name: describe(enemy) for enemy in scenario.enemies}
    st.session_state[key] = None
    st.selectbox(
        t("plan.group.add"),
        choices,
        format_func=choices.__getitem__,
        placeholder=plain("plan.group.add" if room > 0 else "plan.group.full", most=MAX_FIGHTERS),
        key=key,
        on_change=add,
        disabled=room <= 0,
        label_visibility="collapsed",
    )
