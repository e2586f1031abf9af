"""The bundled scenarios: a folder a language, a scenario file each, offered in the order of their names."""

from functools import cache
from pathlib import Path

from rules.plan.plans import Scenario
from scenarios.file import read_scenario
from scenarios.text.catalogue import Language


@cache
def examples(language: Language) -> tuple[Scenario, ...]:
    """The first is what a first launch opens. The first line of each one's notes introduces it."""
    files = sorted(Path(__file__).with_name(language).glob("*.json"))
    return tuple(read_scenario(file.read_bytes()) for file in files)
