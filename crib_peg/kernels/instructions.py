"""What each `Instruction` of `lanes` compiles to. LLVM's vectors suit any processor."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from crib_peg.kernels.lanes import WIDE, WIDTH

_INDEX, _WORD = ir.IntType(32), ir.IntType(64)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, number: Any, vector: Any) -> None:
        super().__init__(f"Lanes{vector.count}")
        self.number, self.vector = number, vector


_LANES = _LanesType(types.float64, ir.VectorType(ir.DoubleType(), WIDTH))
_WIDE_LANES = _LanesType(types.float32, ir.VectorType(ir.FloatType(), WIDE))
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def _kind_of(operands: Any, default: Any = _LANES) -> Any:
    """The kind of lanes that an operation works in."""
    return next((kind for kind in operands if isinstance(kind, _LanesType)), default)


def _as_lanes(context: Any, builder: Any, signature: Any, values: Any) -> Iterable[Any]:
    """Lanes as they are, and each number copied to every lane."""
    lanes = _kind_of((*signature.args, signature.return_type))
    for value, kind in zip(values, signature.args, strict=True):
        if kind != lanes:
            value = _copied(builder, context.cast(builder, value, kind, lanes.number), lanes.vector)
        yield value


def _as_places(context: Any, builder: Any, signature: Any, values: Any) -> Iterable[Any]:
    """Lanes as they are, each array as a pointer, and each number as a 64-bit integer."""
    for value, kind in zip(values, signature.args, strict=True):
        if isinstance(kind, types.Array):
            value = context.make_array(kind)(context, builder, value).data
        elif isinstance(kind, types.Number):
            value = context.cast(builder, value, kind, types.int64)
        yield value


def _instruction(result: Any = None, operands: Any = _as_lanes) -> Callable[[Any], Any]:
    """Make a kernel function of `emit(builder, *operands)`. By default it returns lanes."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, *operands(context, builder, signature, values))

        def typed(*kinds: Any) -> Any:
            return (result or _kind_of(kinds))(*kinds), generate

        # numba reads a function's arguments from its signature, so `*args` will not do.
        by_arity: dict[int, Callable[..., Any]] = {
            1: lambda _, a: typed(a),
            2: lambda _, a, b: typed(a, b),
            3: lambda _, a, b, c: typed(a, b, c),
            4: lambda _, a, b, c, d: typed(a, b, c, d),
        }
        arity = emit.__code__.co_argcount - 1  # the builder is not an operand
        return intrinsic(by_arity[arity])

    return decorate


def _copied(builder: Any, number: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), number, _INDEX(0))
    return _picked(builder, first, first, [0] * vector.count)


def _picked(builder: Any, a: Any, b: Any, lanes: Iterable[int]) -> Any:
    """These lanes, where those of `b` are numbered on from those of `a`."""
    places = list(lanes)
    return builder.shuffle_vector(a, b, ir.VectorType(_INDEX, len(places))(places))


def _numbered(vector: Any) -> Any:
    """0, 1, 2 and so on."""
    return vector([float(lane) for lane in range(vector.count)])


def _count_from(builder: Any, first: Any) -> Any:
    return builder.fadd(first, _numbered(first.type))


splat, splat_wide = (_instruction(kind)(lambda _, lanes: lanes) for kind in (_LANES, _WIDE_LANES))
count_from, count_from_wide = (_instruction(kind)(_count_from) for kind in (_LANES, _WIDE_LANES))


@_instruction(types.float64)
def total(builder: Any, lanes: Any) -> Any:
    """Add the two halves repeatedly, so that the sum rounds alike on every processor."""
    while (half := lanes.type.count // 2) > 0:
        low, high = (_picked(builder, lanes, lanes, range(at, at + half)) for at in (0, half))
        lanes = builder.fadd(low, high)
    return builder.extract_element(lanes, _INDEX(0))


@_instruction()
def pair_sums(builder: Any, a: Any, b: Any) -> Any:
    even, odd = (_picked(builder, a, b, range(first, 2 * WIDTH, 2)) for first in (0, 1))
    return builder.fadd(even, odd)


@_instruction()
def larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@_instruction()
def smaller(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


@_instruction()
def where_equal(builder: Any, a: Any, b: Any, kept: Any) -> Any:
    return builder.select(builder.fcmp_ordered("==", a, b), kept, kept.type(None))


@_instruction()
def where_less(builder: Any, a: Any, b: Any, if_less: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), if_less, otherwise)


@_instruction()
def only(builder: Any, lane: Any, number: Any) -> Any:
    here = builder.fcmp_ordered("==", lane, _numbered(lane.type))
    return builder.select(here, number, number.type(None))


@_instruction(operands=_as_places)
def lane_of(builder: Any, lanes: Any, lane: Any) -> Any:
    return _copied(builder, builder.extract_element(lanes, lane), lanes.type)


def _pointer(builder: Any, array: Any, place: Any, count: int, *, by_row: bool) -> Any:
    """To so many lanes in an array, from a row or else from an entry."""
    first = builder.gep(array, [builder.mul(place, _WORD(count if by_row else 1))])
    return builder.bitcast(first, ir.VectorType(array.type.pointee, count).as_pointer())


def _loader(lanes: Any, *, by_row: bool) -> Any:
    @_instruction(lanes, _as_places)
    def load(builder: Any, array: Any, place: Any) -> Any:
        source = _pointer(builder, array, place, lanes.vector.count, by_row=by_row)
        row = builder.load(source, align=1)
        return row if row.type == lanes.vector else builder.sitofp(row, lanes.vector)

    return load


def _storer(*, by_row: bool) -> Any:
    @_instruction(types.void, _as_places)
    def store(builder: Any, array: Any, place: Any, lanes: Any) -> None:
        target = _pointer(builder, array, place, lanes.type.count, by_row=by_row)
        builder.store(lanes, target, align=1)

    return store


load, load_wide = _loader(_LANES, by_row=True), _loader(_WIDE_LANES, by_row=True)
load_wide_at = _loader(_WIDE_LANES, by_row=False)
store, store_at = _storer(by_row=True), _storer(by_row=False)


@_instruction(_WIDE_LANES, _as_places)
def gather_wide(builder: Any, array: Any, start: Any, places: Any) -> Any:
    vector, indexes = _WIDE_LANES.vector, builder.fptosi(places, ir.VectorType(_INDEX, WIDE))
    pointers = builder.gep(builder.gep(array, [start]), [_INDEX(0)])
    # llvmlite has no way to ask for a vector of pointers.
    pointers.indices, pointers.type = [indexes], ir.VectorType(array.type, WIDE)
    every = ir.VectorType(ir.IntType(1), WIDE)([1] * WIDE)
    arguments = [pointers, _INDEX(4), every, vector(None)]
    return _call(builder, "llvm.masked.gather.v16f32.v16p0", vector, arguments)


@_instruction(types.int64, _as_places)
def byte_at(builder: Any, address: Any) -> Any:
    return builder.zext(builder.load(builder.inttoptr(address, cgutils.voidptr_t)), _WORD)


@_instruction(types.void, _as_places)
def prefetch(builder: Any, array: Any, index: Any) -> None:
    _fetch(builder, builder.bitcast(builder.gep(array, [index]), cgutils.voidptr_t))


@_instruction(types.void, _as_places)
def prefetch_at(builder: Any, address: Any) -> None:
    _fetch(builder, builder.inttoptr(address, cgutils.voidptr_t))


def _fetch(builder: Any, pointer: Any) -> None:
    hints = [_INDEX(0), _INDEX(3), _INDEX(1)]  # to read, into every cache level, as data
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, *hints])


def _call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    kind = ir.FunctionType(result, [each.type for each in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _define_operator(operations: tuple[Any, ...], name: str) -> None:
    """Make these Python operators work on lanes, by the LLVM instruction of this name."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, name)(*_as_lanes(context, builder, signature, values))

    lanes, number = _LanesType, types.Number
    for operation in operations:
        type_callable(operation)(lambda _: lambda left, right: _kind_of((left, right), None))
        for kinds in ((lanes, lanes), (lanes, number), (number, lanes)):
            lower_builtin(operation, *kinds)(generate)


_define_operator((operator.add, operator.iadd), "fadd")
_define_operator((operator.sub, operator.isub), "fsub")
_define_operator((operator.mul, operator.imul), "fmul")
_define_operator((operator.truediv,), "fdiv")
