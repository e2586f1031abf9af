"""What the ⋮ beside a group holds."""

from typing import get_args

import streamlit as st

from pages.ui import fields, folds
from pages.ui.plan.spot import Spot
from pages.ui.words import named, plain, t
from rules.plan.plans import CoverName, Fight, Scenario
from rules.plan.problems import Path
from rules.plan.sheets import TacticName
from rules.regrouping import GroupList, groups_in, without_group


def draw(label: str, fight: Fight, spot: Spot, side: GroupList, index: int) -> None:
    row = (index,) if side == "enemies" else (side, index)
    key = "-".join(map(str, ("group-menu", spot.size, *row)))
    menu = st.popover(label, icon=":material/more_vert:", key=key, on_change="rerun", type="tertiary")
    if not menu.open:
        return
    path, group = spot.path(side, index), groups_in(fight, side)[index]
    tactic, own = named("terms.tactic"), plain("plan.group.own_tactic")
    with menu, st.container(width=280):
        hint = t("plan.group.arrives_help")
        fields.number(t("plan.group.arrives"), (*path, "arrives"), help=hint, disabled=group.on_call)
        fields.choice(
            t("plan.group.tactic"),
            (*path, "tactic"),
            (None, *get_args(TacticName)),
            lambda name: tactic(name) if name else own,
        )
        if side == "enemies":
            fields.toggle(t("plan.group.locked"), (*path, "locked"))
        more = folds.draw(t("plan.group.own"), key=f"own.{key}", type="compact")
        if more.open:
            with more:
                _draw_own(fight, side, path)
        fields.button(
            t("plan.group.remove"),
            path,
            lambda scenario, place: _removed(scenario, place, side),
            then=lambda: st.session_state.update({key: False}),
            icon=":material/delete:",
            key=spot.key("remove", *row),
        )


def _draw_own(fight: Fight, side: GroupList, path: Path) -> None:
    usual, cover = plain("plan.group.as_its_side"), named("plan.ground.cover")
    hiding = {None: usual, True: plain("plan.group.hides_yes"), False: plain("plan.group.hides_no")}
    is_ambushed = fight.ambush == ("party" if side == "enemies" else "enemies")
    fields.toggle(t("plan.group.on_call"), (*path, "on_call"), help=t("plan.group.on_call_help"))
    fields.text(t("plan.group.known_as"), (*path, "label"), help=t("plan.group.known_as_help"))
    note = t("plan.group.is_ambushed") if is_ambushed else None
    fields.choice(t("plan.group.hides"), (*path, "hides"), list(hiding), hiding.__getitem__, help=note)
    if fight.map:
        st.caption(t("plan.ground.from_map"))
    else:
        placeholder = plain("plan.group.side_distance", cm=fight.distance)
        hint = t("plan.group.distance_help")
        fields.number(t("plan.ground.distance"), (*path, "distance"), placeholder=placeholder, help=hint)
        covers = (None, *get_args(CoverName))
        fields.choice(t("terms.fight.cover"), (*path, "cover"), covers, lambda it: cover(it) if it else usual)
    st.caption(f":blue-badge[{t('terms.source.ours')}] {t('plan.not_in_book')}")


def _removed(scenario: Scenario, path: Path, side: GroupList) -> Scenario:
    spot = Spot.on(path)
    return spot.put(scenario, without_group(spot.fight(scenario), int(path[-1]), side))
