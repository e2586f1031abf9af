"""Abilities in a sheet: as a column of names, and as a list of their own."""

import random

import pytest

from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.references import names
from rules.plan.sheets import Enemy
from rules.plan.soundness import broken_references
from scenarios import starter
from scenarios.exchange.merge import merge
from scenarios.file import read_scenario
from scenarios.spreadsheets.sheet_export import write_csv
from scenarios.spreadsheets.sheet_import import read_sheet
from scenarios.text.catalogue import LANGUAGES
from tests.rules.forecast.random_plans import random_ability
from tests.samples import DATA, sample
from tests.scenarios.command import everwinter
from tests.scenarios.refusals import codes, problems_of
from tests.scenarios.spreadsheets.test_sheets import ARMOURY, ROWS, read, workbook

FULL = sample("version-2")
HEAD = "name,when,effect,modifiers,uses,enemy\n"
# Each could be taken for a header, a total, a heading or a note.
ODD_NAMES = ["Damage", "Boss", "Total", "합계", "Look out behind you!", "[Phase 2]", "※ 주의", "=1", "-", "7"]


def test_a_plain_roster_has_no_column_of_abilities():
    plain, able = (
        write_csv("en", each, "enemies").decode("utf-8-sig").splitlines()[0] for each in (ARMOURY, FULL)
    )
    assert (
        plain
        == "name,wound,cognition,precision,toughness,brute,grace,weapons,gear,tactic,falls_like_doll,notes"
    )
    assert able == plain.replace("gear", "gear,abilities")


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_ability_comes_back(language):
    pick, enemies = random.Random(1), ["Drone", "X", "A, B"]
    abilities = [random_ability(pick, f"A{number}", enemies) for number in range(80)]
    abilities += [
        Ability(name=name, when="falls", effect=pick.choice(["note", "wound"])) for name in ODD_NAMES
    ]
    abilities += [starter.ready_ability(language, key, "Drone") for key in starter.ABILITIES]
    scenario = Scenario(abilities=abilities, enemies=[Enemy(name=name) for name in enemies])
    assert read(write_csv(language, scenario, "abilities"), "abilities", scenario) == scenario.abilities


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_row_with_no_figure_is_still_an_ability(name):
    found = read(f"name,when,effect\nA,falls,heal\n{name},always,note", "abilities")
    assert [ability.name for ability in found] == ["A", name]


def test_a_korean_sheet_as_a_gm_types_it():
    text = (
        "능력 목록\n능력명\t타이밍\t대상\t범위\t효과\t수정치\t지속\t횟수\t주사위\t비밀\t호출할 적\n"
        "연막\t액션\t전원\t8cm\t수정치\t엄폐+2, 이동 −2,5cm\t2턴\t1회\t-\tX\t-\n"
        "재생\t턴 시작\t-\t-\t회복\t-\t-\t무제한\t5+\tO\t-\n"
        "경보\t쓰러질 때\t\t\t호출\t\t\t\t\t-\tdrone"
    )
    smoke = {"who": "everyone", "radius": 8, "modifiers": {"cover": 2, "move": -2.5}, "turns": 2, "uses": 1}
    assert read(text, "abilities") == (
        Ability(name="연막", when="action", effect="modify", secret=False, **smoke),
        Ability(name="재생", when="turn_start", effect="heal", die_at_least=5, secret=True),
        Ability(name="경보", when="falls", effect="call", enemy="Drone"),
    )


@pytest.mark.parametrize("cell", ["shot +1; points -2", "Shooting: 1, action points −2", "+1 shot / -2 AP"])
def test_modifiers_in_one_cell(cell):
    [ability] = read(f'{HEAD}A,always,modify,"{cell}"', "abilities")
    assert ability.modifiers.model_dump(exclude_defaults=True) == {"shot": 1, "points": -2}


@pytest.mark.parametrize(
    ("row", "code", "column"),
    [
        ("A,always,modify,shot", "sheet.modifier.form", "D"),
        ("A,always,modify,shot +1 melee +1", "sheet.modifier.form", "D"),
        ("A,always,modify,shoot +1", "sheet.modifier.unknown", "D"),
        ("A,always,modify,shot +1; 사격 +2", "sheet.modifier.repeated", "D"),
        ("A,always,modify,shot +1.5", "value.whole", "D"),
        ("A,falls,heal,shot +1", "ability.misfit", "D"),
        ("A,always,note,,2", "ability.misfit", "E"),
        ("A,always,heal", "ability.choice", "C"),
        ("A,sometimes,heal", "value.choice", "B"),
        ("A,,heal", "missing", "B"),
        ("A,falls,call", "ability.enemy", "F"),
        ("A,falls,call,,,Dron", "unknown.enemies", "F"),
    ],
)
def test_one_mistake_is_one_problem_in_its_cell(row, code, column):
    problems = problems_of(read, HEAD + row, "abilities")
    assert (codes(problems), problems[0].path[1], problems[0].path[3][0]) == ([code], 2, column)


def test_the_ready_ones_that_a_sheet_names_come_with_it():
    grenade = starter.name_of("ko", "frag_grenade")
    text = f"name,ability 1,ability 2,gear\nBoss,self-repair,Bursts apart,{grenade}"
    sheet = read_sheet(text.encode(), "enemies", ARMOURY)
    result = merge(ARMOURY, sheet.as_scenario(), fields=sheet.fields_by_name).checked()
    assert names(result, "abilities") == ["Self-repair", "Bursts apart", starter.name_of("ko", "grenade")]
    assert (result.gear[-1].name, codes(sheet.remarks), broken_references(result)) == (
        grenade,
        ["sheet.ready"] * 4,
        [],
    )
    assert read_sheet(text.encode(), "enemies", FULL).ready.abilities == result.abilities[2:]


@pytest.mark.parametrize(
    ("cell", "code", "suggestion"),
    [
        ("Alarn", "unknown.abilities", "Alarm"),
        ("Overheat", "unknown.abilities", "Overheats"),
        (starter.name_of("en", "calls_for_help"), "sheet.ready_call", None),
        ("; ".join(names(FULL, "abilities")[1:]), "limit.abilities", None),
    ],
)
def test_what_cannot_be_carried_is_refused(cell, code, suggestion):
    problems = problems_of(read, f'name,gear,능력\nBoss,Grenade,"{cell}"', armoury=FULL)
    assert (codes(problems), problems[0].values.get("suggestion")) == ([code], suggestion)
    assert problems[0].path == ("row", 2, "column", "C (능력)")


def test_each_list_finds_its_own_tab():
    data = workbook(One=ROWS, Two=[["name", "when", "effect"], ["Mend", "falls", "heal"]])
    assert (len(read(data)), read(data, "abilities")[0].name) == (3, "Mend")


def test_the_command_takes_them_out_and_in_again(tmp_path):
    sheet, into = tmp_path / "sheet.csv", DATA / "version-2.json"
    assert (
        everwinter("export", into, "--as", "csv", "--list", "abilities", "-o", sheet, language="ko")[0] == 0
    )
    code, out, _ = everwinter("import", sheet, "--as", "abilities", "--into", into)
    assert (code, read_scenario(out.encode())) == (0, FULL)
