"""Both languages say the same things, and the source asks for nothing that they lack."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from scenarios.text.catalogue import LANGUAGES, catalogue

ROOT = Path(__file__).parents[3]
ENGLISH = catalogue("en")
# The functions that take a key, then its values as keywords.
WORDING = {"t", "plain", "say", "tell", "because", "Stop", "Problem"}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_the_same_keys_and_placeholders(language):
    other = catalogue(language)
    assert sorted(ENGLISH.keys() ^ other.keys()) == []
    assert [key for key, text in ENGLISH.items() if placeholders(text) != placeholders(other[key])] == []


def test_no_korean_particle_follows_a_placeholder():
    """Which of 이/가, 을/를 or 은/는 is right depends on the value, unless that always ends in %."""
    particle = re.compile(r"(?<!\{fewer)(?<!\{more)\}[”’*]*(이|가|을|를|은|는|과|와|으로|로)(?![가-힣])")
    assert [key for key, text in catalogue("ko").items() if particle.search(text)] == []


def test_korean_keeps_to_the_glossary():
    glossary = (
        (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Wording")[2].partition("\n## ")[0]
    )
    cells = re.findall(r"\| ([^|]*[가-힣][^|]*) \|$", glossary, re.MULTILINE)
    words = [word for cell in cells for word in cell.split(", ")]
    # 차례로 and 차례대로 mean "one after another".
    other_word = re.compile(rf"(?<![가-힣])({'|'.join(words)})(?!로|대로)|[\d}}] (cm|MB)")
    assert "능력치" in words
    texts = {key: text for key, text in catalogue("ko").items() if not key.startswith("starter.")}
    assert {key: found[0] for key, text in texts.items() if (found := other_word.search(text))} == {}


def keys_in(node):
    """Each key that an argument may be, as a pattern. An f-string's holes match anything."""
    if isinstance(node, ast.IfExp):
        return [*keys_in(node.body), *keys_in(node.orelse)]
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    texts = [part.value if isinstance(part, ast.Constant) else None for part in parts]
    if not texts or not isinstance(texts[0], str) or not re.match(r"[a-z_]+\.(\w|$)", texts[0]):
        return []
    return ["".join(".+" if text is None else re.escape(text) for text in texts)]


def wording_calls():
    for file in (
        file for package in ("pages", "rules", "scenarios") for file in (ROOT / package).rglob("*.py")
    ):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "id", getattr(call.func, "attr", "")).lstrip("_")
                for pattern in (key for argument in call.args[:2] for key in keys_in(argument)):
                    if name in WORDING:
                        yield f"{file.relative_to(ROOT)}:{call.lineno}", name, call, pattern


def test_every_key_in_the_source_exists_and_is_given_its_values():
    faults, calls = [], list(wording_calls())
    for where, name, call, pattern in calls:
        keys = list(filter(re.compile(pattern).fullmatch, ENGLISH))
        given = {keyword.arg for keyword in call.keywords}
        if not keys:
            faults.append(f"{where}: no key {pattern}")
        elif (
            name != "Problem"
            and None not in given
            and all(placeholders(ENGLISH[key]) - given for key in keys)
        ):
            faults.append(f"{where}: {pattern} lacks a value")
    assert calls
    assert faults == []
