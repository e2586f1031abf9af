from fractions import Fraction

import pytest

from pages.ui.shell import script
from pages.ui.words import md
from scenarios.text import rolls
from tests.pages.driver import open_page, text_of


@pytest.mark.parametrize(
    ("chance", "digits", "shown"),
    [(0, 0, "0%"), (1, 0, "100%"), (Fraction(5, 6), 0, "83%"), (0.004, 0, "<1%"), (0.9999, 1, ">99.9%")],
)
def test_only_certainties_read_as_certain(chance, digits, shown):
    assert rolls.percent(chance, digits) == shown


def test_text_is_escaped_once():
    assert md(md("*a*")) == r"\*a\*"


def test_the_switch_overrides_the_address_and_outlasts_a_page_change():
    page = open_page("library", language="en")
    page.button_group(key="language").set_value("ko").run()
    page.switch_page(str(script("rulebook"))).run()
    assert "적용 중인 룰" in text_of(page)
