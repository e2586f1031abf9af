"""Every public name of the first release imports from its old place, and takes its old arguments."""

import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from rules.moved import MOVED
from tests.public_names import describe
from tests.samples import DATA

ROOT = Path(__file__).parents[1]
RELEASED = json.loads((DATA / "public-names-version-1.json").read_bytes())
RENAMED = {old: new for old, new in MOVED.items() if "." in old.partition(":")[2]}


def takes(now, then, owner=""):
    """The old parameters come first and in order, none has lost its default, and all new ones have one."""
    if then is None or now == then:
        return True
    old = [
        re.sub(r"\w+", lambda name: RENAMED.get(f"{owner}.{name[0]}", name[0]), each) for each in then.split()
    ]
    new = (now or "").split()

    def ordered(parameters):
        return [each.strip("=") for each in parameters if each[0] not in ".*"]

    kept = {form for each in old for form in (each, each.strip("=") + "=")}
    return (
        ordered(new)[: len(ordered(old))] == ordered(old)
        and all(each in new or f"{each}=" in new for each in old)
        and all(each in kept or each.endswith("=") or each[0] == "*" for each in new)
    )


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_keeps_its_names(module, request):
    if module == "rules.forecast.compiled":
        request.getfixturevalue("compiled")
    broken = []
    for name, then in RELEASED[module].items():
        if not hasattr(import_module(module), name):
            broken.append(name)
            continue
        now = describe(getattr(import_module(module), name))
        if not takes(now.get("call"), then.get("call"), f"{module}:{name}"):
            broken.append(f"{name}({then['call']})")
        broken += [
            f"{name}.{key}" for key, _ in then.get("values", {}).items() - now.get("values", {}).items()
        ]
        broken += [
            f"{name}.{member}"
            for member, call in then.get("members", {}).items()
            if member not in now.get("members", {}) or not takes(now["members"][member], call)
        ]
    assert broken == []


@pytest.mark.parametrize("now", ["b a", "a b", "a b= c", "a .b=", "a"])
def test_a_changed_signature_would_be_noticed(now):
    assert takes("a= b= c= .d=", "a b=")
    assert not takes(now, "a b=")


def test_an_old_program_runs_in_a_new_process():
    program = """
import pickle
import rules.plans
from rules import checks, limits
from rules.sheets import *
from scenarios.exchange import grid, print_sheet
from scenarios.exchange.print_sheet.cards import Card
from rules.plan.plans import Scenario
assert rules.plans.Scenario is Scenario is pickle.loads(b"crules.plans\\nScenario\\n.")
assert "MAX_DOLLS" in dir(limits)
from dataclasses import replace
from rules.core.codes import Event
from rules.core.state import Battle, Scene
from rules.muster import equip, rules_of
from rules.referee import Refused
from rules.referee.commands import SetValue
hana = replace(equip(Scenario(), Doll(name="Hana")), ability_revealed=False)
battle = Battle(rules=rules_of(Scenario().rulings), scene=Scene(weather=-1), fighters=[hana], order=[0])
assert not hana.penalty_revealed
hana.ability_revealed = True
assert hana.penalty_revealed and battle.scene is battle.set_up
assert Event["ABILITY_REVEALED"] is Event.PENALTY_REVEALED
assert SetValue(who=0, field="ability_revealed", value=1).field == "penalty_revealed"
print(hana.wound)
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "3"


def test_the_project_uses_no_old_path():
    gone = [old for old in MOVED if ":" not in old]
    spellings = [rf"\b{re.escape(old)}\b" for old in gone]
    spellings += [r"from {} import [\w, ]*\b{}\b".format(*old.rsplit(".", 1)) for old in gone]
    spellings += [
        r"from {} import (\([^)]*|[\w, ]*)\b{}\b".format(*old.split(":"))
        for old in MOVED
        if ":" in old and "." not in old.partition(":")[2]
    ]
    # `ability` and `scene` were fields, and are now everyday words.
    members = {old.rpartition(".")[2] for old in RENAMED} - {"ability", "scene"}
    spellings += [rf"\.{member}\b(?![\"'])" for member in sorted(members)]
    pattern = re.compile("|".join(spellings))
    files = [file for top in ("pages", "rules", "scenarios", "tests") for file in (ROOT / top).rglob("*.py")]
    exempt = (ROOT / "rules" / "moved.py", Path(__file__))
    texts = {file: file.read_text("utf-8") for file in files if file not in exempt}
    # A benchmark that takes turns with the first release speaks to it in its own names.
    found = {file: pattern.search(text) for file, text in texts.items() if "first_release" not in text}
    assert {file.name: match[0] for file, match in found.items() if match} == {}
