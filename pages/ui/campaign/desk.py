"""What every part of the Campaign page draws from, and writes through."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.elements.lib.mutable_popover_container import PopoverContainer

from pages.ui import pickers, session
from pages.ui.words import language, md, t
from rules.campaign.correcting import now
from rules.campaign.party import Party, party_at
from rules.campaign.progress import known_cycle
from rules.campaign.record import Campaign, Point
from scenarios.playing.downtime import Downtime
from scenarios.text.record import Chronicler


@dataclass(frozen=True, slots=True)
class Desk:
    campaign: Campaign
    point: Point | None  # None once no cycle is open
    party: Party
    chronicler: Chronicler
    downtime: Downtime

    @property
    def cycle(self) -> int | None:
        """The identity of the one that is open."""
        return self.campaign.identities.cycles[self.point.cycle] if self.point else None

    def cycle_name(self, index: int) -> str:
        return self.chronicler.cycle(known_cycle(self.campaign, index))

    def key(self, *parts: object) -> str:
        """Nothing that is chosen or typed for one group stays on screen for another."""
        return ".".join(map(str, ("campaign", self.downtime.group, *parts)))

    def choose_cycle(self, label: str, key: str) -> int | None:
        """The open cycle or a later one, by identity. With none open, it draws nothing."""
        if self.point is None:
            return None
        ahead = list(enumerate(self.campaign.identities.cycles))[self.point.cycle :]
        return pickers.choose(st.selectbox, t(label), {id: self.cycle_name(at) for at, id in ahead}, key=key)


def open_desk(campaign: Campaign) -> Desk:
    point = now(campaign)
    return Desk(
        campaign, point, party_at(campaign, point), Chronicler(language(), campaign), session.downtime()
    )


def attempt(change: Callable[..., object], *args: Any, **values: Any) -> bool:
    """From a callback. If the change fails, the viewer is told."""
    with session.failures_shown():
        change(*args, **values)
        return True
    return False


def say_done(desk: Desk) -> None:
    """From a callback: the entry just made, in the log's words."""
    campaign = session.campaigns().load(desk.downtime.scenario)
    st.toast(
        md(" · ".join(Chronicler(language(), campaign).lines(campaign.record[-1]))), icon=":material/check:"
    )


def popover(label: str, key: str, icon: str, **options: Any) -> PopoverContainer:
    """Draw in it only while it is `open`."""
    return st.popover(label, key=key, icon=f":material/{icon}:", on_change="rerun", **options)


def shut(key: str) -> None:
    """From a callback: closes a popover."""
    st.session_state[key] = False
