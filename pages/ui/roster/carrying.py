"""What a doll, an enemy or a piece of gear carries."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from pages.ui import fields, folds
from pages.ui.words import language, md, plain, t
from rules.muster.abilities import as_written, hold
from rules.plan.abilities import Ability
from rules.plan.limits import MAX_ABILITIES
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from rules.plan.references import carried_abilities
from rules.plan.sheets import Character, Gear, Weapon
from scenarios.editing.paths import value_at
from scenarios.editing.roster import with_ticked
from scenarios.text.abilities import sentence

# Up to this many items are all in view, one click each. More go in a list that can be searched.
_ITEMS_IN_VIEW = 14


def items(scenario: Scenario, path: Path, stock: Sequence[Weapon | Gear]) -> None:
    priced = path[0] == "party" and any(item.cost or item.load for item in stock)
    label = t(f"roster.list.{path[-1]}") + (f" :gray[({t('roster.price_legend')})]" if priced else "")
    if stock:
        ticks(scenario, path, label, {it.name: f"{it.cost:g}/{it.load:g}" if priced else "" for it in stock})
    else:
        st.caption(f"{label}: {t('roster.nothing_stocked')}")


def ticks(scenario: Scenario, path: Path, label: str, prices: dict[str, str]) -> None:
    """Which of the names in `prices` are listed at `path`."""
    shown = on_screen = list(dict.fromkeys(value_at(scenario, path)))

    def carry(newest: Scenario, place: Path, ticked: list[str]) -> Scenario:
        nonlocal on_screen
        before, on_screen = on_screen, ticked  # the next click may come before a redraw
        return with_ticked(newest, place, ticked, before)

    if len(prices) <= _ITEMS_IN_VIEW:
        names = {name: md(name) + (price and f" :gray[{price}]") for name, price in prices.items()}
        fields.several_of(
            st.pills, label, path, shown, names, change=carry, selection_mode="multi", wrap=True
        )
    else:
        names = {name: name + (price and f" ({price})") for name, price in prices.items()}
        hint = plain("shell.choose")
        fields.several_of(
            st.multiselect, label, path, shown, names, change=carry, select_all=False, placeholder=hint
        )


def abilities(scenario: Scenario, path: Path) -> None:
    """Folded, with their names on the fold. A scenario that has no abilities shows nothing."""
    owner: Character | Gear = value_at(scenario, path)
    copies = Counter(owner.abilities if isinstance(owner, Gear) else carried_abilities(scenario, owner))
    with st.container():  # always there, so that what follows keeps its place and its folds
        if not scenario.abilities:
            return
        label = t("roster.ability.fold", names=", ".join(copies)) if copies else t("roster.list.abilities")
        with (fold := folds.draw(label, key="roster.carried_abilities", icon=":material/bolt:")):
            if fold.open:
                known = {ability.name: ability for ability in scenario.abilities}
                count = t("roster.ability.count", count=len(copies), most=MAX_ABILITIES)
                ticks(scenario, (*path, "abilities"), count, dict.fromkeys(known, ""))
                lines = (_line(known[name], times, name in owner.abilities) for name, times in copies.items())
                st.markdown("\n".join(lines))


def _line(ability: Ability, copies: int, is_own: bool) -> str:
    """As it plays: carried twice, it has twice the uses."""
    played = as_written(hold(ability, is_foe=False, copies=copies))
    source = "" if is_own else f" :gray-badge[{t('roster.ability.from_gear')}]"
    return f"- **{md(ability.name)}**{source} {md(sentence(language(), played))}"
