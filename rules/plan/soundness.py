"""What is wrong with a scenario as a whole: names that lead nowhere, limits passed, and loose ends."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from rules.plan.limits import MAX_ABILITIES, MAX_CONDITIONS, MAX_FIGHTERS
from rules.plan.plans import Fight, Scenario
from rules.plan.problems import Path, Problem
from rules.plan.references import LIST_NAMES, Spelling, fights, handed_out, names, references
from rules.plan.scenes import Consequence, Scene
from rules.plan.sheets import Doll

# Nobody reads more, and a hostile file could hold millions.
MAX_PROBLEMS = 200


def broken_references(scenario: Scenario) -> list[Problem]:
    """What makes a scenario unplayable, and its file unopenable. Check this before saving an edit."""
    checks = _duplicates, _commanders, _crowds, _unknown, _zones, _too_able
    found = chain.from_iterable(check(scenario) for check in checks)
    return list(islice(found, MAX_PROBLEMS))


def _duplicates(scenario: Scenario) -> Iterator[Problem]:
    for list_name in LIST_NAMES:
        seen: set[str] = set()
        for index, name in enumerate(names(scenario, list_name)):
            if name and name in seen:
                yield Problem("problem.duplicate_name", (list_name, index, "name"), {"name": name})
            seen.add(name)


def _commanders(scenario: Scenario) -> Iterator[Problem]:
    commanders = [index for index, doll in enumerate(scenario.party) if doll.commander]
    for index in commanders[1:]:
        first = scenario.party[commanders[0]].name
        yield Problem("problem.two_commanders", ("party", index, "commander"), {"name": first})


def _attending(scenario: Scenario, fight: Path) -> tuple[Doll, ...]:
    return scenario.attending(scenario.cycles[int(fight[1])]).party


def _crowds(scenario: Scenario) -> Iterator[Problem]:
    for path, fight in fights(scenario):
        count = len(_attending(scenario, path)) + fight.enemy_count + fight.ally_count
        if count > MAX_FIGHTERS:
            yield Problem("problem.limit.fighters", path, {"count": count, "most": MAX_FIGHTERS})


def _zones(scenario: Scenario) -> Iterator[Problem]:
    """With no map, the zone that an objective names is passed over."""
    for path, fight in fights(scenario):
        if fight.map is None:
            continue
        known = [zone.name for zone in fight.map.zones]
        for index, name in enumerate(known):
            if name and name in known[:index]:
                yield Problem(
                    "problem.duplicate_name", (*path, "map", "zones", index, "name"), {"name": name}
                )
        if (zone := fight.objective.zone) and zone not in known:
            values = {"name": zone, **Spelling(known).hint(zone)}
            yield Problem("problem.unknown.zones", (*path, "objective", "zone"), values)


def _too_able(scenario: Scenario) -> Iterator[Problem]:
    if len(scenario.abilities) <= MAX_ABILITIES:
        return
    armoury = {item.name: item for item in scenario.gear if item.abilities}
    modifying = {ability.name for ability in scenario.abilities if ability.effect == "modify"}
    conditions: dict[tuple[str, str], set[str]] = {}
    for side in ("party", "enemies"):
        for index, sheet in enumerate(getattr(scenario, side)):
            items = armoury.keys() & sheet.gear
            carried = set(sheet.abilities).union(*(armoury[name].abilities for name in items))
            conditions[side, sheet.name] = carried & modifying
            if len(carried) > MAX_ABILITIES:
                values = {"owner": sheet.name, "count": len(carried), "most": MAX_ABILITIES}
                yield Problem("problem.limit.abilities", (side, index, "abilities"), values)
    for path, fight in fights(scenario) if len(modifying) > MAX_CONDITIONS else ():
        party = [conditions["party", doll.name] for doll in _attending(scenario, path)]
        groups = [conditions.get(("enemies", group.name), ()) for group in (*fight.enemies, *fight.allies)]
        if (count := len(set[str]().union(*party, *groups))) > MAX_CONDITIONS:
            yield Problem("problem.limit.conditions", path, {"count": count, "most": MAX_CONDITIONS})


def _unknown(scenario: Scenario) -> Iterator[Problem]:
    known = {list_name: set(names(scenario, list_name)) for list_name in LIST_NAMES}
    spellings: dict[str, Spelling] = {}
    for path, list_name, name in references(scenario):
        if name and name not in known[list_name]:
            kind = "items" if path[-2] == "items" else list_name
            if kind not in spellings:
                also = names(scenario, "gear") if kind == "items" else []
                spellings[kind] = Spelling([*names(scenario, list_name), *also])
            yield Problem(f"problem.unknown.{kind}", path, {"name": name, **spellings[kind].hint(name)})


def loose_ends(scenario: Scenario) -> list[Problem]:
    """Leftovers of ordinary editing. They are worth a word, but the scenario still opens and plays."""
    found = (problem for path, fight in fights(scenario) for problem in _loose_ends(scenario, path, fight))
    of_scenes = (
        problem
        for index, cycle in enumerate(scenario.cycles)
        for at, scene in enumerate(cycle.scenes)
        for problem in idle_parts(scene, ("cycles", index, "scenes", at))
    )
    return list(islice(chain(found, of_scenes, _items_in_both(scenario)), MAX_PROBLEMS))


def idle_parts(scene: Scene, path: Path = ()) -> Iterator[Problem]:
    """What is written in a scene and can never happen."""
    if scene.check is None and scene.failed != Consequence():
        yield Problem("problem.scene.no_check", (*path, "failed"))
    ambushes = [result for result in ("passed", "failed") if getattr(scene, result).ambush]
    if scene.at == "after" and ambushes:
        yield Problem("problem.scene.no_next_fight", (*path, ambushes[0], "ambush"))


def _items_in_both(scenario: Scenario) -> Iterator[Problem]:
    gear = set(names(scenario, "gear"))
    for path, list_name, name in handed_out(scenario):
        if list_name == "weapons" and name in gear:
            yield Problem("problem.scene.item_in_both", path, {"name": name})


def _loose_ends(scenario: Scenario, path: Path, fight: Fight) -> Iterator[Problem]:
    present = {
        "party": Counter(names(scenario, "party")),
        "enemies": Counter[str](),
        "allies": Counter[str](),
    }
    for side in ("enemies", "allies"):
        for group in getattr(fight, side):
            present[side][group.name] += group.count
    if (ward := fight.objective.protect) and ward not in present["allies"]:
        yield Problem("problem.absent_ally", (*path, "objective", "protect"), {"name": ward})
    target = fight.objective.target
    if fight.objective.kind == "defeat_target" and target not in present["enemies"]:
        yield Problem("problem.absent_target", (*path, "objective", "target"), {"name": target})
    if fight.map is None:
        return
    for side, unplaced in present.items():
        for index, place in enumerate(getattr(fight.map, side)):
            unplaced[place.name] -= 1
            if unplaced[place.name] < 0:
                yield Problem("problem.spare_place", (*path, "map", side, index), {"name": place.name})
            elif place.x > fight.map.width or place.y > fight.map.height:
                yield Problem("problem.off_table", (*path, "map", side, index), {"name": place.name})
