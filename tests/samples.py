"""The sample files in `tests/data`."""

import json
from pathlib import Path

from rules.plan.plans import Scenario

DATA = Path(__file__).with_name("data")


def sample(name):
    """`sample("duel")` is the scenario in `duel.json`."""
    fields = json.loads((DATA / f"{name}.json").read_bytes())
    del fields["format"], fields["version"]
    return Scenario.model_validate(fields)
