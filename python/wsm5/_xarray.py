"""A wrfout opened with xarray, by the C library's rules for WRF's variables. Imports no xarray."""

import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._fields import DIAGNOSTICS, FIELDS, RATES
from ._files import FIRST_TIME, warn_of
from ._layout import Layout
from ._levers import Levers
from ._library import c
from ._schemes import describe
from ._state import State
from ._variables import AXIS_I, AXIS_J, AXIS_K, AXIS_TIME, CODING_ATTRIBUTES, Role, Variables

# After a step, all but the one that is written would repeat the old temperature.
_MOIST_THETAS = ("THM", "THM_2", "theta_m")
_THETAS = ("T", "T_2", "air_potential_temperature", *_MOIST_THETAS)


def is_dataset(candidate: object) -> bool:
    return isinstance(candidate, getattr(sys.modules.get("xarray"), "Dataset", ()))


def from_xarray(dataset: Any, time: int = FIRST_TIME, *, scheme: str = "wrf4") -> State:
    """One time of a wrfout that was opened with xarray, as `read` gives it from the file."""
    state = Variables(dataset, scheme).state_at(time)
    state.scheme = scheme
    sources = (each.encoding.get("source") for each in (dataset, *dataset.variables.values()))
    state._dataset_files = tuple({os.path.abspath(s) for s in sources if isinstance(s, str)})
    warn_of(state.notes, stacklevel=2)
    return state


def _as_wrf_stores(state: State, names: dict[str, str]) -> dict[str, NDArray[Any]]:
    tile = Layout(state).tile()
    stored = {}
    for name, array in state.items():
        if names[name]:
            stored[name] = np.empty(array.size, array.dtype)
            c.wsm5_py_to_wrf(
                tile, FIELDS[name].number, names[name].encode(), stored[name].ctypes.data
            )
    return stored


def _names_in(dataset: Any) -> dict[str, str]:
    is_mpas = "nCells" in dataset.dims and "QVAPOR" not in dataset
    return {name: its.mpas_name if is_mpas else its.wrf_name for name, its in FIELDS.items()}


def diagnostics_in(dataset: Any) -> tuple[str, ...]:
    return tuple(name for name in DIAGNOSTICS if _names_in(dataset)[name] in dataset)


def _is_our_rate(dataset: Any, name: str) -> bool:
    """Other models have rates of our names."""
    field = FIELDS[name]
    return field.wrf_name in dataset and (
        FIELDS["ice_fall"].wrf_name in dataset
        or dataset[field.wrf_name].attrs.get("description") == field.wrf_attributes["description"]
    )


def step_dataset(
    dataset: Any, advance: Callable[[State], None], dt: float | None, scheme: str, levers: Levers
) -> Any:
    variables = Variables(dataset, scheme)
    (theta,) = variables.named(Role.THETA)
    names = _names_in(dataset)
    if theta not in _MOIST_THETAS:
        names["th"] = theta
    axes = variables.axes(theta)
    times = []
    for time in range(variables.time_count if AXIS_TIME in axes else 1):
        state = variables.state_at(time)
        advance(state)
        times.append(_as_wrf_stores(state, names))
    warn_of(state.notes, stacklevel=3)

    stale = [names[name] for name in DIAGNOSTICS if name not in times[0]]
    stale += [names[name] for name in RATES if _is_our_rate(dataset, name)]
    stale += [name for name in _THETAS if name != names["th"]]
    stepped = dataset.drop_vars([*stale, *variables.named(Role.FOLDED)], errors="ignore")
    for name in variables.named(Role.BUCKETS):
        stepped[name] = dataset[name].copy(data=np.zeros_like(dataset[name]))
    if dt is not None:
        stepped = stepped.assign_attrs(
            DT=np.float32(dt) if float(np.float32(dt)) == dt else float(dt)
        )
    for name in times[0]:
        field = FIELDS[name]
        wanted = (AXIS_TIME, *[AXIS_K] * field.has_levels, AXIS_J, AXIS_I)
        dims = [axes[axis] for axis in wanted if axis in axes]
        old = (
            dataset[names[name]].attrs
            if names[name] in dataset and name not in RATES
            else field.wrf_attributes
        )
        stepped[names[name]] = (
            dims,
            np.stack([stored[name] for stored in times]).reshape([dataset.sizes[d] for d in dims]),
            {key: value for key, value in old.items() if key not in CODING_ATTRIBUTES},
        )
        if "nCells" in dims:  # MPAS has the levels last
            order = [dim for dim in dataset[theta].dims if dim in dims]
            stepped[names[name]] = stepped[names[name]].transpose(*order)
    stepped = stepped.assign_attrs(MP_PHYSICS=np.int32(describe(scheme).mp_physics))
    for attribute, text in zip(("WSM5_SCALE", "WSM5_SET"), levers.texts(), strict=True):
        stepped.attrs.pop(attribute, None)
        if text:
            stepped.attrs[attribute] = text
    return stepped
