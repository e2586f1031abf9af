"""How the simulator's records are read, and how its functions become one program.

The program holds the simulator twice. In one copy the fields of `PLAIN` are constants, so that a fight with
no map, ability or objective pays nothing for them. Both are made from the same rules.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import llvmlite.binding
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.typing.templates import AttributeTemplate
from numba.cpython import slicing
from numba.extending import infer_getattr, lower_getattr, lower_setattr
from numba.np.arrayobj import populate_array, record_getattr
from numpy.typing import NDArray

from rules.core.ability_records import Boosts
from rules.core.codes import Goal, Layout
from rules.core.ground_records import Ground
from rules.core.state import Battle, Fighter, SetUp
from rules.forecast.tactics.notes import FighterNotes

ENTRY, PLAIN_ENTRY = "simulator_", "_play_plain"
# What a plain fight starts with, and no rule then changes.
PLAIN: dict[type, dict[str, int]] = {
    Battle: {
        **{f"{name}_length": 0 for name in ("walls", "gaps", "shelters", "shut", "conditions")},
        **{"unsettled": False, "has_abilities": False, "room": 1},
    },
    Ground: {"owners_length": 0},
    SetUp: {"layout": Layout.LINES, "goal": Goal.DEFEAT_ALL, "protects": 0, "round_limit": 0, "rout_at": 0},
    Fighter: {"abilities_length": 0, "bears_length": 0, "is_protected": False, "one_off": 0},
    Boosts: dict.fromkeys(Boosts.__slots__, 0),
    FighterNotes: {"errand": 0},
}
# A list that a record does not hold but points to, by the ending of the field that has its address.
LENT = {"_floats": types.float64, "_ints": types.int64}
_SWITCH = "is_plain_copy"
_plain_fields: dict[Any, dict[str, int]] = {}  # by Numba's type


def are_plain(battles: NDArray[Any]) -> bool:
    count = battles["fighters_length"].max()
    fighters = battles["fighters_items"][:, :count]
    records = {
        Battle: battles,
        Ground: battles["ground"],
        SetUp: battles["set_up"],
        Fighter: fighters,
        Boosts: fighters["boosts"],
        FighterNotes: battles["fighter_notes_items"][:, :count],
    }
    return all((records[kind][name] == usual).all() for kind in PLAIN for name, usual in PLAIN[kind].items())


def _tag(builder: Any, access: Any, record: Any, name: str) -> None:
    """Tells LLVM that writing one field changes no other, so that it need not read them all again."""
    node, start = builder.module.add_metadata, ir.IntType(64)(0)
    field = node([f"{name} at {record.offset(name)}", node(["fields"]), start])
    access.set_metadata("tbaa", node([field, field, start]))


def _member(context: Any, builder: Any, record: Any, value: Any, name: str, kind: Any) -> Any:
    return cgutils.get_record_member(builder, value, record.offset(name), context.get_data_type(kind))


def read_number(context: Any, builder: Any, record: Any, value: Any, name: str) -> Any:
    kind = record.typeof(name)
    number = builder.load(_member(context, builder, record, value, name, kind))
    _tag(builder, number, record, name)
    usual = _plain_fields.get(record, {}).get(name)
    if usual is not None:
        switch = cgutils.get_or_insert_function(builder.module, ir.FunctionType(ir.IntType(1), []), _SWITCH)
        number = builder.select(builder.call(switch, []), number.type(int(usual)), number)
    return context.data_model_manager[kind].from_data(builder, number)


def _list_field(record: Any, name: str) -> tuple[str, Any] | None:
    """The field that has a list's items or their address, and their type."""
    if f"{name}_items" in record.fields:
        return f"{name}_items", record.typeof(f"{name}_items").dtype
    return next(
        ((name + ending, item) for ending, item in LENT.items() if name + ending in record.fields), None
    )


def _read_list(context: Any, builder: Any, record: Any, value: Any, name: str) -> Any:
    field, item = _list_field(record, name) or ("", None)
    size = context.get_constant(types.intp, context.get_abi_sizeof(context.get_data_type(item)))
    array = context.make_array(types.Array(item, 1, "C"))(context, builder)
    length = read_number(context, builder, record, value, f"{name}_length")
    if name == "measures":  # known to be empty, all that reads them compiles to nothing
        length = context.get_constant(types.int64, 0)
    items = _member(context, builder, record, value, field, item)
    if not field.endswith("_items"):
        items = builder.inttoptr(read_number(context, builder, record, value, field), items.type)
    populate_array(array, items, [length], [size], size, meminfo=None)
    return array._getvalue()


def _reader(name: str) -> Callable[..., Any]:
    def read(context: Any, builder: Any, record: Any, value: Any) -> Any:
        if name not in record.fields:
            return _read_list(context, builder, record, value, name)
        is_number = isinstance(record.typeof(name), types.Number | types.Boolean)
        return (read_number if is_number else record_getattr)(context, builder, record, value, name)

    return read


def _writer(name: str) -> Callable[..., None]:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        (record, given), (value, number) = signature.args, arguments
        kind = record.typeof(name)
        number = context.data_model_manager[kind].as_data(builder, context.cast(builder, number, given, kind))
        _tag(
            builder, builder.store(number, _member(context, builder, record, value, name, kind)), record, name
        )

    return write


class _Lists(AttributeTemplate):  # type: ignore[misc]
    key = types.Record

    def generic_resolve(self, record: Any, name: str) -> Any:
        found = _list_field(record, name)
        return found and types.Array(found[1], 1, "C")


def _names(dtype: Any) -> Iterator[str]:
    for name in dtype.names or ():
        yield name.rpartition("_")[0] if name.endswith(("_items", *LENT)) else name
        yield from _names(dtype[name].base)


def teach_records(dtype_of: Callable[[type], Any], outermost: Iterable[type]) -> None:
    _plain_fields.update({numba.from_dtype(dtype_of(kind)): fields for kind, fields in PLAIN.items()})
    infer_getattr(_Lists)
    for name in {name for kind in outermost for name in _names(dtype_of(kind))}:
        lower_getattr(types.Record, name)(_reader(name))
        lower_setattr(types.Record, name)(_writer(name))


def _throw_switch(program: Any, is_plain: bool, exports: Callable[[Any], bool]) -> None:
    """Settle which copy this is, and hide all of it but what it `exports`."""
    switch = llvmlite.binding.parse_assembly(f"define i1 @{_SWITCH}() alwaysinline {{ ret i1 {is_plain:d} }}")
    switch.triple, switch.data_layout = program.triple, program.data_layout
    program.link_in(switch)
    for function in program.functions:
        if not function.is_declaration and not exports(function):
            function.linkage = "internal"


def _make_copies(program: Any) -> None:
    """Whatever is called through `PLAIN_ENTRY` becomes the plain copy."""
    name = next((each.name for each in program.functions if PLAIN_ENTRY in each.name), None)
    plain = program.clone()
    _throw_switch(program, False, lambda each: ENTRY in each.name or each.name == name)
    if name:
        _throw_switch(plain, True, lambda each: each.name == name)
        plain.get_function(name).linkage = "external"  # so it takes the place of the other
        program.link_in(plain)
        program.get_function(name).linkage = "internal"


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """A function that only the entry calls.

    Numba would optimise each one and make machine code of it, with all that it calls, at every level of the
    call tree. Leaving that to the entry halves the compile, and lets LLVM see the whole program.
    """

    def _optimize_final_module(self) -> None:
        if self.name.startswith(ENTRY):
            _make_copies(self._final_module)
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self.name.startswith(ENTRY):
            super()._finalize_final_module()
        self._finalized = True


def _link_entry(codegen: Any, name: str, environment: Any, link: Any = JITCPUCodegen.set_env) -> None:
    """Only the entry has machine code to link to Python."""
    if ENTRY in name:
        link(codegen, name, environment)


@contextmanager
def as_one_program() -> Iterator[None]:
    # Loops here run over a handful of fighters: vectorising them only slows the compile and the code.
    numba.config.LOOP_VECTORIZE = 0
    llvmlite.binding.set_option("", "--unroll-runtime=false")
    usual = JITCPUCodegen._library_class, JITCPUCodegen.set_env
    JITCPUCodegen._library_class, JITCPUCodegen.set_env = _Part, _link_entry
    # No compiled code counts from the end of a list, and allowing for it costs a tenth of the time.
    fix_index, slicing.fix_index = slicing.fix_index, lambda builder, index, size: index
    try:
        yield
    finally:
        JITCPUCodegen._library_class, JITCPUCodegen.set_env = usual
        slicing.fix_index = fix_index
