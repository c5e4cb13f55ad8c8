"""The library's contexts. Each thread keeps its own, so that threads can step at once."""

import ctypes
import threading
import weakref

from ._levers import NO_LEVERS, Levers
from ._library import Config, ConstantValues, Error, Info, UnavailableError, c, call
from ._schemes import number_of
from ._state import WRF_CONSTANTS, Constants

Block = tuple[int, int]
Settings = tuple[str, str, int, int, Block]  # as Context takes them


def _backend_number(name: str) -> int:
    number = ctypes.c_int()
    call(c.wsm5_backend_from_name, str(name).encode(), number)
    return number.value


class Context:
    def __init__(self, scheme: str, backend: str, threads: int, device: int, block: Block) -> None:
        columns, threads_per_column = block
        config = Config(
            size=ctypes.sizeof(Config),
            scheme=number_of(scheme),
            backend=_backend_number(backend),
            threads=threads,
            device=device,
            block_columns=columns,
            block_threads=threads_per_column,
        )
        self.handle = ctypes.c_void_p()
        call(c.wsm5_create, config, self.handle)
        # At exit another thread may still be stepping, and CUDA may be gone.
        weakref.finalize(self, c.wsm5_destroy, self.handle).atexit = False
        self.error = Error()
        self.constants = WRF_CONSTANTS
        self.levers: Levers | None = NO_LEVERS

    def set_constants(self, constants: Constants) -> None:
        if not isinstance(constants, Constants):
            raise TypeError("constants must be a wsm5.Constants: use WRF_CONSTANTS._replace(g=...)")
        call(c.wsm5_set_constants, self.handle, ConstantValues(*constants))
        self.constants = constants


class _OfThisThread(threading.local):
    def __init__(self) -> None:
        self.contexts: dict[Settings, Context] = {}


_of_this_thread = _OfThisThread()


def context_for(settings: Settings, constants: Constants, levers: Levers = NO_LEVERS) -> Context:
    contexts = _of_this_thread.contexts
    context = contexts.get(settings)
    if context is None:
        context = contexts[settings] = Context(*settings)
    if constants is not context.constants:
        context.set_constants(constants)
    if levers != context.levers:
        context.levers = None  # a refusal leaves only some of them set
        levers.apply(context.handle)
        context.levers = levers
    return context


def device_count() -> int:
    """The number of GPUs that CUDA can use; 0 also in a build without CUDA."""
    count = ctypes.c_int()
    c.wsm5_device_count(count, None)
    return count.value


def devices(backend: str) -> list[str]:
    """The names of the devices of "cuda" or "opencl", in the order that `device` counts them."""
    number = _backend_number(backend)
    info = Info(size=ctypes.sizeof(Info))
    names: list[str] = []
    try:
        while True:
            call(c.wsm5_describe_device, number, len(names), info)
            names.append(info.device_name.decode(errors="replace"))
    except UnavailableError:
        return names
