"""Whatever is made for the players holds only what their copy does."""

import re

import pytest

from rules.plan.references import rename
from rules.plan.sheets import Gear, Weapon
from rules.plan.soundness import broken_references
from scenarios.exchange.code import read_code, write_code
from scenarios.exchange.players_copy import for_players, withheld
from scenarios.file import write_scenario
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.starter import new_scenario, with_ready_party
from tests.rules.forecast.random_plans import rich_scenario
from tests.scenarios.command import everwinter


@pytest.fixture
def rewarding():
    scenario = with_ready_party(new_scenario("en", "Thaw"), "en")
    return scenario.but(
        notes="A twist",
        party=[doll.but(notes="A traitor") for doll in scenario.party],
        weapons=[*scenario.weapons, Weapon(name="Sunblade", kind="melee")],
        gear=[*scenario.gear, Gear(name="Relic")],
    )


def armoury(scenario):
    return {item.name for item in (*scenario.weapons, *scenario.gear)}


def test_custom_items_that_no_doll_carries_go_only_when_ticked(rewarding):
    assert armoury(rewarding) - armoury(for_players(rewarding)) == {"Claw", "Sunblade", "Relic"}
    assert armoury(for_players(rewarding, [("gear", "Relic")])) - armoury(for_players(rewarding)) == {"Relic"}
    carrying = rewarding.but(party=[rewarding.party[0].but(weapons=["Sunblade"])])
    assert "Sunblade" in armoury(for_players(carrying))


def test_a_starter_item_made_into_something_else_is_custom(rewarding):
    assert ("weapons", "Winter's end") in withheld(rename(rewarding, "weapons", "Knife", "Winter's end"))


@pytest.fixture
def able(rewarding):
    note = {"when": "action", "effect": "note", "notes": "Zz aside"}
    abilities = [
        *({**note, "name": name} for name in ("Shared", "Thrown", "Prize", "Zz theirs", "Zz unused")),
        {**note, "name": "Zz curse", "secret": True},
        {**note, "name": "Whistle", "effect": "call", "enemy": "Zz wolf", "uses": 2},
    ]
    return rewarding.but(
        abilities=abilities,
        gear=[
            Gear(name="Bomb", abilities=["Thrown", "Zz curse"]),
            Gear(name="Relic", abilities=["Prize", "Zz curse"]),
            Gear(name="Zz core", abilities=["Zz theirs"]),
        ],
        party=[{"name": "Hana", "gear": ["Bomb"], "abilities": ["Shared", "Zz curse", "Whistle"]}],
        enemies=[{"name": "Zz wolf", "gear": ["Zz core"], "abilities": ["Shared"]}],
        cycles=[{"small": {"allies": [{"name": "Zz wolf", "on_call": True, "label": "Zz shape"}]}}],
    )


def test_the_copy_has_the_dolls_own_abilities_and_no_other(able):
    copy = for_players(able)
    printed = re.sub(rb"base64,[\w+/=]+", b"", write_print_sheet("en", able, []))
    assert b"Zz" not in write_scenario(copy) + printed
    assert [ability.name for ability in copy.abilities] == ["Shared", "Thrown", "Whistle"]
    assert (copy.party[0].abilities, copy.gear[0].abilities) == (("Shared", "Whistle"), ("Thrown",))
    assert (copy.abilities[2].effect, copy.abilities[2].uses) == ("note", 2)
    assert read_code(write_code(copy)) == copy


def test_ticked_gear_brings_its_abilities_but_no_secret_one(able):
    copy = for_players(able, [("gear", "Relic")])
    assert copy.gear[1].abilities == ("Prize",) and b"Zz" not in write_scenario(copy)


def test_any_copy_opens():
    for seed in range(15):
        copy = for_players(rich_scenario(seed))
        assert broken_references(copy) == [] and b"Enemy" not in write_scenario(copy)


def test_the_players_sheet_has_no_notes(rewarding):
    rewarding = rewarding.but(cycles=[{"small": {"enemies": [{"name": "Drone"}]}}])
    assert b"A traitor" in write_print_sheet("en", rewarding)
    sheet = write_print_sheet("en", rewarding, [])
    assert rewarding.party[0].name.encode() in sheet
    assert b"A traitor" not in sheet and b"A twist" not in sheet


def test_the_command_makes_each_form_for_the_players(rewarding, tmp_path):
    (file := tmp_path / "thaw.json").write_bytes(write_scenario(rewarding))
    code, out, _ = everwinter("export", file, "--as", "code", "--players", "--include", "Relic")
    assert (code, read_code(out)) == (0, for_players(rewarding, [("gear", "Relic")]))
    assert "Relic" not in everwinter("export", file, "--as", "players")[1]
    code, out, _ = everwinter("export", file, "--as", "html", "--players")
    assert code == 0 and "A traitor" not in out
    for flags, reason in (
        (("players", "--include", "Relik"), "Did you mean “Relic”"),
        (("code", "--include", "Relic"), "--include"),
        (("html", "--players", "--cycle", "1"), "has no fights"),
    ):
        code, _, error = everwinter("export", file, "--as", *flags)
        assert code == 2 and reason in error
