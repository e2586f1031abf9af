import pytest

from rules.plan.rulings import BOOK_FIGURES, OUR_FIGURES, READINGS, Rulings
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.rulebook import additions, sections, setting_name, setting_source, setting_value

CHANGES = [
    *((name, value) for name, values in READINGS.items() for value in values[1:]),
    *((name, 17) for name in (*BOOK_FIGURES, *OUR_FIGURES)),
    ("group_initiative", True),
]


def rules(language, **settings):
    return {rule for section in sections(language, Rulings(**settings)) for rule in section.rules}


def test_every_section_of_the_book_is_covered():
    numbers = [f"1-{number}" for number in range(1, 9)] + ["2-1", "2-2", "2-3"]
    assert [section.number for section in sections("en", Rulings())] == ["Prologue", *numbers, "Appendix"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_shows_in_the_text_and_is_never_passed_off_as_the_book(language):
    usual = rules(language)
    for name, value in CHANGES:
        changed = rules(language, **{name: value}) - usual
        source = "house" if name in BOOK_FIGURES else "ours"
        assert {rule.source for rule in changed} == {setting_source(name, value)} == {source}, name
        assert setting_name(language, name) and setting_value(language, name, value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_is_added_to_the_book_is_marked_as_ours(language):
    added = additions(language, Rulings())
    assert list(added) == ["abilities", "fighters", "maps", "objectives", "scenes", "record"]
    assert {rule.source for section in added.values() for rule in section.rules} == {"ours"}
