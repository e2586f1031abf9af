"""The compile cache heals, and a failed compile says why. A stand-in for Numba writes the cache."""

import subprocess
import sys

import pytest

from rules.forecast import engine
from scenarios.forecasts import compiling, cpp_runtime
from tests.samples import DATA
from tests.scenarios.command import everwinter

FILES = {"entry.nbi": b"index" * 20, "entry.1.nbc": b"machine code" * 20}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (folder := tmp_path / "cache").mkdir()

    def use_compiled():
        (folder / "forecast").mkdir(exist_ok=True)
        for name, content in FILES.items():
            if not (file := folder / "forecast" / name).exists():
                file.write_bytes(content)
            assert file.read_bytes() == content, "this would have crashed LLVM"
        monkeypatch.setattr(engine, "_compiled", object())

    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setattr(engine, "_compiled", None)
    monkeypatch.setattr(engine, "use_compiled", use_compiled)
    monkeypatch.setattr(compiling, "has_numba", lambda: True)
    monkeypatch.setattr(compiling, "_folder", lambda: folder)
    monkeypatch.setattr(compiling, "_failure", None)
    monkeypatch.setattr(compiling, "_loader", None)
    return folder


def child_runs(monkeypatch, code):
    run = subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda _, **how: run([sys.executable, "-c", code], **how))


def launch():
    compiling.start()
    compiling._loader.join()


def refuse():
    raise RuntimeError("no instruction set")


DAMAGE = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:10]),
    "emptied": lambda file: file.write_bytes(b""),
    "garbled": lambda file: file.write_bytes(b"\xff" + file.read_bytes()[1:]),
    "missing": lambda file: file.unlink(),
}


@pytest.mark.parametrize("name", ["forecast/entry.nbi", "forecast/entry.1.nbc", "ready"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_never_loaded_and_is_made_again(cache, caplog, name, damage):
    assert compiling.load() and compiling.is_cached() and not caplog.text
    engine._compiled = None
    DAMAGE[damage](cache / name)
    assert not compiling.is_cached()
    assert compiling.load() and compiling.is_cached()
    assert "damaged" in caplog.text


def test_the_app_clears_a_damaged_cache_before_its_child_compiles(cache, monkeypatch, caplog):
    compiling.load()
    engine._compiled = None
    DAMAGE["garbled"](data := cache / "forecast" / "entry.1.nbc")
    child_runs(monkeypatch, f"import os; assert not os.path.exists({str(data)!r})")
    launch()
    assert (compiling.status(), compiling.failure()) == ("compiled", None)
    assert "damaged" in caplog.text


def test_a_whole_cache_that_will_not_load_is_gone_by_the_next_launch(cache, monkeypatch, caplog):
    compiling.load()
    engine._compiled = None
    monkeypatch.setattr(engine, "use_compiled", refuse)
    assert not compiling.load() and not compiling.is_cached()
    assert compiling.failure() == "RuntimeError: no instruction set"
    assert "Traceback" in caplog.text


@pytest.mark.parametrize(
    ("code", "reason", "logged"),
    [
        (
            "import runpy, sys; sys.modules['rules.forecast.compiled'] = None;"
            "import rules.forecast.sources as s; s.fingerprint = str;"
            "runpy.run_module('scenarios.forecasts.compiling', run_name='__main__')",
            "ModuleNotFoundError: import of rules.forecast.compiled halted",
            "Traceback",
        ),
        (
            "import os; os.write(2, b'LLVM ERROR: no memory'); os._exit(9)",
            "exit code 9 LLVM ERROR",
            "no memory",
        ),
    ],
    ids=["raises", "crashes"],
)
def test_the_reason_that_the_child_failed_is_kept(cache, monkeypatch, caplog, code, reason, logged):
    pytest.importorskip("numba")
    monkeypatch.setenv(compiling.CACHE_VARIABLE, str(cache.with_name("child")))
    child_runs(monkeypatch, code)
    launch()
    assert compiling.status() == "uncompiled"
    assert compiling.failure().startswith(reason)
    assert logged in caplog.text


def test_the_command_says_why_and_carries_on_uncompiled(cache, monkeypatch):
    monkeypatch.setattr(engine, "use_compiled", refuse)
    monkeypatch.setattr("scenarios.cli.simulating.QUICKER_THAN_COMPILING", 0)
    code, out, err = everwinter("forecast", DATA / "duel.json", "--runs", 5, language="ko")
    assert (code, "5회" in out) == (0, True)
    assert err.count("원인: RuntimeError: no instruction set") == 1


def test_windows_borrows_the_cpp_runtime_from_llvmlite_or_says_what_is_missing(tmp_path):
    with pytest.raises(OSError, match="Visual C"):
        cpp_runtime.borrow(tmp_path, tmp_path)
    (tmp_path / "llvmlite.libs").mkdir()
    (tmp_path / "llvmlite.libs" / "msvcp140-a4c2.dll").write_bytes(b"runtime")
    (cpp_runtime.borrow(tmp_path, tmp_path) / "msvcp140.dll").write_bytes(b"run")  # as a kill would leave it
    assert (cpp_runtime.borrow(tmp_path, tmp_path) / "msvcp140.dll").read_bytes() == b"runtime"
