"""What receiving a scenario and importing a sheet have in common: the two ways in, and name clashes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.ui import pickers, session
from pages.ui.library.actions import title_of
from pages.ui.words import language, md, plain, show_problems, t
from rules.plan.abilities import Modifiers
from rules.plan.model import Model
from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from scenarios.exchange import bundle
from scenarios.exchange.merge import SETTLEMENTS, Clash, Key, Merged, Settlement, merge
from scenarios.reading.bad_file import MAX_BYTES
from scenarios.reading.pictures import Picture
from scenarios.spreadsheets.columns import WORDED_CHOICES
from scenarios.storage.database import StaleWrite
from scenarios.text.abilities import modifiers_text
from scenarios.text.problems import field_label

# Past this many clashes, one choice settles the rest.
_ASKED = 20


class Offer(NamedTuple):
    """What is to be added, and for a sheet the columns of each entry."""

    scenario: Scenario
    fields: Mapping[str, Collection[str]] | None = None
    pictures: Mapping[str, Picture] = {}


def contents_of(file: UploadedFile) -> bytes:
    """No more than it takes a reader to see that the file is too large."""
    file.seek(0)
    data = file.read(MAX_BYTES + 1)
    return data + file.read(bundle.MAX_BYTES) if bundle.is_zip(data) else data


def show_missing(opened: bundle.Bundle) -> None:
    """The pictures that neither came with it nor are in the library."""
    if missing := opened.missing(session.library().pictures.held(picture_names(opened.scenario))):
        with st.expander(t("pictures.lacking", count=len(missing)), icon=":material/hide_image:"):
            show_problems(missing[:50], scenario=opened.scenario)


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
            return text[: MAX_BYTES + 1].encode(errors="replace")
        return contents_of(file) if file else None

    def merging(self, mine: Scenario, offer: Callable[[], Offer], area: str) -> Merged:
        """Asks about clashes, and offers the button that adds to the open scenario.

        The button calls `offer` again, so that a choice made just before the click counts.
        """

        def into(scenario: Scenario) -> Merged:
            theirs, fields, _ = offer()
            return merge(scenario, theirs, self._settled(), otherwise=self._otherwise(), fields=fields)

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
            args=(self.key("merge"), into, offer, merged.clashes),
        )
        return merged

    def _settled(self) -> dict[Key, Settlement]:
        settled: dict[Key, Settlement] = st.session_state.setdefault(self.key("settled"), {})
        return settled

    def _otherwise(self) -> Settlement:
        settlement: Settlement = st.session_state.get(self.key("otherwise"), "both")
        return settlement

    def _ask(self, clashes: Sequence[Clash], area: str) -> None:
        labels = {settlement: t(f"{area}.keep.{settlement}") for settlement in SETTLEMENTS}
        st.markdown(t("share.merge.clashes", count=len(clashes)))

        def ask(label: str, part: str, chosen: Settlement, on_pick: Callable[[Settlement], None]) -> None:
            pickers.pick(
                st.segmented_control,
                label,
                labels,
                chosen,
                key=self.key(part),
                on_pick=on_pick,
                required=True,
                size="small",
            )

        def settle(key: Key, settlement: Settlement) -> None:
            self._settled()[key] = settlement

        def settle_all(settlement: Settlement) -> None:
            self._settled().clear()
            st.session_state[self.key("otherwise")] = settlement

        if len(clashes) > 1:
            ask(t("share.merge.all"), "clashes", self._otherwise(), settle_all)
        for clash in clashes[:_ASKED]:
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                list_name, name = clash.key
                ask(
                    f"**{md(name)}** · {field_label(language(), list_name)}",
                    f"clash.{clash.key}",
                    clash.settlement,
                    partial(settle, clash.key),
                )
                changes = "; ".join(
                    plain(
                        f"{area}.differs",
                        field=field_label(language(), field, list_name),
                        mine=worded(field, mine),
                        theirs=worded(field, theirs),
                    )
                    for field, mine, theirs in clash.differences
                )
                outcome = t(f"share.merge.outcome.{clash.settlement}", name=clash.new_name)
                st.caption(f"{md(changes)}  \n{outcome}")
        if len(clashes) > _ASKED:
            st.caption(t("share.merge.others", names=listed([clash.key[1] for clash in clashes[_ASKED:]])))

    def _add(
        self,
        button: str,
        into: Callable[[Scenario], Merged],
        offer: Callable[[], Offer],
        seen: Sequence[Clash],
    ) -> None:
        def change(newest: Scenario) -> Scenario:
            merged = into(newest)
            asked = {clash.key: clash.differences for clash in seen}
            if any(asked.get(clash.key) != clash.differences for clash in merged.clashes):
                raise StaleWrite
            session.library().pictures.add_for(merged.checked(), offer().pictures)
            return merged.scenario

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
    if isinstance(value, Modifiers):
        return modifiers_text(language(), value) or plain("share.nothing")
    if isinstance(value, Model):
        changed = (pair for pair in value if pair[1] != type(value).model_fields[pair[0]].default)
        return ", ".join(
            f"{field_label(language(), key)} {worded(key, part)}" for key, part in changed
        ) or plain("share.nothing")
    if isinstance(value, tuple):
        return listed([worded("kind" if field == "fits" else field, part) for part in value])
    if field in WORDED_CHOICES:
        return plain(f"terms.{field}.{value}")
    text = f"{value:.10g}" if isinstance(value, float) else " ".join(str(value).split())
    return text if len(text) <= 40 else f"{text[:40]}…"
