"""One attack: who, with what, on whom and in what situation, and what comes of it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.ui.odds import attack_charts, pickers, switches
from pages.ui.pickers import set_chosen
from pages.ui.words import language, md, plain, t
from rules.core.action_table import is_hostile, uses_gun
from rules.core.codes import Cover, Refusal
from rules.core.dice import Check
from rules.core.state import has_supercharger
from rules.core.weapons import is_steadied
from rules.muster import equip
from rules.odds.branching import chance
from rules.odds.harm import Wounds, mean, rolled_with
from rules.odds.matchup import USUAL_DISTANCE, Conditions, Matchup, Steps
from rules.odds.standing import goes_by_round
from rules.plan.limits import MAX_CM, MAX_ROUNDS, MAX_STAT, MAX_WOUND
from rules.plan.plans import Scenario
from scenarios.text import rolls
from scenarios.text.influences import influence_lines

_ATTACKER, _TARGET = "odds.attacker", "odds.target"
_ROUND = "odds.round"


def draw(scenario: Scenario) -> None:
    case = _pick(scenario)
    controls, answer = st.columns([1, 3.2], gap="medium")
    with controls:
        case = _situate(scenario, case)
    with answer:
        odds = case.odds()
        if isinstance(odds, Refusal):
            st.warning(md(rolls.reason(language(), odds)), icon=":material/block:")
        else:
            _headline(case, odds)
            steps, spread = st.container(key="stacking-steps").columns([3, 2], gap="medium")
            with steps:
                _steps(case, case.steps())
            with spread:
                attack_charts.distribution(odds)
        attack_charts.comparisons(case, odds)


def _swap(attacker: str, target: str) -> None:
    set_chosen(_ATTACKER, target)
    set_chosen(_TARGET, attacker)


def _pick(scenario: Scenario) -> Matchup:
    allies = pickers.allies(scenario)
    everyone = pickers.characters(scenario) | allies
    with st.container(horizontal=True, vertical_alignment="bottom"):
        who = pickers.choose("odds.attacker", _ATTACKER, pickers.labels(everyone))
        attacker = equip(scenario, everyone[who], as_ally=who in allies)
        carried = {weapon.name: index for index, weapon in enumerate(attacker.weapons)}
        names = {name: name or plain("terms.weapon.unarmed") for name in carried}
        # A choice of its own for each attacker: bare hands, which all have, must not follow to the next.
        index = carried[pickers.choose("terms.weapon.weapon", f"odds.weapon.{who}", names)]
        weapon = attacker.weapons[index]
        kinds = rolled_with(weapon)
        kind = pickers.choose(
            "odds.action", "odds.action", {each: rolls.action_name(language(), each) for each in kinds}
        )
        foes = {
            key: one for key, one in everyone.items() if key.startswith("enemy:") != who.startswith("enemy:")
        }
        whom = pickers.choose("odds.target", _TARGET, pickers.labels(foes))
        st.button(
            t("odds.swap"),
            icon=":material/swap_horiz:",
            key="odds.swap",
            on_click=_swap,
            args=(who, whom),
        )
    target = equip(scenario, everyone[whom], as_ally=whom in allies)
    return Matchup(scenario.rulings, attacker, index, kind, target)


def _situate(scenario: Scenario, case: Matchup) -> Matchup:
    """Only what can change this attack is asked."""
    given = _shooting(case) if uses_gun(case.kind) else Conditions()
    repeating = st.container()  # filled last, since abilities may change the points
    if not uses_gun(case.kind):
        st.caption(t("odds.melee_note"))
    with st.expander(t("odds.more")):
        if uses_gun(case.kind):
            levels = {level: rolls.signed(level) if level else "0" for level in (0, -1, -2)}
            given = replace(
                given,
                visibility=pickers.segments("terms.fight.visibility", "odds.visibility", levels),
                weather=pickers.segments("terms.fight.weather", "odds.weather", levels),
            )
        given = replace(given, one_off=pickers.whole("odds.one_off", "odds.one_off"))
        if has_supercharger(case.target):
            given = _evading(case, given)
        wound = _tier("wound", case, 1, MAX_WOUND)
        toughness = _tier("toughness", case, 0, MAX_STAT)
    case = _under_abilities(scenario, replace(case, conditions=given).against(wound, toughness))
    times = case.steps().times_a_turn
    whole_turn = (
        is_hostile(case.kind)
        and times > 1
        and repeating.toggle(
            t("odds.whole_turn", times=times), key="odds.whole_turn", persist_state="session"
        )
    )
    return replace(case, conditions=replace(case.conditions, whole_turn=whole_turn))


def _under_abilities(scenario: Scenario, case: Matchup) -> Matchup:
    if not scenario.abilities:
        return case
    given, is_timed = case.conditions, goes_by_round(case.attacker) or goes_by_round(case.target)
    if is_timed:  # what holds in that round needs no switch
        given = replace(given, round=st.session_state.get(_ROUND, 1))
    battle = replace(case, conditions=given).stage()[0]
    rows = [
        switches.Bearers(one.name, f"{one.side.name.lower()}.{one.name}", [one], boosts)
        for one, boosts in zip(battle.fighters, case.boosts(), strict=True)
    ]
    ask_round = partial(pickers.whole, "terms.fight.round", _ROUND, 1, MAX_ROUNDS, 1)
    own, others = switches.ask(scenario, battle, rows, ask_round if is_timed else None)
    return replace(case, conditions=replace(given, attacker_under=own, target_under=others))


def _shooting(case: Matchup) -> Conditions:
    gun = case.attacker.weapons[case.weapon]
    distance = st.number_input(
        t("odds.distance"),
        0.0,
        float(MAX_CM),
        USUAL_DISTANCE,
        1.0,
        "%g",
        key="odds.distance",
        persist_state="session",
    )
    covers = {level: plain(f"terms.cover.{level.name.lower()}") for level in Cover}
    return Conditions(
        distance,
        pickers.segments("odds.cover", "odds.cover", covers),
        # Overwatch fires on another's turn, when its own movement no longer counts.
        moved=is_hostile(case.kind) and pickers.switch("odds.moved", "odds.moved"),
        mounted=is_steadied(gun) and pickers.switch("odds.mounted", "odds.mounted"),
        suppressed=pickers.switch("odds.suppressed", "odds.suppressed"),
    )


def _evading(case: Matchup, given: Conditions) -> Conditions:
    slots = case.target.evasion_slots
    left = pickers.whole("odds.slots_left", f"odds.slots_left.{slots}", 0, slots, slots)
    return replace(
        given,
        slots_spent=slots - left,
        earlier_evasions=pickers.whole("odds.earlier_evasions", "odds.earlier_evasions", 0),
        evade_difficulty=pickers.whole("problem.field.evade_difficulty", "odds.evade_difficulty"),
        full_evasion=pickers.switch("odds.full_evasion", "odds.full_evasion"),
    )


def _tier(stat: str, case: Matchup, least: int, most: int) -> int:
    own = getattr(case.target, stat)
    return pickers.whole(f"odds.target_{stat}", f"odds.{stat}.{own}.{case.target.name}", least, most, own)


def _headline(case: Matchup, odds: Wounds) -> None:
    with st.container(horizontal=True):
        for key, share in (("odds.drops", odds[-1]), ("odds.wounds", 1 - odds[0])):
            st.metric(
                t(key), md(rolls.percent(share)), help=t("odds.exactly", fraction=str(share)), border=True
            )
        lost = t("odds.of", mean=float(mean(odds)), wound=case.target.wound)
        st.metric(t("odds.mean"), lost, help=t("odds.exactly", fraction=str(mean(odds))), border=True)


def _steps(case: Matchup, steps: Steps) -> None:
    def row(check: Check, name: str = "") -> list[str]:
        spoken = language()
        cells = (rolls.percent(chance(check)), rolls.spell_out(spoken, check))
        return [
            name or md(rolls.roll_name(spoken, check.roll)),
            f"**{md(rolls.faces(spoken, check))}**",
            *map(md, cells),
        ]

    burst = len(steps.hits) > 1
    rows = [row(check, t("odds.shot", number=at) if burst else "") for at, check in enumerate(steps.hits, 1)]
    rows += [row(check) for check in (steps.evasion, steps.penetration) if check]
    pickers.table([t(f"odds.column.{name}") for name in ("roll", "needs", "chance", "sum")], rows)
    notes = [t("odds.damage", damage=steps.damage), *([t("odds.evades")] if steps.evasion else [])]
    st.caption(" ".join(notes))
    if lines := influence_lines(language(), case):
        st.caption(md("\n".join(lines)))
