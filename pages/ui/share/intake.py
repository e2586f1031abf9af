"""What receiving a scenario and importing a sheet have in common: the two ways in, and name clashes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from pages.ui import session
from pages.ui.library.actions import title_of
from pages.ui.words import language, md, plain, show_problems, t
from rules.model import Model
from rules.plans import Scenario
from rules.references import LIST_NAMES, names
from scenarios.exchange.merge import SETTLEMENTS, Clash, Key, Merged, Settlement, merge
from scenarios.storage.database import StaleWrite
from scenarios.text.problems import field_label

# Past this many clashes, one choice settles the rest.
_ASKED = 20


@dataclass(frozen=True, slots=True)
class Intake:
    """Its widgets' keys hold a count, because a new key is the only way to empty an uploader."""

    name: str

    def key(self, part: str) -> str:
        return f"{self.name}.{st.session_state.get(self.name, 0)}.{part}"

    def clear(self) -> None:
        st.session_state[self.name] = st.session_state.get(self.name, 0) + 1

    def upload_or_paste(self, area: str) -> bytes | None:
        """Whichever of the two was used last. `area` is a table of the catalogue with their labels."""
        left, right = st.columns(2)

        def used(way: str) -> None:
            st.session_state[self.key("way")] = way

        # Any extension: Streamlit refuses the wrong one with only an icon, while our readers say why.
        file = left.file_uploader(t(f"{area}.upload"), key=self.key("file"), on_change=used, args=("file",))
        text = right.text_area(
            t(f"{area}.paste"),
            key=self.key("text"),
            height=68,
            placeholder=plain(f"{area}.placeholder"),
            on_change=used,
            args=("text",),
        )
        if text.strip() and (file is None or st.session_state.get(self.key("way")) == "text"):
            return text.encode(errors="replace")
        return file.getvalue() if file else None

    def merging(
        self, mine: Scenario, theirs: Scenario, area: str, fields: Collection[str] | None = None
    ) -> Merged:
        """Asks about clashes, and offers the button that adds `theirs` to the open scenario."""
        keys = [(list_name, name) for list_name in LIST_NAMES for name in names(theirs, list_name)]
        chosen: dict[Key, Settlement] = {
            key: choice for key in keys if (choice := st.session_state.get(self.key(f"clash.{key}")))
        }
        otherwise = st.session_state.get(self.key("clashes"), "both")
        into = partial(merge, theirs=theirs, settlements=chosen, otherwise=otherwise, fields=fields)
        merged = into(mine)
        if merged.clashes:
            self._ask(merged.clashes, area)
        show_problems(merged.remarks, st.info)
        show_problems(merged.problems, st.error, scenario=merged.scenario)
        unchanged = merged.scenario == mine
        if unchanged and not merged.problems:
            st.caption(t("share.merge.nothing_new"))
        elif merged.added:
            st.caption(t("share.merge.adds", names=listed([name for _, name in merged.added])))
        st.button(
            t("share.merge.add", title=title_of(mine.title)),
            key=self.key("merge"),
            icon=":material/playlist_add:",
            type="primary",
            disabled=unchanged,
            on_click=self._add,
            args=(self.key("merge"), into, merged.clashes),
        )
        return merged

    def _ask(self, clashes: Sequence[Clash], area: str) -> None:
        labels = {settlement: t(f"{area}.keep.{settlement}") for settlement in SETTLEMENTS}
        st.markdown(t("share.merge.clashes", count=len(clashes)))

        def ask(
            label: str, part: str, default: Settlement, on_change: Callable[[], None] | None = None
        ) -> None:
            st.session_state[self.key(part)] = default
            st.segmented_control(
                label,
                SETTLEMENTS,
                format_func=labels.__getitem__,
                required=True,
                key=self.key(part),
                on_change=on_change,
                size="small",
            )

        def settle_all() -> None:
            for clash in clashes:
                st.session_state[self.key(f"clash.{clash.key}")] = st.session_state[self.key("clashes")]

        if len(clashes) > 1:
            ask(
                t("share.merge.all"), "clashes", st.session_state.get(self.key("clashes"), "both"), settle_all
            )
        for clash in clashes[:_ASKED]:
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                list_name, name = clash.key
                ask(
                    f"**{md(name)}** · {field_label(language(), list_name)}",
                    f"clash.{clash.key}",
                    clash.settlement,
                )
                changes = "; ".join(
                    plain(
                        f"{area}.differs",
                        field=field_label(language(), field),
                        mine=worded(field, mine),
                        theirs=worded(field, theirs),
                    )
                    for field, mine, theirs in clash.differences
                )
                outcome = t(f"share.merge.outcome.{clash.settlement}", name=clash.new_name)
                st.caption(f"{md(changes)}  \n{outcome}")
        if len(clashes) > _ASKED:
            st.caption(t("share.merge.others", names=listed([clash.key[1] for clash in clashes[_ASKED:]])))

    def _add(self, button: str, into: Callable[[Scenario], Merged], seen: Sequence[Clash]) -> None:
        def change(newest: Scenario) -> Scenario:
            merged = into(newest)
            if merged.clashes != seen:  # the GM has not been asked about these
                raise StaleWrite
            return merged.checked()

        # The second half of a double click finds the key already changed.
        if button == self.key("merge") and session.edit(change):
            self.clear()
            st.toast(t("share.merge.done"), icon=":material/check:")


def listed(words: Sequence[str], most: int = 12) -> str:
    text = ", ".join(words[:most])
    return plain("share.and_more", names=text, count=len(words) - most) if len(words) > most else text


def worded(field: str, value: object) -> str:
    """A field's value, briefly, as plain text."""
    if isinstance(value, bool):
        return plain("sheet.yes" if value else "sheet.no")
    if not value and not isinstance(value, int | float):
        return plain("share.nothing")
    if isinstance(value, Model):
        changed = (pair for pair in value if pair[1] != type(value).model_fields[pair[0]].default)
        return ", ".join(
            f"{field_label(language(), key)} {worded(key, part)}" for key, part in changed
        ) or plain("share.nothing")
    if isinstance(value, tuple):
        return listed([worded("kind" if field == "fits" else field, part) for part in value])
    if field in ("kind", "tactic"):
        return plain(f"terms.{field}.{value}")
    text = f"{value:.10g}" if isinstance(value, float) else " ".join(str(value).split())
    return text if len(text) <= 40 else f"{text[:40]}…"
