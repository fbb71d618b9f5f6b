"""The compiler's own process: numba turns a kernel into LLVM's IR, and LLVM makes code of that."""

import gc
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import count
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.cpu import CPUContext
from numba.extending import intrinsic

from crib_peg.kernels import instructions
from crib_peg.kernels.compiler import WASM
from crib_peg.kernels.jit import Step
from crib_peg.kernels.lanes import Instruction
from crib_peg.kernels.native import host_machine
from crib_peg.kernels.signatures import ARRAY, BOOL, FLOAT, HELD, INT, TUPLE, Signature, symbol_of

# Without numba's runtime a kernel cannot allocate, and pays for no reference counts.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "forceinline": True,
}
_WASM_TRIPLE = "wasm32-unknown-emscripten"
_WORD = ir.IntType(64)
_WORDS = types.CPointer(types.int64)
_SIMPLE_TYPES = {INT: types.int64, FLOAT: types.float64, BOOL: types.boolean, HELD: types.none}


def serve() -> None:
    """Answer each request on standard input with its code, or with what went wrong."""
    gc.disable()
    _skip_numba_machine_code()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, OSError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            try:
                answer: bytes | str = object_code(*request)
            except Exception as error:  # numba has many kinds
                answer = str(error)
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)


def _skip_numba_machine_code() -> None:
    """numba would spend half of the time making machine code for every step, which nobody runs.

    These methods are private. If a release of numba renames one, compiling is only slower.
    """

    def only_link(context: Any, library: Any, *_: Any) -> Any:
        library.finalize()
        return [].append  # numba keys on what this gives, and any new builtin will do

    JITCodeLibrary._optimize_final_module = JITCodeLibrary._finalize_specific = lambda _: None
    CPUContext.get_executable = only_link


def object_code(kernel: str, signature: Signature, target: str) -> bytes:
    text, entry = _translated(kernel, signature)
    machine = _wasm_machine() if target == WASM else host_machine()
    module = llvm.parse_assembly(re.sub("(?m)^target .*", "", text))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration:
            each.linkage = "external" if each.name == entry else "internal"
    module.get_function(entry).name = symbol_of(kernel, signature)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    outside = [each.name for each in module.functions if each.is_declaration]
    if missing := [name for name in outside if not name.startswith("llvm.")]:
        raise ValueError(f"a kernel can call nothing outside itself, but this one calls {missing}")
    code: bytes = machine.emit_object(module)
    return code


def _wasm_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    features = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"
    return llvm.Target.from_triple(_WASM_TRIPLE).create_target_machine(
        "generic", features, opt=3, reloc="pic", codemodel="default"
    )


def _translated(kernel: str, signature: Signature) -> tuple[str, str]:
    """The IR of a function that takes the words of `signatures`, and its name there."""
    module, _, name = kernel.rpartition(".")
    function, unpack = jitted(getattr(import_module(module), name).function), _unpacker(signature)

    def entry(words: Any) -> Any:
        return function(*unpack(words))

    compiled = numba.njit(entry, **_OPTIONS | {"forceinline": False})
    compiled.compile((_WORDS,))
    result = compiled.overloads[(_WORDS,)]
    return result.library.get_llvm_str(), result.fndesc.mangled_name


@cache
def jitted(function: Callable[..., Any]) -> Any:
    """A copy for numba, among whose globals the steps and instructions are numba's."""
    names = dict(function.__globals__)
    for name in set(function.__code__.co_names) & names.keys():
        if isinstance(names[name], Step):
            names[name] = jitted(names[name].function)
        elif isinstance(names[name], Instruction):
            names[name] = getattr(instructions, names[name].name)
    copy = FunctionType(function.__code__, names, function.__name__, function.__defaults__)
    return numba.njit(copy, **_OPTIONS)


def _type_of(signature: Signature) -> Any:
    if signature.kind == ARRAY:
        return types.Array(numba.from_dtype(signature.dtype), signature.dimensions, "C")
    if signature.kind == TUPLE:
        return types.BaseTuple.from_types(list(map(_type_of, signature.items)), signature.dtype)
    return _SIMPLE_TYPES[signature.kind]


def _unpacker(signature: Signature) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        words = (builder.load(builder.gep(values[0], [_WORD(place)])) for place in count())
        return _value(context, builder, _type_of(signature), words)

    return intrinsic(lambda _, words: (_type_of(signature)(words), generate))


def _value(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_value(context, builder, each, words) for each in kind]
        return context.make_tuple(builder, kind, items)
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder)
        data = builder.inttoptr(next(words), array.data.type)
        shape = [next(words) for _ in range(kind.ndim)]
        strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()
    if kind == types.none:
        return context.get_dummy_value()
    if kind == types.float64:
        return builder.bitcast(next(words), ir.DoubleType())
    return context.cast(builder, next(words), types.int64, kind)
