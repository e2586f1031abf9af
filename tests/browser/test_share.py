import unicodedata

from playwright.sync_api import expect

from scenarios.file import read_scenario
from tests.browser.chromium import download, settle, visit


def test_a_scenario_goes_out_and_comes_back(server, page, reference):
    scenario = reference.but(title="중계소: 1/2")
    server.store(scenario)
    visit(page, server.url + "/share")
    file = download(page, "Download the scenario")
    assert unicodedata.normalize("NFC", file.suggested_filename) == "중계소 1 2.json"
    assert read_scenario(file.path().read_bytes()) == scenario

    page.get_by_role("tab", name="Backup").click()
    backup = download(page, "Download a backup").path().read_bytes()

    page.get_by_role("tab", name="Receive").click()
    expect(page.get_by_text("A scenario file")).to_be_visible()
    settle(page)
    upload = {"name": "theirs.json", "mimeType": "application/json", "buffer": file.path().read_bytes()}
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("button", name="Add as a new scenario").dblclick()
    expect(page.get_by_text("You will see a preview first")).to_be_visible()

    page.get_by_role("tab", name="Backup").click()
    expect(page.get_by_text("2 scenarios, 0 fights")).to_be_visible()
    settle(page)
    page.locator("input[type=file]").set_input_files(
        {"name": "b.renamed", "mimeType": "application/octet-stream", "buffer": backup}
    )
    page.get_by_text("Replace my library").click()
    page.get_by_role("button", name="Replace my library").click()
    expect(page.get_by_text("Your library as it was before")).to_be_visible()
    assert server.saved() == scenario
