"""Sheets with more in them than a header and its rows."""

import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.plan.plans import Scenario
from rules.plan.references import names
from rules.plan.sheets import Enemy, Weapon
from scenarios.exchange.merge import merge
from scenarios.file import BadFile, read_scenario
from scenarios.spreadsheets.sheet_import import read_sheet
from scenarios.spreadsheets.workbook import read_tabs
from tests.samples import DATA
from tests.scenarios.command import everwinter
from tests.scenarios.refusals import assert_worded, codes, problems_of
from tests.scenarios.spreadsheets.test_sheets import ARMOURY, workbook

SHEETS = DATA / "sheets"


def read(data, list_name="enemies", **options):
    """In text, a slash between spaces ends a row."""
    data = data.replace(" / ", "\n").encode() if isinstance(data, str) else data
    return read_sheet(data, list_name, ARMOURY, **options)


def case(name):
    return (SHEETS / name).read_bytes()


def cells(text):
    return [[int(c) if c.isdigit() else c or None for c in row.split(",")] for row in text.split(" / ")]


def merged(text, *ranges):
    return workbook(lambda book: [book.active.merge_cells(each) for each in ranges], S=cells(text))


def stats(sheet):
    return ", ".join(f"{each.name} {each.wound} {each.toughness}" for each in sheet.entries)


def said(sheet):
    """Each remark, with its row or column."""
    if sheet.remarks:
        assert_worded(sheet.remarks)
    words = (" ".join([each.code, *map(str, each.path[1:2])]) for each in sheet.remarks)
    return ", ".join(word.removeprefix("sheet.") for word in words)


HEAD = "name,wound,toughness"
ROWS = "Drone,1,2 / Hauler,3,4"
TWO = "Drone 1 2, Hauler 3 4"
THREE = "Drone 1 2, Hauler 3 4, Warden 2 3"

LAYOUTS = {
    "a subtotal": (case("subtotal.csv"), THREE, "total 4"),
    "a total and a footnote": (case("total_then_note.csv"), THREE, "total 5, note 6"),
    "a total on top": (f"{HEAD} / 합 계,4,6 / {ROWS}", TWO, "total 2"),
    "a total of one": (f"{HEAD} / Drone,1,2 / Total,1,2", "Drone 1 2", "total 3"),
    "a total out of date": (f"{HEAD} / {ROWS} / Grand total:,9,11", TWO, "total 4"),
    "a total with no label": (f"{HEAD} / {ROWS} / ,4,6", TWO, "total 4"),
    "a total in words": (f"{HEAD} / {ROWS} / 합계,2종,", TWO, "total 4"),
    "a total beside the numbering": (
        f"No.,{HEAD} / 1,Drone,1,2 / 2,Hauler,3,4 / 합계,,4,6 / 3,,,",
        TWO,
        "total 4, nameless 5, aside 1",
    ),
    "a total in unforeseen words": (
        "name,w,t,p / Drone,1,2,3 / Hauler,3,4,3 / 다 더하면,4,6,6",
        TWO,
        "total 4",
    ),
    "subtotals, a total and statistics": (
        f"{HEAD} / {ROWS} / 1장 소계,4,6 / Warden,2,3 / 2장 소계,2,3 / 총합계,6,9 / 평균,2.0,3 / Max,3,4",
        THREE,
        "total 4, total 6, total 7, total 8, total 9",
    ),
    "an average that is no whole number": (f"{HEAD} / {ROWS} / Avg. (all),2.33,3", TWO, "total 4"),
    "formulas under any label": (
        workbook(S=cells(f"{HEAD} / {ROWS} / Threat,=SUM(B2:B3),=AVERAGE(C2:C3)")),
        TWO,
        "total 4",
    ),
    "a column of totals": (f"{HEAD},합계 / Drone,1,2,3 / Hauler,3,4,7", TWO, "aside 1"),
    "an enemy called Total": (f"{HEAD} / {ROWS} / Total,2,3", f"{TWO}, Total 2 3", "like_total 4"),
    "an enemy called Max": (f"{HEAD} / {ROWS} / Max,5,1", f"{TWO}, Max 5 1", "like_total 4"),
    "an armed enemy called Total": (
        f"{HEAD},weapons / {ROWS} / Total,4,6,Rifle",
        f"{TWO}, Total 4 6",
        "",
    ),
    "names that end like a total": (f"{HEAD} / 기계,1,2 / 중계,5,5", "기계 1 2, 중계 5 5", ""),
    "a sum by chance": (f"{HEAD} / {ROWS} / Boss,4,6", f"{TWO}, Boss 4 6", "like_total 4"),
    "only a name": (
        f"{HEAD} / Drone,1,2 / Rat / Hauler,3,4",
        "Drone 1 2, Rat 1 2, Hauler 3 4",
        "only_name 3",
    ),
    "only names": ("name / B / C /  / Grace / ※ 초안", "B 1 2, C 1 2, Grace 1 2", "note 6"),
    "names that are headers": ("name,w / Grace,1 / B,2 / C,3", "Grace 1 2, B 2 2, C 3 2", ""),
    "merged headings": (case("sections_merged.xlsx"), "Drone 1 2, Hauler 2 3", "heading 2, heading 4"),
    "a merged heading in any words": (
        merged(f"{HEAD} / Drone,1,2 / 폐공장 / Hauler,3,4", "A3:C3"),
        TWO,
        "heading 3",
    ),
    "marked headings": (
        f"{HEAD} / [잡몹] / Drone,1,2 / 제2장 폐공장 / Hauler,3,4",
        TWO,
        "heading 2, heading 4",
    ),
    "plain headings": (f"{HEAD} / Docks / Drone,1,2 / Tower / Hauler,3,4", TWO, "heading 2, heading 4"),
    "headings in the margin": (
        f",{HEAD} / 1장 / ,Drone,1,2 / 2장 / ,Hauler,3,4",
        TWO,
        "heading 2, heading 4",
    ),
    "notes": (
        f"{HEAD} / Drone,1,2 / 체력은 장비 적용 전 기준 / Hauler,3,4 / * no gear, no buff /  / by Mina",
        TWO,
        "note 3, note 5, note 7",
    ),
    "a signature": (f"{HEAD} / {ROWS} /  / 작성자,민아 / 수정일,2024-01-02", TWO, "note 5, note 6"),
    "a table of something else": (f"{HEAD} / {ROWS} /  / Item,Price / Rope,3", TWO, "note 5, note 6"),
    "a legend": (f"{HEAD} / {ROWS} /  / Key / w,wound / t,toughness", TWO, "heading 5, note 6, note 7"),
    "a lone figure below": (f"{HEAD} / {ROWS} /  / Level,3", f"{TWO}, Level 3 2", "apart 5"),
    "counts": (f"{HEAD} / {ROWS} / Number of enemies,2 / 총 2마리", TWO, "total 4, total 5"),
    "a name that counts": (f"{HEAD} / {ROWS} / The Count,2,3", f"{TWO}, The Count 2 3", "like_total 4"),
    "a total among tick boxes": (f"{HEAD},ours / {ROWS},TRUE / Total,4,6,FALSE", TWO, "total 4"),
    "a card under its name": ("하나 / 체력,3 / 방어력,4", "하나 3 4", ""),
    "a note at the side": (f"{HEAD} / Drone,1,2,,check this / Hauler,3,4", TWO, "aside 2"),
    "a Markdown table": (
        "| name | w | t | / |---|---|---| / | Drone | 1 | 2 | / | Hauler | 3 | 4 |",
        TWO,
        "nameless 2",
    ),
    "an enemy listed twice": (f"{HEAD} / {ROWS} / Drone,1,2", TWO, "repeat 4"),
    "a preamble": (f"Name,Winter / Date,May /  / {HEAD} / {ROWS}", TWO, "title 1, title 2"),
    "two tables": (case("two_tables_e.csv"), "Drone 1 2, Warden 4 3", "title 4"),
    "two tables in different orders": (f"{HEAD} / Drone,1,2 / 방어력,이름,체력 / 4,Hauler,3", TWO, ""),
    "two tables headed by their kind": (
        "잡몹,체력,방어력 / Drone,1,2 /  / 보스,방어력,체력 / Hauler,4,3",
        TWO,
        "",
    ),
    "two tables side by side": (f"{HEAD},,name,t,w / Drone,1,2,,Warden,3,2 / Hauler,3,4", THREE, ""),
    "two tables that touch": (f"{HEAD},{HEAD} / Drone,1,2,Warden,2,3 / Hauler,3,4", THREE, ""),
    "two tables under one title": (
        merged(f"Winter / {HEAD},,{HEAD} / Drone,1,2,,Hauler,3,4", "A1:G1"),
        TWO,
        "title 1, title 1",
    ),
    "two tables that start apart": (f"{HEAD} / Drone,1,2,,name,w,t / Hauler,3,4,,Warden,2,3", THREE, ""),
    "an empty column inside a table": ("name,w,,t,weapons / Drone,1,,2 / Hauler,3,,4", TWO, ""),
    "weapons below": (f"{HEAD} / {ROWS} /  / 무기,종류,사정거리 / 소총,돌격무기,48", TWO, "other_list 6"),
    "weapons beside": (f"{HEAD},,name,kind / Drone,1,2,,Axe,melee / Hauler,3,4", TWO, "other_list 2"),
    "the party above": (
        f"파티 / {HEAD} / Hana,3,3 /  / 적 / {HEAD} / {ROWS}",
        TWO,
        "title 1, other_list 3, title 5",
    ),
    "a header on two rows": (case("two_headers_csv.csv"), "Drone 1 2, Hauler 2 3", ""),
    "a merged header on two rows": (
        merged(f"이름,능력치,,비고 / ,체력,방어력 / {ROWS}", "A1:A2", "B1:C1", "D1:D2"),
        TWO,
        "",
    ),
    "groups above the header": (f",Stats, / {HEAD} / {ROWS}", TWO, "title 1"),
    "a header in two languages": (f"이름,체력,방어력 / {HEAD} / {ROWS}", TWO, ""),
    "letters under the header": (f"{HEAD} / ,(w),(t) / {ROWS}", TWO, ""),
    "hints under the header": (f"{HEAD} / ,1~5,1~6 / {ROWS}", TWO, "note 2"),
    "one stat under a group": ("name,Stats / ,wound / Drone,2", "Drone 2 2", ""),
    "a wide column of names": (
        merged("name,,w,t / Drone,,1,2 / Hauler,,3,4", "A1:B1", "A2:B2", "A3:B3"),
        TWO,
        "",
    ),
    "no header over the names": (f",wound,toughness / {ROWS}", TWO, ""),
    "a cell merged both ways": (merged(f"{HEAD} / A,4 / B", "B2:C3"), "A 4 4, B 4 4", ""),
    "one written downwards": (case("transposed_one.csv"), "Hana 3 3", ""),
    "several written downwards": ("이름,Drone,Hauler / 체력,1,3 / 방어력,2,4", TWO, ""),
    "downwards by letters": ("name;Drone;Hauler / w;1;3 / t;2;4", TWO, ""),
    "downwards under a corner": ("항목,Drone,Hauler / 체력,1,3 / 방어력,2,4", TWO, ""),
    "downwards with a title and totals": (
        "Winter /  / name,Drone,Hauler,Total / wound,1,3,4 / toughness,2,4,6 / Sum,3,7,10",
        TWO,
        "total D, aside 1 (Winter), aside 6 (Sum)",
    ),
    "cards under one another": ("name,Drone / wound,1 / t,2 /  / name,Hauler / t,4 / wound,3", TWO, ""),
    "cards side by side": ("name,Drone,,name,Hauler / w,1,,w,3 / t,2,,t,4", TWO, ""),
    "a dash for a stat": (f"{HEAD} / Drone,1,N/A", "Drone 1 2", "usual 2"),
    "a hidden row": (
        workbook(lambda book: book.active.row_dimensions.group(3, hidden=True), S=cells(f"{HEAD} / {ROWS}")),
        TWO,
        "hidden 3",
    ),
    "a large tab beside it": (case("big_other_tab.xlsx"), "Drone 1 2, Hauler 2 3, Warden 4 3", "tab"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_entries_are_found_and_the_rest_is_named(layout):
    data, entries, remarks = LAYOUTS[layout]
    sheet = read(data)
    assert (stats(sheet), said(sheet)) == (entries, remarks)


def test_a_cell_merged_across_fills_both_stats():
    assert read(case("merged_across.xlsx")).entries[0] == Enemy(name="Drone", toughness=4, precision=4)


CARRYING = {
    "columns": "name,w,무기 1,무기 2 / A,2,Rifle,Pistol",
    "a group of columns": "name,w,weapons, / ,,main,spare / A,2,Rifle,Pistol",
    "other spellings": "name,w,weapons / A,2,RIFLE; pis tol",
    "a merged header": merged("name,w,weapons / A,2,Rifle,Pistol", "C1:D1"),
    "rows": "name,w,weapons / A,2,Rifle / ,,Pistol",
    "merged rows": merged("name,w,weapons / A,2,Rifle / ,,Pistol", "A2:A3", "B2:B3"),
}


@pytest.mark.parametrize("form", CARRYING)
def test_weapons_may_take_a_cell_each(form):
    assert read(CARRYING[form]).entries == (Enemy(name="A", wound=2, weapons=("Rifle", "Pistol")),)


@pytest.mark.parametrize("mark", ["0", "-", "—", "X", "없음", "해당 없음", "N/A"])
def test_a_column_that_does_not_apply_is_empty(mark):
    sheet = read(f"name,kind,range,rate,p / Knife,근접,{mark},{mark},{mark}", "weapons")
    assert (sheet.entries, sheet.remarks) == ((Weapon(name="Knife", kind="melee"),), ())
    assert read(f"name,weapons,gear,tactic / Rat,{mark},{mark},{mark}").entries == (Enemy(name="Rat"),)


@pytest.mark.parametrize("name", ["melee0.csv", "meleedash.csv"])
def test_a_knife_stands_beside_a_gun(name):
    assert read(case(name), "weapons").entries == (
        Weapon(name="Knife", kind="melee", damage="b-3"),
        Weapon(name="Gun", kind="pistol", range=20),
    )


def test_a_row_with_no_kind_heads_the_weapons_under_it():
    sheet = read("name,kind,range / A,권총,20 / 중화기 / B,중화기,50", "weapons")
    assert (len(sheet.entries), said(sheet)) == (2, "heading 3")


@pytest.mark.parametrize("price", ["$1,200", "₩1,200", "\\1,200", "1,200원", "1200 원", "$1,200.00"])
def test_a_price_may_name_its_currency(price):
    assert read(f'name,kind,cost / Axe,melee,"{price}"', "weapons").entries[0].cost == 1200


def test_a_doll_is_not_named_after_her_player():
    assert stats(read("플레이어,캐릭터,체력 / 민아,하나,3", "party", skip_unknown=True)) == "하나 3 3"


REFUSED = {
    "a gun with no range": ("name,kind,range / Gun,pistol,0", "weapons", "value.above"),
    "a knife with a range": ("name,kind,range / Knife,melee,5", "weapons", "weapon.melee_range"),
    "inches under the header": ("name,kind,range, / ,,in,d / A,melee", "weapons", "sheet.unknown_column"),
    "stats with no name": (f"{HEAD} / {ROWS} / ,5,1", "enemies", "missing"),
    "a first row with no name": ("name,w,weapons / ,1,Rifle / A,2", "enemies", "missing"),
    "two enemies of one name": (f"{HEAD} / {ROWS} / Drone,2,2", "enemies", "duplicate_name"),
    "a name that failed": (workbook(S=cells(f"{HEAD} / #REF!,1,2")), "enemies", "sheet.formula"),
    "a stat twice, downwards": ("name,A / wound,1 / t,2 / 체력,2", "enemies", "sheet.repeated_row"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_real_fault_is_still_refused(fault):
    data, list_name, code = REFUSED[fault]
    assert codes(problems_of(read, data, list_name)) == [code]


def test_a_fault_in_a_sheet_written_downwards_names_its_own_cell():
    [problem] = problems_of(read, "name,Hana,Duri / wound,3,3 / grace,3,fast", "party")
    assert problem.path == ("row", "3 (grace)", "column", "C")


def test_rows_can_be_taken_back_and_left_out():
    sheet = read(case("subtotal.csv"), take=["4"], leave=["A2"])
    assert (stats(sheet), said(sheet)) == ("Hauler 3 4, 소계 4 6, Warden 2 3", "left_out 2")
    assert stats(read(case("sections_merged.xlsx"), take=["2"], leave=["3", "5"])) == "— Chapter 1 — 1 2"
    assert stats(read(f"{HEAD} / Drone,1,2 / Bad,many,2", leave=["3"])) == "Drone 1 2"
    assert codes(problems_of(read, case("subtotal.csv"), take=["9"])) == ["sheet.no_such_row"]


def test_an_update_changes_only_the_columns_of_the_entrys_own_table():
    sheet = read(case("two_tables_e.csv"))
    mine = Scenario(enemies=[Enemy(name="Drone", wound=9, precision=6)])
    updated = merge(mine, sheet.as_scenario(), otherwise="theirs", fields=sheet.fields_by_name).scenario
    assert updated.enemies[0] == Enemy(name="Drone", precision=6)


def test_each_list_comes_from_its_own_tab():
    data = case("tabs_party_vs_enemy.xlsx")
    assert (stats(read(data, "party")), len(read(data).entries)) == ("Hana 3 3", 3)
    assert said(read(data, "party", tab="monsters ")) == "tab, like_other"
    assert list(read_tabs(data)) == ["Sheet", "Monsters", "PC"]


def test_more_columns_do_not_settle_which_tab_is_meant():
    one, two = cells(f"{HEAD},grace / {ROWS}"), cells(f"{HEAD} / Hana,3,3")
    assert codes(problems_of(read, workbook(Sheet1=one, Sheet2=two), "party")) == ["sheet.which_tab"]
    assert codes(problems_of(read, workbook(몬스터=one, 보스=two), "party")) == ["sheet.which_tab"]
    assert stats(read(workbook(몬스터=one, Sheet2=two), "party")) == "Hana 3 3"
    assert stats(read(workbook(Sheet1=one, Sheet2=[["인형 목록"], *two]), "party")) == "Hana 3 3"


def test_a_hidden_tab_is_read_only_when_chosen():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    data = workbook(hide, New=cells(f"{HEAD} / {ROWS}"), Old=cells(f"{HEAD} / Rat,1,1"))
    assert (stats(read(data)), stats(read(data, tab="Old"))) == (TWO, "Rat 1 1")


def rewritten(data, part, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return file.getvalue()


def test_only_the_tab_that_is_read_must_be_within_the_limits():
    data = rewritten(case("big_other_tab.xlsx"), "sheet2.xml", lambda xml: xml + b" " * 6_000_000)
    assert len(read(data).entries) == 3
    assert codes(problems_of(read, data, tab="Dice log")) == ["sheet.tab", "sheet.limit.unpacked"]


def test_a_formula_gives_its_result():
    data = workbook(S=cells(f"{HEAD} / Drone,1,2 / Hauler,=B2*3,=B2*4"))
    data = rewritten(
        data, "sheet1.xml", lambda xml: re.sub(rb"(\d)</f><v ?(/>|></v>)", rb"\1</f><v>\1</v>", xml)
    )
    assert stats(read(data)) == TWO


def test_the_command_names_what_it_passes_over_and_can_take_it_back(tmp_path):
    call = ("import", SHEETS / "total_then_note.csv", "--as", "enemies", "-o", tmp_path / "out.json")
    messages = everwinter(*call)[2]
    assert re.findall("row (.): Passed over", messages) == ["5", "6"]
    everwinter(*call, "--take", "5", "--leave", "2,3")
    assert names(read_scenario((tmp_path / "out.json").read_bytes()), "enemies") == ["Warden", "Total"]


WORDS = [
    "",
    "",
    "name",
    "wound",
    "t",
    "weapons",
    "kind",
    "Rifle",
    "melee",
    "1",
    "2",
    "합계",
    "-",
    "적",
    "* x",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=6), max_size=7),
    st.sampled_from(["enemies", "weapons"]),
)
def test_any_layout_gives_entries_or_problems(rows, list_name):
    try:
        sheet = read("\n".join(map(",".join, rows)), list_name)
    except BadFile as refusal:
        assert_worded(refusal.problems)
    else:
        assert getattr(sheet.as_scenario(), list_name) == sheet.entries != ()


EXTRAS = ["", "Total,9,9", "Rat", "Chapter 2", "※ note", ",,", HEAD, "평균,2,2", "적", "Notes", "Weapon"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.lists(st.sampled_from(EXTRAS), max_size=2), min_size=4, max_size=4))
def test_no_extra_row_changes_an_entry_or_goes_unnamed(extras):
    rows = [HEAD, *extras[0], "Drone,1,2", *extras[1], "Hauler,3,4", *extras[2], "Warden,2,3", *extras[3]]
    sheet = read("\n".join(rows))
    assert all(entry in stats(sheet) for entry in THREE.split(", "))
    named = {each.path[1] for each in sheet.remarks if each.path}
    assert {number for number, row in enumerate(rows, 1) if row in set(EXTRAS) - {"", ",,", HEAD}} <= named
