"""Something to tell the GM about a scenario: an error, a broken build limit or a piece of advice."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Path = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Problem:
    """`code` is worded when shown, with `values`. `path` is its place in the scenario file."""

    code: str
    path: Path = ()
    values: Mapping[str, object] = field(default_factory=dict)
