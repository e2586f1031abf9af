import json
import re
import unicodedata

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.plan.rulings import Rulings
from scenarios import file
from scenarios.editing.paths import with_value
from scenarios.exchange.players_copy import for_players
from scenarios.exchange.schema import PUBLISHED, schema_text
from scenarios.file import BadFile, file_name, read_saved, read_scenario, write_scenario
from scenarios.reading.bad_file import MAX_BYTES
from scenarios.text.problems import describe, place
from tests.samples import DATA, sample
from tests.scenarios.refusals import assert_worded, codes, problems_of

REFERENCE = (DATA / "reference.json").read_text(encoding="utf-8")
KOREAN = REFERENCE.replace("Hana", "하나").replace("Rifle", "똠방 소총")
# Never regenerate this file: it stands for every version 1 file that people keep.
VERSION_1 = (DATA / "version-1.json").read_bytes()
VERSION_2 = (DATA / "version-2.json").read_bytes()


def edited(*pairs):
    text = REFERENCE
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text.encode()


def document(**fields):
    return json.dumps({"format": "everwinter-scenario", "version": 1, **fields}).encode()


@pytest.mark.parametrize("name", ["reference", "duel", "version-1", "version-2"])
def test_export_then_import_changes_nothing(name):
    scenario = read_scenario((DATA / f"{name}.json").read_bytes())
    assert scenario == sample(name)
    written = write_scenario(scenario)
    assert read_scenario(written) == read_saved(written) == scenario
    assert write_scenario(read_scenario(written)) == written


def test_every_ruling_of_its_version_is_written_out(reference):
    old, new = (json.loads(write_scenario(each))["rulings"] for each in (reference, sample("abilities")))
    assert (set(new), set(new) - set(old)) == (set(Rulings.model_fields), {"group_initiative"})


def test_a_plain_scenario_is_written_as_the_first_release_wrote_it():
    assert write_scenario(read_scenario(VERSION_1)) == VERSION_1


def test_an_edit_changes_one_line(reference):
    before, after = (
        write_scenario(each).splitlines()
        for each in (reference, with_value(reference, ("party", 1, "brute"), 4))
    )
    assert [(old, new) for old, new in zip(before, after, strict=True) if old != new] == [
        (b'      "brute": 3,', b'      "brute": 4,')
    ]


def test_a_version_1_file_keeps_its_meaning():
    scenario = read_scenario(VERSION_1)
    large = scenario.cycles[0].large
    assert (scenario.funds, scenario.rulings.adjacent_cm, scenario.weapons[1].damage) == (12.5, 2.5, "b-3")
    assert (large.objective.target, large.map.party[0].name, large.enemies[0].arrives) == (
        "Warden",
        "하나",
        2,
    )
    assert (scenario.party[1].wound, scenario.cycles[0].small.distance) == (3, 40)


def test_the_published_schema_is_current_and_takes_our_files(reference):
    assert PUBLISHED.read_text(encoding="utf-8") == schema_text(), "run python -m scenarios.exchange.schema"
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))
    for data in (VERSION_1, VERSION_2, REFERENCE, write_scenario(reference)):
        validator.validate(json.loads(data))
    assert not validator.is_valid(json.loads(edited(('"rate": 3', '"rate": 11'))))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    scenario = read_scenario(KOREAN.replace("\n", line_end).encode(encoding))
    assert scenario == read_scenario(KOREAN.encode())
    assert (scenario.party[0].name, scenario.party[0].weapons[0]) == ("하나", "똠방 소총")


@pytest.mark.parametrize("title", ["Warden’s yard", "Café Müller", "Ähre", "A – B"])
def test_western_windows_text_is_not_taken_for_korean(title):
    assert read_scenario(REFERENCE.replace("The Frozen Relay", title).encode("cp1252")).title == title


@pytest.mark.parametrize("title", ["똠", "적", "A형 적"])
def test_a_little_korean_is_not_taken_for_western_text(title):
    assert read_scenario(REFERENCE.replace("The Frozen Relay", title).encode("cp949")).title == title


def test_decomposed_hangul_matches_composed():
    mixed = KOREAN.replace("똠방 소총", unicodedata.normalize("NFD", "똠방 소총"), 1)
    assert read_scenario(mixed.encode()) == read_scenario(KOREAN.encode())


def test_one_damaged_byte_is_reported_not_spread():
    [problem] = problems_of(read_scenario, KOREAN.encode().replace(b"Frozen", b"Fr\xffzen"))
    assert (problem.code, problem.path) == ("problem.encoding", ("line", 4))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"range": 48', '"range": "48cm"'),
        ('"range": 48', '"range": " ４８，０ ㎝ "'),
        ('"count": 5', '"count": 5.0'),
        ('"count": 5', '"count": "5"'),
        ('"version": 1', '"version": "1", "$schema": "scenario.schema.json"'),
        ('"kind": "pistol"', '"kind": "권총"'),
        ('"kind": "heavy"', '"kind": " HEAVY"'),
        ('"light"}', '"가벼운 엄폐",}'),
        ('"b-3"', '"B − 3"'),
        ('"jammer": true', '"jammer": "TRUE", "notes": null'),
        ('"name": "Claw"', '"name": " Claw\\u200b\\u001b[0m"'),
        ('["Claw"]', '["Claw", /* "x", */ // it\'s "odd\n ]'),
        ("{", "// mine\n{"),
    ],
)
def test_hand_edits_read_the_same(reference, old, new):
    assert read_scenario(edited((old, new))) == reference


def test_a_file_copied_with_its_code_block(reference):
    assert read_scenario(f"```json\n{REFERENCE}```\n".encode()) == reference


def test_comment_marks_and_brackets_inside_text_stay():
    notes = 'http://x /* y */ \\" ,] ' + "[" * 40 + "\\"
    assert read_scenario(document(notes=notes)[:-1] + b",}").notes == notes


@pytest.mark.parametrize(
    ("old", "new", "code", "path"),
    [
        ('"count": 5', '"count": true', "value.number", ("cycles", 0, "small", "enemies", 0, "count")),
        ('"wound": 2', '"wound": 2.5', "value.whole", ("enemies", 2, "wound")),
        ('"wound": 2', '"wound": 0', "value.at_least", ("enemies", 2, "wound")),
        ('"wound": 2', '"wound": null', "value.number", ("enemies", 2, "wound")),
        ('"wound": 2', '"wound": "2cm"', "value.number", ("enemies", 2, "wound")),
        ('"wound": 2', '"wound": 2, "wound": 3', "repeated_key", ("enemies", 2)),
        ('"wound": 2', '"wuond": 2', "unknown_key", ("enemies", 2)),
        ('"range": 24', '"range": NaN', "value.number", ("weapons", 0, "range")),
        ('"range": 24', '"range": 1e999', "value.huge", ("weapons", 0, "range")),
        ('"range": 24', '"range": 0', "value.above", ("weapons", 0, "range")),
        ('"range": 24', '"range": null', "weapon.gun_range", ("weapons", 0, "range")),
        ('"range": 24', '"range": 24, "cost": "1,500"', "value.ambiguous", ("weapons", 0, "cost")),
        ('"range": 24', '"range": 24, "cost": "3.000"', "value.ambiguous", ("weapons", 0, "cost")),
        ('"rate": 3', '"rate": 11', "value.at_most", ("weapons", 4, "rate")),
        ('"b-3"', "true", "value.amount", ("weapons", 5, "damage")),
        ('"b-3"', '"2d6"', "value.amount", ("weapons", 5, "damage")),
        ('"kind": "pistol", ', "", "missing", ("weapons", 0, "kind")),
        ('"kind": "pistol"', '"kind": "pistl"', "value.choice", ("weapons", 0, "kind")),
        ('"jammer": true', '"jammer": 2', "value.switch", ("gear", 2, "jammer")),
        ('"The Frozen Relay"', '"\\ud800"', "value.broken_text", ("title",)),
        ('["Claw"]', '"Claw"', "value.list", ("enemies", 2, "weapons")),
        ('"version": 1', '"version": 3, "novel": 1', "newer", ("version",)),
        ('"version": 1', '"version": true', "version", ("version",)),
        ("everwinter-scenario", "other", "not_scenario", ()),
        ('"version": 1,', '/* a\nb */ "version": 1', "json.comma", ("line", 5, "column", 3)),
        ('"title"', "“title”", "json.quotes", ("line", 4, "column", 3)),
    ],
)
def test_one_mistake_is_one_problem(old, new, code, path):
    problems = problems_of(read_scenario, edited((old, new)))
    assert (codes(problems), problems[0].path) == ([code], path)


def test_all_problems_come_at_once_and_say_where():
    data = edited(('"rate": 3', '"rate": 30'), ('"grace": 6', '"grase": 6'), ('["Claw"]', '["Clw"]'))
    assert [describe("en", problem) for problem in problems_of(read_scenario, data)] == [
        "Weapon 5 › Rate (“Machine gun”, weapons[4].rate): 30 is over the limit of 10.",
        "Doll 2 (“Duri”, party[1]): Unknown key “grase”. Did you mean “grace”?",
        "Enemy 3 › Weapon 1 (enemies[2].weapons[0]): There is no weapon called “Clw”. Did you mean “Claw”?",
    ]


def test_a_place_is_named_in_the_gm_s_words(reference):
    path = ("cycles", 0, "large", "enemies", 1, "count")
    assert (
        place("en", path, reference) == "Cycle 1 “The relay tower” › Large fight › Group 2 “Hauler” › Count"
    )
    assert place("ko", path) == "사이클 1 › 큰 전투 › 적 무리 2 › 수"


@pytest.mark.parametrize(
    ("list_name", "most", "code"),
    [("party", 20, "dolls"), ("cycles", 200, "cycles"), ("gear", 2000, "entries")],
)
def test_lists_may_reach_their_limit_but_not_pass_it(list_name, most, code):
    entries = [{"title" if list_name == "cycles" else "name": f"n{number}"} for number in range(most + 1)]
    assert len(getattr(read_scenario(document(**{list_name: entries[1:]})), list_name)) == most
    assert codes(problems_of(read_scenario, document(**{list_name: entries}))) == [f"limit.{code}"]


@pytest.mark.parametrize(
    ("depth", "code"), [(32, "value.text"), (33, "limit.nesting"), (100_000, "limit.nesting")]
)
def test_nesting(depth, code):
    data = document(title=0).replace(b"0", b"[" * (depth - 1) + b"]" * (depth - 1))
    assert codes(problems_of(read_scenario, data)) == [code]


def test_size(reference):
    assert read_scenario(REFERENCE.encode().ljust(MAX_BYTES)) == reference
    assert codes(problems_of(read_scenario, REFERENCE.encode().ljust(MAX_BYTES + 1))) == ["limit.size"]


def test_a_flood_of_values_is_refused_unparsed():
    assert codes(problems_of(read_scenario, document(enemies=[0] * 500_001))) == ["limit.values"]


def test_a_flood_of_problems_is_cut_short():
    problems = problems_of(read_scenario, document(enemies=[{"x": 1}] * 2000))
    assert (len(problems), problems[-1].code) == (200, "problem.and_more")


def test_an_older_version_is_upgraded_step_by_step(monkeypatch):
    monkeypatch.setattr(file, "VERSION", 3)
    monkeypatch.setitem(file.UPGRADES, 1, lambda old: {"heading": old["caption"]})
    monkeypatch.setitem(file.UPGRADES, 2, lambda old: {"title": old["heading"]})
    assert read_scenario(document(caption="Old")).title == "Old"


def opens_or_is_refused(data):
    try:
        scenario = read_scenario(data)
    except BadFile as refusal:
        assert_worded(refusal.problems)
    else:
        assert read_scenario(write_scenario(scenario)) == scenario


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.binary(max_size=40), st.integers(0, len(VERSION_1)), st.integers(0, 9))
def test_any_bytes_give_a_scenario_or_problems(noise, at, cut):
    opens_or_is_refused(noise)
    opens_or_is_refused(VERSION_1[:at] + noise + VERSION_1[at + cut :])


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.just("name"), inner), max_leaves=3
)


def slots(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from slots(part)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data(), st.booleans(), VALUES)
def test_any_value_in_any_place_gives_a_scenario_or_problems(data, newer, value):
    changed = json.loads(VERSION_2 if newer else VERSION_1)
    places = list(slots(changed))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = value
    opens_or_is_refused(json.dumps(changed).encode())


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("얼어붙은 중계소", "얼어붙은 중계소.json"),
        ('../..\\a:b*"c"\r\n<d>', "a b c d.json"),
        ("", "everwinter.json"),
        ("NUL", "_NUL.json"),
        ("가" * 100, "가" * 60 + ".json"),
    ],
)
def test_download_names(title, name):
    assert file_name(title, "json") == name


def test_the_players_copy_gives_nothing_away(reference):
    copy = write_scenario(for_players(reference)).decode()
    assert not re.search("Warden|Drone|Claw|Carbine|Jammer|tower", copy)
    assert read_scenario(copy.encode()).party == reference.party
    full = read_scenario(VERSION_1)
    assert b"notes" not in write_scenario(for_players(full))
    assert for_players(full).rulings == full.rulings
