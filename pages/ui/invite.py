"""How the players get to their screen: a link, an address and a QR code."""

import html
from collections.abc import Callable

import segno
import streamlit as st

from pages.server import access
from pages.ui import folds, session, widgets
from pages.ui.words import md, plain, t
from scenarios.storage.links import PLAYERS, Holder, Links


def draw() -> None:
    st.link_button(t("shell.invite.open"), "/players", icon=":material/open_in_new:", width="stretch")
    st.caption(t("shell.invite.second_monitor"))
    if access.current.key is None:
        st.caption(t("shell.invite.needs_lan"))
        return
    sites = access.current.sites()
    if not sites:
        st.warning(t("launch.no_network"))
        return
    if access.current.public:
        _online()
    else:
        _on_the_network()
    # Drawn only while unfolded: the players may be looking at this very screen.
    gm_device = folds.draw(t("shell.invite.gm_device"), key="invite.gm")
    if gm_device.open:
        with gm_device:
            st.caption(t("shell.invite.gm_warning"))
            address(access.current.gm_url(sites[0]))


def _on_the_network() -> None:
    first, *others = access.current.players_urls()
    st.markdown(t("shell.invite.scan"))
    address(first)
    if others:
        st.caption("  \n".join([t("shell.invite.others"), *map(md, others)]))


def _online() -> None:
    urls = access.current.players_urls()
    st.markdown(t("shell.invite.send" if urls else "shell.invite.withdrawn"))
    for url in urls:
        address(url)
    with st.container(horizontal=True):
        widgets.button(
            t("shell.invite.renew"), key="invite.renew", on_click=_change, args=(Links.renew,), size="small"
        )
        if urls:
            widgets.button(
                t("shell.invite.withdraw"),
                key="invite.withdraw",
                on_click=_change,
                args=(Links.withdraw,),
                size="small",
            )
    if urls:
        st.caption(t("shell.invite.cuts_off"))


def _change(change: Callable[[Links, Holder], object]) -> None:
    with session.failures_shown():
        change(access.links(), PLAYERS)


def address(url: str) -> None:
    """A link to hand out: its QR code, and its text with a copy button."""
    image = segno.make_qr(url).svg_data_uri(scale=6 if len(url) < 40 else 4, light="white")
    st.html(f'<img src="{html.escape(image)}" alt="{html.escape(plain("shell.invite.qr_code"))}">')
    st.code(url, language=None, wrap_lines=True)
