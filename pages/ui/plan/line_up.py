"""A fight's two sides as tokens, facing each other."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from pages.ui import session
from pages.ui.words import plain
from rules.plan.creation import wound_tier
from rules.plan.plans import Fight, Group, Scenario
from rules.plan.sheets import Doll
from rules.plan.tiers import tiers_of
from scenarios.handouts.emblems import likeness

# Past this many on a side, a group is one token and its count.
_MOST_TOKENS = 12
_MOST_GROUPS = 8


def draw(scenario: Scenario, party: Sequence[Doll], fight: Fight) -> None:
    """The rows below it say the same in words, so screen readers skip it."""
    if not fight.enemies:
        return
    faces = session.gallery().of_plan(scenario)

    def token(name: str, style: str, is_doll: bool = False) -> Markup:
        face = likeness(is_doll, name, faces.portrait(is_doll, name))
        return Markup('<span class="standee {}" title="{}">{}</span>').format(style, name, face)

    def side(groups: Sequence[Group], team: str) -> Markup:
        is_crowd, drawn = sum(group.count for group in groups) > _MOST_TOKENS, Markup()
        for group in groups[:_MOST_GROUPS]:
            one = token(group.name, f"{team} {wound_tier(tiers_of(scenario, group).wound)}")
            tokens = one + f"×{group.count}" if is_crowd and group.count > 1 else one * group.count
            when = plain("plan.group.is_on_call") if group.on_call else ""
            if not when and group.arrives > 1:
                when = plain("narration.event.round", amount=group.arrives)
            drawn += Markup('<span data-when="{}">{}</span>').format(when, tokens)
        return drawn + ("…" if len(groups) > _MOST_GROUPS else "")

    dolls = Markup().join(token(doll.name, "party", is_doll=True) for doll in party)
    row = Markup(
        '<div class="line-up" aria-hidden="true"><div><span>{}</span>{}</div><hr><div>{}</div></div>'
    )
    st.html(row.format(dolls, side(fight.allies, "allies"), side(fight.enemies, "enemies")))
