"""What a cycle's figures rest on: the campaign as it stands, unless the GM has switched back to the plan.

basis.draw(index)                    # the line that says which; nothing if the two are the same
scenario = basis.of(index).scenario  # to forecast, balance or print that cycle from; never to save
"""

from dataclasses import dataclass
from operator import is_not

import streamlit as st

from pages.ui import session, widgets
from pages.ui.words import language, md, t
from rules.campaign.progress import as_it_stands, point_to_plan_from
from rules.campaign.record import Campaign
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll
from rules.plan.underway import HalfPlayedCycle
from scenarios.text.standing import departures

_SWITCHED_BACK = "basis.switched_back"
_LATEST = "basis.latest"


@dataclass(frozen=True)
class Basis:
    scenario: Scenario
    index: int
    is_record: bool = False  # so it is not the plan itself

    @property
    def party(self) -> tuple[Doll, ...]:
        """Those who are here for the cycle."""
        return self.scenario.attending(self.scenario.cycles[self.index]).party

    @property
    def is_half_played(self) -> bool:
        return isinstance(self.scenario.cycles[self.index], HalfPlayedCycle)


def of(index: int) -> Basis:
    standing = None if is_switched_back() else _standing(index)
    return Basis(standing or session.scenario(), index, standing is not None)


def is_switched_back() -> bool:
    """It holds in this tab until the record changes, so that nobody plans on a stale party by mistake."""
    return bool(st.session_state.get(_SWITCHED_BACK) == _record_now())


def draw(index: int) -> None:
    if _standing(index) is None:
        return
    is_on, now = not is_switched_back(), _record_now()
    with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False, key="basis"):
        widgets.entry(
            st.toggle,
            t("plan.basis.switch"),
            key="basis.switch",
            shown=is_on,
            value=is_on,
            on_entry=lambda on: st.session_state.update({_SWITCHED_BACK: None if on else now}),
            help=t("plan.basis.help"),
        )
        st.caption(_differences(index) if is_on else t("plan.basis.plan"), width="stretch")


def say(index: int) -> None:
    """For a dialog: the same line with no switch, and only while the figures go by the record."""
    if of(index).is_record:
        st.caption(f":material/history: {_differences(index)}")


def _differences(index: int) -> str:
    campaign = session.campaign()
    return md(" ".join(departures(language(), campaign, point_to_plan_from(campaign, index))))


def _record_now() -> tuple[object, ...]:
    return session.stored().id, session.campaign().record


def _standing(index: int) -> Scenario | None:
    """None if the record changes nothing for this cycle."""
    campaign = session.campaign()
    latest: tuple[Campaign, int, Scenario | None] | None = st.session_state.get(_LATEST)
    if latest is None or latest[1] != index or any(map(is_not, latest[0], campaign)):
        latest = st.session_state[_LATEST] = campaign, index, _derived(campaign, index)
    return latest[2]


def _derived(campaign: Campaign, index: int) -> Scenario | None:
    if not (campaign.record or campaign.identities.newcomers) or index >= len(campaign.plan.cycles):
        return None
    point = point_to_plan_from(campaign, index)
    return as_it_stands(campaign, point) if departures("en", campaign, point) else None
