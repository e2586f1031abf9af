"""The opening of a fight: who acts first, who hides and who is found."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import charts, session
from pages.ui.odds import party, pickers, switches
from pages.ui.words import language, md, plain, t
from rules.campaign.progress import next_step
from rules.campaign.record import Part
from rules.core.codes import Side
from rules.core.initiative import initiative_modifiers
from rules.core.state import Battle, Fighter, is_ambushed, is_standing
from rules.core.stealth import detection_check
from rules.forecast.scene_figures import with_ambushes_laid
from rules.muster import muster
from rules.odds.branching import chance
from rules.odds.opening import before_odds, first_odds, with_jammers_on
from rules.odds.standing import switch_on_for_side
from rules.odds.trials import Trial, as_planned, hiding_odds, kind_of, kinds_present, roster_fight, tried
from rules.plan.plans import FIGHT_SIZES, Fight, Scenario
from scenarios.text import rolls
from scenarios.text.problems import place

# How many enemies of the roster are compared when no fight is chosen.
_MOST_KINDS = 40
_COLOURS = {Side.PARTY: charts.PARTY, Side.ENEMIES: charts.ENEMIES}


def _pick_fight(said: DeltaGenerator) -> tuple[str, Scenario, Fight]:
    """A planned fight or one of each enemy, with the dolls who attend it. The key tells them apart.

    What the party rests on is drawn in `said`.
    """
    scenario, fights, names, cycles = session.scenario(), {}, {}, {}
    for index, cycle in enumerate(scenario.cycles):
        for size in FIGHT_SIZES:
            if cycle.fight(size).enemies:
                fights[key := f"{index}.{size}"] = cycle.fight(size)
                cycles[key] = index, size
                names[key] = place(language(), ("cycles", index, size), scenario)
    fights["roster"] = roster_fight(scenario, _MOST_KINDS)
    names["roster"] = plain("odds.roster", count=len(fights["roster"].enemies))
    key = pickers.choose("odds.fight", "odds.fight", names, start=_next_fight(), width=400)
    with said:
        if key not in cycles:
            return key, party.standing(party.usual_cycle()), fights[key]
        index, size = cycles[key]
        scenario = with_ambushes_laid(party.standing(index), index, scenario.cycles[index])
    return key, scenario.attending(scenario.cycles[index]), scenario.cycles[index].fight(size)


def _next_fight() -> str | None:
    step = next_step(session.campaign()) if session.campaign().record else None
    return f"{step.cycle}.{'large' if step.part > Part.SMALL else 'small'}" if step else None


def _name(fighter: Fighter) -> str:
    return plain("odds.ally", name=fighter.sheet) if fighter.is_ally else fighter.sheet


def _switch_on(scenario: Scenario, battle: Battle, boosts: Mapping[Side, str]) -> None:
    """Asks which abilities count for each side's roll, beside those that hold by themselves."""
    rows = [
        switches.Bearers(
            plain(f"terms.side.{side.name.lower()}"),
            f"{side.name.lower()}.{boost}",
            [one for one in battle.fighters if one.side == side and is_standing(one)],
            [boost],
        )
        for side, boost in boosts.items()
    ]
    for row, abilities in zip(rows, switches.ask(scenario, battle, rows), strict=True):
        switch_on_for_side(battle, row.fighters, abilities)


def _height(rows: int) -> int:
    return 110 + 36 * rows


def draw_first() -> None:
    _, scenario, fight = _pick_fight(st.empty())
    battle = muster(scenario, fight)
    dolls, enemies = kinds_present(battle)
    if not dolls:
        st.info(t("odds.all_absent"))
        return
    _switch_on(scenario, battle, dict.fromkeys(Side, "initiative"))
    shares: defaultdict[tuple[Side, bool, str], Fraction] = defaultdict(Fraction)
    copies: Counter[tuple[Side, bool, str]] = Counter()
    for id, share in first_odds(battle).items():
        kind = kind_of(battle.fighters[id])
        shares[kind] += share
        copies[kind] += 1
    with st.container(horizontal=True):
        for side in Side:
            total = sum((share for kind, share in shares.items() if kind[0] == side), Fraction(0))
            st.metric(t(f"odds.first.{side.name.lower()}"), md(rolls.percent(total)), border=True)
    ranked = sorted((*dolls, *enemies), key=lambda one: -shares[kind_of(one)])
    names = [
        f"{charts.shortened(_name(one))}{f' ×{count}' if (count := copies[kind_of(one)]) > 1 else ''}"
        f" (d6{rolls.signed(sum(initiative_modifiers(battle, one)))})"
        for one in ranked
    ]
    left, right = st.columns(2, gap="medium")
    with left:
        _first_bars(ranked, names, [shares[kind_of(one)] for one in ranked])
    if enemies:
        odds = [[before_odds(battle, doll, enemy) for doll in dolls] for enemy in enemies]
        with right:
            texts = [[rolls.percent(share) for share in row] for row in odds]
            _grid("odds.first.before", odds, texts, dolls, enemies, "terms.people.doll", "terms.people.enemy")
    grouped = [t("odds.first.grouped")] if scenario.rulings.group_initiative else []
    st.caption(" ".join([t("odds.first.note"), *grouped]))
    switches.counted(battle, ranked, ["initiative"])


def _first_bars(ranked: Sequence[Fighter], names: Sequence[str], shares: Sequence[Fraction]) -> None:
    figure = go.Figure(layout={"title": plain("odds.first.chart"), "barmode": "overlay"})
    for side, colour in _COLOURS.items():
        rows = [row for row, fighter in enumerate(ranked) if fighter.side == side]
        figure.add_bar(
            name=plain(f"terms.side.{side.name.lower()}"),
            y=rows,
            x=[float(shares[row]) for row in rows],
            text=[charts.label(rolls.percent(shares[row])) for row in rows],
            width=0.7,
            orientation="h",
            textposition="outside",
            hoverinfo="skip",
            marker_color=colour,
        )
    ticks = {"tickvals": list(range(len(names))), "ticktext": [charts.label(name) for name in names]}
    figure.update_yaxes(autorange="reversed", **ticks)
    figure.update_xaxes(tickformat=".0%", range=[0, float(max(shares)) * 1.2])
    charts.show(figure, height=_height(len(names)), key="odds.first.chart")


def _grid(
    title: str,
    odds: Sequence[Sequence[Fraction]],
    texts: Sequence[Sequence[str]],
    columns: Sequence[Fighter],
    rows: Sequence[Fighter],
    column_title: str,
    row_title: str,
) -> None:
    figure = charts.heat_map(
        [[float(share) for share in row] for row in odds],
        texts,
        columns=list(map(_name, columns)),
        rows=list(map(_name, rows)),
        title=plain(title),
        column_title=plain(column_title),
        row_title=plain(row_title),
    )
    charts.show(figure, height=_height(len(rows)) + 12 * len(rows), key=title)


def draw_stealth() -> None:
    scenario, (battle, hiding) = session.scenario(), _stealth_setting()
    dolls, enemies = kinds_present(battle)
    if not (dolls and enemies):
        st.info(t("odds.stealth.nobody" if dolls else "odds.all_absent"))
        return
    hiders, observers = (dolls, enemies) if hiding == Side.PARTY else (enemies, dolls)
    _switch_on(scenario, battle, {hiding: "concealment", observers[0].side: "detection"})
    if is_ambushed(battle, hiders[0]):
        st.info(t("odds.stealth.ambushed"))
    searched = with_jammers_on(battle)
    spoken = language()
    rows = []
    for hider in hiders:
        hides = hiding_odds(battle, searched, hider)
        unseen, faces = rolls.percent(hides.unseen), rolls.faces(spoken, hides.check)
        cells = (f"{rolls.percent(chance(hides.check))} ({faces})", rolls.percent(hides.found))
        rows.append([md(_name(hider)), f"**{md(unseen)}**", *map(md, cells)])
    left, right = st.columns([2, 3], gap="medium")
    with left:
        pickers.table([t(f"odds.stealth.{name}") for name in ("hider", "unseen", "hides", "found")], rows)
        st.caption(t("odds.stealth.note"))
        switches.counted(battle, hiders, ["concealment"])
        switches.counted(battle, observers, ["detection"])
    checks = [[detection_check(searched, observer, hider) for observer in observers] for hider in hiders]
    odds = [[chance(check) for check in row] for row in checks]
    texts = [[f"{rolls.percent(chance(one))}\n{rolls.faces(spoken, one)}" for one in row] for row in checks]
    with right:
        _grid(
            "odds.stealth.chart",
            odds,
            texts,
            observers,
            hiders,
            "odds.stealth.observer",
            "odds.stealth.hider",
        )


def _stealth_setting() -> tuple[Battle, Side]:
    """The fight as planned, with what the viewer tries instead; and the side that hides."""
    said = st.empty()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key, scenario, fight = _pick_fight(said)
        sides = {side: plain(f"terms.side.{side.name.lower()}") for side in (Side.ENEMIES, Side.PARTY)}
        hiding = pickers.segments("problem.field.hiding", "odds.hiding", sides)
        planned = as_planned(scenario, fight, hiding)
        hide, spot = (
            pickers.whole(f"problem.field.{name}", f"odds.{name}.{key}.{start}", start=start, width=160)
            for name, start in (
                ("hide_difficulty", planned.hide_difficulty),
                ("spot_difficulty", planned.spot_difficulty),
            )
        )
        fired, jamming = pickers.whole("checks.fired", "odds.fired", 0, width=160), planned.jamming
        if jamming is not None:
            jamming = pickers.switch("odds.stealth.jammers", f"odds.jammers.{key}.{jamming}", jamming)
    return tried(scenario, fight, Trial(hiding, hide, spot, fired, jamming)), hiding
