"""The JSON Schema of the scenario file. `python -m scenarios.exchange.schema` writes it into the docs."""

import json
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema

from rules.plan.plans import Scenario
from scenarios.file import FORMAT, VERSION

PUBLISHED = Path(__file__).parents[2] / "docs" / "scenario.schema.json"


def schema_text() -> str:
    schema = Scenario.model_json_schema()
    envelope = {"$schema": {"type": "string"}, "format": {"const": FORMAT}, "version": {"const": VERSION}}
    document = {
        "$schema": GenerateJsonSchema.schema_dialect,
        **schema,
        "title": "Everwinter scenario",
        "properties": envelope | schema["properties"],
        "required": ["format", "version"],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PUBLISHED.write_text(schema_text(), encoding="utf-8", newline="\n")
