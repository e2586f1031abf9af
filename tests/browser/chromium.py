"""Finds and starts Chromium, waits for Streamlit, and takes what it sends."""

import shutil
from pathlib import Path

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FLAGS += ["--disable-gpu", "--disable-software-rasterizer"]
# Tests give the app names under .test, which lead to this machine.
FLAGS += ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
# With no graphics card, drawing Streamlit's animations is half of a test's time.
STILL = """{
  const still = new CSSStyleSheet();
  still.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets.push(still);
}"""
LAPTOP = {"width": 1366, "height": 768}


def find_chromium(playwright):
    """The system's Chromium, else Playwright's own; None if there is neither."""
    own = playwright.chromium.executable_path
    names = ("chromium-headless-shell", "chromium", "google-chrome", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), own if Path(own).exists() else None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)


def settle(page):
    """Waits until the page has been drawn and no script is running."""
    page.locator(".st-key-shell").wait_for(state="attached")
    page.wait_for_timeout(150)  # a click takes a moment to start its run
    page.locator('.stApp[data-test-script-state="notRunning"]').wait_for(state="attached")
    page.get_by_test_id("stSkeleton").first.wait_for(state="detached")  # widgets whose code is still loading
    assert not page.get_by_test_id("stException").all_inner_texts()


def visit(page, url):
    page.goto(url)
    settle(page)
    return page


def download(page, label):
    settle(page)  # each run gives a download a new id, and drops the old one as it ends
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value


def frames_to(page):
    """Fills with all that the page's websockets receive from now on."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    return frames
