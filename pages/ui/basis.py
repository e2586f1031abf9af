"""What a cycle's figures rest on: the campaign as it stands, unless the GM has switched back to the plan.

basis.draw(index)                    # the line that says which; nothing if the two are the same
scenario = basis.of(index).scenario  # to forecast, balance or print that cycle from; never to save
"""

from dataclasses import dataclass
from operator import is_not

import streamlit as st

from pages.ui import session, widgets
from pages.ui.words import language, md, t
from rules.campaign.present import point_reached
from rules.campaign.progress import as_it_stands, point_to_plan_from
from rules.campaign.record import Campaign, Point
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll
from rules.plan.underway import HalfPlayedCycle
from scenarios.text.standing import departures

_SWITCHED_BACK = "basis.switched_back"
_KEPT = "basis.kept"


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


def of(index: int, *, latest: bool = False) -> Basis:
    """A forecast stops short of the large fight. `latest` goes past it, for what is rolled now."""
    standing = None if is_switched_back() else _standing(index, latest)
    return Basis(standing or session.scenario(), index, standing is not None)


def is_switched_back() -> bool:
    """It holds in this tab until the record changes, so that nobody plans on a stale party by mistake."""
    return bool(st.session_state.get(_SWITCHED_BACK) == _record_now())


def draw(index: int, *, latest: bool = False) -> None:
    if _standing(index, latest) is None:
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
        st.caption(_differences(index, latest) if is_on else t("plan.basis.plan"), width="stretch")


def say(index: int) -> None:
    """For a dialog: the same line with no switch, and only while the figures go by the record."""
    if of(index).is_record:
        st.caption(f":material/history: {_differences(index)}")


def _differences(index: int, latest: bool = False) -> str:
    campaign = session.campaign()
    return md(" ".join(departures(language(), campaign, _point(campaign, index, latest))))


def _record_now() -> tuple[object, ...]:
    return session.stored().id, session.campaign().record


def _point(campaign: Campaign, index: int, latest: bool) -> Point:
    return (point_reached if latest else point_to_plan_from)(campaign, index)


def _standing(index: int, latest: bool) -> Scenario | None:
    """None if the record changes nothing for this cycle."""
    campaign = session.campaign()
    key = f"{_KEPT}.{latest}"
    kept: tuple[Campaign, int, Scenario | None] | None = st.session_state.get(key)
    if kept is None or kept[1] != index or any(map(is_not, kept[0], campaign)):
        kept = st.session_state[key] = campaign, index, _derived(campaign, index, latest)
    return kept[2]


def _derived(campaign: Campaign, index: int, latest: bool) -> Scenario | None:
    if not (campaign.record or campaign.identities.newcomers) or index >= len(campaign.plan.cycles):
        return None
    point = _point(campaign, index, latest)
    return as_it_stands(campaign, point) if departures("en", campaign, point) else None
