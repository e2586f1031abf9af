"""A fight, a drag and the print sheet in Firefox. `.ci/elsewhere` installs what it needs."""

import shutil
import subprocess
from pathlib import Path

import pytest

from rules.plan.rulings import PRESETS
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.text import LANGUAGES
from scenarios.text.catalogue import say
from tests.browser.map_screen import on_a_map, start_fight
from tests.browser.server import Server
from tests.browser.test_tracker import evening


@pytest.fixture
def firefox(tmp_path):
    """A failure leaves a screenshot in `tmp_path`."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    command = ["node", Path(__file__).with_suffix(".js"), program]
    return lambda *deed: subprocess.run([*command, *deed], cwd=tmp_path, check=True, timeout=240)


@pytest.fixture
def printed(firefox, tmp_path):
    """Sheets become the text of their pages."""

    def print_all(*sheets):
        files = [tmp_path / f"{number}.html" for number in range(len(sheets))]
        for file, sheet in zip(files, sheets, strict=True):
            file.write_bytes(sheet)
        firefox("print", *files)
        texts = (subprocess.check_output(["pdftotext", "-raw", f"{file}.pdf", "-"]) for file in files)
        return [text.decode().split("\f")[:-1] for text in texts]

    return print_all


def test_a_fight_by_keys_and_clicks(firefox, data_dir):
    with Server(data_dir) as server:
        server.store(evening())
        firefox("fight", server.url)


def test_a_token_is_dragged(firefox, data_dir, reference):
    with Server(data_dir) as server:
        start_fight(server, on_a_map(reference))
        firefox("drag", server.url)


def test_the_rules_fit_one_page_and_four_dolls_another(printed, reference):
    scenario = reference.but(rulings=PRESETS["smoothed"])
    sheets = printed(*(write_print_sheet(language, scenario, []) for language in LANGUAGES))
    assert [len(pages) for pages in sheets] == [2, 2]


def test_no_page_ends_in_the_key_to_cards_that_are_on_the_next(printed, reference):
    small = reference.cycles[0].small
    plans = [reference.with_fight(0, "small", small.but(notes="Snow.\n" * lines)) for lines in (40, 46, 52)]
    ending = say("en", "print.enemy_key").split()[-3:]
    pages = [
        page
        for sheet in printed(
            *(write_print_sheet("en", plan, [0], dolls=False, rules=False) for plan in plans)
        )
        for page in sheet
    ]
    assert any(" ".join(ending) in " ".join(page.split()) for page in pages)
    assert [page for page in pages if page.split()[-3:] == ending] == []
