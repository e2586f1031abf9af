"""Walls, doors, gaps and covered zones in the scenario file."""

import json

import pytest

from rules.plan.walls import MAX_DOORS, MAX_SEGMENTS, MAX_WALLS
from scenarios.file import BadFile, read_scenario, write_scenario
from scenarios.text.problems import describe

BOX = {"x": 1, "y": 2, "width": 3, "height": 4}
LINE = [[0, 0], [10, 5.5]]


def file_with(**table):
    cycles = [{"small": {"map": table}}]
    return json.dumps({"format": "everwinter-scenario", "version": 2, "cycles": cycles}).encode()


@pytest.mark.parametrize(
    "table",
    [
        {"walls": [{"points": LINE * 9}, {"points": LINE, "door": "closed"}]},
        {"walls": [{"points": LINE * 2, "door": None}] * (MAX_SEGMENTS // 3)},
        {"terrain": [{"kind": "gap", **BOX}]},
        {"zones": [{"name": "Vault", "covered": True, **BOX}]},
    ],
)
def test_they_are_version_2_and_come_back_as_written(table):
    scenario = read_scenario(file_with(**table))
    written = write_scenario(scenario)
    assert json.loads(written)["version"] == 2
    assert read_scenario(written) == scenario


@pytest.mark.parametrize(
    ("walls", "place", "cause"),
    [
        ([{"points": [[1, 2]]}], "Wall 1 › Points", "at least two points"),
        ([{"points": [[1, 2], [3]]}], "Wall 1 › Point 2", "two numbers"),
        ([{"points": [[1, 2], [3, -1]]}], "Wall 1 › Point 2", "0"),
        ([{"points": LINE, "door": "ajar"}], "Wall 1 › Door", "open, closed"),
        ([{"points": LINE}] * (MAX_WALLS + 1), "Walls", "3,001 walls"),
        ([{"points": LINE * MAX_SEGMENTS}], "Wall 1 › Points", "6,000 points"),
        ([{"points": LINE * 900}] * 2, "Walls", "3,598 segments"),
        ([{"points": LINE, "door": "open"}] * (MAX_DOORS + 1), "Walls", "201 doors"),
    ],
)
def test_a_refusal_names_place_and_cause(walls, place, cause):
    with pytest.raises(BadFile) as refusal:
        read_scenario(file_with(walls=walls))
    (problem,) = refusal.value.problems
    where, why = describe("en", problem).split(": ", 1)
    assert place in where and cause in why
    assert describe("ko", problem)
