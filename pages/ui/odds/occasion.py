"""Asks which check is rolled, by whom and against what."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui.odds import pickers, switches
from pages.ui.pickers import choose_several
from pages.ui.words import language, plain, t
from rules.core.codes import Difficulty, Roll
from rules.odds.occasions import Gathering, Occasion, gather
from rules.odds.sums import OWN_BOOSTS
from rules.plan.creation import BASE_STAT, BUILD_STATS
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy
from scenarios.text.rolls import roll_name

_ROLLS = (Roll.NON_COMBAT, Roll.DETECTION, Roll.CONCEALMENT, Roll.INITIATIVE)
_MOST_RIVALS = 10
_NARROW = 170


def ask_roll(*, has_scenes: bool) -> Roll | None:
    """None for a scene's check."""
    names: dict[Roll | str, str] = {each: roll_name(language(), each) for each in _ROLLS}
    if has_scenes:
        names["scene"] = plain("scenes.scene")
    roll = pickers.segments("checks.roll", "checks.roll", names)
    return None if isinstance(roll, str) else roll


def ask(scenario: Scenario, roll: Roll, first_row: DeltaGenerator) -> Gathering:
    with first_row:
        rollers = _rollers(scenario)
        jammed = any(doll.commander for doll in scenario.party) and pickers.switch(
            "checks.jammed", "checks.jammed"
        )
    occasion, rivals = Occasion(roll, jammed=jammed), []
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if roll == Roll.NON_COMBAT:
            occasion = _task(occasion)
        else:
            rivals = _rivals(scenario, roll, rollers[0])
        if roll in (Roll.DETECTION, Roll.CONCEALMENT):
            occasion = replace(
                occasion,
                environment=pickers.whole("checks.environment", "checks.environment", width=_NARROW),
                fired=pickers.whole("checks.fired", "checks.fired", 0, width=_NARROW),
            )
        if roll != Roll.INITIATIVE:
            occasion = replace(
                occasion, one_off=pickers.whole("checks.one_off", "checks.one_off", width=_NARROW)
            )
    met = gather(scenario, occasion, rollers, rivals)
    if not scenario.abilities:
        return met
    # Only in initiative do the rivals roll too.
    sides = {"rollers": met.rollers, "rivals": met.rivals if roll == Roll.INITIATIVE else []}
    rows = [
        switches.Bearers(plain(f"checks.bearers.{name}"), f"checks.{name}", fighters, [OWN_BOOSTS[roll]])
        for name, fighters in sides.items()
    ]
    own, others = switches.ask(scenario, met.battle, rows)
    return gather(scenario, replace(occasion, rollers_under=own, rivals_under=others), rollers, rivals)


def _rollers(scenario: Scenario) -> list[Doll | Enemy]:
    everyone = pickers.characters(scenario)
    party = {"party": plain("checks.whole_party")} if scenario.party else {}
    key = pickers.choose("checks.who", "checks.who", party | pickers.labels(everyone), width=260)
    return list(scenario.party) if key in party else [everyone[key]]


def _task(occasion: Occasion) -> Occasion:
    stats = {stat: plain(f"terms.stat.{stat}") for stat in BUILD_STATS}
    levels = {
        level: f"{plain(f'terms.difficulty.{level.name.lower()}')} {level.value}" for level in Difficulty
    }
    return replace(
        occasion,
        stat=pickers.segments("checks.stat", "checks.stat", stats, help=t("rulebook.checks.book.uses")),
        difficulty=pickers.segments("checks.difficulty", "checks.difficulty", levels),
    )


def _rivals(scenario: Scenario, roll: Roll, roller: Doll | Enemy) -> list[Doll | Enemy]:
    """With nobody chosen, detection and concealment are against a bare cognition."""
    others = pickers.opponents(scenario, roller)
    names = {key: sheet.name for key, sheet in others.items()}
    chosen = choose_several(
        st.multiselect,
        t("checks.against"),
        names,
        max_selections=_MOST_RIVALS,
        placeholder=plain("checks.choose_rivals"),
        key="checks.rivals",
        width=360,
    )
    if chosen or roll == Roll.INITIATIVE:
        return [others[key] for key in chosen]
    cognition = pickers.whole(
        "checks.rival_cognition", "checks.rival_cognition", 0, start=BASE_STAT, width=_NARROW
    )
    return [(Enemy if isinstance(roller, Doll) else Doll)(name=plain("checks.stranger"), cognition=cognition)]
