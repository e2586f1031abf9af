"""What the players may know of a scene: only the parts that the GM shows, each copied in by name."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

from rules.campaign.attempt import NOT_ROLLED, Playing
from rules.core.dice import Check
from rules.plan.scenes import SceneCheck

Showing = Literal["title", "briefing", "check", "result", "follows"]
SHOWINGS: tuple[Showing, ...] = get_args(Showing)


@dataclass(frozen=True, slots=True)
class Roller:
    name: str
    is_up: bool
    need: Check | None
    face: int | None
    passed: bool | None


@dataclass(frozen=True, slots=True)
class Change:
    """Pools are what there was, what there is, and the full amount."""

    name: str
    wound: tuple[int, int, int]
    medical_slots: tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Follows:
    changes: tuple[Change, ...]
    funds: float
    items: tuple[str, ...]
    party_ambushes: bool  # an enemy's ambush, or one that is called off, is not for them to know


@dataclass(frozen=True, slots=True)
class PublicScene:
    title: str = ""
    briefing: str = ""
    check: SceneCheck | None = None
    rollers: tuple[Roller, ...] = ()
    passed: bool | None = None
    follows: Follows | None = None


def follows_of(playing: Playing) -> Follows | None:
    """None until the scene is decided."""
    if (entry := playing.entry) is None:
        return None
    changes = (
        Change(
            one.doll.name,
            (one.before.wound, one.after.wound, one.after.max_wound),
            (one.before.medical_slots, one.after.medical_slots, one.after.max_medical_slots),
        )
        for one in playing.players
        if any(toll.doll.id == one.doll.id for toll in entry.tolls)
    )
    items = tuple(item.name for item in entry.items)
    return Follows(tuple(changes), entry.funds, items, entry.ambush == "party")


def public_scene(playing: Playing, shown: Collection[Showing]) -> PublicScene | None:
    """None while there is nothing to show, and for a scene that was skipped."""
    scene, entry = playing.scene, playing.entry
    if entry and entry.result == "skipped":
        return None
    has_check, has_dice = "check" in shown, "result" in shown
    is_by_all = scene.check is not None and scene.check.who == "each"
    rollers = tuple(
        Roller(
            one.doll.name,
            is_up=has_check and entry is None and one is playing.roller,
            need=one.need if has_check else None,
            face=one.rolled.face if has_dice and one.rolled and one.rolled.face != NOT_ROLLED else None,
            passed=one.rolled.passed if has_dice and one.rolled else None,
        )
        for one in playing.players
        if one.check and (has_check or (has_dice and (is_by_all or one.rolled)))
    )
    public = PublicScene(
        title=scene.title if "title" in shown else "",
        briefing=scene.briefing if "briefing" in shown else "",
        check=scene.check if has_check else None,
        rollers=rollers,
        passed=entry.result == "passed" if has_dice and entry and scene.check else None,
        follows=follows_of(playing) if "follows" in shown else None,
    )
    return None if public == PublicScene() else public
