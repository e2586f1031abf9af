"""The rules, unchanged, compiled by Numba over NumPy records.

Each dataclass becomes a record with the same fields, less its text. A list becomes a fixed array and a
length, and reads as an array of that length, so a whole `Battle` is one block of memory passed by pointer.
A `Sequence`, which is part of a map's index, stays where it is: the record holds its address.
Importing this module compiles the simulator, or loads it from Numba's cache.
"""

import importlib
import inspect
import mmap
import sys
import weakref
from array import array
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from functools import cache, wraps
from typing import Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core import caching, cgutils
from numba.core.typing.templates import infer_global
from numba.extending import intrinsic, overload, overload_method
from numpy.typing import NDArray

from rules.core.ground_records import MAX_CORNERS
from rules.core.routes import KNOWN_ROUTES, KNOWN_SIZE, room_to_search
from rules.core.state import Battle
from rules.forecast import play
from rules.forecast.machine import ENTRY, are_plain, as_one_program, teach_records
from rules.forecast.seating import seated, seats_of
from rules.forecast.sources import COMPILED_MODULES, fingerprint
from rules.forecast.tactics.notes import (
    KINDS,
    MORE_ROOM,
    MOST_ANSWERS,
    PAIRS,
    ROW,
    ROWS,
    SLOTS,
    STEPS,
    Answer,
    Notes,
    Outlook,
    clear_row,
    new_answer,
    new_outlook,
)
from rules.forecast.tactics.sizing import blank_notes, notes_on
from rules.plan.limits import (
    MAX_ABILITIES,
    MAX_CARRIED_WEAPONS,
    MAX_CONDITIONS,
    MAX_FIGHTERS,
    MAX_SCENES,
    MAX_TERRAIN,
    MAX_ZONES,
)
from rules.plan.walls import MAX_DOORS

# Nothing is allocated, so reference counting is pure cost.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
CAPACITY = {
    "fighters": MAX_FIGHTERS,
    "order": MAX_FIGHTERS,
    "spotted_by": MAX_FIGHTERS,
    "weapons": MAX_CARRIED_WEAPONS + 1,
    "measures": 1,  # forecasts take distances from positions
    "abilities": MAX_ABILITIES,
    "bears": MAX_CONDITIONS,
    "conditions": MAX_CONDITIONS,
    "zones": MAX_ZONES,
    "scenes": MAX_SCENES,
    "walls": MAX_TERRAIN,
    "shelters": MAX_TERRAIN,
    "gaps": MAX_TERRAIN,
    "shut": MAX_DOORS,
    "fighter_notes": MAX_FIGHTERS,
    "foes": MAX_FIGHTERS + 1,
    "sides": 2,
    "powers": MAX_ABILITIES,
    "seats": MAX_FIGHTERS,
    # These start as zeroes, and cost no memory until they are written.
    "answers": MOST_ANSWERS * MORE_ROOM + 1,
    "slots": SLOTS * MORE_ROOM,
    "known_routes": KNOWN_ROUTES * KNOWN_SIZE,
    "search": 3 * MAX_CORNERS,
    "outlooks": ROWS * ROW,
    "row_of_pair": PAIRS,
    "guises": KINDS,
    "boons": MAX_CONDITIONS * MAX_FIGHTERS,
}
# Where the size of a function is a poor guide to whether inlining it pays.
_INLINED = {
    *("attack_in", "outlook", "view_from", "_glance", "_ahead", "_best_change", "_attack_at"),
    *("choose_attack", "_checksum", "update_prices", "may_touch_foe", "_turned", "question_now"),
    *("choose_pin", "_care_for_objective", "_part_in_objective", "_finish", "_attack", "recall"),
    *("_note_dread", "covers_between", "outlook_row", "_short_cut"),
}
_CALLED = {
    *("line_between", "is_passable", "_detour", "_by_corners", "_round_doors", "_follow", "is_link_open"),
    *("handle_of", "is_at_door", "door_refusal", "opens_door", "opens_towards", "through_doors"),
    *("_to_the_brink", "no_further"),
    *("run_errand", "_go_its_way", "_is_passing", "power_of", "_menace_to_ward", "is_hurried"),
    *("_more_menace", "choose_errand", "_walk", "pace_of", "harm_from", "_run_chain", "_share_out"),
    *("_new_row", "row_for", "remember", "attack_on", "_look", "points_to_cover", "fire_harm", "blow_harm"),
    *("quarry_of", "turn_harms", "lunge_at", "action_harm", "_in_all", "find_moves", "choose_opening"),
    "attack_under",
}
_twins: list[Any] = []  # Numba holds them only weakly


@cache
def _fields(record: type) -> dict[str, Any]:
    return {
        name: hint for name, hint in get_type_hints(record).items() if hint is not str and name != "waypoints"
    }


@cache
def _dtype(hint: type) -> np.dtype[Any]:
    if not is_dataclass(hint):
        return np.dtype(hint if hint in (bool, float) else np.int64)
    scalars: list[Any] = []
    arrays: list[Any] = []
    # A battle's record holds its notes too, room for routes, and each fighter's id before it was seated.
    room = dict.fromkeys(("search", "known_routes"), list[float])
    extras = {**_fields(Notes), **room, "seats": list[int]} if hint is Battle else {}
    for name, field in (_fields(hint) | extras).items():
        if get_origin(field) is list:
            scalars.append((f"{name}_length", np.int64))
            (item,) = get_args(field)
            # Numba cannot nest an array of booleans. Slots are read at random, so they are kept small.
            kind = np.uint8 if item is bool else np.uint16 if name == "slots" else _dtype(item)
            arrays.append((f"{name}_items", kind, (CAPACITY[name],)))
        elif get_origin(field) is Sequence:
            scalars += [(f"{name}_length", np.int64), (_address(name, field), np.int64)]
        else:
            scalars.append((name, _dtype(field)))
    return np.dtype(scalars + arrays, align=True)


def _address(name: str, hint: Any) -> str:
    return f"{name}_floats" if get_args(hint) == (float,) else f"{name}_ints"


@cache
def _blank_list(numbers: tuple[int, ...]) -> "array[int]":
    return array("q", numbers)


def _fill(records: NDArray[Any], values: Sequence[Any]) -> None:
    """Copy dataclasses, or numbers, into the start of an array."""
    count = len(values)
    if not is_dataclass(values[0]):
        records[:count] = values
        return
    record: type = type(values[0])
    for name, hint in _fields(record).items():
        column = [getattr(value, name) for value in values]
        if get_origin(hint) is Sequence:
            lent = [(_blank_list(each) if type(each) is tuple else each).buffer_info() for each in column]
            records[_address(name, hint)][:count], records[f"{name}_length"][:count] = zip(*lent, strict=True)
        elif isinstance(column[0], list):
            records[f"{name}_length"][:count] = [len(items) for items in column]
            for slot, items in zip(records[f"{name}_items"], column, strict=False):
                if items:
                    _fill(slot, items)
        else:
            _fill(records[name], column)


def _blank(count: int) -> NDArray[Any]:
    """Straight from the system, which hands over zeroes a page at a time, as they are touched."""
    size = max(count, 1) * _dtype(Battle).itemsize
    memory = mmap.mmap(-1, size) if sys.platform == "win32" else mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    return np.frombuffer(memory, _dtype(Battle), count)


def pack(battles: Sequence[Battle]) -> NDArray[Any]:
    """With the fighters in sheet order, and blank notes."""
    records, seats = _blank(len(battles)), seats_of(battles)
    battles = list(map(seated, battles, seats))
    _fill(records, battles)
    weakref.finalize(records, list.clear, [battle.ground for battle in battles])  # they point into these
    zeroes: dict[str, Any] = {name: [] for name in ("answers", "slots", "row_of_pair", "guises", "boons")}
    _fill(records, [replace(blank_notes(battle), **zeroes) for battle in battles])
    for row, ids in zip(records["seats_items"], seats, strict=True):
        row[: len(ids)] = ids
    return records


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

        def copy_fighters(count: Any) -> None:
            """Less their weapons, which are most of their bytes and never change."""
            fighter = record.typeof("fighters_items").dtype
            number = count.type
            with cgutils.for_range(builder, count) as loop:
                own = builder.mul(loop.index, number(fighter.size))

                def part(battle: Any, offset: int) -> Any:
                    return builder.gep(place(battle, "fighters_items"), [builder.add(own, number(offset))])

                def copy_part(offset: int, size: Any) -> None:
                    cgutils.raw_memcpy(builder, *(part(battle, offset) for battle in battles), size, 1)

                copy_part(0, number(fighter.offset("weapons_items")))
                copy_part(fighter.offset("spotted_by_items"), number(MAX_FIGHTERS))
                for name in ("abilities", "bears"):
                    length = builder.bitcast(
                        part(battles[1], fighter.offset(f"{name}_length")), number.as_pointer()
                    )
                    size = context.get_abi_sizeof(
                        context.get_data_type(fighter.typeof(f"{name}_items").dtype)
                    )
                    with builder.if_then(builder.icmp_signed(">", builder.load(length), number(0))):
                        copy_part(
                            fighter.offset(f"{name}_items"), builder.mul(builder.load(length), number(size))
                        )

        one = context.get_constant(types.int64, 1)
        for name in play.CHANGING:
            if name in record.fields:
                copy(name, one, record.typeof(name))
            else:
                length = builder.load(place(battles[1], f"{name}_length", types.int64))
                copy(f"{name}_length", one, types.int64)
                if name == "fighters":
                    copy_fighters(length)
                else:
                    copy(f"{name}_items", length, record.typeof(f"{name}_items").dtype)

    return types.void(record, record), generate


def _restore(battle: Battle, start: Battle) -> None:
    _copy_changing(battle, start)


def _clear_row(notes: Notes, row: int) -> None:
    for at in range(row, row + STEPS):
        if notes.outlooks[at].theirs > 0:  # reading leaves an untouched page free
            notes.outlooks[at].theirs = 0.0


def _new_answer(notes: Notes, at: int) -> Answer:
    return notes.answers[at]


def _new_outlook(notes: Notes, at: int) -> Outlook:
    return notes.outlooks[at]


def _room_to_search(battle: Battle) -> Battle:
    return battle


def _notes_on(battle: Battle) -> Battle:
    return battle


# These make new objects when they are not compiled.
_STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {
    play.restore: _restore,
    play.play_fight: play.fight_on,
    notes_on: _notes_on,
    room_to_search: _room_to_search,
    clear_row: _clear_row,
    new_answer: _new_answer,
    new_outlook: _new_outlook,
}


def _same_code(function: Callable[..., Any]) -> Callable[..., Any]:
    """An overload that answers every call with `function`; Numba binds arguments by its signature."""
    return wraps(function)(lambda *arguments: function)


def _is_small(function: Callable[..., Any]) -> bool:
    """A rule that only looks, and not at every fighter. Inlined, the tuples that it passes about vanish."""
    code = function.__code__
    is_rule = function.__module__.startswith("rules.core")
    scans = "dice" in code.co_varnames or {"fighters", "shelters"} & set(code.co_names)
    if function.__name__ in _CALLED:
        return False
    return function.__name__ in _INLINED or (not scans and (is_rule or len(code.co_code) < 400))


def _teach_numba() -> None:
    teach_records(_dtype, (Battle, play.RandomDice))
    for module in map(importlib.import_module, COMPILED_MODULES):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _STAND_INS:
                # Not `register_jitable`, which compiles a function again for callers with other options.
                twin = numba.njit(forceinline=_is_small(function), no_cpython_wrapper=True, **OPTIONS)(
                    function
                )
                infer_global(function, types.Dispatcher(twin))
                _twins.append(twin)
    for plain, stand_in in _STAND_INS.items():
        overload(plain, jit_options={**OPTIONS, "forceinline": True}, strict=False)(_same_code(stand_in))
    for name, method in inspect.getmembers(play.RandomDice, inspect.isfunction):
        if not name.startswith("_"):
            overload_method(types.Record, name, jit_options=OPTIONS, strict=False)(_same_code(method))


@numba.njit(no_cpython_wrapper=True, **OPTIONS)  # type: ignore[call-overload, untyped-decorator]
def _play_plain(*arguments: Any) -> None:
    """`machine` gives it a copy of its own of all that it calls."""
    play.play_seated(*arguments)


def _entry(
    is_plain: bool, starts: Any, battles: Any, dice: Any, seed: int, first_run: int, results: Any, sums: Any
) -> None:
    arguments = starts, battles, dice[0], seed, first_run, results, sums
    if is_plain:
        _play_plain(*arguments)
    else:
        play.play_seated(*arguments)


def _compile() -> Callable[..., None]:
    _teach_numba()
    _entry.__qualname__ = ENTRY + fingerprint()
    # Numba would file it under this folder's path, and so compile again when the app is moved.
    caching.UserProvidedCacheLocator.get_suitable_cache_subpath = classmethod(lambda *_: "forecast")
    battles, dice = (numba.from_dtype(_dtype(record))[::1] for record in (Battle, play.RandomDice))
    counts = types.int64[:, :, ::1]
    signature = types.void(types.boolean, battles, battles, dice, types.int64, types.int64, counts, counts)
    with as_one_program():
        compiled: Callable[..., None] = numba.njit(signature, nogil=True, cache=True)(_entry)
    return compiled


_simulator = _compile()


# The scratch battles of earlier batches, by the id of their starts. Their notes need not be worked out again.
_idle: dict[int, list[NDArray[Any]]] = {}


def scratch_for(starts: NDArray[Any]) -> NDArray[Any]:
    """A copy of what is in use. As bytes: NumPy copies nested records a hundred times slower."""
    battles, record = _blank(len(starts)), starts.dtype
    copies, originals = (each.view(np.uint8).reshape(len(starts), -1) for each in (battles, starts))
    for name in record.names or ():
        field, offset = record.fields[name][:2]  # type: ignore[index]
        size = field.itemsize
        if name.endswith("_items"):
            size = field.base.itemsize * starts[name.replace("_items", "_length")].max()
        copies[:, offset : offset + size] = originals[:, offset : offset + size]
    return battles


def play_runs(
    starts: NDArray[Any], seed: int, first_run: int, results: play.Counts, sums: play.Counts
) -> None:
    """`play.play_runs` on packed battles. It releases the GIL."""
    if id(starts) not in _idle:
        _idle[id(starts)] = []
        weakref.finalize(starts, _idle.pop, id(starts), None)
    try:
        battles = _idle[id(starts)].pop()
    except IndexError:
        battles = scratch_for(starts)
    counted = np.zeros_like(sums)
    dice = np.zeros(1, _dtype(play.RandomDice))
    _simulator(are_plain(starts), starts, battles, dice, seed, first_run, results, counted)
    _idle[id(starts)].append(battles)
    for part, (ids, count) in enumerate(zip(starts["seats_items"], starts["fighters_length"], strict=True)):
        sums[part, ids[:count]] += counted[part, :count]
