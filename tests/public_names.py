"""Lists what `rules` and `scenarios` offer, in the form of `data/public-names-version-1.json`."""

import ast
import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path


def defined_in(file):
    """Its own top-level names, and those that it hands on with `__all__`."""
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        for target in getattr(node, "targets", [getattr(node, "target", None)]):
            yield from (each.id for each in ast.walk(target or ast.Pass()) if isinstance(each, ast.Name))
            if getattr(target, "id", "") == "__all__":
                yield from ast.literal_eval(node.value)


def parameters(function):
    """Their names: `/` marks a positional one, `.` a keyword one, and `=` one with a default."""
    try:
        listed = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    marks = {inspect.Parameter.VAR_POSITIONAL: "*{}", inspect.Parameter.VAR_KEYWORD: "**{}"}
    marks |= {inspect.Parameter.POSITIONAL_ONLY: "/{}", inspect.Parameter.KEYWORD_ONLY: ".{}"}
    return " ".join(
        marks.get(each.kind, "{}").format(each.name) + ("" if each.default is each.empty else "=")
        for each in listed
    )


def members(owner):
    own = [base for base in owner.__mro__ if base.__module__.partition(".")[0] in ("rules", "scenarios")]
    names = {name for base in own for name in (*vars(base), *vars(base).get("__annotations__", ()))}
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def describe(value):
    if isinstance(value, type) and issubclass(value, Enum):
        return {"values": {name: member.value for name, member in value.__members__.items()}}
    if isinstance(value, type):
        found = {name: getattr(value, name, None) for name in members(value)}
        calls = {name: parameters(each) if inspect.isroutine(each) else None for name, each in found.items()}
        return {"call": parameters(value), "members": calls}
    return {"call": parameters(value)} if inspect.isroutine(inspect.unwrap(value)) else {}


def public_names(root: Path):
    listed = {}
    for file in sorted(file for package in ("rules", "scenarios") for file in (root / package).rglob("*.py")):
        name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        module = import_module(name)
        names = [each for each in defined_in(file) if not each.startswith("_") and hasattr(module, each)]
        listed[name] = {each: describe(getattr(module, each)) for each in names}
    return listed
