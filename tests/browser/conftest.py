"""A real server and a real Chromium.

def test_something(server, page, reference):
    server.store(reference)
    visit(page, server.url + "/plan")
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from scenarios.forecasts import compiling
from tests.browser.chromium import LAPTOP, STILL, find_chromium, launch
from tests.browser.server import ForkedServer

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: Playwright's event loop would be left running under the other tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("no Chromium here: install one with `playwright install chromium`")
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. Takes Playwright's context options, such as `locale="ko-KR"`."""
    contexts = []

    def open_one(**options):
        contexts.append(browser.new_context(**{"viewport": LAPTOP, "locale": "en-GB", **options}))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        contexts[-1].add_init_script(STILL)
        return contexts[-1].new_page()

    yield open_one
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    """An English browser on a 1366 by 768 laptop."""
    return new_page()


@pytest.fixture(scope="session")
def simulator():
    """Compiled once. Otherwise every server would begin the work again, and be killed before the end."""
    if compiling.has_numba() and not compiling.is_cached():
        subprocess.run([sys.executable, "-m", compiling.__name__], cwd=Path(__file__).parents[2], check=True)


@pytest.fixture
def server(browser, simulator, data_dir):
    """A fresh server with an empty data folder."""
    with ForkedServer(data_dir) as server:
        yield server
