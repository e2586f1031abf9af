"""Catches a reader's refusal."""

import pytest

from scenarios.file import BadFile
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.problems import describe


def problems_of(read, *arguments, **options):
    """The problems that `read` raises. Each must have a wording in both languages."""
    with pytest.raises(BadFile) as refusal:
        read(*arguments, **options)
    assert_worded(refusal.value.problems)
    return refusal.value.problems


def assert_worded(problems):
    assert problems
    for problem in problems:
        assert all(describe(language, problem).encode() for language in LANGUAGES)


def codes(problems):
    return [problem.code.removeprefix("problem.") for problem in problems]
