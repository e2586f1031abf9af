import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rules.plan.references import names
from scenarios import cli
from scenarios.cli.terminal import Terminal, width
from scenarios.editing.paths import with_value
from scenarios.file import read_scenario, write_scenario
from scenarios.starter import name_of
from tests.samples import DATA
from tests.scenarios.command import everwinter

REFERENCE, ENEMIES = DATA / "reference.json", DATA / "enemies.csv"
HANGUL = re.compile("[가-힣]")


def written(*arguments, **options):
    code, out, err = everwinter(*arguments, **options)
    assert code == 0, err
    return read_scenario(out.encode())


@pytest.fixture
def broken(tmp_path):
    path = tmp_path / "깨진 파일.json"
    path.write_bytes(REFERENCE.read_bytes().replace(b'"rate": 3', b'"rate": 11'))
    return path


def test_with_no_subcommand_the_app_starts():
    calls = []
    everwinter(serve=lambda *call: calls.append(call))
    everwinter(
        *["--port", "9", "--data-dir", "d", "--no-browser", "--lan", "--host", "h"],
        serve=lambda *call: calls.append(call),
    )
    assert calls == [(None, None, True, False, None), (9, Path("d"), False, True, "h")]


def test_advice_leaves_the_exit_code_at_zero(tmp_path, reference):
    path = tmp_path / "strong.json"
    path.write_bytes(write_scenario(with_value(reference, ("party", 0, "grace"), 9)))
    code, out, _ = everwinter("check", path, "--json")
    result = json.loads(out)
    assert (code, result["ok"], result["errors"]) == (0, True, [])
    assert result["advice"][0]["path"] == "party[0].grace"
    assert any(finding["code"].startswith("advice.") for finding in result["advice"])


def test_an_error_has_its_place(broken):
    code, out, _ = everwinter("check", broken)
    assert (code, out) == (
        1,
        "Error: Weapon 5 › Rate (“Machine gun”, weapons[4].rate): 11 is over the limit of 10.\n",
    )
    code, out, _ = everwinter("check", broken, "--json")
    assert (code, json.loads(out)["errors"][0]["path"]) == (1, "weapons[4].rate")


def test_a_bad_file_writes_nothing(broken, tmp_path):
    for file in (broken, tmp_path / "absent.json", tmp_path):
        code, out, err = everwinter("export", file, "--as", "json", "-o", tmp_path / "out.json")
        assert (code, out, (tmp_path / "out.json").exists()) == (1, "", False)
        assert err.startswith(str(file))


@pytest.mark.parametrize(
    ("call", "mention"),
    [
        ("chek", "check"),
        ("check", "FILE"),
        ("check a b", "everwinter check"),
        ("check a --jsn", "--json"),
        ("export a", "--as"),
        ("export a --as pdf", "csv"),
        ("export a --as json --list party", "--as csv"),
        ("--port", "--port N"),
        ("--port 70000", "65,535"),
        ("check a --lang fr", "ko"),
    ],
)
def test_a_bad_call_is_explained_in_korean_too(call, mention):
    code, out, err = everwinter(*call.split(), language="ko")
    assert (code, out) == (2, "")
    assert mention in err
    assert HANGUL.search(err) or "--lang" in call


@pytest.mark.parametrize("subcommand", ["", *cli.SUBCOMMANDS])
def test_help_in_both_languages(subcommand):
    for language in ("en", "ko"):
        code, out, _ = everwinter(*subcommand.split(), "--help", language=language)
        assert (code, "--lang en|ko" in out, bool(HANGUL.search(out))) == (0, True, language == "ko")


def test_the_system_s_language_is_the_default(monkeypatch, broken):
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert everwinter("check", broken, language=None)[1].startswith("오류")
    assert everwinter("check", broken, "--lang=en", language=None)[1].startswith("Error")


@pytest.mark.parametrize("encoding", ["ascii", "cp949", "cp1252"])
def test_a_console_that_is_not_utf8(broken, encoding):
    code, out, _ = everwinter("check", broken, encoding=encoding, language="ko")
    assert (code, "weapons[4].rate" in out, "연사력" in out) == (1, True, encoding == "cp949")
    _, out, _ = everwinter("check", broken, "--json", encoding=encoding, language="ko")
    assert "연사력" in json.loads(out)["errors"][0]["place"]


def test_tables_line_up_with_hangul(capsys):
    Terminal("ko").show_table([["이름", "확률"], ["Drone", "5%"], ["감시자 2호", "100%"]])
    assert {width(line) for line in capsys.readouterr().out.splitlines()} == {16}


def test_exports(reference, tmp_path):
    assert everwinter("export", REFERENCE, "--as", "json")[1].encode() == write_scenario(reference)
    assert written("export", REFERENCE, "--as", "players").enemies == ()
    everwinter("export", REFERENCE, "--as", "code", "-o", tmp_path / "code.txt")
    assert written("export", tmp_path / "code.txt", "--as", "json") == reference
    everwinter("export", REFERENCE, "--as", "csv", "--list", "party", "-o", tmp_path / "party.csv")
    (tmp_path / "empty.json").write_bytes(write_scenario(reference.but(party=())))
    assert (
        written("import", tmp_path / "party.csv", "--as", "party", "--into", tmp_path / "empty.json")
        == reference
    )


def test_an_input_is_never_overwritten(tmp_path):
    mine = Path(shutil.copy(REFERENCE, tmp_path))
    code, _, err = everwinter(
        "import", ENEMIES, "--as", "enemies", "--into", mine, "-o", tmp_path / "." / mine.name
    )
    assert (code, mine.read_bytes(), "never changed" in err) == (2, REFERENCE.read_bytes(), True)


def test_an_output_that_cannot_be_written(tmp_path):
    code, _, err = everwinter("export", REFERENCE, "--as", "json", "-o", tmp_path / "absent" / "out.json")
    assert (code, "no such file or folder" in err) == (1, True)


def test_import_starts_on_the_starter_armoury():
    scenario = written("import", ENEMIES, "--as", "enemies")
    assert (scenario.title, names(scenario, "enemies")) == ("enemies", ["Drone", "Hauler", "Warden"])
    assert name_of("en", "rifle") in names(scenario, "weapons")


def test_a_sheet_may_name_the_starter_armoury_in_the_other_language(tmp_path):
    (tmp_path / "적.csv").write_text(f"이름,무기\n드론,{name_of('ko', 'rifle')}", encoding="cp949")
    assert written("import", tmp_path / "적.csv", "--as", "enemies").enemies[0].weapons == (
        name_of("ko", "rifle"),
    )


def test_import_overwrites_only_when_told(reference):
    call = ("import", ENEMIES, "--as", "enemies", "--into", REFERENCE)
    assert written(*call).enemies[:4] == reference.enemies
    assert "Drone (2)" in everwinter(*call)[2]
    assert written(*call, "--keep", "mine") == reference
    assert written(*call, "--keep", "theirs").enemies[0] == reference.enemies[0].but(notes="Patrols in pairs")


def test_a_fault_of_our_own_is_no_traceback(monkeypatch):
    monkeypatch.setattr(Terminal, "open", lambda *_: 1 / 0)
    code, _, err = everwinter("check", REFERENCE)
    assert (code, len(err.splitlines()), "ZeroDivisionError" in err) == (1, 1, True)


def test_a_call_that_forecasts_nothing_loads_nothing_heavy():
    call = [sys.executable, "-X", "importtime", DATA.parents[1] / "app.py", "odds", REFERENCE]
    finished = subprocess.run(call, capture_output=True, check=True)
    assert not re.findall(rb"\| +(streamlit|pandas|numba|openpyxl)$", finished.stderr, re.MULTILINE)
