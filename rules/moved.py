"""Keeps every public name of the first release importable from where it stood.

The project's own code never uses the old names. Importing `rules` or `scenarios` calls `install`.
"""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

# Old to new. A module stands for all the names in it, and `module:name` for one of them. After a class's name
# comes one of its members, and the new name alone.
MOVED = {
    "rules.model": "rules.plan.model",
    "rules.limits": "rules.plan.limits",
    "rules.problems": "rules.plan.problems",
    "rules.sheets": "rules.plan.sheets",
    "rules.plans": "rules.plan.plans",
    "rules.rulings": "rules.plan.rulings",
    "rules.references": "rules.plan.references",
    "rules.references:MAX_PROBLEMS": "rules.plan.soundness:MAX_PROBLEMS",
    "rules.references:broken_references": "rules.plan.soundness:broken_references",
    "rules.references:loose_ends": "rules.plan.soundness:loose_ends",
    "rules.plan.references:MAX_PROBLEMS": "rules.plan.soundness:MAX_PROBLEMS",
    "rules.plan.references:broken_references": "rules.plan.soundness:broken_references",
    "rules.plan.references:loose_ends": "rules.plan.soundness:loose_ends",
    "rules.creation": "rules.plan.creation",
    "rules.tiers": "rules.plan.tiers",
    "rules.ground": "rules.maps.ground",
    "rules.ground:CLEARANCE": "rules.maps.ways:CLEARANCE",
    "rules.maps.ground:CLEARANCE": "rules.maps.ways:CLEARANCE",
    "rules.board": "rules.maps.board",
    "rules.layouts": "scenarios.editing.layouts",
    "rules.map_edits": "scenarios.editing.map_edits",
    "rules.grades": "rules.forecast.grades",
    "rules.checks": "rules.odds.occasions",
    "rules.referee.carry": "rules.campaign.carry",
    "scenarios.roster": "scenarios.editing.roster",
    "scenarios.planning": "scenarios.editing.planning",
    "scenarios.planning:with_groups": "rules.regrouping:with_groups",
    "scenarios.paths": "scenarios.editing.paths",
    "scenarios.compiling": "scenarios.forecasts.compiling",
    "scenarios.forecasting": "scenarios.forecasts.forecasting",
    "scenarios.quick_forecasts": "scenarios.forecasts.quick_forecasts",
    "scenarios.exchange.decoding": "scenarios.reading.decoding",
    "scenarios.exchange.loose_json": "scenarios.reading.loose_json",
    "scenarios.exchange.spelling": "scenarios.reading.spelling",
    "scenarios.exchange.validation": "scenarios.reading.validation",
    "scenarios.exchange.refusal": "scenarios.reading.bad_file",
    "scenarios.exchange.cells": "scenarios.spreadsheets.cells",
    "scenarios.exchange.columns": "scenarios.spreadsheets.columns",
    "scenarios.exchange.sheet_export": "scenarios.spreadsheets.sheet_export",
    "scenarios.exchange.sheet_import": "scenarios.spreadsheets.sheet_import",
    "scenarios.exchange.workbook": "scenarios.spreadsheets.workbook",
    "scenarios.exchange.grid": "scenarios.spreadsheets.rows",
    "scenarios.exchange.cocofolia": "scenarios.handouts.cocofolia",
    "scenarios.exchange.map_svg": "scenarios.handouts.map_svg",
    "scenarios.exchange.map_tokens": "scenarios.handouts.map_tokens",
    "scenarios.exchange.map_tokens:tags": "rules.maps.lettering:tags",
    "scenarios.exchange.print_sheet": "scenarios.handouts.print_sheet",
    "scenarios.exchange.print_sheet.cards": "scenarios.handouts.print_sheet.cards",
    "scenarios.exchange.print_sheet.fights": "scenarios.handouts.print_sheet.fights",
    "rules.forecast.engine:stage_choices": "rules.forecast.staging:stage_choices",
    "rules.forecast.tactics.harm:best_attack": "rules.forecast.tactics.targets:best_attack",
    "rules.forecast.tactics.harm:priority": "rules.forecast.tactics.prices:priority",
    "rules.forecast.tactics.harm:is_quarry": "rules.forecast.tactics.prices:is_quarry",
    "rules.forecast.tactics.harm:OBJECTIVE_WEIGHT": "rules.forecast.tactics.weights:OBJECTIVE_WEIGHT",
    "rules.forecast.tactics.harm:NEARNESS": "rules.forecast.tactics.outlook:NEARNESS",
    "rules.forecast.tactics.footwork:worth_from": "rules.forecast.tactics.targets:worth_from",
    "rules.forecast.tactics.quarry:RUSH_WEIGHT": "rules.forecast.tactics.harm:RUSH_WEIGHT",
    "rules.forecast.tactics.quarry:UNSEEN_WEIGHT": "rules.forecast.tactics.weights:UNSEEN_WEIGHT",
    "rules.forecast.tactics.quarry:SLACK_CM": "rules.forecast.tactics.outlook:SLACK_CM",
    "rules.forecast.tactics.quarry:contact_cm": "rules.forecast.tactics.outlook:contact_cm",
    "rules.forecast.tactics.quarry:clear_cm": "rules.forecast.tactics.outlook:clear_cm",
    "rules.forecast.tactics.quarry:stand_off": "rules.forecast.tactics.outlook:stand_off",
    "rules.forecast.tactics.turn:PATIENT_ROUNDS": "rules.forecast.tactics.moving:PATIENT_ROUNDS",
    "rules.forecast.tactics.turn:FEEBLE": "rules.forecast.tactics.weights:FEEBLE",
    "rules.core.geometry:Route": "rules.core.routes:Route",
    "rules.core.geometry:route": "rules.core.routes:route",
    "rules.core.geometry:walk_towards": "rules.core.routes:walk_towards",
    "rules.core.legality:cost": "rules.core.action_table:cost",
    "rules.core.legality:is_firing": "rules.core.action_table:is_firing",
    "rules.core.legality:is_treatment": "rules.core.action_table:is_treatment",
    "rules.core.legality:needs_target": "rules.core.action_table:needs_target",
    "rules.core.legality:uses_weapon": "rules.core.action_table:uses_weapon",
    "rules.core.movement:is_movement": "rules.core.action_table:is_movement",
    "rules.core.attacks:may_evade": "rules.core.hits:may_evade",
    "rules.core.opening:is_ambushed": "rules.core.state:is_ambushed",
    "rules.core.opening:plans_to_jam": "rules.core.contact:plans_to_jam",
    "rules.core.turns:arrive": "rules.core.arrivals:arrive",
    "rules.core.state:Scene": "rules.core.state:SetUp",
    "rules.core.non_combat:has_secret_ability": "rules.core.non_combat:has_secret_penalty",
    "rules.muster:scene_of": "rules.muster:set_up_of",
    "rules.referee.commands:SetScene": "rules.referee.commands:ChangeSetUp",
    "rules.referee.commands:SceneValue": "rules.referee.commands:SetUpValue",
    "rules.referee.edits:set_scene": "rules.referee.edits:change_set_up",
    "rules.referee:Objection": "rules.referee:BadCommand",
    "rules.referee:Refused": "rules.referee:NotPlayed",
    "rules.referee.refusals:Objection": "rules.referee.refusals:BadCommand",
    "rules.referee.refusals:Refused": "rules.referee.refusals:NotPlayed",
    "rules.referee.player_view:aliases": "rules.referee.naming:aliases",
    "rules.core.state:Battle.scene": "set_up",
    "rules.core.state:Fighter.ability_revealed": "penalty_revealed",
    "rules.core.codes:Event.ABILITY_REVEALED": "PENALTY_REVEALED",
    "rules.core.attack_rolls:EvasionModifiers.ability": "weapon",
    "rules.referee.entries:Note.SCENE": "SET_UP",
    "rules.referee.player_view:Seen.ability": "evasion_penalty",
}


def _parts(entry: str) -> tuple[str, str, str]:
    module, _, name = entry.partition(":")
    name, _, member = name.partition(".")
    return module, name, member


_FIGHTER = "rules.core.state:Fighter."
_HOMES = {_parts(old)[0] for old in MOVED}


def member_now(name: str) -> str:
    """A field of a fighter, which a stored fight or an old program may call by its first name."""
    return MOVED.get(_FIGHTER + name, name)


def _names_of(old_module: str) -> list[str]:
    renamed = {name for module, name, _ in map(_parts, MOVED) if module == old_module and name}
    return sorted(name for name in {*dir(import_module(MOVED[old_module])), *renamed} if name[0] != "_")


def _finder_of_names(old_module: str) -> Callable[[str], Any]:
    def find(name: str) -> Any:
        if entry := MOVED.get(f"{old_module}:{name}"):
            module, name, _ = _parts(entry)
            return getattr(import_module(module), name)
        if old_module in MOVED:
            if name == "__all__":
                return _names_of(old_module)
            if not name.startswith("__"):
                return getattr(import_module(MOVED[old_module]), name)
        if f"{old_module}.{name}" in MOVED:
            return import_module(f"{old_module}.{name}")
        raise AttributeError(f"module {old_module!r} has no attribute {name!r}")

    return find


def _keep_member(owner: Any, old: str, new: str) -> None:
    if new in getattr(owner, "__members__", ()):
        setattr(owner, old, owner[new])
        owner._member_map_[old] = owner[new]
        return
    setattr(owner, old, property(lambda it: getattr(it, new), lambda it, value: setattr(it, new, value)))
    name = "__new__" if issubclass(owner, tuple) else "__init__"
    build = getattr(owner, name)

    @wraps(build)
    def build_with_old_name(*values: Any, **named: Any) -> Any:
        if old in named:
            named[new] = named.pop(old)
        return build(*values, **named)

    setattr(owner, name, build_with_old_name)


class _Gone(Loader):
    """A module that is only a way to its new place."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        module.__dict__.update(__getattr__=_finder_of_names(name), __dir__=lambda: _names_of(name))

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        source = f"import runpy; runpy.run_module({MOVED[name]!r}, run_name='__main__', alter_sys=True)"
        return compile(source, name, "exec")


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in MOVED:
            is_package = any(old.startswith(f"{name}.") for old in MOVED)
            return ModuleSpec(name, _Gone(), is_package=is_package)
        spec = PathFinder.find_spec(name, path) if name in _HOMES else None
        if spec is not None:
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_complete(module: ModuleType) -> None:
                run(module)
                _complete(module)

            loader.exec_module = run_and_complete
        return spec


def _complete(module: ModuleType) -> None:
    """Gives a module that is still there the names that have left it."""
    module.__dict__["__getattr__"] = _finder_of_names(module.__name__)
    for old, new in MOVED.items():
        home, name, member = _parts(old)
        if member and home == module.__name__:
            _keep_member(getattr(module, name), member, new)


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
    for package in ("rules", "scenarios"):
        if package in sys.modules:
            _complete(sys.modules[package])
