"""The Tracker page with a scene or a closing on it."""

import streamlit as st

from pages.ui import session, shell
from pages.ui.tracker import onward
from pages.ui.tracker.panel import fill, mount_panel
from pages.ui.tracker.stage_views import closing_view, scene_view
from pages.ui.tracker.start import browse, open_step
from pages.ui.words import t
from rules.campaign.onward import SIZES, step_after
from rules.campaign.progress import is_done, steps
from rules.campaign.sitting import Accept
from scenarios.playing.messages import Unreadable
from scenarios.playing.scene_messages import Bare, Close, Play, SceneMessage, TurnTo, read_scene_message
from scenarios.playing.scenes import Staged
from scenarios.storage.database import StaleWrite


def draw_stage(staged: Staged) -> None:
    view = scene_view(staged, staged.scene) if staged.scene else closing_view(staged)
    mount_panel("stage", fill(view), staged.mark, _receive)
    if not staged.scene and is_done(staged.campaign, staged.step):
        st.page_link(shell.script("campaign"), label=t("night.close.trade"), icon=":material/storefront:")


def _receive(sent: object) -> None:
    with session.failures_shown():
        try:
            seen, message = read_scene_message(sent)
        except Unreadable:
            session.complain(t("tracker.unreadable"))
        else:
            _carry_out(session.stored().id, seen, message)


def _carry_out(scenario: int, seen: str, message: SceneMessage) -> None:
    scenes = session.scenes()
    match message:
        case Play(command=command):
            scenes.play(scenario, command, seen)
        case Close(paid=paid):
            scenes.close(scenario, paid, seen)
        case TurnTo(at=at):
            staged = scenes.at(scenario, seen)
            step = dict(enumerate(steps(staged.campaign.plan, staged.step.cycle))).get(at)
            if step is None or step.part in SIZES:
                raise StaleWrite
            open_step(staged.campaign, step)
        case Bare(ask="reopen"):
            scenes.reopen(scenario, seen)
        case Bare(ask="go_on"):
            staged = scenes.at(scenario, seen)
            if staged.scene and not staged.scene.is_entered:
                staged = scenes.play(scenario, Accept(), seen)
            onward.go(staged.campaign, step_after(staged.campaign, staged.step))
        case Bare():
            browse()
