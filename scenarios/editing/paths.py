"""Reads and replaces one value of a scenario by its path, such as `("party", 0, "grace")`."""

from typing import Any, TypeVar, cast

from rules.plan.problems import Path

_Whole = TypeVar("_Whole")


def value_at(whole: Any, path: Path) -> Any:
    """Raises `LookupError` if the path leads nowhere."""
    for step in path:
        if whole is None:
            raise LookupError(path)
        whole = whole[step] if isinstance(step, int) else getattr(whole, step)
    return whole


def with_value(whole: _Whole, path: Path, value: object) -> _Whole:
    """A validated copy of `whole` with `value` at `path`."""
    if not path:
        return cast(_Whole, value)
    step, holder = path[0], cast(Any, whole)
    part = with_value(value_at(whole, path[:1]), path[1:], value)
    if isinstance(step, int):
        return cast(_Whole, (*holder[:step], part, *holder[step + 1 :]))
    return cast(_Whole, holder.but(**{step: part}))
