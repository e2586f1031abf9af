"""The armoury's sheets: weapons and gear."""

from typing import Literal, get_args

import streamlit as st

from pages.ui import fields, things
from pages.ui.roster import carrying, entries
from pages.ui.words import language, md, named, t
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from rules.plan.sheets import Modification, StatBonus, WeaponKind
from scenarios.editing.paths import value_at, with_value
from scenarios.editing.roster import of_kind
from scenarios.text.problems import field_label

_CARRIERS_SHOWN = 12


def _label(name: str) -> str:
    return t("roster.range_cm") if name == "range" else md(field_label(language(), name))


def _numbers(path: Path, *names: str) -> None:
    with st.grid(min_column_width=140):
        for name in names:
            fields.number(_label(name), (*path, name))


def _change_kind(scenario: Scenario, path: Path, kind: WeaponKind) -> Scenario:
    weapon = path[:-1]
    return with_value(scenario, weapon, of_kind(value_at(scenario, weapon), kind, things.as_it_was(weapon)))


def edit_weapon(scenario: Scenario, index: int) -> None:
    path = ("weapons", index)
    entries.heading(scenario, "weapons", index)
    fields.segments(
        _label("kind"),
        (*path, "kind"),
        get_args(WeaponKind),
        named("terms.kind"),
        change=_change_kind,
    )
    with st.grid(min_column_width=140):
        if scenario.weapons[index].kind == "melee":
            for name in ("damage", "penetration"):
                fields.text(
                    _label(name),
                    (*path, name),
                    key=f"weapons.{index}.{name}.formula",
                    help=t("roster.amount_help"),
                )
        else:
            for name in ("range", "rate", "damage", "penetration"):
                fields.number(_label(name), (*path, name))
        for name in ("accuracy", "evasion_penalty"):
            fields.number(_label(name), (*path, name), help=t(f"roster.{name}_help"))
    _footing(scenario, "weapons", index)


def edit_gear(scenario: Scenario, index: int) -> None:
    path = ("gear", index)
    entries.heading(scenario, "gear", index, lambda: fields.toggle(_label("jammer"), (*path, "jammer")))
    with st.container(border=True):
        st.markdown(f"**{t('roster.bonus')}**")
        with st.grid(min_column_width=140):
            for name in ("evasion_slots", "medical_slots"):
                fields.number(_label(name), (*path, name))
            for name in StatBonus.model_fields:
                fields.number(_label(name), (*path, "bonus", name))
    with st.container(border=True):
        st.markdown(f"**{t('roster.modification')}**")
        fits = (*path, "modification", "fits")
        fields.several_of(
            st.pills,
            t("roster.fits"),
            fits,
            list(dict.fromkeys(scenario.gear[index].modification.fits)),
            {kind: t(f"terms.kind.{kind}") for kind in get_args(WeaponKind)},
            selection_mode="multi",
        )
        _numbers(fits[:-1], *(name for name in Modification.model_fields if name != "fits"))
    carrying.abilities(scenario, path)
    _footing(scenario, "gear", index)


def _footing(scenario: Scenario, list_name: Literal["weapons", "gear"], index: int) -> None:
    _numbers((list_name, index), "cost", "load")
    fields.notes(_label("notes"), (list_name, index, "notes"))
    name = getattr(scenario, list_name)[index].name
    carriers = [one.name for one in (*scenario.party, *scenario.enemies) if name in getattr(one, list_name)]
    if len(carriers) > _CARRIERS_SHOWN:
        carriers[_CARRIERS_SHOWN:] = ["…"]
    st.caption(
        t("roster.carried_by", names=", ".join(carriers)) if carriers else t("roster.carried_by_nobody")
    )
