"""The dialogs in which a scene or a cycle's rewards are written."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, get_args

import streamlit as st

from pages.ui import basis, cycles, fields, forecasts, pickers, session, things, widgets
from pages.ui.plan import loot, played, scene_chance
from pages.ui.things import Thing
from pages.ui.words import language, md, named, plain, t
from rules.campaign.progress import SCENE_PARTS, Step, entry_for
from rules.plan.limits import MAX_SCENES
from rules.plan.plans import Cycle, Scenario
from rules.plan.problems import Path
from rules.plan.scenes import SCENE_TIMES, Ambush, Rewards, Scene, SceneTime
from rules.plan.sheets import StatName
from scenarios.editing import scenes
from scenarios.editing.paths import value_at, with_value
from scenarios.storage.database import StaleWrite
from scenarios.text.fights import cycle_names
from scenarios.text.scenes import rewards_text, scene_lines

_ASKED = "plan.scene.asked"
_NOBODY = "nobody"
# Takes a cycle and the index of a scene in it. Gives the cycle, and the scene to go on with.
_Edit = Callable[[Cycle, int], tuple[Cycle, int]]


def ask_for(thing: Thing) -> None:
    """From a callback: `open_if_asked` then opens the dialog of this scene, or of these rewards."""
    st.session_state[_ASKED] = thing
    st.session_state["plan.more"] = False


def open_if_asked() -> None:
    thing: Thing | None = st.session_state.pop(_ASKED, None)
    if thing is None or (path := thing.place()) is None:
        return
    if path[2] == "rewards":
        st.dialog(t("scenes.rewards"), on_dismiss="rerun")(_draw_rewards)(thing)
    else:
        identity = session.campaign().identities.scenes[int(path[1])][int(path[3])]
        st.dialog(t("scenes.scene"), width="large", on_dismiss="rerun")(_draw)(thing.scenario_id, identity)


def add_button(index: int, at: SceneTime, **options: Any) -> None:
    thing = things.at(("cycles", index))
    widgets.button(
        t("plan.scene.add"),
        icon=":material/add:",
        thing=thing,
        on_click=_go_on_with,
        args=(thing, lambda cycle, _: scenes.with_scene_added(cycle, Scene(at=at))),
        disabled=len(session.scenario().cycles[index].scenes) >= MAX_SCENES,
        **options,
    )


def rewards_button(index: int, **options: Any) -> None:
    thing, is_new = (
        things.at(("cycles", index, "rewards")),
        session.scenario().cycles[index].rewards == Rewards(),
    )
    widgets.button(
        t("plan.rewards.add" if is_new else "plan.rewards.edit"),
        icon=":material/add:" if is_new else ":material/edit:",
        thing=thing,
        on_click=ask_for,
        args=(thing,),
        **options,
    )


def _of_cycle(edit: _Edit) -> Callable[[Scenario, Path], Scenario]:
    def change(scenario: Scenario, path: Path) -> Scenario:
        index = int(path[1])
        return scenario.with_cycle(index, edit(scenario.cycles[index], int(path[3]))[0])

    return change


def _go_on_with(thing: Thing, edit: _Edit) -> None:
    """Makes a scene, and asks for its dialog. `thing` is a scene or a cycle."""
    made: Path = ()

    def change(scenario: Scenario, path: Path) -> Scenario:
        nonlocal made
        cycle, at = edit(scenario.cycles[int(path[1])], int(path[-1]))
        made = (*path[:2], "scenes", at)
        return scenario.with_cycle(int(path[1]), cycle)

    if thing.edit(change):
        ask_for(things.at(made))


def _draw(scenario_id: int, identity: int) -> None:
    places = (
        (index, ids.index(identity))
        for index, ids in enumerate(session.campaign().identities.scenes)
        if identity in ids and session.stored().id == scenario_id
    )
    place = next(places, None)
    if place is None or _ASKED in st.session_state:  # deleted, or its copy is to take its place
        st.rerun()
    session.show_complaints()
    index, at = place
    path, cycle, on = ("cycles", index, "scenes", at), session.scenario().cycles[index], basis.of(index)
    scene = cycle.scenes[at]
    is_played = entry_for(session.campaign(), Step(index, SCENE_PARTS[scene.at], at)) is not None
    if is_played:
        st.caption(f":material/history: {t('plan.played.scene_stays')}")
    story, rules = st.columns([2, 3], gap="medium")
    with story:
        _draw_story(path, plain("scenes.untitled", number=at + 1), is_played)
    with rules:
        _draw_rules(path, scene)
    with st.container(gap=None, key="headline-scene"):
        st.markdown(md(" ".join(scene_lines(language(), scene)) or plain("scenes.nothing")))
        if scene.check:
            scene_chance.draw(scene_chance.party_for_checks(on), scene)
        grades = st.container()
    _draw_buttons(cycle, path, at)
    if scene.at != "after" and on.party and not played.is_behind(on, "large"):
        with grades, suppress(forecasts.NoForecast):
            scene_chance.draw_grades(on)


def _draw_story(path: Path, untitled: str, is_played: bool) -> None:
    fields.text(t("plan.scene.title"), (*path, "title"), placeholder=untitled)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        if len(session.scenario().cycles) > 1:
            _draw_cycle(path, is_played)
        fields.choice(
            t("plan.scene.at"),
            (*path, "at"),
            SCENE_TIMES,
            named("scenes.at"),
            change=lambda newest, place, at: _of_cycle(partial(scenes.with_scene_at, at=at))(newest, place),
            disabled=is_played,
        )
    fields.notes(t("plan.briefing"), (*path, "briefing"), height=120)
    fields.notes(t("plan.notes"), (*path, "notes"), height=90)


def _draw_cycle(path: Path, is_played: bool) -> None:
    """The page behind the dialog follows the scene."""
    scene, places = (
        things.at(path),
        [things.at(("cycles", at)) for at in range(len(session.scenario().cycles))],
    )

    def move(to: int) -> None:
        def change(newest: Scenario, place: Path) -> Scenario:
            nonlocal to
            if (target := places[to].place(session.library().load(scene.scenario_id))) is None:
                raise StaleWrite
            to = int(target[1])
            return scenes.with_scene_in_cycle(newest, int(place[1]), int(place[3]), to)

        if scene.edit(change):
            cycles.choose(to)

    pickers.pick(
        st.selectbox,
        t("terms.fight.cycle"),
        dict(enumerate(cycle_names(language(), session.scenario()))),
        int(path[1]),
        key="plan.scene.cycle",
        on_pick=move,
        thing=scene,
        disabled=is_played,
    )


def _draw_rules(path: Path, scene: Scene) -> None:
    def reroll(scenario: Scenario, place: Path, who: str) -> Scenario:
        now = value_at(scenario, place)
        return with_value(
            scenario, place, scenes.rolled_by(now, None if who == _NOBODY else who, things.as_it_was(place))
        )

    with st.container(horizontal=True, gap="small"):
        fields.one_of(
            st.segmented_control,
            t("plan.scene.check"),
            path,
            scene.check.who if scene.check else _NOBODY,
            {who: t(f"plan.scene.who.{who}") for who in (_NOBODY, "best", "each")},
            key=".".join(map(str, (*path, "check"))),
            change=reroll,
            required=True,
            help=t("plan.scene.check_help"),
        )
        if scene.check:
            stats, hint = get_args(StatName), t("plan.objective.difficulty_help")
            fields.choice(
                t("plan.objective.stat"), (*path, "check", "stat"), stats, named("terms.stat"), width=140
            )
            fields.number(
                t("plan.objective.difficulty"), (*path, "check", "difficulty"), help=hint, width=140
            )
    results = {"passed": "passed", "failed": "failed"} if scene.check else {"passed": "always"}
    for column, (result, head) in zip(st.columns(len(results), border=True), results.items(), strict=True):
        with column:
            st.markdown(f"**{t(f'plan.scene.follows.{head}')}**")
            _draw_consequence((*path, result), scene)


def _draw_consequence(path: Path, scene: Scene) -> None:
    # Those who fail bear it, and there may be some even when the party passes.
    bearer = t(f"plan.scene.bearer.{scene.check.who if scene.check else 'all'}")
    left, right = st.columns(2, gap="xsmall")
    with left:
        fields.number(t("plan.scene.wound"), (*path, "wound"), help=f"{bearer} {t('plan.scene.wound_help')}")
        fields.number(t("plan.rewards.funds"), (*path, "funds"), help=t("plan.scene.funds_help"))
    with right:
        fields.number(t("plan.scene.slots"), (*path, "medical_slots"), help=bearer)
        if scene.at != "after" or value_at(scene, path[-1:]).ambush:
            fields.choice(
                t("plan.scene.ambush"),
                (*path, "ambush"),
                (None, *get_args(Ambush)),
                lambda side: plain(f"plan.scene.sprung.{side or 'planned'}"),
            )
    loot.draw((*path, "items"))


def _draw_buttons(cycle: Cycle, path: Path, at: int) -> None:
    thing = things.at(path)
    with st.container(horizontal=True, gap="small"):
        if len(cycle.scenes_at(cycle.scenes[at].at)) > 1:
            for name, icon, by in (("earlier", "arrow_upward", -1), ("later", "arrow_downward", 1)):
                fields.button(
                    t(f"plan.cycle.{name}"),
                    path,
                    _of_cycle(partial(scenes.with_scene_moved, by=by)),
                    key=f"plan.scene.{name}",
                    icon=f":material/{icon}:",
                    disabled=not scenes.can_move(cycle, at, by),
                )
        widgets.button(
            t("plan.cycle.duplicate"),
            key="plan.scene.duplicate",
            icon=":material/content_copy:",
            thing=thing,
            on_click=_go_on_with,
            args=(thing, scenes.with_scene_duplicated),
            disabled=len(cycle.scenes) >= MAX_SCENES,
        )
        fields.button(
            t("plan.cycle.delete"),
            path,
            _of_cycle(lambda newest, index: (scenes.without_scene(newest, index), index)),
            key="plan.scene.delete",
            icon=":material/delete:",
        )
        st.space("stretch")
        _draw_done()


def _draw_rewards(thing: Thing) -> None:
    if (path := thing.place()) is None:
        st.rerun()
    session.show_complaints()
    st.caption(t("plan.rewards.about"))
    fields.number(t("plan.rewards.funds"), (*path, "funds"))
    loot.draw((*path, "items"))
    if text := rewards_text(language(), value_at(session.scenario(), path)):
        st.markdown(md(text))
    _draw_done()


def _draw_done() -> None:
    if st.button(t("plan.scene.done"), key="plan.scene.done", type="primary"):
        st.rerun()  # of the whole page, which closes the dialog
