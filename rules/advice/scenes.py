"""Scenes, or parts of them, that can do nothing for this party."""

from collections.abc import Iterator, Sequence

from rules.core.state import Battle
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import Cycle, FightSize, Scenario
from rules.plan.problems import Path, Problem
from rules.plan.scenes import SCENE_TIMES, Ambush, Consequence, Scene, SceneTime

_LEADS_TO: dict[SceneTime, FightSize] = {"before": "small", "between": "large"}

# Its code, its place within the scene, and its own values.
_Point = tuple[str, Path, dict[str, object]]


def idle_scenes(scenario: Scenario, index: int) -> Iterator[Problem]:
    """In the order of play. What is idle whoever plays is in `soundness.idle_parts`."""
    cycle = scenario.cycles[index]
    if not (cycle.scenes and scenario.attending(cycle).party):
        return
    party = party_alone(scenario.attending(cycle))
    for time in SCENE_TIMES:
        places = cycle.scenes_at(time)
        scenes = [cycle.scenes[at] for at in places]
        for turn, (at, scene) in enumerate(zip(places, scenes, strict=True)):
            earlier, later = scenes[:turn], scenes[turn + 1 :]
            named = {"at_term": f"scenes.at.{time}", "title": f" “{scene.title}”" if scene.title else ""}
            for code, within, values in (
                *_check(party, scene),
                *_ambush(cycle, scene, earlier, later),
                *_toll(party, scene, earlier),
            ):
                yield Problem(
                    f"advice.scene.{code}", ("cycles", index, "scenes", at, *within), named | values
                )


def _results(scene: Scene) -> tuple[Consequence, ...]:
    return (scene.passed, scene.failed) if scene.check else (scene.passed,)


def _ambushes(scene: Scene) -> set[Ambush | None]:
    return {follows.ambush for follows in _results(scene)}


def _check(party: Battle, scene: Scene) -> Iterator[_Point]:
    if (check := scene.check) is None or not (odds := scene_odds(party, scene)).rolls:
        return

    def chance_at(difficulty: int) -> float:
        return float(scene_odds(party, scene.but(check=check.but(difficulty=difficulty))).chance)

    values = {"stat_term": f"terms.stat.{check.stat}", "difficulty": check.difficulty}
    if odds.chance == 0:
        most = next((easier for easier in range(check.difficulty - 1, 1, -1) if chance_at(easier)), 1)
        yield "never_passes", ("check",), values | {"most": most}
    # Later on, the doll who cannot fail may be down.
    elif odds.chance == 1 and scene.at == "before" and scene.failed != Consequence():
        least = next((harder for harder in range(check.difficulty + 1, 31) if chance_at(harder) < 1), None)
        if least:
            yield "never_fails", ("check",), values | {"least": least}


def _ambush(cycle: Cycle, scene: Scene, earlier: Sequence[Scene], later: Sequence[Scene]) -> Iterator[_Point]:
    laid = _ambushes(scene) - {None}
    if not laid or scene.at not in _LEADS_TO:
        return
    fight = cycle.fight(_LEADS_TO[scene.at])
    if not fight.enemies:
        yield "no_fight", (), {}
    elif scene.check is None:  # it may stand for one that has been played
        return
    elif any(None not in _ambushes(other) for other in later):
        yield "overruled", (), {}
    elif laid.union(*map(_ambushes, earlier)) <= {fight.ambush, None}:
        yield "as_planned", (), {}


def _toll(party: Battle, scene: Scene, earlier: Sequence[Scene]) -> Iterator[_Point]:
    results, dolls = _results(scene), party.fighters
    if scene.at == "after":
        if any(follows.wound or follows.medical_slots for follows in results):
            yield "too_late", (), {}
        return
    if any(follows.medical_slots for follows in results) and not any(d.max_medical_slots for d in dolls):
        yield "no_slots", (), {}
        return
    for pool in ("wound", "medical_slots") if scene.at == "before" else ():
        is_short = any(getattr(doll, pool) < getattr(doll, f"max_{pool}") for doll in dolls)
        may_be_short = any(getattr(follows, pool) > 0 for other in earlier for follows in _results(other))
        if any(getattr(follows, pool) < 0 for follows in results) and not (is_short or may_be_short):
            yield "nothing_lost", (), {}
            return


def may_change_ambush(cycle: Cycle, size: FightSize) -> bool:
    usual = {cycle.fight(size).ambush, None}
    return any(_ambushes(scene) - usual for scene in cycle.scenes if _LEADS_TO.get(scene.at) == size)


def may_wound_before(cycle: Cycle) -> bool:
    """Before the small fight."""
    return any(each.wound > 0 for scene in cycle.scenes if scene.at == "before" for each in _results(scene))
