"""How the players get to their screen: a link, an address and a QR code."""

import html

import segno
import streamlit as st

from pages.ui import access, folds
from pages.ui.words import md, plain, t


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
    st.markdown(t("shell.invite.scan"))
    _address(f"{sites[0]}/players")
    if len(sites) > 1:
        st.caption("  \n".join([t("shell.invite.others"), *(md(f"{site}/players") for site in sites[1:])]))
    # Drawn only while unfolded: the players may be looking at this very screen.
    gm_device = folds.draw(t("shell.invite.gm_device"), key="invite.gm")
    if gm_device.open:
        with gm_device:
            st.caption(t("shell.invite.gm_warning"))
            _address(access.current.gm_url(sites[0]))


def _address(url: str) -> None:
    image = segno.make_qr(url).svg_data_uri(scale=6, light="white")
    st.html(f'<img src="{html.escape(image)}" alt="{html.escape(plain("shell.invite.qr_code"))}">')
    st.code(url, language=None, wrap_lines=True)
