"""Everwinter.command, with stand-ins for all that it calls. `.ci/elsewhere` runs both launchers for real."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Its `sync` makes a Python that prints its arguments.
UV = r"""[ "$1" = sync ] || exit 0
[ -z "$NO_WHEEL" ] || { echo "no wheel" >&2; exit 2; }
mkdir -p "$UV_PROJECT_ENVIRONMENT/bin"
printf '#!/bin/sh\nprintf "%%s\\n" "$@"; exit ${APP_STATUS:-0}' >"$UV_PROJECT_ENVIRONMENT/bin/python"
chmod +x "$UV_PROJECT_ENVIRONMENT/bin/python"
"""
CURL = """echo "$@" >>"$HOME/fetched"
[ -z "$NO_NETWORK" ] || { echo "no such host" >&2; exit 6; }
echo 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "$HOME/tools/makers" "$UV_UNMANAGED_INSTALL/uv"'
"""


@pytest.fixture
def computer(tmp_path):
    if sys.platform == "win32" or any(Path(at, "bin/uv").exists() for at in ("/usr/local", "/opt/homebrew")):
        pytest.skip("it needs a shell, and would find this computer's uv")
    (tools := tmp_path / "tools").mkdir()
    (folder := tmp_path / "내 문서 (1)").mkdir()
    (folder / "uv.lock").touch()
    shutil.copy(ROOT / "Everwinter.command", folder)
    for name in ("sh", "dirname", "readlink", "cut", "mkdir", "chmod", "cp"):
        (tools / name).symlink_to(shutil.which(name))
    stand_ins = {"makers": UV, "curl": CURL, "uname": "echo ${SYSTEM:-Linux}", "sw_vers": "echo $MACOS"}
    for name, script in stand_ins.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}")
        (tools / name).chmod(0o755)

    def start(*arguments, typed="", stdin=None, **more):
        return subprocess.run(
            [folder / "Everwinter.command", *arguments],
            env={"HOME": str(tmp_path), "PATH": str(tools), **more},
            capture_output=True,
            encoding="utf-8",
            **({"stdin": stdin} if stdin else {"input": typed}),
        )

    start.folder, start.fetched = folder, tmp_path / "fetched"
    return start


@pytest.mark.parametrize("system", [{}, {"SYSTEM": "Darwin", "MACOS": "12.7.6"}], ids=["Linux", "macOS"])
def test_it_fetches_uv_once_and_passes_its_arguments_on(computer, system):
    first = computer("--data-dir", "나의 자료", "", "*", typed="y\n", **system)
    assert first.stdout.splitlines() == [str(computer.folder / "app.py"), "--data-dir", "나의 자료", "", "*"]
    assert "Installing" in first.stderr and "설치합니다" in first.stderr
    second = computer(**system)
    assert (second.returncode, second.stderr) == (0, "Starting Everwinter.\nEverwinter를 시작합니다.\n\n")
    assert computer.fetched.read_text() == "-LsSf https://astral.sh/uv/install.sh\n"


@pytest.mark.parametrize("typed", ["", "\n", "n\n"])
def test_nothing_is_fetched_without_a_yes(computer, typed):
    assert computer(typed=typed).returncode == 1
    assert not computer.fetched.exists()


@pytest.mark.parametrize(
    ("trouble", "status", "cause"),
    [
        ({"NO_NETWORK": "1"}, 1, "no such host\nuv could not be fetched"),
        ({"NO_WHEEL": "1"}, 1, "no wheel\nThe installation failed"),
        ({"SYSTEM": "Darwin", "MACOS": "11.7"}, 1, "macOS 12"),
        ({"APP_STATUS": "2"}, 2, "has stopped"),
    ],
)
def test_a_failure_keeps_the_window_open_with_its_cause(computer, trouble, status, cause):
    keyboard, window = os.openpty()
    os.write(keyboard, b"y\n\n")
    done = computer(stdin=window, **trouble)
    os.close(keyboard), os.close(window)
    assert done.returncode == status
    assert cause in done.stderr and "Press Enter to close" in done.stderr


def test_both_have_their_line_endings_and_say_everything_in_korean_too():
    bat, command = ((ROOT / f"Everwinter.{kind}").read_bytes().decode() for kind in ("bat", "command"))
    assert bat.startswith("@echo off") and bat.count("\n") == bat.count("\r\n") and "\r" not in command
    said = re.findall(r"^>&2 echo (.*)", bat, re.MULTILINE)
    assert [bool(re.search("[가-힣]", line)) for line in said] == [False, True] * (len(said) // 2)
    assert len(re.findall('"[^"\n]*[가-힣][^"\n]*"', command)) == len(said) // 2
