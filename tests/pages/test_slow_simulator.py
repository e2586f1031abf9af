"""What the screens say when the simulator is slow, or could not be compiled."""

import pytest
from cachetools import LRUCache

from rules.forecast import budget, engine
from scenarios.forecasts import compiling, forecasting
from tests.pages.driver import open_page, text_of


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setattr(engine, "_compiled", None)
    monkeypatch.setattr(compiling, "_loader", None)
    monkeypatch.setattr(compiling, "_failure", "OSError: *no* space")
    monkeypatch.setattr(forecasting, "_answers", LRUCache(64))
    monkeypatch.setattr(forecasting, "_granted", LRUCache(64))


def test_plan_says_why_compiling_failed(duel):
    page = open_page("plan", duel, "ko")
    assert "원인: OSError: *no* space" in text_of(page)


@pytest.mark.parametrize("name", ["plan", "forecast"])
def test_a_plan_too_large_for_one_run_is_said_to_be(duel, monkeypatch, name):
    monkeypatch.setattr(budget, "thread_time", lambda: 1e9)
    text = text_of(open_page(name, duel))
    assert "too large to forecast" in text
    assert "wounds lost" not in text


def test_plan_says_how_many_runs_it_had(duel, monkeypatch):
    monkeypatch.setattr(forecasting, "affordable", lambda runs, fighters: 20)
    assert "This one had 20 runs." in text_of(open_page("plan", duel))
