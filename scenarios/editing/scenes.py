"""Edits to a cycle's scenes, and to the items that they and its rewards hand out."""

from collections.abc import Iterable, Sequence

from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import SCENE_TIMES, Consequence, Scene, SceneCheck, SceneTime


def with_scene_added(cycle: Cycle, scene: Scene) -> tuple[Cycle, int]:
    """As the last of its time. These edits also give the index that the scene then has."""
    time = SCENE_TIMES.index(scene.at)
    earlier = [index for index, each in enumerate(cycle.scenes) if SCENE_TIMES.index(each.at) <= time]
    return _inserted(cycle, max(earlier, default=-1) + 1, scene)


def with_scene_duplicated(cycle: Cycle, index: int) -> tuple[Cycle, int]:
    # Another object, or the copy could be taken for the scene that was played.
    return _inserted(cycle, index + 1, cycle.scenes[index].model_copy())


def without_scene(cycle: Cycle, index: int) -> Cycle:
    scenes = list(cycle.scenes)
    del scenes[index]
    return cycle.but(scenes=scenes)


def with_scene_at(cycle: Cycle, index: int, at: SceneTime) -> tuple[Cycle, int]:
    scene = cycle.scenes[index]
    return (
        (cycle, index) if scene.at == at else with_scene_added(without_scene(cycle, index), scene.but(at=at))
    )


def with_scene_in_cycle(scenario: Scenario, cycle: int, index: int, to: int) -> Scenario:
    """As the last of its time in the cycle `to`."""
    scene = scenario.cycles[cycle].scenes[index]
    if to == cycle:
        return scenario
    left = scenario.with_cycle(cycle, without_scene(scenario.cycles[cycle], index))
    return left.with_cycle(to, with_scene_added(left.cycles[to], scene)[0])


def can_move(cycle: Cycle, index: int, by: int) -> bool:
    peers = cycle.scenes_at(cycle.scenes[index].at)
    return 0 <= peers.index(index) + by < len(peers)


def with_scene_moved(cycle: Cycle, index: int, by: int) -> tuple[Cycle, int]:
    """Past its neighbour, `by` being 1 or -1. It never passes a fight: see `with_scene_at`."""
    if not can_move(cycle, index, by):
        return cycle, index
    peers = cycle.scenes_at(cycle.scenes[index].at)
    return _inserted(without_scene(cycle, index), peers[peers.index(index) + by], cycle.scenes[index])


def rolled_by(scene: Scene, who: str | None, earlier: Iterable[Scene] = ()) -> Scene:
    """With nobody, the check goes, and what follows a failure with it.

    Both come back from the latest of the scene's `earlier` states that had a check.
    """
    if who is None:
        return scene.but(check=None, failed=Consequence())
    once = scene if scene.check else next((state for state in earlier if state.check), scene)
    failed = once.failed if scene.failed == Consequence() else scene.failed
    return scene.but(check=(once.check or SceneCheck(stat="cognition")).but(who=who), failed=failed)


def with_item(items: Sequence[str], name: str, known: Iterable[str]) -> tuple[str, ...]:
    """Raises `LookupError` if the armoury no longer has it."""
    if name not in known:
        raise LookupError(name)
    return (*items, name)


def without_item(items: Sequence[str], name: str) -> tuple[str, ...]:
    """One copy fewer. Raises `LookupError` if there is none."""
    last = {each: index for index, each in enumerate(items)}[name]
    return (*items[:last], *items[last + 1 :])


def _inserted(cycle: Cycle, index: int, scene: Scene) -> tuple[Cycle, int]:
    return cycle.but(scenes=(*cycle.scenes[:index], scene, *cycle.scenes[index:])), index
