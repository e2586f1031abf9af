"""Each guide quotes the screens as they are, and needs nothing outside the app."""

import re

import pytest

from scenarios.text.catalogue import LANGUAGES, catalogue
from scenarios.text.guide import sections


def labels(language):
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(" ".join(sections(language).values()).split()))
    return {label for path in bold for label in path.split(" › ")}


@pytest.mark.parametrize(("language", "other"), [("en", "ko"), ("ko", "en")])
def test_every_bold_label_is_on_a_screen_and_in_the_other_guide(language, other):
    texts, others, quoted = catalogue(language), catalogue(other), labels(other)
    assert len(quoted) > 40
    assert labels(language) - set(texts.values()) == set()
    assert labels(language) - {text for key, text in texts.items() if others[key] in quoted} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_app_shows_no_link_and_nothing_struck_out(language):
    assert len(sections(language)) == len(sections("en"))
    assert re.findall(r"\]\(|://|~", " ".join(sections(language).values())) == []
