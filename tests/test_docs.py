"""The manual's links lead somewhere, and its Python runs."""

import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page_and_the_korean_one_has_its_commands():
    english, korean = ((ROOT / name).read_text("utf-8") for name in ("README.md", "README.ko.md"))
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in english] == []
    assert re.findall(r"^python .*", korean, re.MULTILINE) == re.findall(r"^python .*", english, re.MULTILINE)


def test_the_python_example_prints_what_it_says(compiled, monkeypatch, capsys):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*  # (.*)", example, re.MULTILINE)


def test_every_offered_name_exists():
    rows = re.findall(r"\| `([\w.]+)` \| (`.*`) \|", (ROOT / "docs/python.md").read_text("utf-8"))
    offered = [(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)]
    assert len(offered) > 20
    assert [name for module, name in offered if name not in vars(import_module(module))] == []
