"""The parts of a cycle that are no fight, at the table: its scenes and its closing.

scenes = Fights(database).scenes
staged = scenes.open(id, next_step(campaigns.load(id)))
staged = scenes.play(id, RollDie(doll=staged.scene.roller.doll.id, face=5), staged.mark)
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from rules.campaign.attempt import Playing, playing
from rules.campaign.closing import closing
from rules.campaign.onward import step_of_scene
from rules.campaign.party import party_at
from rules.campaign.progress import Step, entry_for
from rules.campaign.public_scene import PublicScene, public_scene
from rules.campaign.record import Campaign, Part
from rules.campaign.sitting import Asked, NotNow, RollDie, SceneCommand, Sitting, asked_of, conduct
from rules.plan.model import Model
from scenarios.playing.campaigns import Campaigns
from scenarios.storage.database import Database, StaleWrite
from scenarios.storage.library import Library
from scenarios.storage.preferences import Preferences
from scenarios.storage.records import Records


class _Stage(Model):
    """One group's. Cycles and scenes go by identity, so that edits of the plan cannot misplace it."""

    revision: int = 0
    scene: int | None = None  # the one on the table
    closing: int | None = None  # or else the cycle whose closing is
    sittings: dict[int, Sitting] = {}  # noqa: RUF012


@dataclass(frozen=True, slots=True)
class Staged:
    """What is on the table. Viewers share it."""

    mark: str  # it always means the same contents
    campaign: Campaign
    step: Step
    sitting: Sitting
    scene: Playing | None  # None for a closing


class Scenes:
    """Scenarios go by their id, and each is played by its current group.

    A change takes `seen`, the `mark` as its caller last saw it, and raises `StaleWrite` if anything has moved
    since, or if it makes no sense now. Whatever raises changes nothing.
    """

    def __init__(self, database: Database, campaigns: Campaigns) -> None:
        self._database, self._campaigns = database, campaigns
        self._library, self._preferences = Library(database), Preferences(database)
        self._records = Records(database)
        self._latest: Staged | None = None

    def staged(self, scenario: int) -> Staged | None:
        """None while the table is the fights', or what was on it has left the plan. Cheap to poll."""
        name, stage = self._stage(scenario)
        if stage.scene is None and stage.closing is None:
            return None
        stored, latest = self._library.load(scenario), self._latest
        mark = f"{name} {stage.revision} {stored.revision} {self._campaigns.mark(scenario).stamp}"
        if latest is None or latest.mark != mark:
            self._latest = latest = _staged(mark, self._campaigns.of(stored), stage)
        return latest

    def public(self, scenario: int) -> PublicScene | None:
        """All that the players may know."""
        staged = self.staged(scenario)
        return public_scene(staged.scene, staged.sitting.shown) if staged and staged.scene else None

    def open(self, scenario: int, step: Step, drawn: Campaign | None = None) -> Staged:
        """Puts a scene or a closing on the table. `step` is of `drawn`, as the plan may have changed."""
        with self._database.transaction():
            ids = (drawn or self._campaigns.load(scenario)).identities
            stage = self._stage(scenario)[1]
            if step.scene is None:
                self._keep(scenario, stage.but(scene=None, closing=ids.cycles[step.cycle]))
            else:
                id = ids.scenes[step.cycle][step.scene]
                sittings = {id: Sitting(seed=secrets.randbits(50)), **stage.sittings}
                self._keep(scenario, stage.but(scene=id, closing=None, sittings=sittings))
            campaign = self._campaigns.load(scenario)
            if _step(campaign, self._stage(scenario)[1]) is None:
                raise StaleWrite
        return self.at(scenario)

    def leave(self, scenario: int) -> None:
        """Clears the table. A half-played scene keeps its dice."""
        with self._database.transaction():
            stage = self._stage(scenario)[1]
            if stage.scene is not None or stage.closing is not None:
                self._keep(scenario, stage.but(scene=None, closing=None))

    def at(self, scenario: int, seen: str | None = None) -> Staged:
        """What is on the table, provided that it has not moved on."""
        staged = self.staged(scenario)
        if staged is None or seen not in (None, staged.mark):
            raise StaleWrite
        return staged

    def play(self, scenario: int, command: SceneCommand, seen: str | None = None) -> Staged:
        """The GM's command."""
        with self._database.transaction():
            self._conduct(scenario, self.at(scenario, seen), command, from_seat=False)
        return self.at(scenario)

    def asked(self, scenario: int, doll: int) -> Asked | None:
        """The die that the player of the doll with this identity may give now."""
        staged = self.staged(scenario)
        return asked_of(staged.scene, staged.sitting, doll) if staged and staged.scene else None

    def roll_from_seat(self, scenario: int, doll: int, token: str, face: int | None = None) -> None:
        """Answers what was `asked`; with no `face` the app rolls. Other dolls' dice do not make it stale."""
        with self._database.transaction():
            if (asked := self.asked(scenario, doll)) is None or asked.token != token:
                raise StaleWrite
            self._conduct(scenario, self.at(scenario), RollDie(doll=doll, face=face), from_seat=True)

    def close(self, scenario: int, paid: Collection[int] | None = None, seen: str | None = None) -> Staged:
        """Hands out the rewards of the cycle on the table. `paid` are dolls' identities, as in `closing`."""
        with self._database.transaction():
            staged = self.at(scenario, seen)
            campaign, step = staged.campaign, staged.step
            if staged.scene or entry_for(campaign, step):
                raise StaleWrite
            members = party_at(campaign, step.point).members
            dolls = None if paid is None else [one.known for one in members if one.known.id in paid]
            self._campaigns.enter(scenario, closing(campaign, step.cycle, dolls))
        return self.at(scenario)

    def reopen(self, scenario: int, seen: str | None = None) -> Staged:
        """Takes back the closing on the table."""
        with self._database.transaction():
            staged = self.at(scenario, seen)
            if staged.scene or not (entry := entry_for(staged.campaign, staged.step)):
                raise StaleWrite
            self._campaigns.take_back(scenario, entry.id)
        return self.at(scenario)

    def _conduct(self, scenario: int, staged: Staged, command: SceneCommand, *, from_seat: bool) -> None:
        stage = self._stage(scenario)[1]
        if stage.scene is None:
            raise StaleWrite
        try:
            done = conduct(staged.campaign, staged.step, staged.sitting, command, from_seat=from_seat)
        except NotNow as error:
            raise StaleWrite from error
        if done.dropped:
            self._campaigns.take_back(scenario, done.dropped.id)
        if done.added:
            self._campaigns.enter(scenario, done.added)
        self._keep(scenario, stage.but(sittings={**stage.sittings, stage.scene: done.sitting}))

    def _stage(self, scenario: int) -> tuple[str, _Stage]:
        name = f"scenes.{scenario}.{self._records.mark(scenario).group}"
        return name, self._preferences.read(name, _Stage, _Stage())

    def _keep(self, scenario: int, stage: _Stage) -> None:
        kept = stage.but(revision=stage.revision + 1).model_dump(mode="json", exclude_defaults=True)
        self._preferences.set(self._stage(scenario)[0], kept)


def _step(campaign: Campaign, stage: _Stage) -> Step | None:
    if stage.scene is not None:
        return step_of_scene(campaign, stage.scene)
    cycles = campaign.identities.cycles
    return Step(cycles.index(stage.closing), Part.CLOSING) if stage.closing in cycles else None


def _staged(mark: str, campaign: Campaign, stage: _Stage) -> Staged | None:
    if (step := _step(campaign, stage)) is None:
        return None
    if stage.scene is None:
        return Staged(mark, campaign, step, Sitting(), None)
    sitting = stage.sittings.get(stage.scene, Sitting())
    return Staged(mark, campaign, step, sitting, playing(campaign, step, sitting.attempt))
