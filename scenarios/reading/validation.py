"""From loosely written data to a model, with every problem found in one pass.

The models say what is valid. This module first reads each value the way its writer meant it (a quoted
number, 권총 for pistol), refuses what pydantic would take too kindly (true for 1), and then turns
pydantic's errors into problems.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from annotated_types import MaxLen
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.plan.abilities import effects_for, whos_for
from rules.plan.limits import MAX_STAT
from rules.plan.model import Model
from rules.plan.problems import Path, Problem
from rules.plan.references import Spelling
from rules.plan.soundness import MAX_PROBLEMS
from scenarios.reading import spelling
from scenarios.reading.bad_file import BadFile
from scenarios.reading.decoding import clean_line, clean_text
from scenarios.reading.loose_json import Repeating

M = TypeVar("M", bound=Model)

_PROSE = ("notes", "briefing", "text")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LIST_LIMITS = {"party": "dolls", "cycles": "cycles"}
_INNER_LIMITS = {"abilities": "carried"} | {
    key: key for key in ("zones", "scenes", "items", "walls", "points")
}

# pydantic's type of error: our code, and the name of the bound in its context.
_CAUSES = {
    "missing": ("missing", None),
    "greater_than": ("value.above", "gt"),
    "greater_than_equal": ("value.at_least", "ge"),
    "less_than_equal": ("value.at_most", "le"),
    "int_from_float": ("value.whole", None),
    "string_too_short": ("value.blank", None),
    "string_too_long": ("value.long", "max_length"),
    "too_short": ("value.points", None),
    "segments": ("limit.segments", "most"),
    "doors": ("limit.doors", "most"),
    "amount": ("value.amount", "most"),
    "melee_range": ("weapon.melee_range", None),
    "melee_rate": ("weapon.melee_rate", None),
    "gun_range": ("weapon.gun_range", None),
    "gun_formula": ("weapon.gun_formula", None),
    "objective_target": ("objective_target", None),
    "ability_choice": ("ability.choice", None),
    "ability_misfit": ("ability.misfit", None),
    "ability_enemy": ("ability.enemy", None),
}
_BLAMED_FIELD = {"melee_range": "range", "gun_range": "range", "melee_rate": "rate"}


@dataclass(frozen=True, slots=True)
class Shape:
    """What a field holds, as far as a reader needs to know."""

    kind: Literal["model", "list", "point", "choice", "switch", "number", "amount", "text"]
    optional: bool = False
    of: Any = None  # The model, the shape of a list's items, or the choices.
    most: int = 0


def _shape(annotation: Any, metadata: tuple[Any, ...] = (), optional: bool = False) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], metadata, optional)
    if origin in (Union, UnionType):
        return _shape(arguments[0], metadata, True) if NoneType in arguments else Shape("amount")
    if origin is tuple and ... not in arguments:
        return Shape("point")
    if origin is tuple:
        most = next(limit.max_length for limit in metadata if isinstance(limit, MaxLen))
        return Shape("list", optional, _shape(arguments[0]), most)
    if origin is Literal:
        return Shape("choice", optional, arguments)
    if issubclass(annotation, Model):
        return Shape("model", optional, annotation)
    return Shape("switch" if annotation is bool else "text" if annotation is str else "number", optional)


@cache
def shapes(model: type[Model]) -> dict[str, Shape]:
    return {name: _shape(info.annotation, tuple(info.metadata)) for name, info in model.model_fields.items()}


def shown(value: object) -> str:
    """A wrong value, short and safe enough to quote in a message."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = clean_line(_SURROGATE.sub("\ufffd", str(value)[:200]))
    return text if len(text) <= 40 else f"{text[:40]}…"


class _Wrong(Exception):
    def __init__(self, cause: str, **values: object) -> None:
        self.cause, self.values = cause, values


@dataclass(slots=True)
class _Reader:
    """Builds models from the leaves up. A part that is wrong is noted and gets a stand-in."""

    problems: list[Problem] = field(default_factory=list)

    def note(self, cause: str, path: Path, owner: str, /, **values: object) -> None:
        self.problems.append(Problem(f"problem.{cause}", path, {"owner": shown(owner), **values}))
        if len(self.problems) >= MAX_PROBLEMS:
            raise BadFile(self.problems)

    def model(self, model: type[M], raw: dict[str, Any], path: Path, owner: str) -> M:
        if isinstance(raw.get("name"), str):
            owner = raw["name"]
        if isinstance(raw, Repeating):
            for key in raw.repeated:
                self.note("repeated_key", path, owner, key=shown(key))
        known, values = shapes(model), {}
        # Fields that have been reported, and those that hold a stand-in.
        unread: set[str] = set()
        rough: set[str] = set()
        for key, value in raw.items():
            if key not in known:
                hint = Spelling(known).hint(shown(key))
                self.note("unknown_key", path, owner, key=shown(key), **hint)
                unread.update(meant for meant in hint.values() if meant not in raw)
                continue
            noted = len(self.problems)
            try:
                values[key] = self.value(known[key], value, (*path, key), owner)
            except _Wrong as wrong:
                self.note(wrong.cause, (*path, key), owner, value=shown(value), **wrong.values)
                unread.add(key)
            if len(self.problems) > noted and _holds_models(known[key]):
                rough.add(key)
        try:
            return model.model_validate(values)
        except ValidationError as failure:
            for error in (each for each in failure.errors() if rough.isdisjoint(each["loc"][:1])):
                # A field already reported would be reported again: as missing, as a misfit, or as its cause.
                about = {*error["loc"][:1], error.get("ctx", {}).get("by")}
                if not (unread & about if error["loc"] else unread):
                    self.note_error(error, path, owner)
                if error["type"] == "ability_choice":
                    unread.add(str(error["loc"][0]))
                if error["loc"]:
                    values.pop(str(error["loc"][0]), None)
        return _stand_in(model, values)

    def note_error(self, error: ErrorDetails, path: Path, owner: str) -> None:
        if error["type"] == "too_short" and len(error["input"]) >= error["ctx"]["min_length"]:
            return  # pydantic counts only the items that were right
        cause, bound = _CAUSES.get(error["type"], ("value.wrong", None))
        place = (*path, *error["loc"])
        if error["type"] in _BLAMED_FIELD:
            place = (*place, _BLAMED_FIELD[error["type"]])
        limit = error["ctx"][bound] if bound else 0
        values = error["ctx"] if cause.startswith("limit.") else _ruled_out_by(error)
        self.note(cause, place, owner, value=shown(error["input"]), limit=int(limit), **values)

    def value(self, shape: Shape, raw: Any, path: Path, owner: str) -> Any:
        if raw is None and shape.optional:
            return None
        if shape.kind == "model":
            if not isinstance(raw, dict):
                raise _Wrong("value.object")
            return self.model(shape.of, raw, path, owner)
        if shape.kind == "list":
            return self.items(shape, raw, path, owner)
        if shape.kind == "point":
            if not isinstance(raw, list) or len(raw) != 2:
                raise _Wrong("value.point")
            return _number(raw[0], "x"), _number(raw[1], "y")
        return _scalar(shape, raw, path[-1])

    def items(self, shape: Shape, raw: Any, path: Path, owner: str) -> tuple[Any, ...]:
        if not isinstance(raw, list):
            raise _Wrong("value.list")
        if len(raw) > shape.most:
            # Refused at once: with the list left out, everything that names its entries would seem broken.
            cause = f"limit.{(_INNER_LIMITS if path[1:] else _LIST_LIMITS).get(str(path[-1]), 'entries')}"
            self.note(cause, path, owner, count=len(raw), most=shape.most)
            raise BadFile(self.problems)
        if shape.of.kind == "text" and set(map(type, raw)) == {str} and _is_clean("".join(raw)):
            return tuple(raw)  # as nearly every list of names is, and a file may hold thousands of long ones
        items = []
        for index, item in enumerate(raw):
            try:
                items.append(self.value(shape.of, item, (*path, index), owner))
            except _Wrong as wrong:
                self.note(wrong.cause, (*path, index), owner, value=shown(item), **wrong.values)
                if shape.of.kind == "model":
                    items.append(_stand_in(shape.of.of, {}))
                elif shape.of.kind == "point":
                    items.append((0, 0))
        return tuple(items)


def _is_clean(text: str) -> bool:
    return text.isprintable() and clean_text(text) == text


def _holds_models(shape: Shape) -> bool:
    return (shape.of if shape.kind == "list" else shape).kind == "model"


def _ruled_out_by(error: ErrorDetails) -> dict[str, str]:
    """The choice that a field of an ability goes against, and what would go with it."""
    if "by" not in error.get("ctx", {}):
        return {}
    by, choice = error["ctx"]["by"], error["ctx"]["choice"]
    values = {"by_term": f"terms.ability.{by}", "choice_term": f"terms.{by}.{choice}"}
    if error["type"] == "ability_choice":
        values["choices"] = ", ".join(whos_for(choice) if error["loc"] == ("who",) else effects_for(choice))
    return values


def _stand_in(model: type[M], values: dict[str, Any]) -> M:
    blanks = {name: "" for name, info in model.model_fields.items() if info.is_required()}
    return cast(M, model.model_construct(None, **(blanks | values)))


def _scalar(shape: Shape, raw: Any, key: str | int) -> Any:
    if isinstance(raw, str) and not raw.isascii() and _SURROGATE.search(raw):
        raise _Wrong("value.broken_text")
    if shape.kind == "text":
        if raw is None and key in (*_PROSE, "title", "label"):
            return ""
        if isinstance(raw, bool) or not isinstance(raw, str | int):
            raise _Wrong("value.text")
        return clean_text(str(raw)) if key in _PROSE else clean_line(str(raw))
    if shape.kind == "choice":
        return _choice(shape.of, shown(raw))
    if shape.kind == "switch":
        switch = spelling.SWITCHES.get(spelling.plain(shown(raw)))
        if switch is None:
            raise _Wrong("value.switch")
        return switch
    try:
        return _number(raw, key)
    except _Wrong:
        if shape.kind == "number":
            raise
        if not isinstance(raw, str):
            raise _Wrong("value.amount", limit=MAX_STAT) from None
        return spelling.plain(clean_line(raw))


def _choice(choices: tuple[str, ...], text: str) -> str:
    if text in choices:
        return text
    words = spelling.choice_words(choices)
    if spelling.fold(text) not in words:
        raise _Wrong("value.choice", choices=", ".join(choices), **Spelling(words).hint(text))
    return words[spelling.fold(text)]


def _number(raw: Any, key: str | int) -> int | float:
    if isinstance(raw, int | float) and not isinstance(raw, bool) and raw == raw:  # NaN is not itself
        if abs(raw) > 1e18:
            raise _Wrong("value.huge")
        return raw
    try:
        if isinstance(raw, str):
            return _number(spelling.number(clean_line(raw), key), key)
    except spelling.Ambiguous:
        raise _Wrong("value.ambiguous") from None
    except ValueError:
        pass
    raise _Wrong("value.number")


def read_model(model: type[M], raw: dict[str, Any], path: Path = ()) -> tuple[M, list[Problem]]:
    """The model and its problems. With any problem the model is a rough one, fit only for finding more."""
    reader = _Reader()
    return reader.model(model, raw, path, ""), reader.problems
