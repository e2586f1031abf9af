"""Runs a page inside the real shell, with no browser.

page = open_page("roster", reference)
page.number_input(key="party.0.grace").set_value(5).run()
assert saved().party[0].grace == 5
"""

from pathlib import Path

from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import WidgetList

from pages.ui import session, shell

# AppTest renders nothing from a file that holds an `st.App`.
ENTRY = Path(__file__).with_name("entry.py")


def name_of(widget):
    """Its key without the serial number that `pages.ui.widgets` adds."""
    return (getattr(widget, "key", None) or "").partition("~")[0]


def _by_name(widgets, key):
    return {name_of(widget): widget for widget in widgets}[key]


WidgetList.__call__ = _by_name


def open_page(name, scenario=None, language="en"):
    """The page after its first run. `scenario` is stored and opened first. A second call is a second tab."""
    if scenario is not None:
        session.library().open(session.library().add(scenario))
    page = AppTest.from_file(str(ENTRY), default_timeout=60)
    page.query_params["lang"] = language
    page.run()
    if name != "library":
        page.switch_page(str(shell.script(name))).run()
    assert not page.exception, page.exception
    return page


def message(page):
    """What the browser would send now: the value of every widget, and the clicks not yet run."""
    return page._tree.get_widget_states()


def send(page, *messages):
    """Messages may come from a screen that has since been redrawn."""
    for each in messages:
        page._run(each)
        assert not page.exception, page.exception
    return page


def saved():
    """The open scenario as it is stored now."""
    return session.library().load(session.library().open_id()).scenario


def text_of(page):
    """All the Markdown and plain text on the page, without Markdown's escapes."""
    kinds = (
        "title",
        "header",
        "subheader",
        "markdown",
        "caption",
        "text",
        "info",
        "success",
        "warning",
        "error",
    )
    lines = [element.value for kind in (*kinds, "toast") for element in getattr(page, kind)]
    return "\n".join(lines).replace("\\", "").replace("\u2060", "")
