"""A row for each fighter who rolls: its chance, its die, typed or rolled, and the result."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from secrets import choice

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui.words import language, md, t
from rules.core.codes import NOBODY, Roll
from rules.core.dice import FACES, Check, accepts
from rules.core.initiative import initiative_modifiers
from rules.core.state import Fighter
from rules.odds.branching import all_of, any_of, chance
from rules.odds.occasions import Gathering
from rules.odds.opening import first_odds, in_turn_order, initiative_results
from rules.odds.sums import terms_by_name
from scenarios.text import rolls

_DIE = range(1, FACES + 1)


def draw(gathering: Gathering) -> None:
    if gathering.occasion.roll == Roll.INITIATIVE:
        _initiative(gathering)
    else:
        draw_checks(gathering, _headline(gathering))


def _key(gathering: Gathering, fighter: Fighter) -> str:
    """A die stays while the difficulty or a modifier is corrected, but belongs to one kind of check."""
    given = gathering.occasion
    kind = given.tag or given.roll.name.lower()
    return f"checks.die.{kind}.{given.stat}.{fighter.side.name.lower()}.{fighter.name}"


def _face(gathering: Gathering, fighter: Fighter) -> int | None:
    face: int | None = st.session_state.get(_key(gathering, fighter))
    return face


def _roll(keys: Sequence[str]) -> None:
    st.session_state.update({key: choice(_DIE) for key in keys})


def _clear(keys: Sequence[str]) -> None:
    st.session_state.update(dict.fromkeys(keys))


def _top(gathering: Gathering, fighters: Sequence[Fighter], figures: dict[str, str]) -> None:
    """The answer, beside the buttons that roll for everyone. Dice that were typed in are kept."""
    keys = [_key(gathering, fighter) for fighter in fighters]
    blank = [key for key in keys if st.session_state.get(key) is None]
    label = "roll_all" if blank == keys else "roll_rest" if blank else "roll_again"
    with st.container(horizontal=True, vertical_alignment="center", gap="large", border=True):
        for name, value in figures.items():
            st.metric(name, md(value), width="content")
        with st.container(horizontal=True, horizontal_alignment="right"):
            st.button(
                t(f"checks.{label}"),
                key="checks.roll_all",
                icon=":material/casino:",
                type="primary",
                on_click=_roll,
                args=(blank or keys,),
            )
            st.button(
                t("checks.clear"), key="checks.clear", on_click=_clear, args=(keys,), disabled=blank == keys
            )


def _rows(
    gathering: Gathering, fighters: Sequence[Fighter]
) -> Iterator[tuple[Fighter, DeltaGenerator, DeltaGenerator]]:
    """Draws each name and die, and gives the places for the chance and the result."""
    for fighter in fighters:
        key = _key(gathering, fighter)
        name, odds, die, result = st.columns([1.1, 2.1, 4.4, 4.2], vertical_alignment="center")
        name.markdown(f"**{md(fighter.name)}**")
        with die.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.segmented_control(
                t("checks.die_of", name=fighter.name), _DIE, key=key, label_visibility="collapsed"
            )
            st.button(t("checks.roll_one"), key=f"{key}.roll", type="tertiary", on_click=_roll, args=([key],))
        yield fighter, odds, result


def draw_checks(gathering: Gathering, figures: dict[str, str]) -> list[bool]:
    """Under these `figures`. Returns whether each die that is in has passed."""
    rollers, spoken, passes = gathering.rollers, language(), []
    _top(gathering, rollers, figures)
    for fighter, odds, result in _rows(gathering, rollers):
        checks, face = gathering.checks(fighter), _face(gathering, fighter)
        whom = [
            f"{md(gathering.battle.fighters[one.whom].name)}: " if len(checks) > 1 else "" for one in checks
        ]
        chances = (f"**{md(rolls.percent(chance(one)))}** · {md(rolls.needs(spoken, one))}" for one in checks)
        odds.markdown("  \n".join(map(str.__add__, whom, chances)))
        result.markdown(
            "  \n".join(_result(check, face, name) for check, name in zip(checks, whom, strict=True))
        )
        if face:
            passes.append(all(accepts(check, face) for check in checks))
    return passes


def _result(check: Check, face: int | None, whom: str) -> str:
    sum_ = f":gray[:small[{whom}{md(rolls.spell_out(language(), check, face))}]]"
    if face is None:
        return sum_
    passed = accepts(check, face)
    colour, icon = ("blue", "check") if passed else ("orange", "close")
    return f":{colour}-badge[:material/{icon}: {rolls.verdict(language(), passed)}] {sum_}"


def _headline(gathering: Gathering) -> dict[str, str]:
    """Against several hiders, a roller passes if it finds them all."""
    hardest = [min(gathering.checks(fighter), key=chance) for fighter in gathering.rollers]
    chances = [chance(check) for check in hardest]
    several = len(gathering.checks(gathering.rollers[0])) > 1
    table = "checks.finding" if several else "checks.passing"
    shares = {"one": chances[0]} if len(chances) == 1 else {"any": any_of(chances), "all": all_of(chances)}
    figures: dict[str, str] = {t(f"{table}.{name}"): rolls.percent(share) for name, share in shares.items()}
    faces = [_face(gathering, fighter) for fighter in gathering.rollers]
    passed = [accepts(check, face) for check, face in zip(hardest, faces, strict=True) if face]
    if passed and len(faces) > 1:
        figures[t(f"{table}.count")] = f"{sum(passed)} / {len(passed)}"
    return figures


def _initiative(gathering: Gathering) -> None:
    battle, spoken = gathering.battle, language()
    fighters = [*gathering.rollers, *gathering.rivals]
    first = first_odds(battle, fighters)
    faces = {fighter.id: _face(gathering, fighter) for fighter in fighters}
    order = in_turn_order(
        initiative_results(battle, one)[face - 1] for one in fighters if (face := faces[one.id])
    )
    places = {fighter.id: place for place, fighter in enumerate(order, 1)}
    figures: dict[str, str] = {}
    if gathering.rivals:
        share = sum((first[fighter.id] for fighter in gathering.rollers), Fraction(0))
        figures[t(f"odds.first.{gathering.rollers[0].side.name.lower()}")] = rolls.percent(share)
    else:
        figures[t("checks.likeliest")] = battle.fighters[max(first, key=first.__getitem__)].name
    _top(gathering, fighters, figures)
    for fighter, odds, result in _rows(gathering, fighters):
        odds.markdown(t("checks.first", chance=rolls.percent(first[fighter.id])))
        terms = terms_by_name(
            battle, Roll.INITIATIVE, fighter.id, NOBODY, initiative_modifiers(battle, fighter)
        )
        sum_ = md(rolls.addition(spoken, terms, faces[fighter.id]))
        badge = (
            f":blue-badge[{t('checks.place', number=places[fighter.id])}] " if fighter.id in places else ""
        )
        result.markdown(f"{badge}:gray[:small[{sum_}]]")
    if order:
        st.markdown(t("checks.order", names=" → ".join(f"{one.name} ({one.initiative})" for one in order)))
