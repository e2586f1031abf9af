"""All of Numba's machinery: the rules, unchanged, compiled over NumPy records.

Each dataclass becomes a record with the same fields, less its text. A list becomes a fixed array and a
length, and reads as an array of that length, so a whole `Battle` is one block of memory passed by pointer.
Importing this module compiles the simulator, or loads it from Numba's cache.
"""

import importlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache, wraps
from typing import Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.typing.templates import AttributeTemplate, infer_global
from numba.extending import infer_getattr, intrinsic, lower_getattr, overload, overload_method
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from rules.core.state import Battle
from rules.forecast import play
from rules.forecast.sources import COMPILED_MODULES, fingerprint
from rules.plan.limits import MAX_CARRIED_WEAPONS, MAX_FIGHTERS, MAX_TERRAIN

# Nothing is allocated, so reference counting is pure cost.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
CAPACITY = {
    "fighters": MAX_FIGHTERS,
    "order": MAX_FIGHTERS,
    "spotted_by": MAX_FIGHTERS,
    "weapons": MAX_CARRIED_WEAPONS + 1,
    "measures": 1,  # forecasts take distances from positions
    "walls": MAX_TERRAIN,
    "shelters": MAX_TERRAIN,
    "waypoints": MAX_TERRAIN * 4,
    "walks": MAX_TERRAIN * 4,
}
_twins: list[Any] = []  # Numba holds them only weakly


@cache
def _fields(record: type) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(record).items() if hint is not str}


@cache
def _dtype(hint: type) -> np.dtype[Any]:
    if not is_dataclass(hint):
        return np.dtype(hint if hint in (bool, float) else np.int64)
    scalars: list[Any] = []
    arrays: list[Any] = []
    for name, field in _fields(hint).items():
        if get_origin(field) is list:
            scalars.append((f"{name}_length", np.int64))
            (item,) = get_args(field)
            # Numba cannot nest an array of booleans.
            arrays.append((f"{name}_items", np.uint8 if item is bool else _dtype(item), (CAPACITY[name],)))
        else:
            scalars.append((name, _dtype(field)))
    return np.dtype(scalars + arrays, align=True)


def _fill(records: NDArray[Any], values: Sequence[Any]) -> None:
    """Copy dataclasses, or numbers, into the start of an array."""
    count = len(values)
    if not is_dataclass(values[0]):
        records[:count] = values
        return
    record: type = type(values[0])
    for name in _fields(record):
        column = [getattr(value, name) for value in values]
        if isinstance(column[0], list):
            records[f"{name}_length"][:count] = [len(items) for items in column]
            for slot, items in zip(records[f"{name}_items"], column, strict=False):
                if items:
                    _fill(slot, items)
        else:
            _fill(records[name], column)


def pack(battles: Sequence[Battle]) -> NDArray[Any]:
    records = np.zeros(len(battles), _dtype(Battle))
    _fill(records, battles)
    return records


class _Lists(AttributeTemplate):  # type: ignore[misc]
    key = types.Record

    def generic_resolve(self, record: Any, name: str) -> Any:
        if f"{name}_items" in record.fields:
            return types.Array(record.typeof(f"{name}_items").dtype, 1, "C")
        return None


def _list_reader(name: str) -> Callable[..., Any]:
    def read(context: Any, builder: Any, record: Any, value: Any) -> Any:
        def member(field: str, kind: Any) -> Any:
            return cgutils.get_record_member(
                builder, value, record.offset(field), context.get_data_type(kind)
            )

        item = record.typeof(f"{name}_items").dtype
        size = context.get_constant(types.intp, context.get_abi_sizeof(context.get_data_type(item)))
        array = context.make_array(types.Array(item, 1, "C"))(context, builder)
        length = builder.load(member(f"{name}_length", types.int64))
        populate_array(array, member(f"{name}_items", item), [length], [size], size, meminfo=None)
        return array._getvalue()

    return read


@intrinsic  # type: ignore[untyped-decorator]
def _copy_changing(_: Any, record: Any, __: Any) -> Any:
    """Copies the bytes of `play.CHANGING` from the second battle to the first; of a list, those in use."""

    def generate(context: Any, builder: Any, _: Any, battles: Any) -> None:
        def place(battle: Any, field: str, kind: Any = types.uint8) -> Any:
            return cgutils.get_record_member(
                builder, battle, record.offset(field), context.get_data_type(kind)
            )

        def copy(field: str, count: Any, kind: Any) -> None:
            size = context.get_abi_sizeof(context.get_data_type(kind))
            cgutils.raw_memcpy(builder, *(place(battle, field) for battle in battles), count, size)

        one = context.get_constant(types.int64, 1)
        for name in play.CHANGING:
            if name in record.fields:
                copy(name, one, record.typeof(name))
            else:
                length = builder.load(place(battles[1], f"{name}_length", types.int64))
                copy(f"{name}_length", one, types.int64)
                copy(f"{name}_items", length, record.typeof(f"{name}_items").dtype)

    return types.void(record, record), generate


def _restore(battle: Battle, start: Battle) -> None:
    _copy_changing(battle, start)


def _same_code(function: Callable[..., Any]) -> Callable[..., Any]:
    """An overload that answers every call with `function`; Numba binds arguments by its signature."""
    return wraps(function)(lambda *arguments: function)


def _is_small(function: Callable[..., Any]) -> bool:
    """A rule that only looks, and not at every fighter. Inlined, the tuples that it passes about vanish."""
    code = function.__code__
    is_rule = function.__module__.startswith("rules.core")
    scans = "dice" in code.co_varnames or {"fighters", "waypoints", "shelters"} & set(code.co_names)
    return not scans and (is_rule or len(code.co_code) < 400)


def _teach_numba() -> None:
    # Loops here run over a handful of fighters: vectorising them only slows the compile and the code.
    numba.config.LOOP_VECTORIZE = 0
    infer_getattr(_Lists)
    for name in CAPACITY:
        lower_getattr(types.Record, name)(_list_reader(name))
    for module in map(importlib.import_module, COMPILED_MODULES):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not play.restore:
                # Not `register_jitable`, which compiles a function again for callers with other options.
                twin = numba.njit(forceinline=_is_small(function), no_cpython_wrapper=True, **OPTIONS)(
                    function
                )
                infer_global(function, types.Dispatcher(twin))
                _twins.append(twin)
    overload(play.restore, jit_options=OPTIONS, strict=False)(_same_code(_restore))
    for name, method in inspect.getmembers(play.RandomDice, inspect.isfunction):
        if not name.startswith("_"):
            overload_method(types.Record, name, jit_options=OPTIONS, strict=False)(_same_code(method))


def _entry(starts: Any, battles: Any, dice: Any, seed: int, first_run: int, results: Any, sums: Any) -> None:
    play.play_runs(starts, battles, dice[0], seed, first_run, results, sums)


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """A function that only the entry calls.

    Numba would optimise each one and make machine code of it, with all that it calls, at every level of the
    call tree. Leaving that to the entry halves the compile, and lets LLVM see the whole program.
    """

    def _is_entry(self) -> bool:
        return bool(self.name == _entry.__qualname__)

    def _optimize_final_module(self) -> None:
        if self._is_entry():
            for function in self._final_module.functions:
                if not function.is_declaration and function.linkage.name == "linkonce_odr":
                    function.linkage = "internal"
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._is_entry():
            super()._finalize_final_module()
        self._finalized = True


def _link_entry(codegen: Any, name: str, environment: Any, link: Any = JITCPUCodegen.set_env) -> None:
    """Only the entry has machine code to link to Python."""
    if _entry.__qualname__ in name:
        link(codegen, name, environment)


@contextmanager
def _as_one_program() -> Iterator[None]:
    usual = JITCPUCodegen._library_class, JITCPUCodegen.set_env
    JITCPUCodegen._library_class, JITCPUCodegen.set_env = _Part, _link_entry
    try:
        yield
    finally:
        JITCPUCodegen._library_class, JITCPUCodegen.set_env = usual


def _compile() -> Callable[..., None]:
    _teach_numba()
    _entry.__qualname__ = f"simulator_{fingerprint()}"
    battles, dice = (numba.from_dtype(_dtype(record))[::1] for record in (Battle, play.RandomDice))
    counts = types.int64[:, :, ::1]
    signature = types.void(battles, battles, dice, types.int64, types.int64, counts, counts)
    with _as_one_program():
        compiled: Callable[..., None] = numba.njit(signature, nogil=True, cache=True)(_entry)
    return compiled


_simulator = _compile()


def play_runs(
    starts: NDArray[Any], seed: int, first_run: int, results: play.Counts, sums: play.Counts
) -> None:
    """`play.play_runs` on packed battles. It releases the GIL."""
    # As bytes: NumPy copies nested records field by field, which is a hundred times slower.
    battles = starts.view(np.uint8).copy().view(starts.dtype)
    _simulator(starts, battles, np.zeros(1, _dtype(play.RandomDice)), seed, first_run, results, sums)
