import json
import re

import pytest

from rules.plan.rulings import PRESETS
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.text import LANGUAGES
from tests.browser.chromium import download, settle, visit


def pages_of(page, sheet):
    page.set_content(sheet.decode())
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_fit_one_page_and_four_dolls_another(page, reference, language):
    assert pages_of(page, write_print_sheet(language, reference.but(rulings=PRESETS["smoothed"]), [])) == 2


def test_the_share_page_hands_out_both(server, page, duel):
    server.store(duel)
    visit(page, server.url + "/share").get_by_role("tab", name="Print and Cocofolia").click()
    settle(page)
    assert json.loads(page.locator("code").inner_text())["data"]["name"] == "Hana"
    sheet = download(page, "Download the print sheet")
    assert sheet.suggested_filename == "Two duels.html"
    assert pages_of(page, sheet.path().read_bytes()) == 4
