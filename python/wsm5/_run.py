"""Many steps with a forcing between them, and where the water went."""

import ctypes
import importlib
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._axes import Axes, letters_of, surface_shape
from ._binding import Wanted, bind, names_for, refuse_lost_species, with_outputs
from ._fields import FIELDS, RATES
from ._layout import dense_on_host
from ._levers import Values, levers_from
from ._library import Tile, ask, c, call
from ._schemes import describe, number_of
from ._state import OWN_SCHEME, Constants, State, constants_of, scheme_of, time_step
from ._step import check, step

Forcing = Callable[[State, float], Mapping[str, Any] | None]

_CLOCK_SLACK = 1e-6  # of a step


class Movement(NamedTuple):
    """What one process moved one way."""

    name: str
    mass: float
    source: str
    target: str


@dataclass(frozen=True, repr=False)
class Budget:
    """The drivers' water budget, in kg/m² as the mean of the columns. It prints as their table."""

    air_before: float
    negatives_set_to_0: float
    added_by_forcing: float
    air_after: float
    reached_ground: float
    lost_at_top: float
    residual: float
    processes: tuple[Movement, ...]  # the largest first
    text: str

    def __repr__(self) -> str:
        return self.text


class _Variable(NamedTuple):
    attributes: dict[str, str]
    has_levels: bool
    intervals: list[NDArray[Any]]


@dataclass(frozen=True)
class Run:
    """The state at the end, each rate's sum over the run in kg/kg or K, and the water budget."""

    state: State
    sums: dict[str, NDArray[Any]] = field(repr=False)
    budget: Budget
    _variables: dict[str, _Variable] = field(repr=False)
    _times: list[float] = field(repr=False)
    _attributes: dict[str, str] = field(repr=False)

    def to_xarray(self) -> Any:
        """Each interval as in the file of a model's rates, with the state at its end."""
        across = [(), ("column",), ("south_north", "west_east")][self.state["th"].ndim - 1]
        dataset = importlib.import_module("xarray").Dataset(attrs=self._attributes)
        dataset["Time"] = (
            "Time",
            self._times[1:],
            {"long_name": "end of the interval", "units": "s"},
        )
        dataset["DURATION"] = ("Time", np.diff(self._times), {"units": "s"})
        for name, its in self._variables.items():
            values = np.stack(its.intervals)
            dims = ("Time", *["bottom_top"] * its.has_levels, *across)
            dataset[name] = (
                dims,
                values.swapaxes(1, 2) if len(dims) == 4 else values,
                its.attributes,
            )
        return dataset.set_coords("HEIGHT")


def _force(forcing: Forcing, state: State, seconds: float, dt: float) -> None:
    dtype, shape = state["th"].dtype, state["th"].shape
    state.update(forcing(state, seconds) or {})
    for name in names_for(state.scheme):
        state[name] = np.require(state[name], dtype, ["C", "A", "W"])
    try:
        if state["th"].shape != shape:
            raise ValueError(f"the shape is no longer {shape}")
        check(state, dt)
    except ValueError as error:
        raise ValueError(f"after the forcing at {seconds:g} s: {error}") from None


def _end_interval(handle: object, variables: dict[str, _Variable], state: State) -> None:
    like, arrays = state["th"], []
    for its in variables.values():
        arrays.append(
            np.empty(like.shape if its.has_levels else surface_shape(like.shape), like.dtype)
        )
        its.intervals.append(arrays[-1])
    c.wsm5_py_run_take(handle, (ctypes.c_void_p * len(arrays))(*(a.ctypes.data for a in arrays)))


def _budget(handle: object, tile: Tile, denr: float) -> Budget:
    found, text = ask(c.wsm5_py_run_budget, handle, tile, denr)
    rows = found.pop("processes")
    return Budget(
        **{name: found[name] for name in Budget.__annotations__ if name in found},
        processes=tuple(Movement(r["name"], r["mass"], r["from"], r["to"]) for r in rows),
        text=text,
    )


def run(
    state: Mapping[str, Any],
    steps: int,
    dt: float | None = None,
    scheme: str = OWN_SCHEME,
    *,
    axes: Axes = None,
    forcing: Forcing | None = None,
    every: float | None = None,
    rates: Wanted = True,
    scale: Values | None = None,
    set: Values | None = None,
    constants: Constants | None = None,
    threads: int = 0,
    **options: Any,
) -> Run:
    """Steps a copy of the state on the host, and sums its rates. Other keywords go to `step`.

    axes: those of the state. The copy has the usual ones.
    forcing: called as forcing(state, seconds) before each step, in the place of a model's dynamics.
        It changes the state, or returns the fields that it replaces.
    every: the seconds of an interval in `to_xarray`; by default the whole run.
    """
    dt, scheme = time_step(state, dt), scheme_of(state, scheme)
    if operator.index(steps) < 1 or not (every is None or every > 0):
        raise ValueError("steps must be 1 or more, and every above 0")
    names = names_for(scheme, rates=rates)
    refuse_lost_species(state, names)
    on_host = dense_on_host(state, names_for(scheme), letters_of(axes))
    given = {name: array.copy() for name, array in on_host.items()}
    work = State(with_outputs(given, names), dt, constants or constants_of(state), scheme)
    check(work)
    quantities = {"th": ("THETA", "potential temperature", "K")} | {
        name: (its.wrf_name or name, its.meaning, "kg kg-1")
        for name, its in describe(scheme).species.items()
    }
    states = {
        name: _Variable({"long_name": meaning, "units": units}, True, [])
        for name, (_, meaning, units) in quantities.items()
    }

    def tile() -> Tile:
        return bind(work, names)[1]

    handle, times = ctypes.c_void_p(), [0.0]
    try:
        call(c.wsm5_py_run_open, tile(), number_of(scheme), threads, handle)
        variables = {
            row.pop("name"): _Variable(row, row.pop("has_levels"), [])
            for row in ask(c.wsm5_py_run_variables, handle)[0]
        }
        for done in range(1, steps + 1):
            if forcing:
                c.wsm5_py_run_weigh(handle, tile(), False)
                _force(forcing, work, (done - 1) * dt, dt)
                c.wsm5_py_run_weigh(handle, tile(), True)
            step(work, dt, rates=rates, scale=scale, set=set, threads=threads, **options)
            c.wsm5_py_run_add(handle, tile(), dt, work.constants.denr)
            now, slack = done * dt, _CLOCK_SLACK * dt
            if done == steps or (every and (now + slack) // every > (times[-1] + slack) // every):
                _end_interval(handle, variables, work)
                times.append(now)
                for name, its in states.items():
                    its.intervals.append(work[name].copy())
        budget = _budget(handle, tile(), work.constants.denr)
    finally:
        c.wsm5_py_run_free(handle)

    sums = {}
    for name in (name for name in names if name in RATES):
        del work[name]
        sums[name] = np.tensordot(np.diff(times), variables[FIELDS[name].wrf_name].intervals, 1)
    if isinstance(state, State):
        work._source, work._dataset_files = state._source, state._dataset_files
    levers = zip(("WSM5_SCALE", "WSM5_SET"), levers_from(scale, set).texts(), strict=True)
    attributes = {"WSM5_SCHEME": scheme} | {name: text for name, text in levers if text}
    variables |= {quantities[name][0]: its for name, its in states.items()}
    return Run(work, sums, budget, variables, times, attributes)
