"""The GM's side of the seats: handing out links, and seeing who is there."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import streamlit as st

from pages.server import access, switchboard
from pages.ui import folds, invite, session, widgets
from pages.ui.words import plain, t
from rules.campaign.party import party_at
from scenarios.storage.database import StorageError
from scenarios.storage.links import Links, Seat

_SHOWN = "seats.shown"
_STYLE, _SCRIPT = (Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".css", ".js"))


def follow(*, redraws: bool) -> None:
    """Marks each seat that has a link as there or not. With `redraws`, a seat's play draws the page again."""
    plays = switchboard.current.plays  # before the page reads the fight, or a play between would be missed
    with suppress(StorageError):
        if session.is_open() and access.links().any_seat() and (linked := _dolls(linked=True)):
            data = {
                "plays": plays,
                "redraws": redraws,
                "seats": [{"seat": seat, "name": name} for seat, name in linked.items()],
                "words": {key: plain(f"seat.gm.{key}") for key in ("present", "absent", "waiting")},
            }
            # Registered here: the shell is imported before Streamlit has anywhere to keep a component.
            component = st.components.v2.component("seats_present", css=_STYLE, js=_SCRIPT)
            component(key="seats-present", data=data, on_played_change=lambda: None, width="content")


def _dolls(*, linked: bool = False) -> dict[Seat, str]:
    """The names of those who have a link, and unless `linked`, of those who are still in the group."""
    scenario, campaign = session.stored().id, session.campaign()
    group = session.campaigns().mark(scenario).group
    wanted = set(access.links().seats(scenario, group))
    if not linked:
        wanted |= {one.known.id for one in party_at(campaign, None).members if not one.is_former}
    party = zip(campaign.identities.party, campaign.plan.party, strict=True)
    return {Seat(scenario, group, id): doll.name for id, doll in party if id in wanted}


def draw() -> None:
    """Drawn only while unfolded: each link is one player's secret."""
    fold = folds.draw(t("seat.gm.title"), key="seats.fold")
    if not (fold.open and session.is_open()):
        return
    dolls, links, present = _dolls(), access.links(), switchboard.current.present()
    with fold:
        st.caption(t("seat.gm.about" if dolls else "seat.gm.no_dolls"))
        allowed = session.seats().takes_turns
        label, key = t("seat.gm.take_turns"), "seats.take_turns"
        widgets.entry(st.toggle, label, key=key, shown=allowed, value=allowed, on_entry=_let_take_turns)
        for seat, name in dolls.items():
            token, is_shown = links.token(seat), st.session_state.get(_SHOWN) == seat
            state = "present" if seat in present and token else "absent" if token else "unlinked"
            widgets.button(
                t("seat.gm.doll", name=name, state=t(f"seat.gm.{state}")),
                key=f"seats.show.{seat}",
                on_click=_show,
                args=(None if is_shown else seat,),
                type="primary" if is_shown else "secondary",
                width="stretch",
            )
            if is_shown:
                _link(seat, token)


def _link(seat: Seat, token: str | None) -> None:
    if token:
        invite.address(access.current.outside(f"{access.SEATS}{token}"))
    else:
        st.caption(t("seat.gm.withdrawn"))
    with st.container(horizontal=True):
        changes = {"renew": Links.renew, "withdraw": Links.withdraw} if token else {"renew": Links.renew}
        for name, change in changes.items():
            key = f"seats.{name}.{seat}"
            widgets.button(
                t(f"shell.invite.{name}"), key=key, on_click=_change, args=(change, seat), size="small"
            )


def _show(seat: Seat | None) -> None:
    st.session_state[_SHOWN] = seat
    if seat:
        _change(Links.issue, seat)


def _change(change: Callable[[Links, Seat], object], seat: Seat) -> None:
    with session.failures_shown():
        change(access.links(), seat)


def _let_take_turns(allowed: bool) -> None:
    with session.failures_shown():
        session.seats().let_take_turns(allowed)
