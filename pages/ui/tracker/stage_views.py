"""What the panels of a scene and of a closing are given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, get_args

from pages.ui.tracker import onward
from pages.ui.tracker.view import View
from pages.ui.words import language, whole_percent
from rules.campaign.attempt import Player, Playing, Result
from rules.campaign.closing import closing
from rules.campaign.onward import SIZES, step_after
from rules.campaign.party import Member, Presence, party_at
from rules.campaign.progress import entry_for, is_done, steps
from rules.campaign.public_scene import SHOWINGS, Showing, follows_of
from rules.campaign.record import Closed, PlayedScene
from rules.campaign.sitting import may_go_back, may_roll_now
from rules.odds.scenes import chance_of_passing
from rules.plan.scenes import Rewards, Scene
from scenarios.playing.scenes import Staged
from scenarios.text.fights import cycle_names
from scenarios.text.follows import follows_lines
from scenarios.text.scenes import check_text, items_text, money, rewards_text, scene_lines


class Leg(NamedTuple):
    name: str
    is_fight: bool
    is_done: bool
    is_current: bool


class Frame(NamedTuple):
    id: str
    cycle: str
    trail: tuple[Leg, ...]
    onward: str
    is_last: bool


@dataclass(frozen=True)
class SceneView(View):
    template = "scene"
    frame: Frame
    title: str
    scene: Scene
    stakes: list[str]
    showings: list[
        tuple[Showing, bool, tuple[Showing, ...]]
    ]  # each, whether it is shown, and what a click shows
    all_or_none: tuple[Showing, ...]
    check: str
    odds: str
    players: list[
        tuple[Player, bool, bool]
    ]  # each, whether it may be picked, and whether it is the likeliest
    roller: Player | None  # whose die is asked for
    entry: PlayedScene | None
    follows: list[str]
    verdicts: list[Result]
    is_entered: bool
    is_fixed: bool
    may_go_back: bool


@dataclass(frozen=True)
class ClosingView(View):
    template = "closing"
    frame: Frame
    is_closed: bool
    rewards: str
    pays: bool
    members: list[tuple[Member, bool]]  # each, and whether it is paid
    stash: str
    unplayed: str
    money: Callable[[float], str] = money


def _frame(staged: Staged) -> Frame:
    campaign, step = staged.campaign, staged.step
    after = step_after(campaign, step)
    return Frame(
        id=f"step-{step.cycle}-{step.scene}",
        cycle=cycle_names(language(), campaign.plan)[step.cycle],
        trail=tuple(
            Leg(onward.name_of(campaign, one), one.part in SIZES, is_done(campaign, one), one == step)
            for one in steps(campaign.plan, step.cycle)
        ),
        onward=onward.label_of(campaign, after, step.cycle),
        is_last=step.cycle == len(campaign.plan.cycles) - 1,
    )


def scene_view(staged: Staged, playing: Playing) -> SceneView:
    scene, entry, shown, spoken = playing.scene, playing.entry, staged.sitting.shown, language()
    follows, is_by_one = follows_of(playing), scene.check is not None and scene.check.who == "best"
    lacks = {"title": not scene.title, "briefing": not scene.briefing, "check": not scene.check}
    parts = tuple(part for part in SHOWINGS if not lacks.get("check" if part == "result" else part))
    verdicts = [
        verdict
        for verdict in get_args(Result)
        if (scene.check or verdict == "skipped") and not (entry and entry.result == verdict)
    ]
    return SceneView(
        frame=_frame(staged),
        title=onward.name_of(staged.campaign, staged.step),
        scene=scene,
        stakes=scene_lines(spoken, scene)[1:] if scene.check else [],
        showings=[(part, part in shown, tuple(sorted({*shown} ^ {part}))) for part in parts],
        all_or_none=() if {*parts} <= {*shown} else parts,
        check=check_text(spoken, scene.check) if scene.check else "",
        odds="" if entry or is_by_one else _odds(playing),
        players=[
            (one, may_roll_now(playing, one.doll.id), is_by_one and not entry and one is playing.likeliest)
            for one in playing.players
        ],
        roller=None if entry else playing.roller,
        entry=entry,
        follows=follows_lines(spoken, follows, entry.ambush) if follows and entry else [],
        verdicts=[] if playing.is_fixed else verdicts,
        is_entered=playing.is_entered,
        is_fixed=playing.is_fixed,
        may_go_back=may_go_back(playing),
    )


def _odds(playing: Playing) -> str:
    """From here, with the dice so far."""
    rolls = [one.rolled.passed if one.rolled else one.check for one in playing.players if one.check]
    return whole_percent(chance_of_passing(rolls))


def closing_view(staged: Staged) -> ClosingView:
    campaign, step = staged.campaign, staged.step
    entered = entry_for(campaign, step)
    entry = entered if isinstance(entered, Closed) else closing(campaign, step.cycle)
    paid, now = {doll.id for doll in entry.paid}, party_at(campaign, None)
    members = party_at(campaign, step.point).members
    rewards = Rewards(funds=entry.funds, items=[item.name for item in entry.items])
    return ClosingView(
        frame=_frame(staged),
        is_closed=entered is not None,
        rewards=rewards_text(language(), rewards),
        pays=bool(entry.funds),
        members=[
            (one._replace(purse=today.purse), one.known.id in paid)
            for one, today in zip(members, now.members, strict=True)
            if one.presence not in (Presence.YET_TO_JOIN, Presence.RETIRED)
        ],
        stash=items_text(item.name for item in now.stash),
        unplayed=", ".join(
            onward.name_of(campaign, one)
            for one in steps(campaign.plan, step.cycle)
            if one != step and not is_done(campaign, one)
        ),
    )
