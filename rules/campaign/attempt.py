"""A scene at the table: from the dice so far, whose die is asked for next, or the entry for the record."""

from typing import Annotated, Literal, NamedTuple, cast

from pydantic import Field

from rules.campaign.closing import items_named
from rules.campaign.party import Member, party_at
from rules.campaign.progress import Step, as_it_stands, entry_for, known_cycle
from rules.campaign.record import Campaign, Known, Noted, Part, PlayedScene, Point, Rolled, Toll
from rules.core.codes import NOBODY, Choice
from rules.core.dice import FACES, Check, Dice, accepts, passing_faces
from rules.core.scenes import follow, likeliest, may_roll, roll_scene, scene_check
from rules.core.state import Battle, Fighter
from rules.muster import muster
from rules.muster.scenes import staged
from rules.odds.sums import by_name
from rules.plan.model import Model
from rules.plan.plans import Fight, Scenario
from rules.plan.scenes import Scene
from rules.stream import Stream, d6, seed_stream

Result = Literal["passed", "failed", "skipped"]
Face = Annotated[int, Field(ge=1, le=FACES)]
# In the record, for a roll that was automatic or impossible.
NOT_ROLLED = 0


class Attempt(Model):
    """All that the GM has said of a scene. Dolls go by identity."""

    picked: int | None = None  # to roll next
    faces: tuple[tuple[int, Face], ...] = ()  # each with its doll, as they were entered
    verdict: Result | None = None  # the GM's word, whatever the dice say
    seated: tuple[int, ...] = ()  # those whose own players entered their die

    def with_face(self, doll: int, face: int, from_seat: bool = False) -> "Attempt":
        """It replaces any that the doll has rolled."""
        others = (pair for pair in self.faces if pair[0] != doll)
        seated = {*self.seated, doll} if from_seat else {*self.seated} - {doll}
        return self.but(faces=(*others, (doll, face)), picked=None, seated=sorted(seated))

    def undone(self) -> "Attempt":
        """Without the GM's word, or else without the last die."""
        if self.verdict or not self.faces:
            return self.but(verdict=None)
        return self.but(faces=self.faces[:-1], picked=self.faces[-1][0])


class Player(NamedTuple):
    """A doll who is in the scene."""

    doll: Known
    before: Fighter
    after: Fighter  # the same until the scene is decided
    check: Check | None  # None if it cannot roll, or there is no check
    need: Check | None  # the same as the players know it, with no secret ability
    rolled: Rolled | None


class Playing(NamedTuple):
    """A scene as far as it has got."""

    step: Step
    scene: Scene
    attempt: Attempt
    players: tuple[Player, ...]
    likeliest: Player | None
    roller: Player | None  # whose die is asked for or, where one doll rolls, was
    entry: PlayedScene | None  # None while a die is wanted
    is_entered: bool = False
    is_fixed: bool = False  # later entries rest on it, so it can only be taken back


def scene_at(campaign: Campaign, step: Step) -> tuple[Scene, Known]:
    assert step.scene is not None
    scene = campaign.plan.cycles[step.cycle].scenes[step.scene]
    return scene, Known(id=campaign.identities.scenes[step.cycle][step.scene], name=scene.title)


def app_face(seed: int, doll: int) -> int:
    """The same however often it is taken back and asked for again."""
    seed_stream(stream := Stream(), seed, doll, 0)
    return d6(stream)


def playing(campaign: Campaign, step: Step, attempt: Attempt) -> Playing:
    """Once the scene is in the record, that says what the dice were."""
    entry = entry_for(campaign, step)
    if not isinstance(entry, PlayedScene):
        return _played(campaign, step, attempt)
    at = campaign.record.index(entry)
    told = attempt.but(
        faces=[(one.doll.id, one.face) for one in entry.rolls if one.face != NOT_ROLLED],
        verdict=entry.result if entry.overruled or entry.result == "skipped" else None,
        seated=[one.doll.id for one in entry.rolls if one.from_seat],
    )
    again = _played(campaign._replace(record=campaign.record[:at]), step, told, entry)
    is_fixed = not all(isinstance(later, Noted) for later in campaign.record[at + 1 :])
    return again._replace(is_entered=True, is_fixed=is_fixed)


class _Faces:
    """The dice of a scene. One that is missing goes by the GM's word."""

    def __init__(self, faces: dict[int, int], roller: int, otherwise: bool) -> None:
        self._faces, self._roller, self._otherwise = faces, roller, otherwise
        self.passed: dict[int, bool] = {}
        self.missing: list[int] = []

    def choose(self, _choice: Choice, _who: int, _whom: int, _usual: int) -> int:
        return self._roller

    def passes(self, check: Check) -> bool:
        if check.who in self._faces:
            self.passed[check.who] = accepts(check, self._faces[check.who])
        elif passing_faces(check) in (0, FACES):
            self.passed[check.who] = passing_faces(check) == FACES
        else:
            self.missing.append(check.who)
        return self.passed.get(check.who, self._otherwise)


def _played(campaign: Campaign, step: Step, attempt: Attempt, entered: PlayedScene | None = None) -> Playing:
    scene, _ = scene_at(campaign, step)
    # All of the cycle so far, so that a scene played out of its turn adds to the wounds of later fights.
    now = Point(step.cycle, Part.CLOSING)
    members, stands = party_at(campaign, now).here, as_it_stands(campaign, now)
    present = stands.attending(stands.cycles[step.cycle])
    before, after, known = (muster(each, Fight()) for each in (present, present, _without_secrets(present)))
    ready = staged(scene)
    able = {members[doll.id].known.id: doll.id for doll in before.fighters if scene.check and may_roll(doll)}
    faces = {able[doll]: face for doll, face in attempt.faces if doll in able}
    usual = likeliest(before, ready) if able else NOBODY
    roller = usual if attempt.picked is None else able.get(attempt.picked, usual)
    is_by_one = scene.check is not None and scene.check.who == "best"
    if is_by_one:
        roller = next(reversed(faces), roller)

    dice = _Faces(faces, roller, attempt.verdict == "passed")
    by_dice: Result = "passed" if roll_scene(after, ready, cast(Dice, dice)) else "failed"
    order = [*(id for id in faces if id in dice.passed), *(id for id in dice.passed if id not in faces)]
    rolls = {
        id: Rolled(
            doll=members[id].known,
            face=faces.get(id, NOT_ROLLED),
            passed=dice.passed[id],
            from_seat=id in faces and members[id].known.id in attempt.seated,
        )
        for id in order
    }
    if not is_by_one and (attempt.picked not in able or roller not in dice.missing):
        roller = next(iter(dice.missing), NOBODY)

    entry = None
    if result := attempt.verdict or (None if dice.missing else by_dice):
        if result != "skipped":
            if result == "failed" and not any(doll.caught for doll in after.fighters):
                for doll in after.fighters:  # a failure that the dice did not give falls on all
                    doll.caught = may_roll(doll)
            follow(after, ready.passed if result == "passed" else ready.failed)
        entry = _entry(campaign, step, result, members).but(
            overruled=result != "skipped" and (result != by_dice or bool(dice.missing)),
            rolls=tuple(rolls.values()),
            tolls=_tolls(members, before, after),
        )
    if entered:  # the plan may have been edited since
        entry, by_doll = entered, {one.doll.id: one for one in entered.rolls}
        rolls = {at: by_doll[one.known.id] for at, one in enumerate(members) if one.known.id in by_doll}
        after = _as_left(campaign, now, entered)
    players = tuple(
        Player(
            member.known,
            doll,
            after.fighters[doll.id],
            by_name(before, scene_check(before, ready, doll)) if member.known.id in able else None,
            scene_check(known, ready, known.fighters[doll.id]) if member.known.id in able else None,
            rolls.get(doll.id),
        )
        for member, doll in zip(members, before.fighters, strict=True)
    )
    best, asked = (None if id == NOBODY else players[id] for id in (usual, roller))
    return Playing(step, scene, attempt, players, best, asked, entry)


def _without_secrets(scenario: Scenario) -> Scenario:
    abilities = tuple(one.fitted(effect="note") if one.secret else one for one in scenario.abilities)
    return scenario.model_copy(update={"abilities": abilities})


def _as_left(campaign: Campaign, point: Point, entry: PlayedScene) -> Battle:
    stands = as_it_stands(campaign._replace(record=(*campaign.record, entry)), point)
    return muster(stands.attending(stands.cycles[point.cycle]), Fight())


def _entry(campaign: Campaign, step: Step, result: Result, members: tuple[Member, ...]) -> PlayedScene:
    """With all that follows but wounds and slots."""
    scene, known = scene_at(campaign, step)
    place = {"cycle": known_cycle(campaign, step.cycle), "part": step.part, "scene": known}
    bare = PlayedScene.model_validate({**place, "result": result})
    if result == "skipped":
        return bare
    follows = scene.passed if result == "passed" else scene.failed
    return bare.but(
        ambush=None if step.part == Part.AFTER else follows.ambush,
        funds=follows.funds,
        paid=[member.known for member in members] if follows.funds else (),
        items=items_named(campaign, follows.items),
    )


def _tolls(members: tuple[Member, ...], before: Battle, after: Battle) -> list[Toll]:
    return [
        Toll(
            doll=member.known,
            wear=member.wear.but(
                wounds=now.max_wound - now.wound,
                medical_slots=now.max_medical_slots - now.medical_slots,
                is_down=now.wound == 0,
            ),
        )
        for member, was, now in zip(members, before.fighters, after.fighters, strict=True)
        if (was.wound, was.medical_slots) != (now.wound, now.medical_slots)
    ]
