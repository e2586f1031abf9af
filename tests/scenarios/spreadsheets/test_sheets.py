import csv
import io
import unicodedata
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from rules.plan.pictures import picture_names, with_pictures_named
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy, Weapon
from scenarios.file import BadFile
from scenarios.reading.decoding import clean_line, clean_text
from scenarios.spreadsheets.columns import SHEET_LISTS
from scenarios.spreadsheets.sheet_export import csv_template, write_csv, xlsx_template
from scenarios.spreadsheets.sheet_import import read_sheet
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.problems import describe
from tests.samples import DATA, sample
from tests.scenarios.refusals import assert_worded, codes, problems_of

SAMPLE = (DATA / "enemies.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(SAMPLE)))
ENEMIES = (
    Enemy(name="Drone", notes="Patrols in pairs"),
    Enemy(name="Hauler", wound=2, toughness=3, brute=5, grace=4, notes="Slow to turn, quick to charge"),
    Enemy(name="Warden", wound=4, toughness=3, cognition=5, precision=5, grace=4, notes="Guards the relay"),
)
ARMOURY = sample("reference")


def read(data, list_name="enemies", armoury=ARMOURY, **options):
    return read_sheet(data.encode() if isinstance(data, str) else data, list_name, armoury, **options).entries


def joined(separator, rows=ROWS):
    return "\n".join(separator.join(row) for row in rows)


def workbook(change=None, **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    if change:
        change(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def headed(header):
    return header + "\n" + SAMPLE.partition("\n")[2]


FORMS = {
    "clean": SAMPLE,
    "old Mac": SAMPLE.replace("\n", "\r"),
    "pasted": joined("\t") + "\r\n",
    "Excel's Unicode text": joined("\t").encode("utf-16"),
    "semicolons": joined(";"),
    "declared separator": "sep=;\n" + joined(";"),
    "title and gaps": "Enemies, winter;,,\n\n,,,\n" + SAMPLE.replace("\nH", "\n,,,,\n\nH") + ",,,\n",
    "margin": "\n".join(f",{line}," for line in SAMPLE.splitlines()),
    "stray spaces": SAMPLE.replace(",3,", " , 3\u3000, ").replace('"\n', '" \n').replace(',"', ', "'),
    "numbers": SAMPLE.replace(",4,3", ",４,3.0").replace(",2,3", ',"2,0",+3'),
    "reordered": joined("\t", [row[::-1] for row in ROWS]),
    "letters": headed("NAME,W,T,C,P,B,G,Notes"),
    "Korean": headed("이름,체력,방어력,인지능력,정확도,파괴력,기동력,비고").encode("cp949"),
    "decomposed": unicodedata.normalize("NFD", headed("적 이름,체력(w),t- toughness,인지 능력,p,b,g,메모")),
    "named after the list": headed("Enemy,w,t,c,p,b,g,notes"),
    "repeated header": SAMPLE.replace("\nW", f"\n{','.join(ROWS[0])}\nW"),
    "totals": SAMPLE + "합계,7,8,11,11,11,11,\n",
    "code block": f"```csv\n{SAMPLE}```",
    "workbook": workbook(
        Sheet=[["Title"], [], *([float(c) if c.isdigit() else c for c in row] for row in ROWS)]
    ),
    "workbook with a cover": workbook(Cover=[["Read me"]], List=ROWS),
    "tab named after the list": workbook(Party=ROWS[:2], 적=ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(form):
    assert read(FORMS[form]) == ENEMIES


def test_p_is_penetration_on_a_weapon():
    text = "이름;종류;r (cm);d;f;p\n소총;돌격 무기;48cm;1;2;1\n작은 총;권총;24,5\n망치;근접;-;b-3;;B−2"
    assert read(text, "weapons") == (
        Weapon(name="소총", kind="assault", range=48, rate=2, penetration=1),
        Weapon(name="작은 총", kind="pistol", range=24.5),
        Weapon(name="망치", kind="melee", damage="b-3", penetration="b-2"),
    )


def test_dolls_with_what_they_carry():
    text = (
        "name\tp\t지휘관\t무기\t장비\t전술\n"
        '"Big" Bob\t5\tO\tRifle, Pistol\t-\t돌격\n'
        "두리\t\tX\t\tJammer\tauto"
    )
    assert read(text, "party") == (
        Doll(name='"Big" Bob', precision=5, commander=True, weapons=("Rifle", "Pistol"), tactic="rush"),
        Doll(name="두리", gear=("Jammer",)),
    )


def test_every_problem_has_its_row_and_column():
    text = "Foes\nname,wuond,t,weapons\nA,1,two,Rifel\n\nA,1,2,,stray\n,1,99"
    problems = problems_of(read, text)
    assert [(code, *problem.path[1::2]) for code, problem in zip(codes(problems), problems, strict=True)] == [
        ("sheet.unknown_column", 2, "B (wuond)"),
        ("sheet.no_header", 5, "E"),
        ("value.number", 3, "C (t)"),
        ("unknown.weapons", 3, "D (weapons)"),
        ("duplicate_name", 5, "A (name)"),
        ("missing", 6, "A (name)"),
        ("value.at_most", 6, "C (t)"),
    ]
    assert describe("en", problems[0]).endswith("Did you mean “wound”?")
    assert describe("ko", problems[3]).startswith("3행, D (weapons)열: ")


def test_unknown_columns_are_left_out_only_on_request():
    sheet = read_sheet(b"name,colour,w\nA,red,2", "enemies", ARMOURY, skip_unknown=True)
    assert (sheet.entries, codes(sheet.remarks)) == ((Enemy(name="A", wound=2),), ["sheet.skipped_column"])


REFUSED = {
    "no header": (joined(",", [row[:7] for row in ROWS[1:]]), "sheet.header"),
    "no rows": ("name,w\n", "sheet.no_rows"),
    "no names": ("w,t\n1,2\n2,3", "sheet.no_name_column"),
    "a column twice": ("name,w,체력\nA,1,2", "sheet.repeated_column"),
    "an open quote": ('name,notes\nA,"open\nB,x', "sheet.quote"),
    "a dash for a wound": ("name,w\nA,-", "value.number"),
    "a lone cross": ("name,falls like doll\nA,x", "value.switch"),
    "too many rows": ("name\n" + "\n".join(map(str, range(2001))), "sheet.limit.rows"),
    "too many columns": ("name" + ",x" * 300, "sheet.limit.columns"),
    "a date": (workbook(S=[["name", "w"], ["A", datetime(2020, 1, 2)]]), "value.number"),
    "a switch": (workbook(S=[["name", "w"], ["A", True]]), "value.number"),
    "a formula never calculated": (workbook(S=[["name", "w"], ["A", "=1+1"]]), "value.number"),
    "two likely tabs": (workbook(One=ROWS, Two=ROWS), "sheet.which_tab"),
    "a long workbook": (workbook(S=[["name"]] + [[n] for n in range(2100)]), "sheet.limit.rows"),
    "an old workbook": (b"\xd0\xcf\x11\xe0" + bytes(600), "sheet.workbook"),
    "half a workbook": (workbook(S=ROWS)[:2000], "sheet.workbook"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_wrong_or_ambiguous_is_refused(case):
    data, code = REFUSED[case]
    assert codes(problems_of(read, data)) == [code]


def test_a_range_in_another_unit_is_not_taken_for_centimetres():
    assert codes(problems_of(read, "name,kind,range (in)\nA,melee,", "weapons")) == ["sheet.unknown_column"]


def test_a_sheet_holds_at_most_twenty_dolls():
    assert codes(problems_of(read, "name\n" + "\n".join(map(str, range(21))), "party")) == ["limit.dolls"]


def test_a_zip_bomb_is_refused():
    file = io.BytesIO(workbook(S=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(6_000_000))
    assert codes(problems_of(read, file.getvalue())) == ["sheet.limit.unpacked"]


def test_a_tab_can_be_chosen():
    assert read(workbook(One=ROWS, Two=ROWS[:2]), tab="Two") == ENEMIES[:1]


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["name", "w"], ["A", 3], ["B"], ["C"]]
    data = workbook(lambda book: book.active.merge_cells("B2:B3"), S=rows)
    assert [enemy.wound for enemy in read(data)] == [3, 3, 1]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("list_name", SHEET_LISTS)
def test_exports_and_templates_import_back(language, list_name):
    for scenario in (
        with_pictures_named(full := sample("version-2"), dict.fromkeys(picture_names(full))),
        *(() if list_name == "abilities" else (ARMOURY, sample("version-1"))),
    ):
        data = write_csv(language, scenario, list_name)
        assert data.startswith(b"\xef\xbb\xbf")
        assert read(data, list_name, scenario) == getattr(scenario, list_name)
    [example] = read(csv_template(language, list_name), list_name)
    assert read(xlsx_template(language, list_name), list_name) == (example,)


AWKWARD = st.lists(st.sampled_from([*"=+-@'\",;|\t\n 가a1", "none", "없음"]), max_size=6).map("".join)
NAMES = AWKWARD.map(clean_line).filter(bool)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(NAMES, st.lists(NAMES, max_size=3, unique=True), AWKWARD.map(clean_text))
def test_any_text_comes_back_and_never_runs(name, weapons, notes):
    scenario = Scenario(
        weapons=[Weapon(name=weapon, kind="melee") for weapon in weapons],
        enemies=[Enemy(name=name, weapons=weapons, notes=notes)],
    )
    data = write_csv("ko", scenario, "enemies")
    assert read(data, armoury=scenario) == scenario.enemies
    cells = [cell for row in csv.reader(io.StringIO(data.decode(), newline="")) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([b"", SAMPLE.encode(), FORMS["workbook"]]), st.binary(max_size=20), st.floats(0, 1))
def test_any_bytes_give_entries_or_problems(sound, noise, where):
    at = int(len(sound) * where)
    try:
        assert read(sound[:at] + noise + sound[at + len(noise) :])
    except BadFile as refusal:
        assert_worded(refusal.problems)
