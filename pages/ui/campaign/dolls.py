"""Each doll as it is now: its figures, the GM's corrections, its sheet to print, and who comes and goes."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import streamlit as st

from pages.ui import folds, session, shell, widgets
from pages.ui.campaign import newcomer
from pages.ui.campaign.desk import Desk, attempt, popover, say_done, shut
from pages.ui.roster import entries
from pages.ui.words import language, md, plain, show_problems, t
from rules.campaign.correcting import figures_of, has_taken_part, refills
from rules.campaign.party import Member, Presence
from rules.campaign.record import Fought, Joined, Retired
from rules.campaign.trading import strains
from rules.plan.creation import outlay
from scenarios.file import file_name
from scenarios.handouts.print_sheet.doll_sheets import write_doll_sheets
from scenarios.text.record import POOLS
from scenarios.text.scenes import items_text, money

_COLOURS: dict[Presence, Literal["red", "orange"]] = {Presence.DEAD: "red", Presence.ABSENT: "orange"}
# Sums of funds stay exact to the hundredth well past it.
_MOST_FUNDS = 1e12


def draw(desk: Desk) -> None:
    members = desk.party.members
    with st.container(horizontal=True):
        newcomer.draw(desk)
        if any(one.is_in_party for one in members):
            _sheets(desk, None, help=t("campaign.party.sheets_help"))
    _cards(desk, [one for one in members if not one.is_former])
    if former := [one for one in members if one.is_former]:
        names = ", ".join(one.known.name for one in former)
        fold = folds.draw(t("campaign.party.former", names=names), key="campaign.former")
        if fold.open:
            with fold:
                _cards(desk, former)


def _cards(desk: Desk, members: Sequence[Member]) -> None:
    with st.grid(min_column_width=290):
        for member in members:
            with st.container(
                border=True, key=desk.key("card", member.known.id), gap="xsmall", height="stretch"
            ):
                _card(desk, member)


def _card(desk: Desk, member: Member) -> None:
    shown, full = figures_of(desk.campaign.plan, member)
    badge = f" :{_COLOURS.get(member.presence, 'gray')}-badge[{t(f'campaign.presence.{member.presence}')}]"
    st.markdown(f"##### {md(member.known.name)}{badge * (member.presence != Presence.HERE)}", anchors=False)
    lines = []
    for pool, key in POOLS.items() if not shown.is_dead else ():
        left, most = getattr(shown, pool), getattr(full, pool)
        if most:
            figure = f"**{left}/{most}**"
            lines.append(f"{t(key)} {f':red[{figure}]' if left < most else figure}")
    st.markdown("  \n".join([*lines, means(desk, member)]))
    st.caption(carried(member))
    with st.container():
        show_problems(strains(desk.campaign, member), places=False)
    with st.container(horizontal=True, gap="small"):
        key = desk.key("change", member.known.id)
        menu = popover(t("campaign.party.change"), key, "edit", type="tertiary")
        _sheets(desk, member, type="tertiary")
    if menu.open:
        with menu, st.container(width=380, gap="xsmall"):
            _corrections(desk, member, key)
            _membership(desk, member, key)
            st.button(
                t("campaign.party.starting_sheet"),
                key=desk.key("roster", member.known.id),
                on_click=_to_roster,
                args=(desk.party.members.index(member),),
                icon=":material/arrow_forward:",
                type="tertiary",
            )


def _to_roster(index: int) -> None:
    entries.choose("party", index)
    st.session_state.pop("roster.tab", None)
    st.switch_page(shell.script("roster"))


def means(desk: Desk, member: Member) -> str:
    """Its purse and its load, as Markdown."""
    plan = desk.campaign.plan
    load = money(outlay(plan, member.sheet).load) + (
        "" if plan.capacity is None else f"/{money(plan.capacity)}"
    )
    return f"{t('campaign.purse')} **{md(money(member.purse))}** · {t('terms.gear.load')} **{md(load)}**"


def carried(member: Member) -> str:
    items = items_text((*member.sheet.weapons, *member.sheet.gear))
    return t("campaign.trade.carries", items=items or plain("campaign.nothing"))


def _sheets(desk: Desk, member: Member | None, **options: Any) -> None:
    """Of one doll, or of all. It is made on the click."""
    st.download_button(
        t("campaign.party.sheet" if member else "campaign.party.sheets"),
        partial(
            write_doll_sheets,
            language(),
            desk.campaign,
            [member.known.id] if member else None,
            session.library().pictures.get,
        ),
        file_name(
            member.known.name if member else plain("campaign.sheet.file", title=desk.campaign.plan.title),
            "html",
        ),
        "text/html",
        key=desk.key("sheet", member.known.id if member else "all"),
        icon=":material/print:",
        on_click="ignore",
        **options,
    )


def _corrections(desk: Desk, member: Member, menu: str) -> None:
    shown, full = figures_of(desk.campaign.plan, member)

    def field(widget: Any, label: str, name: str, value: object, **options: Any) -> None:
        def correct(entered: object) -> None:
            attempt(desk.downtime.correct, member.known.id, desk.cycle, **{name: entered})
            if name == "is_dead":  # its card moves
                shut(menu)

        key = desk.key(name, member.known.id)
        widgets.entry(
            widget, t(label), key=key, owner=desk.cycle, shown=value, value=value, on_entry=correct, **options
        )

    with st.grid(min_column_width=150):
        for pool, label in POOLS.items() if desk.point and not shown.is_dead else ():
            if (most := getattr(full, pool)) and not refills(desk.campaign.plan, pool):
                field(st.number_input, label, pool, getattr(shown, pool), min_value=0, max_value=most)
        most = max(_MOST_FUNDS, abs(shown.purse))
        field(
            st.number_input,
            "campaign.purse",
            "purse",
            float(shown.purse),
            min_value=-most,
            max_value=most,
            step=1.0,
            format="%g",
        )
    field(st.toggle, "campaign.presence.dead", "is_dead", shown.is_dead)
    note = (
        t("campaign.party.within", cycle=desk.cycle_name(desk.point.cycle))
        if desk.point
        else t("campaign.party.no_cycle")
    )
    if any(
        isinstance(entry, Fought) and not entry.is_over and entry.cycle and entry.cycle.id == desk.cycle
        for entry in desk.campaign.record
    ):
        note = t("campaign.party.in_a_fight")
    st.caption(f"{note} {t('campaign.party.correct_note')}")


def _membership(desk: Desk, member: Member, menu: str) -> None:
    if member.presence == Presence.DEAD:
        return
    changes: dict[str, type[Joined | Retired]] = {"retire": Retired} if member.is_in_party else {}
    # One that was made in the Roster is in every cycle, until the GM says when it came.
    if not (member.is_in_party and has_taken_part(desk.campaign.record, member.known.id)):
        changes["rejoin"] = Joined

    def change(how: type[Joined | Retired]) -> None:
        if attempt(desk.downtime.set_membership, member.known.id, cycle, how):
            say_done(desk)
        shut(menu)

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        cycle = desk.choose_cycle("campaign.party.from", desk.key("from", member.known.id))
        for name, how in changes.items():
            widgets.button(
                t(f"campaign.party.{name}"), key=desk.key(name, member.known.id), on_click=change, args=(how,)
            )
