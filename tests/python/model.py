"""A model in a process of its own, which calls libwsm5_wrf as the Fortran modules do.

It takes one argument, a JSON object of `main`'s keywords, and saves its last state.
"""

import ctypes
import json
import os
import sys

import numpy as np

import wsm5

SCALARS = "g rd rv t0c den0 cpd cpv ep1 ep2 qmin xls xlv0 xlf0 cliq cice psat denr"


def first_state(path, dtype, as_mesh=False):
    state = wsm5.read(path, dtype=dtype)
    state["qs"][:, -1] = 1e-4  # to be lost at the top
    return state.map(lambda a: a[3:4].copy()) if as_mesh else state


def force(state, dt):
    """As dynamics do, it also changes the mass of the layers."""
    state["th"] -= 1e-3 * dt
    state["den"] *= 1 + 2e-5 * dt


def main(path, scheme, steps, tiles, dtype="f4", cells=None, date="", grids=("",), out="state"):
    clock = ctypes.CDLL(os.environ["WSM5_HOST_CLOCK"], ctypes.RTLD_GLOBAL) if date else None
    library, message = ctypes.CDLL(os.environ["WSM5_WRF"]), ctypes.create_string_buffer(1024)
    densities = ctypes.c_double(1000), ctypes.c_double(100)
    if library.wsm5_wrf_set_up(scheme.encode(), len(scheme), *densities, message):
        sys.exit(message.value.decode())
    start = first_state(path, dtype, cells is not None)
    if cells is not None:
        start = start.map(lambda a: np.ascontiguousarray(a[..., cells]))
    nj, nk, ni = start["th"].shape
    names = " ".join(start).encode()
    states = {grid: start.copy() for grid in grids}
    for dt in steps:
        for number, (grid, state) in enumerate(states.items()):
            if clock:
                (ctypes.c_char * 32).in_dll(clock, "host_date").value = date.encode()
                (ctypes.c_char * 32).in_dll(clock, "host_grid").value = grid.encode()
            force(state, dt * (1 + number))
            arrays = (ctypes.c_void_p * 22)(*[None] * 4, *(a.ctypes.data for a in state.values()))
            scalars = (ctypes.c_double * 18)(
                dt, *map(start.constants._asdict().get, SCALARS.split())
            )
            for tile in tiles or [(1, ni, 1, nj)]:
                bounds = 1, ni + 1, 1, nj + 1, 1, nk + 1, 1, ni, 1, nj, 1, nk, *tile, 1, nk
                if library.wsm5_wrf_advance(
                    *(
                        wsm5.describe(scheme).mp_physics,
                        8 * state["th"].itemsize,
                        names,
                        len(names),
                    ),
                    *(arrays, scalars, (ctypes.c_int * 18)(*bounds), None, None, message),
                ):
                    sys.exit(message.value.decode())
    if out:
        np.savez(out, **states[grids[0]])


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
