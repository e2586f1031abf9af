"""The campaign log. Only a night that is open reads its fights or forecasts them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import folds, forecasts, listing, session, widgets
from pages.ui.campaign.desk import Desk, attempt, popover
from pages.ui.tracker.outlook import forecast_at_start
from pages.ui.words import language, md, moment, plain, t, zone
from rules.campaign.correcting import is_superseded
from rules.campaign.nights import Night, nights
from rules.campaign.record import Entry, Fought, Joined, Traded
from rules.campaign.trading import not_held
from rules.forecast.engine import DEFAULT_RUNS
from rules.forecast.summary import FightForecast
from rules.plan.limits import MAX_NOTES
from rules.referee.state import State
from scenarios.file import file_name
from scenarios.handouts.chat_log import write_chat_log
from scenarios.reading.decoding import clean_text
from scenarios.storage.database import StorageError
from scenarios.storage.journal import Journal
from scenarios.text.record import night_name

_NIGHTS, _ENTRIES = 8, 20
# A night has two fights or so. If it has many more, only the last are forecast without a click.
_UNASKED = 4
_TITLES, _FORETOLD, _ASKED = "campaign.titles", "campaign.foretold", "campaign.asked"


def draw(desk: Desk) -> None:
    found = nights(desk.campaign.record, zone())
    if not found:
        st.info(t("campaign.log.empty"))
    latest = next((night for night in reversed(found) if night.number), found[-1] if found else None)
    awaited: dict[int, DeltaGenerator] = {}
    for night in listing.narrowed(
        found[::-1], partial(_searched, desk), key=desk.key("nights"), most=_NIGHTS
    ):
        key = desk.key("night", night.date)
        st.session_state.setdefault(key, night is latest)
        fold = folds.draw(md(_label(desk, night)), key=key)
        if fold.open:
            with fold:
                awaited |= _night(desk, night, found)
    _taken_back(desk)
    for fight, slot in awaited.items():  # last, so that nothing waits for them
        with slot, suppress(forecasts.NoForecast):
            _forecast(fight)


def _label(desk: Desk, night: Night) -> str:
    fights = sum(isinstance(entry, Fought) for entry in night.entries)
    count = plain("campaign.log.fights", count=fights) if fights else ""
    return " · ".join(
        filter(None, (night_name(language(), night), count, desk.chronicler.fallen(night.entries)))
    )


def _searched(desk: Desk, night: Night) -> str:
    titles = (entry.title for entry in night.entries if isinstance(entry, Fought))
    return " ".join((_label(desk, night), *titles, night.note.text, night.note.recap))


def _state(journal: Journal, fight: int) -> State | None:
    try:
        return journal.load(fight).state
    except StorageError:
        return None


def _night(desk: Desk, night: Night, found: list[Night]) -> dict[int, DeltaGenerator]:
    """Returns the place for each fight's forecast."""
    states, slots = partial(_state, session.fights().journal), {}
    planned = [entry.fight for entry in night.entries if isinstance(entry, Fought) and entry.cycle]
    asked: set[int] = st.session_state.setdefault(_ASKED, set())
    entries, notes = st.columns([3, 2], gap="medium")
    with entries:
        key = desk.key("entries", night.date)
        for entry in listing.narrowed(
            night.entries, lambda one: " ".join(desk.chronicler.lines(one)), key=key, most=_ENTRIES
        ):
            lines = [*desk.chronicler.lines(entry, states), *_doubts(desk, entry)]
            text = _row(desk, entry, lines, "take_back", desk.downtime.take_back)
            if isinstance(entry, Fought) and entry.fight in planned:
                if entry.fight in planned[-_UNASKED:] or entry.fight in asked:
                    slots[entry.fight] = text.container()
                else:
                    text.button(
                        t("shell.page.forecast"),
                        key=desk.key("foretell", entry.fight),
                        on_click=asked.add,
                        args=(entry.fight,),
                        icon=":material/insights:",
                        type="tertiary",
                        size="small",
                    )
    with notes:
        menu = popover(t("campaign.log.chat"), desk.key("chat", night.date), "forum")
        if menu.open:
            with menu, st.container(width=460):
                _chat(desk, night, found)
        for field in ("text", "recap"):
            _notes(desk, night, field)
    return slots


def _doubts(desk: Desk, entry: Entry) -> list[str]:
    """A sale still pays after its purchase has been taken back, so the GM should see that."""
    if not isinstance(entry, Traded):
        return []
    before = takewhile(lambda one: one.id != entry.id, desk.campaign.record)
    missing = not_held(desk.campaign._replace(record=tuple(before)), entry)
    return [plain("campaign.log.not_held", **problem.values) for problem in missing]


def _row(
    desk: Desk,
    entry: Entry,
    lines: list[str],
    action: str,
    change: Callable[[int], None],
    why_not: str | None = None,
) -> DeltaGenerator:
    """Returns where its text is."""
    heading, *details = map(md, lines)
    with st.container(horizontal=True, wrap=False):
        text = st.container(width="stretch", gap=None)
        text.markdown("  \n".join([f"**{heading}**" if details else heading, *details]))
        widgets.button(
            t(f"campaign.log.{action}"),
            key=desk.key(action, entry.id),
            on_click=attempt,
            args=(change, entry.id),
            disabled=why_not is not None,
            help=t("campaign.log.stays") if isinstance(entry, Joined) and action == "take_back" else why_not,
            type="tertiary",
            size="small",
        )
    return text


def _forecast(fight: int) -> None:
    known: dict[int, FightForecast | None] = st.session_state.setdefault(_FORETOLD, {})
    forecast = known.get(fight) or forecast_at_start(fight)
    if forecast:
        if forecast.runs >= DEFAULT_RUNS:  # a rough one is bettered once the simulator is ready
            known[fight] = forecast
        figures = {"rounds": forecast.rounds, "wounds": forecast.wounds_taken}
        grade, win = forecasts.grade_words(forecast.verdict), forecasts.share(forecast.win, forecast.runs)
        st.caption(t("campaign.log.forecast", grade=grade, win=win, **figures))


def _notes(desk: Desk, night: Night, field: str) -> None:
    shown = getattr(night.note, field)
    widgets.entry(
        st.text_area,
        t(f"campaign.log.{field}"),
        key=desk.key(field, night.date),
        shown=shown,
        value=shown,
        placeholder=plain(f"campaign.log.{field}_hint"),
        max_chars=MAX_NOTES,
        on_entry=lambda typed: attempt(desk.downtime.note, night.date, **{field: clean_text(typed)}),
    )


def _chat(desk: Desk, night: Night, found: list[Night]) -> None:
    titles = st.toggle(
        t("campaign.log.titles"), key=_TITLES, help=t("campaign.log.titles_help"), persist_state="session"
    )
    states = partial(_state, session.fights().journal)
    write = partial(write_chat_log, language(), desk.campaign, states=states, titles=titles)
    if text := write([night]):
        st.code(text, language=None, wrap_lines=True, height=260)
    else:
        st.info(t("campaign.log.nothing_public"))
    st.caption(t("campaign.log.chat_note"))
    st.download_button(
        t("campaign.log.download"),
        lambda: write(found).encode(),
        file_name(plain("campaign.log.file", title=desk.campaign.plan.title), "txt"),
        "text/plain",
        key=desk.key("download", night.date),
        icon=":material/download:",
        on_click="ignore",
    )


def _taken_back(desk: Desk) -> None:
    entries = [
        one
        for one in session.campaigns().taken_back(desk.downtime.scenario)[::-1]
        if desk.chronicler.lines(one)
    ]
    if not entries:
        return
    fold = folds.draw(
        t("campaign.log.taken_back", count=len(entries)), key="campaign.taken_back", icon=":material/undo:"
    )
    if fold.open:
        with fold:
            st.caption(t("campaign.log.taken_back_note"))
            for entry in listing.narrowed(
                entries, lambda one: " ".join(desk.chronicler.lines(one)), key=desk.key("taken"), most=_NIGHTS
            ):
                why_not = t("campaign.log.superseded") if is_superseded(desk.campaign.record, entry) else None
                lines = [*desk.chronicler.lines(entry), moment(entry.time)]
                _row(desk, entry, lines, "put_back", desk.downtime.put_back, why_not)


def name_the_damaged(desk: Desk) -> None:
    for line in session.campaigns().damaged(desk.downtime.scenario):
        if line.entry:
            said = t("campaign.damaged.fight", fight=desk.chronicler.lines(line.entry)[0])
        else:
            said = t("campaign.damaged.entry", time=moment(line.time))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.warning(said)
            widgets.button(
                t("campaign.log.take_back" if line.entry else "campaign.damaged.dismiss"),
                key=desk.key("dismiss", line.id),
                on_click=attempt,
                args=(desk.downtime.take_back, line.id),
            )
