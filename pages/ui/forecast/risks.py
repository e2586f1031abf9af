"""Who is at risk: each doll, each group, and what the party brings to the large fight."""

from collections.abc import Iterable
from itertools import groupby
from statistics import fmean

import streamlit as st

from pages.ui import forecasts
from pages.ui.forecast.overview import played
from pages.ui.words import md, plain, t
from rules.core.codes import Side
from rules.forecast.summary import FightForecast, Forecast, Risk
from rules.plan.creation import wound_tier
from rules.plan.plans import Scenario


def draw(scenario: Scenario, index: int, forecast: Forecast) -> None:
    fights = dict(played(scenario.cycles[index], forecast))
    for column, (size, fight) in zip(st.columns(2), fights.items(), strict=False):
        with column:
            st.markdown(f"**{t(f'terms.fight.{size}')}**")
            _draw_fight(fight)
    has_scenes = "large" in fights and fights["large"].scenes
    if has_scenes or len(fights) == 2 or (fights and forecast.is_half_played):
        heading = "forecast.risk.after_scenes" if has_scenes else "forecast.risk.going_in"
        st.markdown(f"**{t(heading)}**")
        _draw_going_in(fights["large"])


def table(prefix: str, rows: list[dict[str, str]]) -> None:
    """Each key names a column's heading, under `prefix` in the catalogue."""
    # Not a dataframe: its cells do not wrap, so a tablet or a long name would push the figures out of view.
    worded = [{t(f"{prefix}.{key}"): md(value) for key, value in row.items()} for row in rows]
    st.table(worded, border="horizontal", hide_index=True)


def _draw_fight(fight: FightForecast) -> None:
    def share(value: float) -> str:
        return forecasts.share(value, fight.runs)

    worst = max(fight.party, key=lambda doll: doll.falls)
    if worst.falls >= 0.005:
        st.markdown(
            t("forecast.risk.most", name=worst.name, down=share(worst.falls), death=share(worst.dies))
        )
    else:
        st.markdown(t("forecast.risk.nobody"))
    dolls = [
        {
            "doll": doll.name,
            "dealt": f"{doll.dealt:.1f}",
            "taken": f"{doll.taken:.1f} / {doll.max_wound}",
            "down": share(doll.falls),
            "dies": share(doll.dies),
        }
        for doll in fight.party
    ]
    table("forecast.risk", dolls)
    if fight.allies:
        _draw_allies(fight)
    groups = _groups(fighter for fighter in fight.fighters if fighter.side == Side.ENEMIES)
    rows = [
        {
            "enemy": _name(group),
            "dealt_in_all": f"{sum(enemy.dealt for enemy in group):.1f}",
            "unplayed": share(fmean(enemy.falls_before_acting for enemy in group)),
        }
        for group in groups
    ]
    table("forecast.risk", rows)
    due = (enemy for group in groups for enemy in group if not enemy.on_call)
    for boss in (enemy for enemy in due if wound_tier(enemy.max_wound) == "boss"):
        st.caption(t("forecast.risk.boss", name=boss.name, chance=share(boss.falls_before_acting)))


def _groups(fighters: Iterable[Risk]) -> list[list[Risk]]:
    return [list(group) for _, group in groupby(fighters, lambda fighter: fighter.group)]


def _name(group: list[Risk]) -> str:
    kind = "protected" if group[0].is_protected else "on_call" if group[0].on_call else "copies"
    return plain(f"forecast.risk.{kind}", name=group[0].sheet, count=len(group))


def _draw_allies(fight: FightForecast) -> None:
    rows = [
        {
            "ally": _name(group),
            "dealt_in_all": f"{sum(ally.dealt for ally in group):.1f}",
            "each_takes": f"{fmean(ally.taken for ally in group):.1f} / {group[0].max_wound}",
            "each_falls": forecasts.share(fmean(ally.falls for ally in group), fight.runs),
        }
        for group in _groups(fight.allies)
    ]
    table("forecast.risk", rows)
    st.caption(t("forecast.risk.allies_apart"))


def _draw_going_in(large: FightForecast) -> None:
    rows = [
        {
            "doll": doll.name,
            "wounds_left": f"{doll.starting_wound:.1f} / {doll.max_wound}",
            "medical_left": f"{doll.starting_medical_slots:.1f}",
            "evasion_left": f"{doll.starting_evasion_slots:.1f}",
            "sits_out": forecasts.share(doll.sits_out, large.runs),
        }
        for doll in large.party
    ]
    table("forecast.risk", rows)
