"""Every revision of the open scenario. Restoring one adds a revision, so it can be taken back too."""

import streamlit as st

from pages.ui import pickers, session, widgets
from pages.ui.library.opened import describe
from pages.ui.share.intake import listed, worded
from pages.ui.words import language, md, plain, t
from rules.plan.plans import Scenario
from rules.plan.references import LIST_NAMES
from scenarios.exchange.merge import differences
from scenarios.file import file_name, write_scenario
from scenarios.storage.database import StorageError
from scenarios.text.problems import field_label
from scenarios.text.rulebook import setting_name


def draw() -> None:
    library = session.library()
    # Not `session.stored()`: a scenario whose newest revision is damaged is mended from here.
    id = library.open_id() or session.stored().id
    newest, *earlier = library.history(id)
    if not earlier:
        st.info(t("share.history.empty"))
        return
    labels = {revision.number: describe(revision) for revision in earlier}
    st.markdown(t("share.history.about", count=len(earlier)))
    number = pickers.choose(
        st.selectbox,
        t("share.history.revision"),
        labels,
        key=f"share.history.{id}.{newest.number}",
        width=640,
    )
    try:
        then = library.load(id, number).scenario
    except StorageError as error:
        st.error(t(error.code, **error.values))
        return
    now = session.refresh()
    changes = _changes(now.scenario, then) if now else []
    if changes:
        st.markdown("\n- ".join([t("share.history.would"), *map(md, changes)]))
    elif now:
        st.caption(t("share.history.same"))
    with st.container(horizontal=True):
        widgets.button(
            t("share.history.restore"),
            key="share.history.restore",
            owner=(id, number),
            icon=":material/history:",
            type="primary",
            disabled=now is not None and now.scenario == then,
            on_click=_restore,
            args=(id, number),
        )
        st.download_button(
            t("share.history.download"),
            lambda: write_scenario(then),
            file_name(f"{then.title} ({number})", "json"),
            on_click="ignore",
            icon=":material/download:",
        )


def _changes(now: Scenario, then: Scenario) -> list[str]:
    lines = []
    for field, current, earlier in differences(now, then):
        if field in (*LIST_NAMES, "cycles"):
            text = _list_changes(*(_by_name(entries) for entries in (current, earlier)))
        elif field == "rulings":
            text = listed([setting_name(language(), each.field) for each in differences(current, earlier)])
        else:
            text = f"{worded(field, current)} → {worded(field, earlier)}"
        lines.append(f"{field_label(language(), field)}: {text}")
    return lines


def _by_name(entries: tuple[object, ...]) -> dict[str, object]:
    """Cycles go by their numbers."""
    return {getattr(entry, "name", f"#{number}"): entry for number, entry in enumerate(entries, 1)}


def _list_changes(now: dict[str, object], then: dict[str, object]) -> str:
    groups = {
        "returns": [name for name in then if name not in now],
        "goes": [name for name in now if name not in then],
        "changes": [name for name in then if name in now and now[name] != then[name]],
    }
    parts = [plain(f"share.history.{kind}", names=listed(names)) for kind, names in groups.items() if names]
    return "; ".join(parts) or plain("share.history.order")


def _restore(id: int, number: int) -> None:
    with session.failures_shown():
        session.library().revert(id, number)
        pickers.set_chosen(f"share.history.{id}.{session.library().load(id).revision}", number)
        st.toast(t("share.history.restored", number=number), icon=":material/check:")
