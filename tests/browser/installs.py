"""The last commit, installed as users install it and run from another folder.

It needs uv, git and a package index, so plain `pytest` leaves it out: `pytest tests/browser/installs.py`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pages.ui.shell import PAGES
from scenarios.forecasts.compiling import CACHE_VARIABLE
from tests.browser.chromium import visit
from tests.browser.server import Server
from tests.browser.test_main_job import do_the_main_job
from tests.samples import DATA

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")
# CI names an empty folder, so that the wheel's compile serves the other tests too.
SHARED_CACHE = os.environ.get(CACHE_VARIABLE)
# Root may write anywhere until it gives that right up.
ORDINARY = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
)


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, timeout=300, **options)
    assert done.returncode == status, done.stderr.decode(errors="replace")
    assert b"Traceback" not in done.stderr
    return done


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", ROOT, folder)
    return folder


@pytest.fixture
def environment(clone, tmp_path_factory):
    """An empty virtual environment, with the locked versions listed beside it."""
    folder = tmp_path_factory.mktemp("installed") / "설치 폴더"
    run(UV, "venv", "--python", sys.executable, folder)
    run(
        UV,
        "export",
        "--frozen",
        "--no-emit-project",
        "--no-hashes",
        "-o",
        folder.parent / "locked.txt",
        cwd=clone,
    )
    return folder


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    for inherited in ("PYTHONPATH", "VIRTUAL_ENV", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(inherited, raising=False)


def install(environment, source):
    """Returns the command. Its libraries come from the package's own list, at the locked versions."""
    options = ["--python", environment, "--constraints", "locked.txt"]
    run(UV, "pip", "install", "--link-mode=copy", *options, source, cwd=environment.parent)
    return [*ORDINARY, str(environment / "bin" / "everwinter")]


def forecast(command, file):
    return json.loads(run(*command, "forecast", file, "--runs", "40", "--seed", "7", "--json").stdout)


def test_a_git_url_works_without_numba_on_a_console_that_is_not_utf_8(
    clone, environment, tmp_path, monkeypatch
):
    command = install(environment, f"git+{clone.as_uri()}")
    run(UV, "pip", "uninstall", "--python", environment, "numba", "llvmlite")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert 0 < forecast(command, DATA / "duel.json")["win"] < 1
    assert b"Hana" in run(*command, "odds", DATA / "duel.json", "--lang", "ko").stdout
    with Server(
        tmp_path / "나의 자료", "--lan", "--host", "127.0.0.1", "--lang", "ko", command=command
    ) as server:
        assert server.gm_link.startswith(server.url)


# Second, so that with two workers it has one to itself: it waits for a whole compile.
def test_a_read_only_wheel_does_the_main_job(clone, environment, tmp_path, page, monkeypatch):
    cache = Path(SHARED_CACHE or tmp_path / "cache")
    monkeypatch.setenv(CACHE_VARIABLE, str(cache))
    run(UV, "build", "--wheel", "--out-dir", tmp_path, clone)
    command = install(environment, next(tmp_path.glob("*.whl")))
    [package] = environment.glob("lib/*/site-packages/everwinter")
    assert not (package.parent / "rules").exists()
    run("chmod", "-R", "a-w", package)
    try:
        file = DATA / "reference.json"
        # The server compiles in the background meanwhile, and `balance` then shares its result.
        with Server(tmp_path / "나의 자료", command=command) as server:
            for name in PAGES:
                visit(page, f"{server.url}/{'' if name == 'library' else name}")
            page.goto("about:blank")
            assert b"Warden" in run(*command, "export", file, "--as", "html").stdout
            run(*command, "balance", file, "--fight", "large", "--difficulty", "fair", "-o", "tuned.json")
            # Only now: the few runs of an uncompiled forecast could not tell one tier from the next.
            do_the_main_job(page, server.url)
        assert list(cache.glob("*/ready")), "the simulator was not compiled"
        assert forecast(command, "tuned.json")["runs"] == 40
        assert "Traceback" not in server.output
        refused = run(*command, "--data-dir", package, "--no-browser", "--lang", "en", status=1)
        assert b"cannot keep its data" in refused.stderr
    finally:
        run("chmod", "-R", "u+w", package)


def test_the_readme_starts_the_app_with_only_python_and_pip(clone, tmp_path, page):
    [start, *_] = re.findall(
        r"^python .* everwinter$", (clone / "README.md").read_text("utf-8"), re.MULTILINE
    )
    run(UV, "venv", "--seed", "--python", sys.executable, tmp_path / "python")
    path = {"PATH": f"{tmp_path / 'python' / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    server = Server(tmp_path / "data", command=["bash", "-c", f'{start} "$@"', "-"], env=path, cwd=clone)
    try:
        assert visit(page, server.start(patience=300).url).get_by_text("See the forecast").is_visible()
        assert not (clone / ".venv" / "bin" / "pytest").exists()
    finally:
        server.kill()
