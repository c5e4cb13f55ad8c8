"""Times wsm5.step against the bare C call on the same 425 x 300 columns, in turn.

    PYTHONPATH=build/python python3 python/bench/call_overhead.py build/data/wsm5_in_004

The C side is wsm5_step entered through ctypes with its arguments ready. Both sides wait for the
GPU in the same way, and the input is restored before every call.
"""

import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import wsm5
from wsm5._contexts import Context
from wsm5._layout import Layout
from wsm5._library import c

NI, NJ = 425, 300
Place = tuple[str, Callable[[Any], Any], Callable[[], object]]  # name, copy to there, wait


def places() -> Iterator[Place]:
    yield "NumPy", np.array, lambda: None
    if wsm5.device_count():
        cupy, torch = map(importlib.import_module, ("cupy", "torch"))
        wait = cupy.cuda.runtime.deviceSynchronize
        yield "CuPy", cupy.asarray, wait
        yield "PyTorch", partial(torch.as_tensor, device="cuda"), wait


def repeated(array: Any) -> Any:
    rows, columns = np.arange(NJ) % array.shape[0], np.arange(NI) % array.shape[-1]
    return np.ascontiguousarray(array[rows][..., columns])


def measure(source: wsm5.State, place: Place) -> None:
    name, copy, wait = place
    fresh, state = source.map(copy), source.map(copy)
    on_gpu = name != "NumPy"
    context = Context("wrf4", "cuda" if on_gpu else "cpu", 0, 0, (0, 0))
    context.set_constants(state.constants)
    bare = partial(c.wsm5_step, context.handle, Layout(state).tile(), state.dt, context.error)
    if bare():
        sys.exit(context.error.message.decode())

    def seconds(call: Callable[[], object]) -> float:
        for field in wsm5.UPDATED:
            state[field][...] = fresh[field]
        wait()
        start = time.perf_counter()
        call()
        wait()
        return time.perf_counter() - start

    from_python = partial(wsm5.step, state)
    pairs = [(seconds(bare), seconds(from_python)) for _ in range(300 if on_gpu else 40)]
    in_c, in_python = (1e6 * statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(python / plain for plain, python in pairs)
    print(f"{name:8} C {in_c:9.1f} us   Python {in_python:9.1f} us   median ratio {ratio:.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    domain = wsm5.read(sys.argv[1]).map(repeated)
    for each in places():
        measure(domain, each)
