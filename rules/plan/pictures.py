"""The pictures that a scenario names. Their bytes are kept elsewhere."""

from collections.abc import Iterator, Mapping

from rules.plan.model import Model
from rules.plan.plans import FIGHT_SIZES, Scenario
from rules.plan.problems import Path


def pictures_in(scenario: Scenario) -> Iterator[tuple[Path, str]]:
    """Each field that names one, with that name."""
    for list_name in ("party", "enemies"):
        for index, sheet in enumerate(getattr(scenario, list_name)):
            if sheet.portrait:
                yield (list_name, index, "portrait"), sheet.portrait
    for index, cycle in enumerate(scenario.cycles):
        for size in FIGHT_SIZES:
            if (table := cycle.fight(size).map) and table.image:
                yield ("cycles", index, size, "map", "image"), table.image


def picture_names(scenario: Scenario) -> list[str]:
    return list(dict.fromkeys(name for _, name in pictures_in(scenario)))


def with_pictures_named(scenario: Scenario, names: Mapping[str, str | None]) -> Scenario:
    """Each picture in `names` gets its new name, or with None is taken out."""
    changes = {path: names[name] for path, name in pictures_in(scenario) if names.get(name, name) != name}
    lists = {each: list(getattr(scenario, each)) for each in ("party", "enemies", "cycles")}
    for (list_name, index, *fields), name in changes.items():
        entries = lists[str(list_name)]
        entries[int(index)] = _with(entries[int(index)], [*map(str, fields)], name)
    return scenario.but(**lists) if changes else scenario


def _with(part: Model, fields: list[str], name: str | None) -> Model:
    first, *rest = fields
    return part.but(**{first: _with(getattr(part, first), rest, name) if rest else name})
