"""Streamlit itself needs iOS 16.4, so our scripts and styles use nothing later. The lists are from MDN."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LATER = {
    "js": r"checkVisibility|requestIdleCallback|startViewTransition|(show|hide|toggle)Popover"
    r"|(Object|Map)\.groupBy|Promise\.(withResolvers|try)|URL\.(canParse|parse)|AbortSignal\.any|RegExp\.escape"
    r"|\.(union|intersection|difference|isSubsetOf|getOrInsert|getCoalescedEvents|setHTMLUnsafe|moveBefore)\("
    r"|\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|reduce|toArray)|scrollend",
    "css": r"light-dark\(|\(from |@scope|@starting-style|:user-(in)?valid|:popover-open|:open\b|anchor-name"
    r"|field-sizing|^\s*&|\{[^{}]*[\s;]&",
}


def ours(kind):
    return [path for folder in ("pages", "scenarios") for path in sorted((ROOT / folder).rglob(f"*.{kind}"))]


@pytest.mark.parametrize("kind", LATER)
def test_nothing_is_used_that_came_later(kind):
    pattern = re.compile(LATER[kind], re.MULTILINE)
    found = {path: pattern.search(re.sub("@supports .*", "", path.read_text("utf-8"))) for path in ours(kind)}
    assert found and {name: late[0] for name, late in found.items() if late} == {}


@pytest.mark.parametrize("name", ["user-select", "backdrop-filter"])
def test_what_it_knows_only_with_a_prefix_has_one(name):
    styles = {path: path.read_text("utf-8") for path in ours("css")}
    assert [
        path for path, css in styles.items() if css.count(f"{name}:") != 2 * css.count(f"-webkit-{name}:")
    ] == []
