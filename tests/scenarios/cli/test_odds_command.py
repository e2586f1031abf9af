"""`everwinter odds`, and the advice that `everwinter check` needs a forecast for."""

import json
from fractions import Fraction

import pytest

from rules.plan.plans import Group
from scenarios.editing.paths import with_value
from scenarios.file import write_scenario
from scenarios.starter import with_ready_ability
from tests.samples import DATA
from tests.scenarios.command import everwinter

REFERENCE = DATA / "reference.json"


def rows(*flags):
    code, out, err = everwinter("odds", REFERENCE, "--json", *flags)
    assert (code, err) == (0, "")
    return {(row["attacker"], row["weapon"], row["action"], row["target"]): row for row in json.loads(out)}


def test_a_row_for_each_attack_of_each_carried_weapon_on_each_opponent(reference):
    found = rows()
    wounds = {sheet.name: sheet.wound for sheet in (*reference.party, *reference.enemies)}
    assert len(found) == (3 + 1 + 3 + 3) * 4 + 4 * 4
    assert found["Hana", "Rifle", "aimed", "Drone"]["wounds"] == ["7/27", "20/27"]
    assert found["Hauler", "Claw", "melee", "Duri"]["wounds"] == ["1", "0", "0", "0"]
    for row in found.values():
        assert (len(row["wounds"]), sum(map(Fraction, row["wounds"]))) == (wounds[row["target"]] + 1, 1)


@pytest.mark.parametrize(
    ("flags", "answer"),
    [
        (("--moved",), {"refused": "heavy_moved"}),
        (("--distance", 80.5), {"refused": "out_of_range"}),
        (("--distance", 3), {"refused": "engaged"}),
    ],
)
def test_a_refused_action_gives_its_code(flags, answer):
    names = {"attacker": "Sera", "weapon": "Machine gun", "action": "aimed", "target": "Drone"}
    assert rows("--attacker", "Sera", "--target", "Drone", *flags)[tuple(names.values())] == names | answer


def test_distance_cover_and_mounting_count_but_not_in_melee():
    found = rows("--target", "Drone", "--distance", 70, "--cover", "heavy", "--mounted")
    unhurt = (1 - Fraction(2, 6) * Fraction(5, 6)) ** 2 * (1 - Fraction(1, 6) * Fraction(5, 6))
    assert found["Sera", "Machine gun", "aimed", "Drone"]["wounds"][0] == str(unhurt)
    assert found["Neo", "Hammer", "melee", "Drone"]["wounds"] == ["1/2", "1/2"]


@pytest.mark.parametrize(
    ("language", "parts"), [("en", ("74.1%", "[1] The target is out of range")), ("ko", ("조준사격",))]
)
def test_the_table_is_readable(language, parts):
    code, out, _ = everwinter("odds", REFERENCE, "--distance", 22, language=language)
    assert code == 0
    assert all(part in out for part in parts)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--attacker", "Hanna"), "Did you mean “Hana”"),
        (("--attacker", "Hana", "--target", "Duri"), "same side"),
        (("--distance", "nan"), "--distance"),
        (("--distance", "-1"), "--distance"),
        (("--cover", "wall"), "none|light|heavy"),
    ],
)
def test_a_bad_call(flags, words):
    code, out, err = everwinter("odds", REFERENCE, *flags)
    assert (code, out) == (2, "")
    assert words in err


def test_check_notices_the_fights_in_the_wrong_order(duel, tmp_path):
    cycle = duel.cycles[0]
    file = tmp_path / "swapped.json"
    file.write_bytes(write_scenario(duel.with_cycle(0, cycle.but(small=cycle.large, large=cycle.small))))
    code, out, _ = everwinter("check", file, "--json")
    found = [(each["code"], each["path"]) for each in json.loads(out)["advice"]]
    assert (code, found) == (0, [("advice.small_is_harder", "cycles[0].small")])


@pytest.fixture
def able(reference, tmp_path):
    scenario = with_ready_ability(with_ready_ability(reference, "en", "camouflage"), "en", "smoke")
    scenario = with_value(scenario, ("enemies", 0, "abilities"), ["Active camouflage"])
    scenario = with_value(scenario, ("cycles", 0, "small", "allies"), [Group(name="Sentry")])
    (file := tmp_path / "able.json").write_bytes(write_scenario(scenario))
    return file


def test_abilities_count_by_name_and_leave_the_json_its_shape(able):
    call = ("odds", able, "--attacker", "Hana", "--target", "Drone", "--target-under", "Smoke")
    assert "Counted for Drone: Active camouflage (cover +1, concealment +2); Smoke (" in everwinter(*call)[1]
    names = {"attacker": "Hana", "weapon": "Rifle", "action": "aimed", "target": "Drone"}
    assert json.loads(everwinter(*call, "--json")[1])[0] == {**names, "wounds": ["31/36", "5/36"]}


def test_an_unknown_ability_is_refused_with_a_hint(able):
    code, _, err = everwinter("odds", able, "--attacker-under", "Smok")
    assert (code, "Did you mean “Smoke”?" in err) == (2, True)


def test_an_ally_meets_an_enemy(able):
    assert everwinter("odds", able, "--attacker", "Drone", "--target", "Sentry")[0] == 0
    assert everwinter("odds", able, "--attacker", "Drone", "--target", "Warden")[0] == 2
