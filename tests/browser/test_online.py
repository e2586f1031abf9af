"""`--public-url` behind a real nginx with TLS, and copy buttons where there is none."""

import pytest
from playwright.sync_api import expect

from tests.browser import nginx
from tests.browser.chromium import visit
from tests.browser.server import ForkedServer, free_port
from tests.browser.tracker_screen import TrackerScreen

SHUT = "This table opens only with a link"


def open_invitation(page):
    page.get_by_role("button", name="Players", exact=True).click()
    return page.get_by_test_id("stPopoverBody").get_by_test_id("stCode")


@pytest.mark.usefixtures("simulator")
def test_a_player_follows_through_nginx_until_the_link_is_withdrawn(new_page, data_dir, tmp_path, duel):
    nginx.require()
    port = free_port()
    site = f"https://{nginx.NAME}:{port}"
    server = ForkedServer(data_dir, "--public-url", site)
    server.store(duel)
    gm, player = new_page(ignore_https_errors=True), new_page(ignore_https_errors=True)
    with server, nginx.proxy(tmp_path, port, server.port):
        # The proxy arrives from loopback, and that earns nothing.
        assert [player.goto(site + path).status for path in ("/", "/players", "/tracker")] == [403, 403, 404]
        assert player.goto(f"https://other.test:{port}/players").status == 403
        expect(player.get_by_text("does not answer to this address")).to_be_visible()

        visit(gm, server.gm_link.replace(server.url, site)).get_by_role("link", name="Tracker").click()
        gm.get_by_role("button", name="Start the large fight").click()
        TrackerScreen(gm).wait()
        link = open_invitation(gm).inner_text().strip()
        assert link.startswith(f"{site}/players?link=")
        visit(player, link)
        expect(player.locator(".st-key-players")).to_contain_text("Hana")
        assert "link" not in player.url
        for page, name in ((gm, "gm"), (player, "players")):
            secure = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()}
            assert f"everwinter_{name}_{server.port}" in secure
            assert all(secure.values())

        gm.get_by_role("button", name="Withdraw the link").click()
        expect(player.get_by_text(SHUT)).to_be_visible()
        expect(player.get_by_text("Hana")).to_have_count(0)
        assert player.goto(link).status == 403
    assert "Traceback" not in server.output


@pytest.mark.usefixtures("simulator")
def test_a_copy_button_works_on_plain_http(page, data_dir):
    port = free_port()
    site = f"http://{nginx.NAME}:{port}"
    with ForkedServer(data_dir, "--public-url", site, port=port) as server:
        visit(page, server.gm_link.replace(server.url, site))
        assert not page.evaluate("isSecureContext")
        code = open_invitation(page)
        code.get_by_role("button", name="Copy to clipboard").click()
        link = code.inner_text().strip()
        page.set_content("<input autofocus>")
        page.locator("input").press("ControlOrMeta+v")
        expect(page.locator("input")).to_have_value(link)
