"""A fight's card: its tokens and its scale of danger."""

import re

from pages.ui.forecasts import danger_scale
from rules.forecast.grades import Verdict
from tests.pages.driver import open_page


def test_the_scale_lights_the_grade_and_outlines_another_that_it_may_be(monkeypatch):
    monkeypatch.setattr("pages.ui.words.language", lambda: "en")
    steps = re.findall(r'<i class="(\w*)".*?data-name="(\w+)"', danger_scale(Verdict("fair", "fair", "hard")))
    assert steps == [("", "Trivial"), ("", "Easy"), ("lit", "Fair"), ("maybe", "Hard"), ("", "Deadly")]


def test_the_line_up_has_a_token_a_fighter_and_counts_a_crowd(reference):
    cycle = reference.cycles[0]
    few, crowd = [{"name": "Drone", "count": 2, "arrives": 3}], [{"name": "Drone", "count": 13}]
    cycle = cycle.but(
        absent=["Hana"], small=cycle.small.but(enemies=few), large=cycle.large.but(enemies=crowd)
    )
    drawn = (one.proto.body for one in open_page("plan", reference.but(cycles=[cycle])).get("html"))
    small, large = (html for html in drawn if 'class="line-up"' in html)
    assert re.findall(r'title="(.*?)"', small) == ["Duri", "Sera", "Neo", "Drone", "Drone"]
    assert 'data-when="Round 3"' in small
    assert (large.count('title="Drone"'), "×13" in large) == (1, True)
