"""Eight floats that a kernel adds, multiplies and divides as one.

numba leaves loops this short unvectorised, and the search spends its time in them: one lane for
each style. These are LLVM's own vectors, so they suit any processor. They exist inside kernels
only. A plain number in an operation stands for eight of itself.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

WIDTH = 8

Lanes = Any  # to a type checker

_INDEX = ir.IntType(32)
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def new_rows(count: int) -> NDArray[np.float64]:
    """[row, lane] of zeros, with each row in one cache line."""
    padded = np.zeros((count + 1) * WIDTH)
    bytes_to_boundary = -padded.__array_interface__["data"][0] % (WIDTH * padded.itemsize)
    start = bytes_to_boundary // padded.itemsize
    return padded[start : start + count * WIDTH].reshape(count, WIDTH)


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a kernel function of `emit(builder, *arguments)`, whose arguments are all lanes."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, *_operands(context, builder, signature, values))

        # numba reads a function's arguments from its signature, so `*args` will not do.
        by_arity: dict[int, Callable[..., Any]] = {
            1: lambda _, a: (result(a), generate),
            2: lambda _, a, b: (result(a, b), generate),
            3: lambda _, a, b, c: (result(a, b, c), generate),
        }
        arity = emit.__code__.co_argcount - 1  # the builder is not an operand
        return intrinsic(by_arity[arity])

    return decorate


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [
        _as_vector(context, builder, *pair) for pair in zip(values, signature.args, strict=True)
    ]


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """Lanes as they are, or a number copied to every lane."""
    if kind == _LANES:
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(_VECTOR(None), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))


@_instruction(_LANES)
def splat(builder: Any, number: Any) -> Any:
    """The number in every lane."""
    return number


@_instruction(types.float64)
def total(builder: Any, lanes: Any) -> Any:
    """The sum of the lanes."""
    double = _VECTOR.element
    kind = ir.FunctionType(double, [double, _VECTOR])
    add = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.fadd.v8f64")
    return builder.call(add, [double(-0.0), lanes], fastmath=("reassoc",))


@_instruction(_LANES)
def larger(builder: Any, a: Any, b: Any) -> Any:
    """The greater of the two, lane by lane."""
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@_instruction(_LANES)
def where_equal(builder: Any, a: Any, b: Any, kept: Any) -> Any:
    """`kept` in the lanes where `a` equals `b`, and 0 in the rest."""
    return builder.select(builder.fcmp_ordered("==", a, b), kept, _VECTOR(None))


@_instruction(_LANES)
def only(builder: Any, lane: Any, number: Any) -> Any:
    """The number in one lane, and 0 in the rest."""
    here = builder.fcmp_ordered("==", lane, _VECTOR([float(each) for each in range(WIDTH)]))
    return builder.select(here, number, _VECTOR(None))


def _row_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    row = context.cast(builder, values[1], signature.args[1], types.intp)
    vector = ir.VectorType(context.get_data_type(kind.dtype), WIDTH)
    first = builder.gep(array.data, [builder.mul(row, cgutils.intp_t(WIDTH))])
    return builder.bitcast(first, vector.as_pointer())


def _load(_: Any, array: Any, row: Any) -> Any:
    """The `row`th eight entries of a contiguous array of float64 or of signed integers."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = builder.load(_row_pointer(context, builder, signature, values), align=1)
        return lanes if array.dtype == types.float64 else builder.sitofp(lanes, _VECTOR)

    return _LANES(array, row), generate


def _store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    """Write the `row`th eight entries of a contiguous array of float64."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row_pointer(context, builder, signature, values), align=1)
        return context.get_dummy_value()

    return types.void(array, row, lanes), generate


def _store_one(_: Any, array: Any, row: Any, lane: Any, number: Any) -> Any:
    """Write one float, counting lanes on from the start of a row."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = _row_pointer(context, builder, signature, values)
        floats = builder.bitcast(start, ir.DoubleType().as_pointer())
        builder.store(values[3], builder.gep(floats, [values[2]]))
        return context.get_dummy_value()

    return types.void(array, row, types.intp, types.float64), generate


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to fetch an entry of a contiguous array from memory. It may be out of bounds."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        entry = builder.gep(data, [values[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        hints = [_INDEX(0), _INDEX(3), _INDEX(1)]  # to read, into every cache level, as data
        builder.call(fetch, [builder.bitcast(entry, cgutils.voidptr_t), *hints])
        return context.get_dummy_value()

    return types.void(array, types.intp), generate


load = intrinsic(_load)
prefetch = intrinsic(_prefetch)
store_one = intrinsic(_store_one)
store = intrinsic(_store)


def _define_operator(operations: tuple[Any, ...], name: str) -> None:
    """Make these Python operators work on lanes, by the LLVM instruction of this name."""

    def result_type(left: Any, right: Any) -> Any:
        return _LANES if _LANES in (left, right) else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, name)(*_operands(context, builder, signature, values))

    for operation in operations:
        type_callable(operation)(lambda _: result_type)
        for kinds in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
            lower_builtin(operation, *kinds)(generate)


_define_operator((operator.add, operator.iadd), "fadd")
_define_operator((operator.sub, operator.isub), "fsub")
_define_operator((operator.mul, operator.imul), "fmul")
_define_operator((operator.truediv,), "fdiv")
