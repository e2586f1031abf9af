"""A fight's groups of enemies and allies, each with its count and tiers edited in place."""

from typing import cast

import streamlit as st

from pages.ui import cycles, fields, listing, pickers
from pages.ui.plan import group_menu
from pages.ui.plan.spot import Spot, of_fight
from pages.ui.words import language, md, plain, t
from rules.muster import equip
from rules.plan.creation import USUAL_WOUNDS, wound_tier
from rules.plan.limits import MAX_FIGHTERS, MAX_STAT
from rules.plan.plans import Fight, Group, Scenario
from rules.plan.problems import Path
from rules.plan.references import carried_abilities
from rules.plan.sheets import Enemy
from rules.plan.tiers import sheet_of, tiers_of
from rules.regrouping import GroupList, groups_in
from scenarios.editing.planning import with_group_added, with_tier
from scenarios.text.abilities import sentence
from scenarios.text.fights import own_set_up

_COLUMNS = (23, 21.5, 29, 21.5, 5)
# Every row on screen slows every click.
_ROWS = 8


def draw(scenario: Scenario, spot: Spot) -> None:
    _draw_rows(scenario, spot, "enemies")
    if scenario.enemies:
        offer_more(scenario, spot, "enemies")
    else:
        cycles.send_to("roster", "plan.no_enemies")
    _draw_rows(scenario, spot, "allies")


def _key(spot: Spot, name: str, side: GroupList) -> str:
    return spot.key(name) if side == "enemies" else spot.key(name, side)


def _draw_rows(scenario: Scenario, spot: Spot, side: GroupList) -> None:
    rows = list(enumerate(groups_in(spot.fight(scenario), side)))
    if not rows:
        return
    shown = listing.narrowed(rows, lambda row: row[1].name, key=_key(spot, "groups", side), most=_ROWS)
    who = "terms.people.enemy" if side == "enemies" else "plan.ally.head"
    hints = {"plan.group.wound": t("plan.group.tiers_help"), "plan.ally.head": t("plan.ally.help")}
    with st.container(gap="xsmall", key=f"groups-{spot.size}" + ("" if side == "enemies" else "-allies")):
        heads = (who, "plan.group.count", "plan.group.wound", "terms.stat.toughness")
        for column, head in zip(st.columns(_COLUMNS, gap="xsmall"), heads, strict=False):
            column.caption(t(head), help=hints.get(head))
        for index, group in shown:
            _draw_group(scenario, spot, side, index, group)


def _draw_group(scenario: Scenario, spot: Spot, side: GroupList, index: int, group: Group) -> None:
    tiers, path, fight = tiers_of(scenario, group), spot.path(side, index), spot.fight(scenario)
    name, count, wound, toughness, more = st.columns(_COLUMNS, gap="xsmall", vertical_alignment="center")

    def label(key: str) -> str:
        return t(
            "plan.group.label" if side == "enemies" else "plan.ally.label", name=group.name, what=plain(key)
        )

    name.markdown(f"**{md(group.name)}**  \n:small[:gray[{_remarks(scenario, fight, side, group)}]]")
    with count:
        fields.number(
            label("plan.group.count"),
            (*path, "count"),
            max_value=group.count + spot.room(scenario),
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
    with more:
        group_menu.draw(label("plan.group.more"), fight, spot, side, index)
    _draw_particulars(scenario, fight, group)


def _draw_particulars(scenario: Scenario, fight: Fight, group: Group) -> None:
    """A line under the row, if the group has abilities or a set-up of its own."""
    parts: list[str] = list(map(md, own_set_up(language(), fight, group)))
    hint = None
    if carried := dict.fromkeys(carried_abilities(scenario, sheet_of(scenario, group))):
        known = {ability.name: ability for ability in scenario.abilities}
        parts.append(t("plan.group.abilities", names=", ".join(carried)))
        hint = "\n".join(f"- **{md(name)}**: {md(sentence(language(), known[name]))}" for name in carried)
    if parts:
        st.caption(" · ".join(parts), help=hint, width="content")


def _retier(scenario: Scenario, path: Path, value: int) -> Scenario:
    spot, side, index, tier = Spot.on(path), cast(GroupList, path[-3]), int(path[-2]), str(path[-1])
    return spot.put(scenario, with_tier(scenario, spot.fight(scenario), index, side, **{tier: value}))


def _remarks(scenario: Scenario, fight: Fight, side: GroupList, group: Group) -> str:
    """An enemy's tier or an ally's part, and whatever else the row would not show."""
    tiers, fighter = tiers_of(scenario, group), equip(scenario, sheet_of(scenario, group), group)
    part = "plan.ally.protected" if group.name == fight.objective.protect else "plan.ally.head"
    remarks = [t(f"terms.tier.{wound_tier(tiers.wound)}" if side == "enemies" else part)]
    if (fighter.max_wound, fighter.toughness) != (tiers.wound, tiers.toughness):
        remarks.append(t("plan.group.with_gear", wound=fighter.max_wound, toughness=fighter.toughness))
    if group.on_call:
        remarks.append(t("plan.group.is_on_call"))
    elif group.arrives > 1:
        remarks.append(t("plan.group.arriving", round=group.arrives))
    if group.locked:
        remarks.append(t("plan.group.is_locked"))
    return " · ".join(remarks)


def offer_more(scenario: Scenario, spot: Spot, side: GroupList) -> None:
    thing, has_room = spot.thing(), spot.room(scenario) > 0
    label, prompt = ("plan.group.add",) * 2 if side == "enemies" else ("plan.ally.list", "plan.ally.add")

    def describe(enemy: Enemy) -> str:
        arms = ", ".join(enemy.weapons) or plain("terms.weapon.unarmed")
        tier = [plain(f"terms.tier.{wound_tier(enemy.wound)}")] if side == "enemies" else []
        return " · ".join([enemy.name, *tier, arms])

    def add(name: str) -> None:
        if thing.edit(of_fight(lambda _, fight: with_group_added(fight, name, side))):
            listing.turn_to(
                len(groups_in(spot.fight(scenario), side)), key=_key(spot, "groups", side), most=_ROWS
            )

    pickers.pick(
        st.selectbox,
        t(label),
        {enemy.name: describe(enemy) for enemy in scenario.enemies},
        None,
        placeholder=plain(prompt if has_room else "plan.group.full", most=MAX_FIGHTERS),
        key=_key(spot, "add", side),
        on_pick=add,
        thing=thing,
        disabled=not has_room,
        label_visibility="collapsed" if side == "enemies" else "visible",
        help=None if side == "enemies" else t("plan.ally.help"),
    )
