"""A fight's enemy groups, each with its count and tiers edited in place."""

from typing import get_args

import streamlit as st

from pages.ui import cycles, fields, listing, pickers
from pages.ui.plan.spot import Spot, of_fight
from pages.ui.words import md, named, plain, t
from rules.muster import equip
from rules.plan.creation import USUAL_WOUNDS, wound_tier
from rules.plan.limits import MAX_FIGHTERS, MAX_STAT
from rules.plan.plans import Group, Scenario
from rules.plan.problems import Path
from rules.plan.sheets import Enemy, TacticName
from rules.plan.tiers import sheet_of, tiers_of
from rules.regrouping import with_groups, without_group
from scenarios.editing.planning import with_tier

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

    def label(key: str) -> str:
        return t("plan.group.label", name=group.name, what=plain(key))

    name.markdown(f"**{md(group.name)}**  \n:small[:gray[{_remarks(scenario, group)}]]")
    with count:
        fields.number(
            label("plan.group.count"),
            (*path, "count"),
            max_value=group.count + room,
            change=_retier,
            label_visibility="collapsed",
        )
    with wound:
        fields.one_of(
            st.segmented_control,
            label("terms.stat.wound"),
            (*path, "wound"),
            tiers.wound,
            {each: str(each) for each in sorted({*USUAL_WOUNDS, tiers.wound})},
            required=True,
            change=_retier,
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
            change=_retier,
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
            _draw_details(spot, index)


def _retier(scenario: Scenario, path: Path, value: int) -> Scenario:
    spot, index, tier = Spot.on(path), int(path[-2]), str(path[-1])
    return spot.put(scenario, with_tier(scenario, spot.fight(scenario), index, **{tier: value}))


def _remove(scenario: Scenario, path: Path) -> Scenario:
    spot = Spot.on(path)
    return spot.put(scenario, without_group(spot.fight(scenario), int(path[-1])))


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


def _draw_details(spot: Spot, index: int) -> None:
    path = spot.path("enemies", index)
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
    fields.button(
        t("plan.group.remove"),
        path,
        _remove,
        then=lambda: st.session_state.update({f"group-menu-{spot.size}-{index}": False}),
        icon=":material/delete:",
        key=spot.key("remove", index),
    )


def _offer_enemies(scenario: Scenario, spot: Spot, room: int) -> None:
    thing = spot.thing()

    def describe(enemy: Enemy) -> str:
        arms = ", ".join(enemy.weapons) or plain("terms.weapon.unarmed")
        return f"{enemy.name} · {plain(f'terms.tier.{wound_tier(enemy.wound)}')} · {arms}"

    def add(name: str) -> None:
        if thing.edit(of_fight(lambda _, fight: with_groups(fight, (*fight.enemies, Group(name=name))))):
            listing.turn_to(len(spot.fight(scenario).enemies), key=spot.key("groups"), most=_ROWS)

    pickers.pick(
        st.selectbox,
        t("plan.group.add"),
        {enemy.name: describe(enemy) for enemy in scenario.enemies},
        None,
        placeholder=plain("plan.group.add" if room > 0 else "plan.group.full", most=MAX_FIGHTERS),
        key=spot.key("add"),
        on_pick=add,
        thing=thing,
        disabled=room <= 0,
        label_visibility="collapsed",
    )
