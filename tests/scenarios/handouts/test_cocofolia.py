"""Cocofolia pieces, and their chat palettes as the real BCDice reads them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rules.plan.rulings import PRESETS, Rulings
from rules.plan.sheets import Doll, Weapon
from scenarios.handouts.cocofolia import write_cocofolia
from scenarios.text import LANGUAGES
from tests.samples import DATA
from tests.scenarios.command import everwinter

BCDICE = Path(__file__).parents[2] / "bcdice"
REFERENCE = DATA / "reference.json"


def piece(scenario, name, language="en"):
    sheet = next(one for one in (*scenario.party, *scenario.enemies) if one.name == name)
    return json.loads(write_cocofolia(language, scenario, sheet))["data"]


def sent(data, **edits):
    """The palette as Cocofolia sends it, each `{label}` filled in."""
    values = {each["label"]: str(each["value"]) for each in (*data["status"], *data["params"])} | edits
    return [
        re.sub(r"\{(.*?)\}", lambda found: values[found[1]], line) for line in data["commands"].split("\n")
    ]


@pytest.fixture(scope="module")
def bcdice():
    if not (shutil.which("node") and (BCDICE / "node_modules" / "bcdice").exists()):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs Node, and `npm ci --prefix tests/bcdice`")

    def roll(lines):
        done = subprocess.run(
            ["node", BCDICE / "roll.js"], input=json.dumps(lines).encode(), capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()
        return dict(zip(lines, json.loads(done.stdout), strict=True))

    return roll


def test_bcdice_rolls_one_die_for_every_line_and_judges_all_but_initiative(bcdice, reference):
    palettes = [
        sent(piece(reference.but(rulings=rulings), sheet.name, language))
        for rulings in (*PRESETS.values(), Rulings(beat="meet"))
        for language in LANGUAGES
        for sheet in (*reference.party, *reference.enemies)
    ]
    initiatives = {palette[0] for palette in palettes}
    for line, results in bcdice(sorted({line for palette in palettes for line in palette})).items():
        assert all(results), line
        assert [each["dice"] for each in results] == [[[face, 6]] for face in range(1, 7)], line
        assert all((each["passed"] or each["failed"]) == (line not in initiatives) for each in results), line


# Who, under which rulings, with which parameters edited, the line's comment, and the faces that pass.
ROLLS = [
    ("Hana", {}, {}, "Aimed fire Rifle (shot 1)", "3456"),
    ("Hana", {}, {}, "Aimed fire Rifle (shot 2)", "456"),
    ("Hana", {"burst_penalty": 2}, {"Modifier": "-1"}, "Aimed fire Rifle (shot 2)", "6"),
    ("Hana", {"beat": "meet"}, {}, "Aimed fire Rifle (shot 1)", "23456"),
    ("Hana", {}, {"Modifier": "+1"}, "Snapshot Pistol", "3456"),
    ("Hana", {"overwatch_penalty": 3}, {}, "Overwatch Rifle", "6"),
    ("Hana", {}, {"TheirToughness": "4"}, "Penetration Rifle (damage 1)", "456"),
    ("Hana", {}, {}, "Treatment", "23456"),
    ("Hana", {"beat": "meet"}, {}, "Treatment", "23456"),
    ("Hana", {"beat": "meet"}, {}, "Death save", "123"),
    ("Hana", {}, {}, "Brute check (Hard)", "456"),
    ("Sera", {}, {"Modifier": "-2"}, "Aimed fire Machine gun (mounted, shot 3)", "456"),
    ("Duri", {}, {"TheirCognition": "9"}, "Detection", "456"),
    ("Duri", {}, {"TheirCognition": "5", "Commander": "0"}, "Concealment", "3456"),
    ("Duri", {"commander_bonus": "initiative"}, {}, "Cognition check (Expert)", "6"),
    ("Duri", {}, {}, "Cognition check (Expert)", "3456"),
    ("Neo", {}, {}, "Melee attack Hammer", "456"),
    ("Neo", {"melee": "even"}, {"TheirGrace": "6"}, "Melee attack Hammer", "456"),
    ("Neo", {}, {"TheirToughness": "5"}, "Penetration Hammer (damage 3)", "456"),
    ("Neo", {}, {}, "Evasion", "3456"),
    ("Neo", {}, {"Modifier": "-3"}, "Evasion (after full evasion)", "456"),
    ("Hauler", {}, {}, "Melee attack Claw", "456"),
]


def test_bcdice_passes_the_faces_that_the_rules_do(bcdice, reference):
    lines = []
    for name, rulings, edits, comment, _ in ROLLS:
        palette = sent(piece(reference.but(rulings=rulings), name), **edits)
        (line,) = (line for line in palette if line.partition(" ")[2] == comment)
        lines.append(line)
    initiative = sent(piece(reference, "Duri"))[0]
    results = bcdice([*lines, initiative])
    passing = [
        "".join(str(face) for face, each in enumerate(results[line], 1) if each["passed"]) for line in lines
    ]
    assert passing == [case[-1] for case in ROLLS]
    assert results[initiative][1]["text"].endswith(" 8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_shape_that_cocofolia_takes(reference, language):
    for sheet in (*reference.party, *reference.enemies):
        whole = json.loads(write_cocofolia(language, reference, sheet))
        data = whole["data"]
        assert whole["kind"] == "character"
        assert list(data) == ["name", "memo", "initiative", "status", "params", "commands"]
        assert all(isinstance(each["value"], str) and each["value"] for each in data["params"])
        assert data["status"][0]["value"] == data["status"][0]["max"] == sheet.wound
        labels = [each["label"] for each in (*data["status"], *data["params"])]
        assert len(set(labels)) == len(labels)
        assert not any(" " in label for label in labels)
        assert all(re.fullmatch(r"1D6[-+<>=0-9]+ \S.*", line) for line in sent(data))


def test_a_korean_shot_reads_as_the_book_writes_it(reference):
    assert "1D6+{수정}>6-{정확도} 조준사격 Pistol" in piece(reference, "Hana", "ko")["commands"].split("\n")


def test_the_memo_warns_of_natural_rolls_only_when_they_are_on(reference):
    assert "BCDice" not in piece(reference, "Hana")["memo"]
    assert "BCDice" in piece(reference.but(rulings=PRESETS["smoothed"]), "Hana")["memo"]


def test_notes_stay_with_the_gm(reference):
    noted = reference.but(
        party=[reference.party[0].but(notes="Hums")], enemies=[reference.enemies[0].but(notes="Lies")]
    )
    assert "Hums" not in str(piece(noted, "Hana"))
    assert "Lies" not in str(piece(noted, "Drone"))


def test_an_enemys_memo_keeps_its_ability_and_its_jammer_secret(reference):
    assert "Claw" in piece(reference, "Hauler")["memo"]
    assert "evades" not in piece(reference, "Hauler")["memo"]
    assert "Jammer" not in str(piece(reference, "Warden"))
    clawed = reference.but(party=[reference.party[0].but(weapons=["Claw"])])
    assert "evades at" in piece(clawed, "Hana")["memo"]


def test_a_name_adds_no_line_and_no_parameter(reference):
    gun = Weapon(name="{Wound}\n:Wound-9", kind="assault", range=30)
    data = piece(reference.but(weapons=[gun], party=[Doll(name="Bo", weapons=[gun.name])]), "Bo")
    assert "1D6+{Modifier}>6-{Precision} Aimed fire (Wound) :Wound-9" in data["commands"].split("\n")


def test_the_command(reference):
    code, out, _ = everwinter("export", REFERENCE, "--as", "cocofolia", "--name", "Warden")
    assert (code, json.loads(out)["data"]) == (0, piece(reference, "Warden"))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ((), "--name"),
        (("--name", "Wardn"), "“Warden”"),
        (("--name", "Warden", "--list", "party"), "no doll or enemy"),
    ],
)
def test_the_command_needs_a_known_name(flags, words):
    code, out, err = everwinter("export", REFERENCE, "--as", "cocofolia", *flags)
    assert (code, out) == (2, "")
    assert words in err
