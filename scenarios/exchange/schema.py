"""The JSON Schema of the scenario file. `python -m scenarios.exchange.schema` writes it into the docs."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from rules.plan.abilities import EFFECTS, WHENS, WHOS, Ability, effects_for, ruled_out, whos_for
from rules.plan.plans import Scenario
from scenarios.file import FORMAT, UPGRADES, VERSION

PUBLISHED = Path(__file__).parents[2] / "docs" / "scenario.schema.json"

Schema = dict[str, Any]


def schema_text() -> str:
    schema = Scenario.model_json_schema()
    schema["$defs"]["Ability"]["allOf"] = list(_what_fits_in_an_ability())
    schema["$defs"]["Objective"] |= _needs("kind", "defeat_target", "target")
    version = {"enum": [*UPGRADES, VERSION], "description": "Everwinter writes the lowest that will do."}
    envelope = {"$schema": {"type": "string"}, "format": {"const": FORMAT}, "version": version}
    document = {
        "$schema": GenerateJsonSchema.schema_dialect,
        **schema,
        "title": "Everwinter scenario",
        "properties": envelope | schema["properties"],
        "required": ["format", "version"],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _needs(by: str, choice: str, field: str) -> Schema:
    return {
        "if": {"properties": {by: {"const": choice}}, "required": [by]},
        "then": {"properties": {field: {"type": "string"}}, "required": [field]},
    }


def _what_fits_in_an_ability() -> Iterator[Schema]:
    """A `who` that is left out meets every `if`, so only its default, `self`, may go without `required`."""
    for by, choices in (("when", WHENS), ("who", WHOS), ("effect", EFFECTS)):
        alike: dict[str, list[str]] = {}
        for choice in choices:
            if limits := _limits(by, choice):
                alike.setdefault(json.dumps(limits), []).append(choice)
        for written, group in alike.items():
            required = {} if Ability.model_fields[by].default in group else {"required": [by]}
            yield {
                "if": {"properties": {by: {"enum": group}}, **required},
                "then": {"properties": json.loads(written)},
            }
    yield _needs("effect", "call", "enemy")


def _limits(by: str, choice: Any) -> Schema:
    """What that choice rules out, whatever else is chosen."""
    chosen: dict[str, Any] = {"when": WHENS, "who": WHOS, "effect": EFFECTS, by: [choice]}
    unused = [ruled_out(*each) for each in product(*chosen.values())]
    limits: Schema = {
        field: {"additionalProperties": {"const": 0}} if field == "modifiers" else {"const": info.default}
        for field, info in Ability.model_fields.items()
        if all(field in fields for fields in unused)
    }
    if by == "when":
        allowed = (("who", whos_for(choice), WHOS), ("effect", effects_for(choice), EFFECTS))
        limits |= {field: {"enum": some} for field, some, every in allowed if some != every}
    return limits


if __name__ == "__main__":
    PUBLISHED.write_text(schema_text(), encoding="utf-8", newline="\n")
