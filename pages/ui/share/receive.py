"""Somebody else's scenario: a preview first, then all of it as a new scenario, or parts of it into mine."""

from functools import lru_cache, partial
from hashlib import sha256

import streamlit as st

from pages.ui import forecasts, pickers, session
from pages.ui.library import actions
from pages.ui.share.intake import Intake, Offer, listed, show_missing
from pages.ui.words import language, md, plain, show_problems, t
from rules.forecast.left_out import left_out
from rules.plan.pictures import picture_names
from rules.plan.plans import FIGHT_SIZES, Scenario
from rules.plan.problems import Problem
from rules.plan.references import LIST_NAMES, names
from scenarios.exchange.bundle import Bundle, is_zip, read_bundle
from scenarios.exchange.merge import chosen_part, differences
from scenarios.exchange.review import review
from scenarios.file import BadFile
from scenarios.reading.bad_file import check_size
from scenarios.text.fights import cycle_names
from scenarios.text.problems import field_label
from scenarios.text.rulebook import setting_name, setting_value


@lru_cache(maxsize=2)
def _read(data: bytes) -> tuple[Bundle, list[Problem]]:
    opened = read_bundle(data)
    return opened, review(opened.scenario)


def draw(key: str = "share.receive") -> None:
    """An uploader and a box for a code, and under them the preview. Works with no scenario open."""
    intake = Intake(key)
    data = intake.upload_or_paste("share.receive")
    if data is None:
        st.caption(t("share.receive.empty"))
    else:
        preview(data, intake)


def preview(data: bytes, intake: Intake) -> None:
    """What a file or a code holds, or why it cannot be opened. Only its buttons store anything."""
    try:
        if not is_zip(data):
            check_size(len(data))  # before the cache would keep it
        opened, advice = _read(data)
    except BadFile as refusal:
        st.markdown(t("share.receive.refused"))
        show_problems(refusal.problems, st.error)
        return
    mine = None if session.library().open_id() is None else session.refresh()
    theirs = opened.scenario
    left, right = st.columns(2)
    with left.container(border=True):
        _contents(theirs)
        if opened.pictures:
            st.caption(t("pictures.brought", count=len(opened.pictures)))
        show_missing(opened)
        st.button(
            t("share.receive.take"),
            key=intake.key("take"),
            icon=":material/library_add:",
            type="primary",
            on_click=_take,
            args=(intake, intake.key("take"), opened),
        )
        if mine:
            _fill_in(mine.scenario, opened, intake.key("fill"))
            _rulings(mine.scenario, theirs)
        if advice:
            with st.expander(t("share.receive.advice", count=len(advice))):
                show_problems(advice[:50], scenario=theirs)
    if mine:
        with right.container(border=True):
            _parts(intake, mine.scenario, opened, intake.key(sha256(data).hexdigest()[:16]))


def _take(intake: Intake, button: str, opened: Bundle) -> None:
    # The second half of a double click finds the key already changed.
    if (
        button == intake.key("take")
        and _keep_pictures(opened.scenario, opened)
        and actions.add(opened.scenario)
    ):
        intake.clear()


def _keep_pictures(scenario: Scenario, opened: Bundle) -> bool:
    with session.failures_shown():
        session.library().pictures.add_for(scenario, opened.pictures)
        return True
    return False


def _fill_in(mine: Scenario, opened: Bundle, key: str) -> None:
    """For a scenario that first came as a code, or as its file alone."""
    shared = opened.pictures.keys() & picture_names(mine)
    if count := len(shared - session.library().pictures.held(shared)):
        label = t("pictures.fill_in", count=count)

        def fill() -> None:
            _keep_pictures(mine, opened)

        st.button(label, key=key, icon=":material/image:", on_click=fill)


def _contents(theirs: Scenario) -> None:
    st.subheader(md(theirs.title) or t("shell.untitled"), anchor=False)
    lists: dict[str, list[str]] = {"cycles": cycle_names(language(), theirs)}
    lists |= {list_name: names(theirs, list_name) for list_name in ("party", "enemies", "weapons", "gear")}
    lists |= {"abilities": names(theirs, "abilities")} if theirs.abilities else {}
    st.markdown(
        "  \n".join(
            f"**{field_label(language(), list_name)}** ({len(found)}) &nbsp; {md(listed(found, 8))}"
            for list_name, found in lists.items()
        )
    )
    if theirs.notes:
        with st.expander(t("problem.field.notes")):
            st.markdown(md(theirs.notes))


def _rulings(mine: Scenario, theirs: Scenario) -> None:
    found = differences(mine.rulings, theirs.rulings)
    if not found:
        st.caption(t("share.receive.same_rulings"))
        return
    st.markdown(t("share.receive.other_rulings", count=len(found)))
    head = [t(f"share.receive.{column}") for column in ("ruling", "mine", "theirs")]
    rows = [
        [
            md(setting_name(language(), setting)),
            *(md(setting_value(language(), setting, each)) for each in values),
        ]
        for setting, *values in found
    ]
    st.table([dict(zip(head, row, strict=True)) for row in rows], border="horizontal", hide_index=True)


def _parts(intake: Intake, mine: Scenario, opened: Bundle, key: str) -> None:
    """`key` is this file's own, so that nothing chosen in one file carries over to the next."""
    theirs = opened.scenario
    st.subheader(t("share.receive.parts"), anchor=False)
    st.caption(t("share.receive.parts_about"))
    chosen: dict[str, list[int]] = st.session_state.setdefault(f"{key}.parts", {})

    def choose(list_name: str, labels: list[str]) -> None:
        if labels:
            pickers.pick(
                st.multiselect,
                field_label(language(), list_name),
                dict(enumerate(labels)),
                chosen.get(list_name, []),
                key=f"{key}.{list_name}",
                on_pick=lambda indexes: chosen.update({list_name: indexes}),
                placeholder=plain("share.receive.choose"),
            )

    def offer() -> Offer:
        entries = {
            (each, names(theirs, each)[index]) for each in LIST_NAMES for index in chosen.get(each, ())
        }
        return Offer(chosen_part(theirs, chosen.get("cycles", ()), entries), pictures=opened.pictures)

    labels = cycle_names(language(), theirs)
    choose("cycles", labels)
    with st.container(horizontal=True):
        for list_name in ("enemies", "party", "gear", "weapons", "abilities"):
            choose(list_name, names(theirs, list_name))
    if any(chosen.values()):
        answer = st.container()
        merged = intake.merging(mine, offer, "share.receive")
        cycles = {index: labels[index] for index in sorted(chosen.get("cycles", ()))}
        if cycles and not merged.problems:
            with answer:
                _against_my_party(merged.scenario, cycles, f"{key}.shown")


def _against_my_party(merged: Scenario, cycles: dict[int, str], key: str) -> None:
    """The chosen `cycles` are the last ones of `merged`."""
    st.markdown(t("share.receive.forecast"))
    shown = (
        pickers.choose(st.selectbox, t("terms.fight.cycle"), cycles, key=key)
        if len(cycles) > 1
        else min(cycles)
    )
    index = len(merged.cycles) - len(cycles) + list(cycles).index(shown)
    if merged.attending(merged.cycles[index]).party:
        forecasts.following_the_compile(partial(_headlines, merged, index))
    else:
        st.caption(t("forecast.all_absent" if merged.party else "plan.no_party"))


def _headlines(scenario: Scenario, index: int) -> None:
    forecast = forecasts.cycle_forecast(scenario, index)
    for size in FIGHT_SIZES:
        fight, figures = scenario.cycles[index].fight(size), forecast.fight(size)
        if not fight.enemies:
            continue
        with st.container(border=True, gap=None):
            if figures is None:
                st.markdown(t("forecast.never_reached"))
            else:
                omissions = left_out(scenario, scenario.cycles[index], size)
                forecasts.headline(figures, t(f"terms.fight.{size}"), left_out=omissions)
            st.caption(md(listed([f"{group.name} ×{group.count}" for group in fight.enemies], 6)))
    forecasts.say_if_slow(forecast.runs)
