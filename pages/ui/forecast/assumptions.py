"""What the forecast took for granted, for this cycle."""

from collections import defaultdict

import streamlit as st

from pages.ui.words import language, md, t
from rules.core.codes import Tactic
from rules.core.objectives import has_place
from rules.core.state import Battle
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import Forecast
from rules.plan.limits import MAX_ROUNDS
from rules.plan.plans import FIGHT_SIZES, Scenario
from rules.plan.underway import is_over
from scenarios.text.fights import objective_summary

_ALWAYS = ("attacks", "evasion", "hidden", "between", "ending", "grades", "borders")


def _extras(battle: Battle) -> list[str]:
    """What is said only of a fight that has it."""
    has = {
        "scenes": bool(battle.prelude.scenes),
        "place": has_place(battle.set_up),
        "allies": any(fighter.is_ally for fighter in battle.fighters),
        "protect": battle.set_up.protects,
        "abilities": any(fighter.abilities for fighter in battle.fighters),
    }
    return [name for name, holds in has.items() if holds]


def draw(scenario: Scenario, index: int, _: Forecast) -> None:
    cycle = scenario.cycles[index]
    players: defaultdict[Tactic, dict[str, None]] = defaultdict(dict)
    stage = stage_cycle(scenario, cycle)
    for battle in stage:
        for fighter in battle.fighters:
            players[fighter.tactic][fighter.sheet] = None
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown(f"**{t('forecast.assumed.tactics')}**")
        st.markdown(
            "\n".join(
                f"- **{md(', '.join(names))}** ({t(f'terms.tactic.{tactic.name.lower()}')}): "
                + t(f"forecast.tactic.{tactic.name.lower()}")
                for tactic, names in players.items()
            )
        )
        st.caption(t("forecast.assumed.where"))
        if cycle.absent:
            st.caption(t("forecast.assumed.absent", names=", ".join(cycle.absent)))
        for size, battle in zip(FIGHT_SIZES, stage, strict=True):
            if is_over(cycle, size):
                continue
            fight = cycle.fight(size)
            lines = (
                md(objective_summary(language(), fight)),
                t("forecast.assumed.map" if fight.map else "forecast.assumed.lines", distance=fight.distance),
                t("forecast.assumed.focus" if fight.focus_fire else "forecast.assumed.spread"),
                t("forecast.assumed.finish" if fight.finish_downed else "forecast.assumed.spare"),
                *(t(f"forecast.assumed.{name}") for name in _extras(battle)),
            )
            st.markdown(f"**{t(f'terms.fight.{size}')}**\n" + "\n".join(f"- {line}" for line in lines))
    with right:
        st.markdown(f"**{t('forecast.assumed.always')}**")
        st.markdown("\n".join(f"- {t(f'forecast.assumed.{name}', rounds=MAX_ROUNDS)}" for name in _ALWAYS))
