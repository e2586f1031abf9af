"""The Tracker page with nothing on the table: start a part of a cycle, or reopen one."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import streamlit as st

from pages.ui import pickers, session, shell, widgets
from pages.ui.tracker import onward, titles
from pages.ui.tracker.attendance import draw_party
from pages.ui.tracker.past import draw_past
from pages.ui.tracker.start import open_fight, open_step, start
from pages.ui.words import language, md, plain, t
from rules.campaign.onward import SIZES, step_of_fight
from rules.campaign.progress import Step, entry_for, is_done, is_only_fights, next_step, steps
from rules.campaign.record import Campaign, Fought, Part, PlayedScene
from rules.core.codes import Status
from rules.core.state import Fighter
from rules.plan.plans import Group
from rules.referee.state import Phase
from scenarios.playing import Slot
from scenarios.storage.database import StaleWrite
from scenarios.storage.journal import Listed
from scenarios.text.fights import cycle_names


def draw_lobby() -> None:
    campaign, fights = session.campaign(), session.campaigns().fights(session.stored().id)
    st.title(t("shell.page.tracker"), anchor=False)
    if not campaign.plan.party:
        st.info(t("tracker.lobby.no_party"))
        st.page_link(shell.script("roster"), label=t("shell.page.roster"), icon=":material/arrow_forward:")
    due = next_step(campaign)
    if unfinished := _unfinished(campaign, fights, due):
        label = t("tracker.lobby.resume", title=titles.title_of(unfinished.origin))
        st.button(
            label, key="tracker.resume", type="primary", on_click=open_fight, args=(unfinished.mark.id,)
        )

    if campaign.plan.cycles:
        index = _choose_cycle(due)
        draw_party(campaign, index)
        _draw_cycle(campaign, index, None if unfinished else due)
    with st.container(horizontal=True, vertical_alignment="center"):
        _draw_start(t("tracker.lobby.start_unplanned"), None)
        st.caption(t("tracker.lobby.unplanned_about"))
    _draw_carry_over(None)
    draw_past(fights)


def _unfinished(campaign: Campaign, fights: list[Listed], due: Step | None) -> Listed | None:
    """The fight that is due if it is under way, else the latest, unless that is a trial left behind."""
    if due and isinstance(entry := entry_for(campaign, due), Fought):
        return next((one for one in fights if one.mark.id == entry.fight), None)
    latest = next((one for one in fights[:1] if one.phase != Phase.OVER), None)
    if latest is None or not session.campaigns().counts(latest.mark.id):
        return None
    # An untouched one may be from before tonight's absences. Its own Start button goes by them.
    is_due = due and step_of_fight(campaign, session.campaigns().entry_of(latest.mark.id)) == due
    return None if is_due and latest.is_untouched else latest


def _choose_cycle(due: Step | None) -> int:
    """The GM's pick lasts until the scenario, its cycles or the part that is due changes."""
    opened = session.stored()
    names = dict(enumerate(cycle_names(language(), opened.scenario)))
    if len(names) == 1:
        return 0
    occasion = opened.id, due, [cycle.title for cycle in opened.scenario.cycles]
    if st.session_state.get("tracker.occasion") != occasion:
        st.session_state["tracker.occasion"] = occasion
        pickers.set_chosen("tracker.cycle", due.cycle if due else len(names) - 1)
    return pickers.choose(st.selectbox, t("terms.fight.cycle"), names, key="tracker.cycle", width=420)


def _draw_cycle(campaign: Campaign, index: int, due: Step | None) -> None:
    """In the order of play: a column for each fight, and one for each run of scenes."""
    parts = list(steps(campaign.plan, index))
    if is_only_fights(campaign.plan.cycles[index]):
        parts = [step for step in parts if step.part in SIZES]
    runs = [list(run) for _, run in groupby(parts, lambda step: min(step.part, Part.AFTER))]
    columns = st.columns([3 if run[0].part in SIZES else 2 for run in runs], border=True)
    for column, run in zip(columns, runs, strict=True):
        with column:
            for step in run:
                draw = _draw_planned if step.part in SIZES else _draw_scene
                draw(campaign, step, "primary" if step == due else "secondary")


def _draw_scene(campaign: Campaign, step: Step, kind: str) -> None:
    """Or the closing."""
    entry = entry_for(campaign, step)
    said = [t("night.lobby.end" if step.scene is None else "night.lobby.scene")]
    if isinstance(entry, PlayedScene) and (entry.rolls or entry.overruled or entry.result != "passed"):
        said.append(t(f"scenes.result.{entry.result}"))
    st.caption(" · ".join(said))
    widgets.button(
        md(onward.name_of(campaign, step)),
        key=f"tracker.step.{step.scene}",
        on_click=open_step,
        args=(campaign, step),
        owner=(session.stored().id, session.stored().revision, step),
        type=kind,
        icon=":material/check:" if entry else ":material/play_arrow:",
        width="stretch",
    )


def _draw_planned(campaign: Campaign, step: Step, kind: str) -> None:
    slot = Slot(step.cycle, size := SIZES[step.part])
    fight, entry = campaign.plan.cycles[step.cycle].fight(size), entry_for(campaign, step)
    if fight.title:
        st.caption(t(f"terms.fight.{size}"))
    st.subheader(md(fight.title) or t(f"terms.fight.{size}"), anchor=False)
    st.markdown(md(_line_up(fight.enemies)) or t("tracker.lobby.no_enemies"))
    if fight.allies:
        st.markdown(t("party.allies", names=_line_up(fight.allies)))
    _draw_carry_over(slot)
    if isinstance(entry, Fought) and is_done(campaign, step):
        st.caption(t("night.lobby.played", result=plain(f"tracker.outcome.{entry.outcome.name.lower()}")))
        _draw_start(t("night.lobby.replay"), slot, icon=":material/replay:")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        _draw_start(t(f"tracker.lobby.start_{size}"), slot, type=kind, icon=":material/play_arrow:")
        _draw_start(t("night.lobby.try"), slot, trial=True, type="tertiary", help=t("night.lobby.try_help"))


def _line_up(groups: Iterable[Group]) -> str:
    counts: Counter[str] = Counter()
    for group in groups:
        counts[group.name] += group.count
    return ", ".join(f"{name} ×{count}" for name, count in counts.items())


def _fresh_key(slot: Slot | None) -> str:
    return f"tracker.fresh.{slot.cycle}.{slot.size}" if slot else "tracker.fresh.unplanned"


def _draw_start(label: str, slot: Slot | None, *, trial: bool = False, **options: Any) -> None:
    key = f"tracker.{'try' if trial else 'start'}.{slot.size if slot else 'unplanned'}"
    widgets.button(label, key=key, on_click=_start, args=(slot, trial), owner=session.stored().id, **options)


def _start(slot: Slot | None, trial: bool) -> None:
    """The tick is read now: it may have changed since the button was drawn."""
    start(slot, fresh=st.session_state.get(_fresh_key(slot), False), trial=trial)


def _draw_carry_over(slot: Slot | None) -> None:
    """Says what the party brings with it, and offers to restore it instead."""
    try:
        carried = session.fights().preview(session.stored().id, slot)
    except StaleWrite:  # another tab has just deleted the cycle
        st.rerun()
    if carried.lost and slot:
        st.warning(t("tracker.lobby.cannot_carry", title=titles.title_of(carried.lost.origin)))
    changed = [_condition(doll, whole) for doll, whole in carried.worn]
    if changed and carried.after:
        title = titles.title_of(carried.after.origin)
        st.caption(t("tracker.lobby.carried", title=title, dolls="; ".join(changed)))
    elif changed:
        st.caption(md("; ".join(changed)))
    if changed:
        st.checkbox(t("tracker.lobby.fresh"), key=_fresh_key(slot))


def _condition(doll: Fighter, whole: Fighter) -> str:
    if doll.status != Status.STANDING:
        return f"{doll.name}: {plain(f'terms.status.{doll.status.name.lower()}')}"
    spent = [
        f"{plain(f'narration.field.{pool}')} {getattr(doll, pool)}/{getattr(whole, pool)}"
        for pool in ("wound", "medical_slots", "evasion_slots")
        if getattr(doll, pool) != getattr(whole, pool)
    ]
    return f"{doll.name}: {', '.join(spent)}"
