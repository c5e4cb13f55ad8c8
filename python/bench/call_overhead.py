"""Times a call on 32 columns from C, Python, JAX and PyTorch, on the CPU and on any GPU.

    PYTHONPATH=build/python python3 python/bench/call_overhead.py data/wsm5_in_004

Each figure is the best of 7 runs of 200 calls, with one wait at the end. The C line is wsm5_step
entered through ctypes with its arguments ready.
"""

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import wsm5
from wsm5._contexts import Context
from wsm5._layout import Layout
from wsm5._library import c

CALLS = 200


def report(name: str, calls: Callable[[], object], wait: Callable[[], object]) -> None:
    seconds = []
    for _ in range(8):
        start = time.perf_counter()
        calls()
        wait()
        seconds.append(time.perf_counter() - start)
    print(f"  {name:32} {1e6 * min(seconds[1:]) / CALLS:7.1f} us")


def each(function: Callable[[Any], object], states: list[Any]) -> Callable[[], object]:
    return lambda: [function(state) for state in states]


def in_place(name: str, state: wsm5.State, backend: str, wait: Callable[[], object]) -> None:
    context = Context("wrf4", backend, 1, 0, (0, 0))
    tiles, step = [Layout(state).tile()] * CALLS, partial(wsm5.step, threads=1)
    report("C", each(lambda tile: c.wsm5_step(context.handle, tile, 60, None), tiles), wait)
    report(name, each(step, [state] * CALLS), wait)
    views = [state.map(lambda array: array[:]) for _ in range(CALLS)]
    report(f"{name}, new views", each(step, views), wait)


def measure(state: wsm5.State, device: str) -> None:
    print(device)
    wait: Callable[[], object] = bool
    if device == "cpu":
        in_place("NumPy", state.copy(), device, wait)
    else:
        cupy = importlib.import_module("cupy")
        wait = cupy.cuda.runtime.deviceSynchronize
        in_place("CuPy", state.map(cupy.asarray), device, wait)
    if importlib.util.find_spec("torch"):
        tensors = state.map(partial(importlib.import_module("torch").tensor, device=device))
        in_place("PyTorch", tensors, device, wait)
        report("wsm5.torch", each(partial(wsm5.torch.step, threads=1), [tensors] * CALLS), wait)
    if importlib.util.find_spec("jax"):
        jax, step = importlib.import_module("jax"), partial(wsm5.jax.step, threads=1)
        arrays = jax.device_put(state, jax.devices(device)[0])
        scan = jax.jit(lambda start: jax.lax.fori_loop(0, CALLS, lambda _, s: step(s), start))
        report("wsm5.jax, in a scan", lambda: jax.block_until_ready(scan(arrays)), wait)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    row = wsm5.read(sys.argv[1]).map(lambda array: np.array(array[:1, ..., :32]))
    for _ in range(10 * CALLS):  # until it has rained out, so that all calls do the same work
        wsm5.step(row)
    for place in ["cpu", "cuda"][: 1 + bool(wsm5.device_count())]:
        measure(row, place)
