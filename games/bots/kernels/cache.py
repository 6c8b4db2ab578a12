"""Keeps each kernel's machine code in a file named after its source. Nobody waits for a missing one."""

import ctypes
import hashlib
import logging
import os
import platform
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from games import catalog
from games.core.cache import cache_folder
from games.core.kernel import Kernel
from games.core.strategy import Kernelled

logger = logging.getLogger(__name__)

ENTRY = "search"
SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_int64] * 3)
SHARED = (
    "games.core.kernel",
    "games.bots.judgement",
    "games.bots.kernels.search",
    "games.bots.kernels.proof",
)
COMPILER = Path(__file__).with_name("compiler.py")

MachineCode = Callable[[int, int, int, int], int]  # `proof.run`, given the address of the memory

_linked: dict[Kernel, tuple[MachineCode, object]] = {}


def folder() -> Path:
    return cache_folder() / "kernels"


def modules(kernel: Kernel) -> list[str]:
    """All whose code and constants end up in the machine code."""
    return [*SHARED, *sorted(name for name in [*sys.modules] if f"{name}.".startswith(f"{kernel.__name__}."))]


@cache
def _fingerprint(kernel: Kernel) -> str:
    sources = [COMPILER, *(Path(str(sys.modules[name].__file__)) for name in modules(kernel))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


def path_of(kernel: Kernel) -> Path:
    return folder() / f"{kernel.__name__}-{sys.platform}-{platform.machine()}-{_fingerprint(kernel)}.o"


def missing() -> list[Kernel]:
    kernels = [kit.strategy.kernel for kit in catalog.kits().values() if issubclass(kit.strategy, Kernelled)]
    return [kernel for kernel in dict.fromkeys(kernels) if not path_of(kernel).exists()]


def compile_missing() -> None:
    """In a process of its own: numba is large, and the compiler rewrites the modules that it reads."""
    if missing():
        # It must find the same games, wherever they are installed.
        path = {"PYTHONPATH": os.pathsep.join([*sys.path, str(COMPILER.parents[3])])}
        command = [sys.executable, "-P", "-m", "games.bots.kernels.compiler"]
        done = subprocess.run(
            command, env=os.environ | path, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if done.returncode > 0:
            logger.warning("The bots are weaker, as their kernels do not compile: %s", done.stderr[-500:])


@cache
def prepare() -> None:
    """Starts compiling what is missing, once in a process, and returns at once."""
    threading.Thread(target=compile_missing, name="kernels", daemon=True).start()


def load(kernel: Kernel) -> MachineCode | None:
    if kernel not in _linked:
        if not (path := path_of(kernel)).exists():
            prepare()
            return None
        _linked.setdefault(kernel, _link(path))  # another thread may be running the code that it linked
    return _linked[kernel][0]


def _link(path: Path) -> tuple[MachineCode, object]:
    """The function, and the engine that must stay alive for it."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(str(path))
    engine.finalize_object()
    return SIGNATURE(engine.get_function_address(ENTRY)), engine
