"""This system's launcher, from an unzipped download, with the real uv and the real app.

The installer of uv is a stand-in that copies `$UV`, and the Python that uv would download is this one.
`.ci/elsewhere` runs it on Linux and under Wine, with the zip in `$EVERWINTER_DOWNLOAD`. Wine's cmd ignores
`chcp`, so the launchers' Korean is not looked for.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.browser.server import Server
from tests.samples import DATA

WINDOWS = sys.platform == "win32"
NAME = "Everwinter.bat" if WINDOWS else "Everwinter.command"
STAND_INS = (
    {
        "powershell.bat": '@mkdir "%UV_UNMANAGED_INSTALL%"\n'
        '@copy "%MAKERS%" "%UV_UNMANAGED_INSTALL%\\uv.exe"\n',
        "browser.bat": '@>>"%OPENED%" echo %*\n',
    }
    if WINDOWS
    else {
        "curl": """#!/bin/sh\necho 'install -D "$MAKERS" "$UV_UNMANAGED_INSTALL/uv"'\n""",
        "browser": '#!/bin/sh\necho "$1" >>"$OPENED"\n',
    }
)


class Computer:
    """One with no uv. Brackets, spaces and Hangul are in every path."""

    def __init__(self, root):
        self.home = root / "홍 길동 (1)"
        self.folder, self.runtime, self.opened = self.home / "내 문서", self.home / "설치", root / "opened"
        with zipfile.ZipFile(os.environ["EVERWINTER_DOWNLOAD"]) as download:
            download.extractall(self.folder)
            (self.folder / NAME).chmod(download.getinfo(NAME).external_attr >> 16 or 0o644)
        (tools := root / "tools").mkdir()
        for name, script in STAND_INS.items():
            (tools / name).write_text(script)
            (tools / name).chmod(0o755)
        python = Path(sys.base_prefix)
        if WINDOWS:
            path = [tools, python, python / "Library/bin", Path(os.environ["SYSTEMROOT"], "system32")]
        else:
            path = [tools, "/usr/bin", "/bin"]
            (tools / "python3").symlink_to(Path(sys.executable).resolve())  # its own folder may hold a uv
        self.env = {
            **os.environ,
            "PATH": os.pathsep.join(map(str, path)),
            "USERPROFILE" if WINDOWS else "HOME": str(self.home),
            "EVERWINTER_RUNTIME_DIR": str(self.runtime),
            "UV_PYTHON_DOWNLOADS": "never",
            "PYTHONIOENCODING": "utf-8",
            "PYTHONPATH": "",
            "MAKERS": str(Path(os.environ["UV"]).absolute()),
            "BROWSER": str(next(tools.glob("browser*"))),
            "OPENED": str(self.opened),
        }
        self.command = [str(self.folder / NAME)]

    def start(self, *arguments, typed="", **more):
        options = {"cwd": self.home, "env": self.env | more, "capture_output": True, "timeout": 900}
        done = subprocess.run([*self.command, *arguments], input=typed.encode(), **options)
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")

    def visited(self):
        deadline = time.monotonic() + 30
        while not (self.opened.exists() and self.opened.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        address = self.opened.read_text().strip()
        self.opened.unlink()
        return address


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    computer = Computer(tmp_path_factory.mktemp("pc"))
    shutil.copy(DATA / "duel.json", computer.home / "나의 결투.json")
    computer.first = computer.start("check", "나의 결투.json", "--json", typed="y\n")
    return computer


def test_the_first_start_installs_only_what_the_app_needs(installed):
    status, out, told = installed.first
    assert status == 0, told
    assert json.loads(out)["errors"] == []
    assert "Installing Python" in told
    names = {
        each.name.split("-")[0] for each in installed.runtime.glob("python/**/site-packages/*.dist-info")
    }
    assert "streamlit" in names and not names & {"pytest", "playwright", "mypy"}


def test_the_second_start_needs_no_network_and_a_third_opens_the_running_app(installed):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        through = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        cut_off = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), through) | {"NO_PROXY": ""}
        cut_off["UV_CACHE_DIR"] = str(installed.home / "emptied")
        data = installed.home / "나의 자료"
        options = {"command": installed.command, "env": installed.env | cut_off, "stdin": subprocess.DEVNULL}
        server = Server(data, "--lan", "--host", "127.0.0.1", **options)
        try:
            server.start(patience=300)
            status, _, told = installed.start("--data-dir", str(data), "--lang", "ko", **cut_off)
            assert status == 0 and "이미 실행 중" in told and "Installing" not in told
            assert installed.visited() == server.gm_link
            key = server.gm_link.partition("key=")[2]
            assert key not in told + (data / "running" / "address.json").read_text()
        finally:
            server.kill()
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()


def test_a_failure_of_the_app_keeps_its_cause_and_its_exit_code(installed):
    status, _, told = installed.start("--port", "none", "--lang", "en")
    assert status == 2 and "--port" in told and "Everwinter has stopped" in told


@pytest.mark.parametrize("typed", ["", "\n", "n\n"])
def test_nothing_is_fetched_without_a_yes(installed, tmp_path, typed):
    status, _, told = installed.start("--help", typed=typed, EVERWINTER_RUNTIME_DIR=str(tmp_path / "new"))
    assert status == 1 and "Nothing was installed" in told and not (tmp_path / "new").exists()


def test_a_uv_on_the_path_is_used_unasked_and_its_failure_is_shown(installed, tmp_path):
    path = f"{installed.runtime / 'uv'}{os.pathsep}{installed.env['PATH']}"
    offline = {"UV_OFFLINE": "1", "UV_CACHE_DIR": str(tmp_path / "cache")}
    status, _, told = installed.start(
        "--help", PATH=path, EVERWINTER_RUNTIME_DIR=str(tmp_path / "new"), **offline
    )
    assert status == 1 and "Fetch it" not in told and "The installation failed" in told


def test_started_from_inside_the_zip_it_says_to_unzip(installed):
    lock = (installed.folder / "uv.lock").rename(installed.home / "aside")
    status, _, told = installed.start("--help")
    lock.rename(installed.folder / "uv.lock")
    assert status == 1 and "Unzip the whole download" in told


@pytest.mark.skipif(not WINDOWS, reason="only Windows comes in 32 bits")
def test_32_bit_windows_is_told_so(installed):
    status, _, told = installed.start("--help", PROCESSOR_ARCHITECTURE="x86")
    assert status == 1 and "64-bit" in told and "Press any key" in told
