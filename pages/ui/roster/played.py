"""The Roster holds a doll's starting sheet. This says so once play has changed the doll."""

from collections import Counter

import streamlit as st

from pages.ui import session, shell
from pages.ui.words import plain, t
from rules.campaign.party import Presence, party_at
from scenarios.text.scenes import items_text


def say_if_changed(index: int) -> None:
    campaign, row = session.campaign(), st.container(horizontal=True, vertical_alignment="center", wrap=False)
    member = party_at(campaign, None).members[index]
    first, now = (Counter((*doll.weapons, *doll.gear)) for doll in (campaign.plan.party[index], member.sheet))
    changes = [plain(f"campaign.presence.{member.presence}")] if member.presence != Presence.HERE else []
    for key, items in (("gained", now - first), ("lost", first - now)):
        if items:
            changes.append(plain(f"campaign.roster.{key}", items=items_text(items.elements())))
    if changes:
        row.caption(t("campaign.roster.changed", changes=" · ".join(changes)), width="stretch")
        row.page_link(
            shell.script("campaign"), label=t("campaign.roster.link"), icon=":material/arrow_forward:"
        )
