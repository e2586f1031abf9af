"""What follows from a sheet and its gear. Every figure is asked of the rules."""

from collections.abc import Sequence

import streamlit as st

from pages.ui.words import language, md, t
from rules.core import weapons
from rules.core.action_table import cost
from rules.core.attack_rolls import evasion_check, melee_check, penetration_check, shot_check
from rules.core.codes import Act, Cover, Difficulty, Shot
from rules.core.dice import Check
from rules.core.initiative import initiative_modifiers
from rules.core.injuries import treatment_check
from rules.core.movement import allowance
from rules.core.situation import Situation
from rules.core.state import Arm, Battle, Fighter, has_medical_gear, has_supercharger, is_doll
from rules.odds.occasions import CHECKED_STATS, against_a_stranger, stat_check
from rules.odds.sums import borne
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy
from scenarios.text.abilities import condition_text
from scenarios.text.rolls import faces, signed


def draw(scenario: Scenario, sheet: Doll | Enemy) -> None:
    """Against a plain opponent. A doll's commander is present, since it changes the rolls."""
    battle, fighter, foe = against_a_stranger(scenario, sheet)
    with st.container(border=True, key="roster-figures"):
        with st.container(horizontal=True, gap="medium"):
            for key, value in _headline(battle, fighter, foe).items():
                st.metric(t(key), value, width="content")
        aiming = cost(battle.rules, Act.AIMED)
        if fighter.points < aiming and any(map(weapons.is_gun, fighter.weapons)):
            st.warning(t("roster.figures.cannot_aim", cost=aiming))
        with st.container(horizontal=True, gap="medium"):
            st.markdown(_attacks(battle, fighter, foe), width="content")
            st.markdown(_checks(battle, fighter), width="content")
        against = "roster.figures.against_enemy" if is_doll(fighter) else "roster.figures.against_doll"
        st.caption(t(against, toughness=foe.toughness, grace=foe.grace))
        if counted := _standing(battle, fighter, foe):
            st.caption(t("roster.figures.counted", abilities=counted))


def _standing(battle: Battle, fighter: Fighter, foe: Fighter) -> str:
    """Its standing effects that hold from the start, on itself or on its opponent."""
    conditions = {each.name: each for one in (fighter, foe) for each, _ in borne(battle, one)}
    return "; ".join(condition_text(language(), each) for each in conditions.values())


def _faces(check: Check) -> str:
    return md(faces(language(), check))


def _headline(battle: Battle, fighter: Fighter, foe: Fighter) -> dict[str, int | str]:
    shown: dict[str, int | str] = {
        "terms.stat.wound": fighter.max_wound,
        "terms.stat.toughness": fighter.toughness + fighter.boosts.toughness,
        "terms.stat.points": fighter.points,
        "terms.action.move": t("roster.figures.cm", cm=allowance(battle.rules, fighter, Act.MOVE)),
        "terms.action.sprint": t("roster.figures.cm", cm=allowance(battle.rules, fighter, Act.SPRINT)),
        "terms.roll.initiative": md(f"d6{signed(sum(initiative_modifiers(battle, fighter)))}"),
    }
    if has_supercharger(fighter):
        needed = _faces(evasion_check(battle, fighter, foe, foe.weapons[-1]))
        shown["terms.roll.evasion"] = t("roster.figures.slots", faces=needed, count=fighter.evasion_slots)
    if has_medical_gear(fighter):
        needed = _faces(treatment_check(fighter, fighter))
        shown["terms.roll.treatment"] = t("roster.figures.slots", faces=needed, count=fighter.medical_slots)
    return shown


def _table(head: Sequence[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _attacks(battle: Battle, fighter: Fighter, foe: Fighter) -> str:
    head = (
        "terms.weapon.weapon",
        "terms.roll.shot",
        "roster.figures.burst",
        "terms.roll.penetration",
        "terms.weapon.damage",
    )
    rows = [
        [
            md(arm.name) or t("terms.weapon.unarmed"),
            *_hitting(battle, fighter, arm, foe),
            _faces(penetration_check(battle, fighter, arm, foe)),
            str(weapons.damage(fighter, arm)),
        ]
        for arm in fighter.weapons[:-1] or fighter.weapons
    ]
    return _table([t(key) for key in head], rows)


def _hitting(battle: Battle, fighter: Fighter, arm: Arm, foe: Fighter) -> tuple[str, str]:
    """The first shot in each range band, and each shot of a burst."""
    if not weapons.is_gun(arm):
        return f"**{_faces(melee_check(battle, fighter, arm, foe))}**", ""

    def shot(cm: float, number: int) -> str:
        return _faces(
            shot_check(battle, fighter, arm, foe, Situation(cm, Cover.NONE, True), Shot.AIMED, number)
        )

    ends = [arm.range * share for share in weapons.RANGE_BANDS]
    bands = " · ".join(t("roster.figures.band", faces=shot(cm, 0), cm=cm).replace(" ", "\xa0") for cm in ends)
    return bands, ", ".join(shot(0, number) for number in range(arm.rate)) if arm.rate > 1 else ""


def _checks(battle: Battle, fighter: Fighter) -> str:
    rolls = {
        stat: [stat_check(battle, fighter, stat, level) for level in Difficulty] for stat in CHECKED_STATS
    }
    head = [t("roster.figures.check"), *(t(f"terms.difficulty.{level.name.lower()}") for level in Difficulty)]
    return _table(head, [[t(f"terms.stat.{stat}"), *map(_faces, row)] for stat, row in rolls.items()])
