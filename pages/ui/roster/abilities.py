"""The sheet of an ability. It shows only the fields that apply, under the sentence that they make."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from pages.ui import fields, things
from pages.ui.roster import entries
from pages.ui.words import language, md, named, plain, t
from rules.plan.abilities import WHENS, Ability, Modifiers, effects_for, ruled_out, whos_for
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from rules.plan.references import names
from scenarios.editing import abilities as editing
from scenarios.editing.paths import value_at, with_value
from scenarios.text.abilities import sentence
from scenarios.text.problems import field_label

_CHOICE, _NUMBER = 230, 150
_SECRECY = {None: "usual", True: "always", False: "never"}


def edit_ability(scenario: Scenario, index: int) -> None:
    ability, path = scenario.abilities[index], ("abilities", index)
    entries.heading(scenario, "abilities", index)
    st.info(md(sentence(language(), ability)), icon=":material/bolt:")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _carriers(scenario, ability, path)
        fields.choice(
            _label("secret"),
            (*path, "secret"),
            list(_SECRECY),
            {value: plain(f"roster.ability.secret.{key}") for value, key in _SECRECY.items()}.__getitem__,
            help=t("roster.ability.help.secret"),
            width=_CHOICE,
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _kind(ability, path, "when", WHENS)
        _numbers(ability, path, "cost", "range")
        if ability.effect != "call" or ability.who != "self":
            _kind(ability, path, "who", whos_for(ability.when))
            _numbers(ability, path, "radius")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        effects = [each for each in effects_for(ability.when) if each != "call" or scenario.enemies]
        _kind(ability, path, "effect", effects)
        if ability.effect == "call":
            enemies = names(scenario, "enemies")
            fields.choice(_label("enemy"), (*path, "enemy"), enemies, change=_set, width=_CHOICE)
        _numbers(ability, path, "amount", "penetration", "evasion_penalty", "turns")
    with st.container():  # always there, so that what follows keeps its place
        if ability.effect == "modify":
            _modifiers((*path, "modifiers"))
    with st.container(border=True):
        st.markdown(f"**{t('roster.ability.only_if')}**")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _numbers(ability, path, "wound_at_most", "from_round", "every", "die_at_least", "uses")
    fields.notes(t("problem.field.notes"), (*path, "notes"), help=t("roster.ability.help.notes"))


def _label(field: str) -> str:
    label = md(field_label(language(), field, "abilities"))
    return t("roster.ability.in_cm", label=label) if field in ("range", "radius") else label


def _kind(ability: Ability, path: Path, field: str, choices: Sequence[str]) -> None:
    hint = t(f"roster.ability.{field}.{getattr(ability, field)}")
    fields.choice(
        _label(field),
        (*path, field),
        choices,
        named(f"terms.{field}"),
        change=_refit,
        help=hint,
        width=_CHOICE,
    )


def _refit(scenario: Scenario, path: Path, choice: str) -> Scenario:
    at = path[:-1]
    ability = editing.refitted(scenario, value_at(scenario, at), str(path[-1]), choice, things.as_it_was(at))
    return with_value(scenario, at, ability)


def _set(scenario: Scenario, path: Path, value: object) -> Scenario:
    """A value may arrive just after the choice that rules its field out, and is then dropped."""
    at, field = path[:2], str(path[2])
    ability: Ability = value_at(scenario, at)
    return with_value(
        scenario, at, ability.fitted(**{field: with_value(getattr(ability, field), path[3:], value)})
    )


def _numbers(ability: Ability, path: Path, *wanted: str) -> None:
    """Those of the fields that apply."""
    idle = ruled_out(ability.when, ability.who, ability.effect)
    for field in (each for each in wanted if each not in idle):
        options: dict[str, Any] = {}
        if Ability.model_fields[field].default is None:
            empty = "in_sight" if (field, ability.who) == ("range", "other") else field
            options["placeholder"] = plain(f"roster.ability.empty.{empty}")
        hint = t(f"roster.ability.help.{field}")
        fields.number(_label(field), (*path, field), change=_set, help=hint, width=_NUMBER, **options)


def _modifiers(path: Path) -> None:
    with st.container(border=True):
        st.markdown(f"**{_label('modifiers')}** :gray[{t('roster.ability.plus')}]")
        with st.grid(min_column_width=125):
            for name in Modifiers.model_fields:
                label = t(f"terms.modifier.{name}")
                label = t("roster.ability.in_cm", label=label) if name == "move" else label
                fields.number(label, (*path, name), change=_set)


def _carriers(scenario: Scenario, ability: Ability, path: Path) -> None:
    everyone = {":".join(carrier): carrier for carrier in editing.carriers(scenario)}
    on_screen = editing.carriers(scenario, ability.name)

    def give(newest: Scenario, place: Path, keys: list[str]) -> Scenario:
        nonlocal on_screen
        before, on_screen = on_screen, [everyone[key] for key in keys]  # as in `carrying.ticks`
        return editing.with_carriers(newest, value_at(newest, place).name, on_screen, before)

    fields.several_of(
        st.multiselect,
        t("roster.ability.given_to"),
        path,
        [":".join(carrier) for carrier in on_screen],
        {key: f"{name} · {plain(f'roster.list.{kind}')}" for key, (kind, name) in everyone.items()},
        change=give,
        key=f"abilities.{path[1]}.carriers",
        select_all=False,
        placeholder=plain("roster.ability.given_to_nobody"),
    )
