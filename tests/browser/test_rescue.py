import sys
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from scenarios.storage import automatic
from scenarios.storage.backup import look_into
from scenarios.storage.database import FILE_NAME, Database
from tests.browser.chromium import download, settle, visit
from tests.browser.server import Server
from tests.scenarios import damage

# The real app, but for a button whose callback throws, and a tab that throws.
FAULTY = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from pages.ui.library import starting
from pages.ui.share import send
starting._create = send.draw = lambda *_: 1 / 0
import app
del sys.modules["app"]
app.main()
"""


def test_a_damaged_library_is_restored_and_a_failure_leaves_the_app_whole(
    page, simulator, data_dir, reference
):
    server = Server(data_dir, "--lang", "en", command=(sys.executable, "-c", FAULTY))
    server.store(reference)
    with closing(Database(data_dir)) as database:
        automatic.take(database)
    damage.KINDS["not a database"](data_dir / FILE_NAME)
    with server:
        visit(page, server.url)
        assert "damaged" in server.output
        page.get_by_role("combobox").click()
        page.get_by_role("option", name="automatic").click()
        page.get_by_role("button", name="Replace my library").dblclick()
        expect(page.get_by_text("The damaged file is kept")).to_be_visible()
        assert server.saved() == reference
        assert [each.kind for each in automatic.on_disk(data_dir)] == ["automatic"]

        server.edit(lambda scenario: scenario.but(title="Changed"))
        settle(page)
        page.get_by_role("button", name="Create").click()
        expect(page.get_by_text("everwinter.log")).to_be_visible()
        assert "ZeroDivisionError" in (data_dir / "everwinter.log").read_text("utf-8")
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_text("everwinter.log")).to_be_hidden()
        assert server.saved() == reference

        page.get_by_role("link", name="Share").click()
        expect(page.get_by_text("Something went wrong on this page")).to_be_visible()
        page.get_by_role("tab", name="Backup").click()
        assert look_into(None, download(page, "Download a backup").path()).titles == (reference.title,)

        damage.script("DROP TABLE steps")(data_dir / FILE_NAME)
        page.get_by_role("button", name="Download a backup").press("Enter")  # a click would be a double
        expect(page.get_by_test_id("stDownloadButtonError")).to_have_css("font-size", "0px")
