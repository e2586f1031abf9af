"""Every revision of the open scenario. Restoring one adds a revision, so it can be taken back too."""

from collections.abc import Hashable, Iterator
from typing import Any

import streamlit as st

from pages.ui import pickers, session, widgets
from pages.ui.library.opened import describe
from pages.ui.share import download
from pages.ui.share.intake import listed, worded
from pages.ui.words import language, md, plain, t
from rules.plan.references import LIST_NAMES
from rules.plan.scenes import Rewards
from scenarios.exchange.merge import differences
from scenarios.storage.database import StorageError
from scenarios.storage.library import Stored
from scenarios.text.problems import field_label
from scenarios.text.rulebook import setting_name
from scenarios.text.scenes import scene_title

# What each entry is called, and what it holds.
_Entries = dict[Hashable, tuple[str, object]]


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
        stored = library.load(id, number)
    except StorageError as error:
        st.error(t(error.code, **error.values))
        return
    now, then = session.refresh(), stored.scenario
    changes = _changes(now, stored) if now else []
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
        download.button(t("share.history.download"), then, f"{then.title} ({number})")


def _changes(now: Stored, then: Stored) -> list[str]:
    lines: list[str] = []
    for field, current, earlier in differences(now.scenario, then.scenario):
        if field == "cycles":
            lines += _cycle_changes(_parts(now), _parts(then))
            continue
        if field in LIST_NAMES:
            text = _list_changes(*(_by_name(entries) for entries in (current, earlier)))
        elif field == "rulings":
            text = listed([setting_name(language(), each.field) for each in differences(current, earlier)])
        else:
            text = f"{worded(field, current)} → {worded(field, earlier)}"
        lines.append(f"{field_label(language(), field)}: {text}")
    return lines


def _by_name(entries: tuple[Any, ...]) -> _Entries:
    return {entry.name: (entry.name, entry) for entry in entries}


def _parts(stored: Stored) -> dict[str, _Entries]:
    """Cycles, scenes and rewards by their identities, so that deleting one changes none of the others."""
    ids = session.library().identities(stored)
    parts: dict[str, _Entries] = {"cycles": {}, "scenes": {}, "rewards": {}}
    for index, cycle in enumerate(stored.scenario.cycles):
        id, name = ids.cycles[index], f"#{index + 1}"
        parts["cycles"][id] = name, cycle.but(scenes=(), rewards=Rewards())
        if cycle.rewards != Rewards():
            parts["rewards"][id] = name, cycle.rewards
        for at, scene in enumerate(cycle.scenes):
            parts["scenes"][ids.scenes[index][at]] = (
                f"{name} {scene_title(language(), scene, at)}",
                (id, scene),
            )
    return parts


def _cycle_changes(now: dict[str, _Entries], then: dict[str, _Entries]) -> Iterator[str]:
    is_reordered = now["cycles"].keys() == then["cycles"].keys() and [*now["cycles"]] != [*then["cycles"]]
    for part in now:
        held = [[(id, value) for id, (_, value) in side[part].items()] for side in (now, then)]
        follows_the_cycles = is_reordered and part != "cycles" and dict(held[0]) == dict(held[1])
        if held[0] != held[1] and not follows_the_cycles:
            yield f"{field_label(language(), part)}: {_list_changes(now[part], then[part])}"


def _list_changes(now: _Entries, then: _Entries) -> str:
    groups = {
        "returns": [name for key, (name, _) in then.items() if key not in now],
        "goes": [name for key, (name, _) in now.items() if key not in then],
        "changes": [now[key][0] for key, (_, value) in then.items() if key in now and now[key][1] != value],
    }
    parts = [plain(f"share.history.{kind}", names=listed(names)) for kind, names in groups.items() if names]
    return "; ".join(parts) or plain("share.history.order")


def _restore(id: int, number: int) -> None:
    with session.failures_shown():
        session.library().revert(id, number)
        pickers.set_chosen(f"share.history.{id}.{session.library().load(id).revision}", number)
        st.toast(t("share.history.restored", number=number), icon=":material/check:")
