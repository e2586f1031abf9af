"""What can be said to a scene at the table, and what that does to it and to the record."""

from hashlib import sha256
from typing import Annotated, Literal, NamedTuple, assert_never

from pydantic import Field

from rules.campaign.attempt import Attempt, Face, Playing, Result, app_face, playing
from rules.campaign.progress import Step
from rules.campaign.public_scene import SHOWINGS, Showing
from rules.campaign.record import Campaign, PlayedScene
from rules.core.dice import Check
from rules.plan.model import Model


class Sitting(Model):
    """All of a scene that is not in the record. The library stores these: give new fields a default."""

    seed: int = 0  # of the app's dice
    attempt: Attempt = Attempt()
    shown: tuple[Showing, ...] = ()


class Pick(Model):
    """Who rolls, or who rolls next."""

    do: Literal["pick"] = "pick"
    doll: int


class RollDie(Model):
    """For a doll who has not rolled. With no `face`, the app rolls."""

    do: Literal["roll"] = "roll"
    doll: int
    face: Face | None = None


class RollRest(Model):
    do: Literal["roll_rest"] = "roll_rest"


class Overrule(Model):
    do: Literal["overrule"] = "overrule"
    verdict: Result


class Accept(Model):
    """Enters a scene that needs no die."""

    do: Literal["accept"] = "accept"


class Back(Model):
    """Takes back the GM's word or the last die; the whole scene, once later entries rest on it."""

    do: Literal["back"] = "back"


class Show(Model):
    do: Literal["show"] = "show"
    parts: tuple[Showing, ...]


SceneCommand = Annotated[
    Pick | RollDie | RollRest | Overrule | Accept | Back | Show, Field(discriminator="do")
]


class NotNow(Exception):
    """The scene is not waiting for this command."""


class Conducted(NamedTuple):
    sitting: Sitting
    dropped: PlayedScene | None = None  # to be taken out of the record
    added: PlayedScene | None = None  # to be entered in it


class Asked(NamedTuple):
    """A die that a doll's own player may give."""

    need: Check
    token: str  # names this question, and tells nothing


def may_roll_now(scene: Playing, doll: int) -> bool:
    is_free = any(one.doll.id == doll and one.check and not one.rolled for one in scene.players)
    return is_free and not scene.is_entered


def asked_of(scene: Playing, sitting: Sitting, doll: int) -> Asked | None:
    """Only while the GM shows the check. Where one doll rolls, the GM says which."""
    if "check" not in sitting.shown or scene.entry or not may_roll_now(scene, doll):
        return None
    player = next(one for one in scene.players if one.doll.id == doll)
    is_by_all = scene.scene.check is not None and scene.scene.check.who == "each"
    if player.need is None or not (is_by_all or player is scene.roller):
        return None
    return Asked(player.need, sha256(f"{sitting.seed} {doll}".encode()).hexdigest()[:8])


def may_go_back(scene: Playing) -> bool:
    return scene.is_entered or bool(scene.attempt.faces)


def conduct(
    campaign: Campaign, step: Step, sitting: Sitting, command: SceneCommand, *, from_seat: bool = False
) -> Conducted:
    """A die or a word that decides the scene enters it at once, so that nothing rests on a further click."""
    if isinstance(command, Show):
        return Conducted(sitting.but(shown=[part for part in SHOWINGS if part in command.parts]))
    scene = playing(campaign, step, sitting.attempt)
    dropped = scene.entry if scene.is_entered else None
    before = campaign._replace(record=tuple(entry for entry in campaign.record if entry is not dropped))
    attempt = _told(before, scene, sitting.seed, command, from_seat)
    is_meant = isinstance(command, Accept) or bool(attempt.faces or attempt.verdict)
    added = playing(before, step, attempt).entry if is_meant else None
    # The entry holds the dice from here on, so that taking it back anywhere leaves none behind.
    return Conducted(
        sitting.but(attempt=Attempt(picked=attempt.picked) if added else attempt), dropped, added
    )


def _told(before: Campaign, scene: Playing, seed: int, command: SceneCommand, from_seat: bool) -> Attempt:
    attempt = scene.attempt
    match command:
        case Pick(doll=doll):
            _require(may_roll_now(scene, doll))
            return attempt.but(picked=doll)
        case RollDie(doll=doll, face=face):
            _require(may_roll_now(scene, doll))
            return attempt.with_face(doll, face or app_face(seed, doll), from_seat)
        case RollRest():
            _require(scene.entry is None)
            while scene.entry is None and scene.roller:
                attempt = attempt.with_face(scene.roller.doll.id, app_face(seed, scene.roller.doll.id))
                scene = playing(before, scene.step, attempt)
            return attempt
        case Overrule(verdict=verdict):
            _require(not scene.is_fixed and (verdict != "failed" or scene.scene.check is not None))
            return attempt.but(verdict=verdict)
        case Accept():
            _require(scene.entry is not None and not scene.is_entered)
        case Back():
            _require(may_go_back(scene))
            return Attempt() if scene.is_fixed else attempt.undone()
        case Show():
            pass
        case _:
            assert_never(command)
    return attempt


def _require(holds: bool) -> None:
    if not holds:
        raise NotNow
