"""A scene as it is written becomes one that the rules can play."""

from rules.core.codes import UNSET, Side, Stat
from rules.core.scene_records import NO_CHANGE, Rollers, Sequel, StagedScene
from rules.plan.scenes import Ambush, Consequence, Scene

# By the side that springs it.
AMBUSHED: dict[Ambush, int] = {"none": UNSET, "party": Side.ENEMIES.value, "enemies": Side.PARTY.value}


def sequel_of(written: Consequence) -> Sequel:
    ambushed = NO_CHANGE if written.ambush is None else AMBUSHED[written.ambush]
    return Sequel(written.wound, written.medical_slots, ambushed)


def staged(scene: Scene) -> StagedScene:
    ready = StagedScene(passed=sequel_of(scene.passed), failed=sequel_of(scene.failed))
    if check := scene.check:
        ready.rollers, ready.stat = Rollers[check.who.upper()], Stat[check.stat.upper()]
        ready.difficulty = check.difficulty
    return ready
