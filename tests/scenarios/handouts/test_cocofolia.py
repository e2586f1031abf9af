"""Cocofolia pieces, and their chat palettes as the real BCDice reads them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rules.plan.abilities import Ability
from rules.plan.rulings import PRESETS, Rulings
from rules.plan.sheets import Doll, Weapon
from scenarios.editing.paths import with_value
from scenarios.handouts.cocofolia import secrets_of, write_cocofolia
from scenarios.handouts.scene_piece import write_scene_piece
from scenarios.text import LANGUAGES
from tests.samples import DATA, sample
from tests.scenarios.command import everwinter
from tests.standing import with_scenes

BCDICE = Path(__file__).parents[2] / "bcdice"
REFERENCE = DATA / "reference.json"
FULL = sample("version-2")
MORE = (
    Ability(
        name="Aura", when="always", who="allies", effect="modify", modifiers={"shot": 1, "initiative": 2}
    ),
    Ability(
        name="{Wound} +1", when="takes_wound", die_at_least=3, effect="modify", modifiers={"penetration": -2}
    ),
    Ability(
        name="Veil",
        when="always",
        effect="modify",
        modifiers={"shot": 2, "move": 3, "points": 1},
        secret=True,
    ),
)
ABLE = FULL.but(abilities=[*FULL.abilities, *MORE])
ABLE = with_value(ABLE, ("party", 2, "abilities"), [ability.name for ability in MORE])
ABLE = with_value(ABLE, ("enemies", 0, "abilities"), ["Veil", "{Wound} +1", "Throw a grenade"])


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
    palettes += [sent(piece(ABLE, sheet.name, "ko")) for sheet in (*ABLE.party, *ABLE.enemies)]
    initiatives = {
        line for palette in palettes for line in palette if re.match(r"\S+ (Initiative|우선권)", line)
    }
    by_expression = {line.partition(" ")[0]: line for palette in palettes for line in palette}
    for line, results in bcdice(list(by_expression.values())).items():
        assert all(results), line
        assert [each["dice"] for each in results] == [[[face, 6]] for face in range(1, 7)], line
        assert all((each["passed"] or each["failed"]) == (line not in initiatives) for each in results), line


def test_bcdice_passes_a_scenes_line_as_often_as_the_rules_do(bcdice):
    """Hana is the commander: cognition 6 for her, and 3 with her bonus of 3 for the rest."""
    scenario = with_scenes({"check": {"stat": "cognition", "difficulty": 10}})
    lines = sent(json.loads(write_scene_piece("ko", scenario, 0))["data"])
    rolled = bcdice([line for line in lines if line.startswith("1D6")])
    assert [sum(each["passed"] for each in results) for results in rolled.values()] == [3] * 4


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
ABLE_ROLLS = [
    ("하나", {}, {}, "Aimed fire Rifle (shot 1)", "23456"),
    ("하나", {}, {"Aura": "0"}, "Aimed fire Rifle (shot 1)", "3456"),
    ("하나", {}, {"TheirToughness": "6"}, "Penetration Throw a grenade (damage 2) (evasion -1)", "456"),
    ("Duri", {}, {}, "Melee attack Unarmed", ""),
    ("Duri", {}, {"분노": "1"}, "Melee attack Unarmed", "56"),
    ("Guest", {}, {}, "Aimed fire Rifle (shot 1)", "456"),
    ("Guest", {}, {}, "Die for (Wound) +1", "3456"),
    ("Guest", {}, {}, "Penetration Rifle (damage 1)", "23456"),
    ("Guest", {}, {"Wound1": "1"}, "Penetration Rifle (damage 1)", "456"),
    ("Warden", {}, {}, "Die for Self-repair", "56"),
    ("Warden", {}, {}, "Melee attack Claw (Secret 1)", "56"),
    ("Drone", {}, {}, "Aimed fire Rifle (shot 1)", "23456"),
    ("Drone", {}, {}, "Die for Secret 2", "3456"),
]


def test_bcdice_passes_the_faces_that_the_rules_do(bcdice, reference):
    lines = []
    cases = [(reference, *case) for case in ROLLS] + [(ABLE, *case) for case in ABLE_ROLLS]
    for scenario, name, rulings, edits, comment, _ in cases:
        palette = sent(piece(scenario.but(rulings=rulings), name), **edits)
        (line,) = (line for line in palette if line.partition(" ")[2] == comment)
        lines.append(line)
    initiative = sent(piece(reference, "Duri"))[0]
    results = bcdice([*lines, initiative])
    passing = [
        "".join(str(face) for face, each in enumerate(results[line], 1) if each["passed"]) for line in lines
    ]
    assert passing == [case[-1] for case in cases]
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


def test_uses_are_counters_and_conditions_are_switches():
    bars = {each["label"]: (each["value"], each["max"]) for each in piece(ABLE, "하나")["status"]}
    assert (bars["ThrowAGrenadeUses"], bars["Aura"]) == ((2, 2), (1, 1))
    assert piece(ABLE, "Duri")["status"][3] == {"label": "분노", "value": 0, "max": 1}


def test_a_dolls_piece_is_as_if_it_had_no_secret_ability():
    without = with_value(with_value(ABLE, ("party", 0, "abilities"), []), ("abilities", 11, "modifiers"), {})
    assert all(piece(ABLE, doll.name) == piece(without, doll.name) for doll in ABLE.party)
    assert "Sleeper" in secrets_of("en", ABLE, ABLE.party[0])[0]


def test_the_room_sees_nothing_of_an_enemys_secret_abilities():
    drone, bare = (piece(each, "Drone") for each in (ABLE, with_value(ABLE, ("enemies", 0, "abilities"), [])))
    assert all(drone[part] == bare[part] for part in ("memo", "status", "initiative"))
    assert not re.search("Veil|grenade|Dug in", str(drone))
    assert {"label": "Secret3Uses", "value": "2"} in drone["params"]
    assert "S1D6>=3 Die for Secret 2" in sent(drone)
    assert secrets_of("en", ABLE, ABLE.enemies[0])[2].startswith("Secret 3 is “Throw a grenade”")


def test_an_open_call_does_not_name_who_is_waiting():
    memo = piece(with_value(FULL, ("abilities", 6, "secret"), False), "Warden")["memo"]
    assert ("Alarm" in memo, "Drone" in memo) == (True, False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_ability_takes_the_label_of_another_bar(language):
    names = ["Wound", "체력", "Modifier", "A b", "A-b", "ABUses", "***", "?"]
    fields = {"when": "action", "uses": 1, "effect": "modify", "modifiers": {"shot": 1}}
    scenario = FULL.but(abilities=[Ability(name=name, **fields) for name in names], gear=[])
    data = piece(
        scenario.but(party=[Doll(name="Bo", abilities=names)], enemies=[], cycles=[]), "Bo", language
    )
    labels = [each["label"] for each in (*data["status"], *data["params"])]
    assert (len(set(labels)), len(data["status"])) == (len(labels), 3 + 2 * len(names))


def test_the_command_writes_a_labelled_group_under_its_label():
    code, out, err = everwinter(
        "export", DATA / "version-2.json", "--as", "cocofolia", "--name", "Shapes in the snow"
    )
    assert (code, json.loads(out)["data"]["name"], "Drone" in out) == (0, "Shapes in the snow", False)
    assert "Bursts apart" in err
