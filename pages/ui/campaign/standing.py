"""Where the group stands, and the button that goes on from there. The Library shows it too."""

from typing import NamedTuple

import streamlit as st

from pages.ui import session, shell, widgets
from pages.ui.tracker import onward
from pages.ui.words import Markdown, language, md, plain, t, zone
from rules.campaign.correcting import figures_of, now
from rules.campaign.nights import nights
from rules.campaign.party import Member, Presence, party_at
from rules.campaign.progress import Step, entry_for, next_step
from rules.campaign.record import Campaign
from rules.plan.plans import Scenario
from scenarios.storage.records import PlayGroup
from scenarios.text.record import POOLS, Chronicler

_LATEST = "campaign.standing"


class Standing(NamedTuple):
    campaign: Campaign
    step: Step | None
    headline: Markdown
    dolls: str
    last_played: str  # a date, if anything has been


def of_open_scenario() -> Standing:
    """Worked out once for each state of the plan and the record, however long they are."""
    stored = session.stored()
    state = stored.id, stored.revision, session.campaigns().mark(stored.id), language()
    latest: tuple[object, Standing] | None = st.session_state.get(_LATEST)
    if latest is None or latest[0] != state:
        latest = st.session_state[_LATEST] = state, _standing(session.campaign())
    return latest[1]


def _standing(campaign: Campaign) -> Standing:
    step = next_step(campaign)
    if step is None:
        headline = t("campaign.stands.over" if campaign.plan.cycles else "campaign.no_cycles")
    else:
        key = "campaign.stands.under_way" if entry_for(campaign, step) else "campaign.stands.next"
        headline = t(key, step=Chronicler(language(), campaign).step(step))
    members = party_at(campaign, now(campaign)).members
    dolls = " · ".join(_condition(campaign.plan, one) for one in members if one.presence != Presence.RETIRED)
    played = [night.date for night in nights(campaign.record, zone()) if night.number]
    return Standing(campaign, step, headline, dolls, played[-1] if played else "")


def _condition(plan: Scenario, member: Member) -> str:
    if member.presence != Presence.HERE:
        what = plain(f"campaign.presence.{member.presence}")
    else:
        shown, full = figures_of(plan, member)
        what = ", ".join(
            f"{plain(key)} {getattr(shown, pool)}/{getattr(full, pool)}"
            for pool, key in POOLS.items()
            if getattr(shown, pool) != getattr(full, pool)
        )
    return f"{member.known.name} ({what})" if what else member.known.name


def group_name(group: PlayGroup) -> str:
    return group.name or plain("campaign.groups.first")


def summary() -> None:
    """For the Library."""
    stands, groups = of_open_scenario(), session.campaigns().groups(session.stored().id)
    facts = [group_name(one) for one in groups if one.is_chosen and (one.name or len(groups) > 1)]
    if stands.last_played:
        facts.append(plain("campaign.stands.last", date=stands.last_played))
    footnote = f"  \n:gray[:small[{md(' · '.join(facts))}]]" if facts else ""
    st.markdown(f"**{stands.headline}**  \n{md(stands.dolls)}{footnote}")
    with st.container(horizontal=True, gap="xsmall"):
        go_on(stands)
        st.button(
            t("campaign.stands.see"),
            key="campaign.see",
            icon=":material/auto_stories:",
            on_click=st.switch_page,
            args=(shell.script("campaign"),),
        )


def go_on(stands: Standing) -> None:
    if stands.step is None:
        label, icon = "plan_more", "edit_note"
    else:
        label, icon = "go_on" if stands.last_played else "begin", "play_arrow"
    widgets.button(
        t(f"campaign.stands.{label}"),
        key="campaign.go_on",
        owner=(session.stored().id, stands.step),
        icon=f":material/{icon}:",
        type="primary",
        on_click=_go_on,
        args=(stands,),
    )


def _go_on(stands: Standing) -> None:
    if stands.step:
        # With nobody to play it, the Tracker's list says why.
        is_manned = party_at(stands.campaign, stands.step.point).here
        onward.go(stands.campaign, stands.step if is_manned else None)
    st.switch_page(shell.script("tracker" if stands.step else "plan"))
