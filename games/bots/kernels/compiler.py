"""Compiles the kernels that the cache lacks. It runs only as a process of its own.

numba's own cache would need numba, and a second to start it, in every process that searches.
An object file needs only LLVM's linker.
"""

import fcntl
import os
import platform
import sys
from collections.abc import Callable
from typing import Any, get_type_hints

from games.bots.kernels import cache, proof, search
from games.core.kernel import COMPILED, Kernel, Row, count_bits, highest_bit, lowest_bit

# numba's own passes are left out, as the whole is optimised once at the end. The code suits any such CPU.
NUMBA_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
FEATURES = "+popcnt" if platform.machine() == "x86_64" else ""  # which NumPy needs too
LONGEST_REASON = 400


def instructions() -> dict[object, Any]:
    """LLVM's own, for the functions on bits that a kernel may call."""
    import numba
    from llvmlite import ir

    is_not_zero, top = ir.IntType(1)(1), ir.IntType(64)(63)

    def built(build: Callable[[Any, Any], Any]) -> Any:
        def typed(context: Any, bits: Any) -> Any:
            return numba.int64(numba.int64), lambda _, builder, __, values: build(builder, *values)

        return numba.extending.intrinsic(typed)

    return {
        lowest_bit: built(lambda builder, bits: builder.cttz(bits, is_not_zero)),
        highest_bit: built(lambda builder, bits: builder.xor(builder.ctlz(bits, is_not_zero), top)),
        count_bits: built(lambda builder, bits: builder.ctpop(bits)),
    }


def jit(kernel: Kernel) -> None:
    """Replaces the functions and tables in the kernel's modules with numba's, typed by their annotations."""
    import numba
    import numpy

    names, row = cache.modules(kernel), numba.types.CPointer(numba.int64)
    kinds = {int: numba.int64, bool: numba.boolean, type(None): numba.void, Row: row}
    kinds |= {search.Memory: numba.types.CPointer(row), Kernel: numba.types.Module(kernel)}
    kinds |= {tuple[int, int, int]: numba.types.UniTuple(numba.int64, 3)}
    decorate = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
    spaces = [vars(sys.modules[name]) for name in names]
    built_in = instructions()
    for space in spaces:
        for name, thing in space.items():
            if isinstance(thing, list) and thing and all(isinstance(item, int) for item in thing):
                space[name] = numpy.array(thing, numpy.int64)
            elif callable(thing) and thing in built_in:
                space[name] = built_in[thing]

    # The search comes last, as it calls the kernel.
    for function in sorted(
        COMPILED, key=lambda function: function.__module__ in (search.__name__, proof.__name__)
    ):
        if function.__module__ not in names:
            continue
        if (
            jitted := function.__globals__[function.__name__]
        ) is function:  # else an earlier kernel shares it
            jitted = decorate(function)
        for space in spaces:
            space.update({name: jitted for name, thing in space.items() if thing is function})
        *arguments, result = (kinds[hint] for hint in get_type_hints(function).values())
        jitted.disable_compile(False)
        jitted.compile(result(*arguments))
        jitted.disable_compile()  # or each constant argument would get a version of its own


def object_code(kernel: Kernel) -> bytes:
    import numba
    from llvmlite import binding as llvm

    def entry(memory: search.Memory, move: int, depth: int, alpha: int) -> int:
        return proof.run(kernel, memory, move, depth, alpha)

    jit(kernel)
    wrapped = numba.cfunc("int64(CPointer(CPointer(int64)), int64, int64, int64)")(entry)
    module = llvm.parse_assembly(wrapped.inspect_llvm())
    for symbol in *module.functions, *module.global_variables:
        if symbol.name == wrapped.native_name:
            symbol.name = cache.ENTRY
        elif not symbol.is_declaration:
            symbol.linkage = "internal"
    machine = llvm.Target.from_default_triple().create_target_machine(features=FEATURES, opt=2, jit=True)
    for level in 2, 1:  # only the second round can see that nothing raises, and drop the calls to Python
        passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=level))
        passes.getModulePassManager().run(module, passes)
    if needs := [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]:
        raise TypeError(f"{kernel.__name__} may not raise or allocate, but it calls {needs}.")
    return bytes(machine.emit_object(module))


def main() -> None:
    os.environ.update(NUMBA_SETTINGS)
    failures = []
    cache.folder().mkdir(parents=True, exist_ok=True)
    with (cache.folder() / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # of many processes one compiles, and the rest find it done
        for kernel in cache.missing():
            path = cache.path_of(kernel)
            try:
                path.with_suffix(".part").write_bytes(object_code(kernel))
                path.with_suffix(".part").replace(path)
            except Exception as error:  # one plug-in's kernel must not hold up the others
                failures.append(f"{kernel.__name__}: {str(error)[:LONGEST_REASON]}")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
