"""Snapshots and wrfout files, through the C library's readers and writers."""

import ctypes
import errno
import itertools
import os
import re
import warnings
import weakref
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._fields import FIELDS, RATES, STEPPED, fields_of_kinds
from ._layout import PRECISIONS, Layout, dense_on_host
from ._library import KINDS, SINGLE, ConstantValues, Contents, c, call
from ._schemes import DESCRIPTIONS, Description, number_of, scheme_for
from ._state import Constants, LatestStep, Source, State, constants_of, time_step

Path = str | os.PathLike[str]


class AssumptionWarning(UserWarning):
    """A wrfout lacked something that was assumed, or held something that was folded."""


class _Unchosen(int):
    """A default that can be told from the same number given."""


FIRST_TIME: int = _Unchosen(0)


class _Owner:
    """Frees the C library's memory when the last NumPy array over it ends."""

    def __init__(self, free: Any, handle: object) -> None:
        weakref.finalize(self, free, handle).atexit = False


class _Array:
    def __init__(self, owner: _Owner, address: int, typestr: str, shape: tuple[int, ...]) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (address, False),
            "typestr": typestr,
            "shape": shape,
        }


def _carried_by(contents: Contents) -> NDArray[Any] | None:
    if not contents.carried:
        return None
    owner = _Owner(c.wsm5_py_free_memory, contents.carried)
    return np.asarray(_Array(owner, contents.carried, "|u1", (contents.carried_size,)))


def state_from(reader: Any, *arguments: Any, time_was_chosen: bool) -> State:
    """Calls a function of the bridge that makes a dataset, and wraps its arrays without copies."""
    handle, contents = ctypes.c_void_p(), Contents()
    call(reader, *arguments, handle, contents)
    owner, tile = _Owner(c.wsm5_py_free, handle), contents.tile

    state = State(dt=contents.dt or None, constants=Constants(*contents.constants))
    typestr = "=f4" if tile.precision == SINGLE else "=f8"
    for name, field in FIELDS.items():
        if address := getattr(tile, name):
            shape = (tile.nj, tile.nk, tile.ni) if field.has_levels else (tile.nj, tile.ni)
            state[name] = np.asarray(_Array(owner, address, typestr, shape))

    notes = (c.wsm5_py_note(handle, index) for index in itertools.count())
    state.notes = tuple(
        re.sub(r"--scheme (\S+)", r"scheme='\1'", os.fsdecode(note))
        for note in itertools.takewhile(bool, notes)
    )
    state._species_read = tuple(name for name in scheme_for(state).species if name in state)
    if contents.time_count > 1 and not time_was_chosen:
        state.notes += (f"time 0 of {contents.time_count} is taken; the argument time chooses",)
    if contents.source:
        path = os.path.abspath(contents.source)
        state._source = Source(path, _carried_by(contents), tuple(contents.bounds))
    return state


def warn_of(notes: tuple[str, ...], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(note, AssumptionWarning, stacklevel=stacklevel + 1)


def encoded_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError(f"the path {path!r} holds a null character")
    return encoded


def read(
    path: Path, time: int = FIRST_TIME, *, dtype: DTypeLike | None = None, scheme: str = "wrf4"
) -> State:
    """Reads a snapshot of any kind, or one time of a NetCDF file of WRF's or ours.

    The arrays have the file's precision, unless `dtype` says float32 or float64. A NetCDF
    file's species that `scheme` lacks are added to the nearest that it has. The state keeps
    the scheme.
    """
    if dtype is not None and np.dtype(dtype) not in PRECISIONS:
        raise TypeError(f"dtype is {np.dtype(dtype)}: pass float32 or float64")
    if not os.path.lexists(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    precision = SINGLE if dtype is None else PRECISIONS[np.dtype(dtype)]
    state = state_from(
        c.wsm5_py_read,
        encoded_path(path),
        time,
        number_of(scheme),
        dtype is not None,
        precision,
        time_was_chosen=time is not FIRST_TIME,
    )
    state.scheme = scheme
    warn_of(state.notes, stacklevel=2)
    return state


def _spare_dataset_files(path: Path, state: Mapping[str, Any]) -> None:
    for source in getattr(state, "_dataset_files", ()):
        if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
            raise ValueError(f"{path} would overwrite the input {source}; choose another name")


def _scheme_to_save(state: Mapping[str, Any], arrays: Mapping[str, Any]) -> Description:
    """A species that was not read may be the user's own, and counts only with its totals."""
    known = {*getattr(state, "_species_read", ()), *scheme_for(()).species}
    for its in DESCRIPTIONS:
        for name, species in its.species.items():
            if {species.lands_in, f"{species.lands_in}ncv"} <= arrays.keys():
                known.add(name)
    return scheme_for(known & arrays.keys())


def write(
    path: Path,
    state: Mapping[str, Any],
    kind: Literal["input", "output", "diagnostics", "rates"] | None = None,
    *,
    dt: float | None = None,
) -> None:
    """Saves a state, whole or not at all: as NetCDF if the path ends in .nc, else as a snapshot.

    kind: "input" is all that a step needs; "output" is the updated fields, as the drivers write
    them and compare_snaps reads them. By default it is the first kind whose fields the state has.
    """
    if isinstance(path, Mapping):
        raise TypeError("the path comes first: call wsm5.write(path, state)")
    if kind is not None and kind not in KINDS:
        raise ValueError(f"kind is {kind!r}: choose from {KINDS}")
    _spare_dataset_files(path, state)
    arrays = dense_on_host(state, tuple(FIELDS))
    latest: LatestStep | None = getattr(state, "_latest", None)
    stale = sorted(arrays.keys() & latest.results_held - {*latest.fields}) if latest else []
    of_kind = fields_of_kinds(scheme_for(stale))
    if kind and (asked := [name for name in stale if name in of_kind[kind]]):
        raise ValueError(f"{asked[0]} is of an earlier step: pass {kind}=True to the latest one")
    if stale and kind not in ("diagnostics", "rates") and os.fspath(path).endswith(".nc"):
        warn_of((f"left out, being of an earlier step: {', '.join(stale)}",), stacklevel=2)
    arrays = {name: array for name, array in arrays.items() if name not in stale}
    its = _scheme_to_save(state, arrays)
    of_kind = fields_of_kinds(its) | {"rates": tuple(scheme_for(arrays.keys() & RATES).processes)}
    least = min(scheme_for(()), its, key=lambda each: len(each.species))
    basic = fields_of_kinds(least) | {"rates": of_kind["rates"]}
    if not arrays.keys() & its.species and "refl_10cm" not in arrays:
        fewest = min((each.diagnostics for each in DESCRIPTIONS if each.diagnostics), key=len)
        basic["diagnostics"] = of_kind["diagnostics"] = tuple(fewest)
    complete = (each for each in KINDS if arrays.keys() >= set(basic[each]))
    chosen: str = next(complete, "output") if kind is None else kind
    needed, fuller = of_kind[chosen], scheme_for(arrays)
    foreign = [name for name in STEPPED if name in arrays and name not in of_kind["output"]]
    if (lost := [name for name in foreign if name in fuller.species]) and chosen in KINDS[:2]:
        besides = [
            name for name in fields_of_kinds(fuller)["output"] if name not in of_kind["output"]
        ]
        note = f"{lost[0]} is left out: {fuller.family}'s files need {', '.join(besides)}"
        warn_of((note,), stacklevel=2)
    arrays = {name: array for name, array in arrays.items() if name not in foreign}
    if missing := [name for name in needed if name not in arrays]:
        raise ValueError(f"the state lacks {', '.join(missing)}: add them to save its {chosen}")

    constants = constants_of(state)
    if latest and isinstance(state, State):  # unless its attributes were set since
        dt = latest.dt if dt is None and state.dt == latest.attributes[0] else dt
        constants = latest.constants if constants == latest.attributes[1] else constants
    if chosen == "input":
        dt = time_step(state, dt)
    contents = Contents(
        tile=Layout(arrays).tile(),
        dt=dt or getattr(state, "dt", None) or 0,
        constants=ConstantValues(*constants),
    )
    if latest:
        contents.scale, contents.set = (text.encode() for text in latest.levers.texts())
    if source := getattr(state, "_source", None):
        contents.source, contents.bounds = source.path, source.bounds
        if source.carried is not None:
            contents.carried, contents.carried_size = (
                source.carried.ctypes.data,
                source.carried.size,
            )
    call(c.wsm5_py_write, encoded_path(path), KINDS.index(chosen), contents)
