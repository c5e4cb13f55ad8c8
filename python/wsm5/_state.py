"""A state: its arrays, and what a step needs besides."""

import copy
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ._levers import Levers
from ._library import c


class Constants(NamedTuple):
    """The host model's constants, under WRF's names, in SI units."""

    g: float
    rd: float
    rv: float
    t0c: float
    den0: float
    cpd: float
    cpv: float
    ep1: float
    ep2: float
    qmin: float
    xls: float
    xlv0: float
    xlf0: float
    cliq: float
    cice: float
    psat: float
    denr: float
    dens: float


WRF_CONSTANTS = Constants(*c.wsm5_wrf_constants().contents)


class Source(NamedTuple):
    """The file that a state was read from."""

    path: bytes
    carried: NDArray[Any] | None  # the bytes that NetCDF output takes over from a wrfout
    bounds: tuple[int, ...]


class LatestStep(NamedTuple):
    """What a file must say of a state's latest step."""

    dt: float
    constants: Constants
    levers: Levers
    fields: tuple[str, ...]  # that it was given
    results_held: set[str]  # the rates and diagnostics that the state had then
    attributes: tuple[float | None, Constants]  # the state's own dt and constants then


class State(dict[str, Any]):
    """A mapping from field names to arrays that knows its time step, constants and scheme.

    Fields with levels have the shape (nj, nk, ni), lowest level first, and the others (nj, ni).
    `notes` says what the reader assumed or folded.
    """

    scheme = "wrf4"  # also of a state that was pickled without one
    _latest: LatestStep | None = None

    def __init__(
        self,
        arrays: Mapping[str, Any] | Iterable[tuple[str, Any]] = (),
        dt: float | None = None,
        constants: Constants = WRF_CONSTANTS,
        scheme: str = "wrf4",
    ) -> None:
        super().__init__(arrays)
        self.dt = dt
        self.constants = constants
        self.scheme = scheme
        self.notes: tuple[str, ...] = ()
        self._source: Source | None = None
        self._dataset_files: tuple[str, ...] = ()
        self._species_read: tuple[str, ...] = ()

    def map(self, function: Callable[[Any], Any]) -> "State":
        """The same state with `function` applied to each array: `state.map(cupy.asarray)`."""
        mapped = copy.copy(self)
        mapped.update({name: function(array) for name, array in self.items()})
        return mapped

    def copy(self) -> "State":
        """The same state with arrays of its own."""
        return self.map(copy.deepcopy)

    def __repr__(self) -> str:
        shape = max((getattr(array, "shape", ()) for array in self.values()), key=len, default=())
        return (
            f"<wsm5.State of shape {tuple(shape)}, {self.scheme}, dt={self.dt}: {' '.join(self)}>"
        )


def time_step(state: Mapping[str, Any], dt: float | None) -> float:
    if dt is None:
        dt = getattr(state, "dt", None)
    if dt is None:
        raise ValueError("this state does not know its time step: pass dt, in seconds")
    return float(dt)


def constants_of(state: Mapping[str, Any]) -> Constants:
    return getattr(state, "constants", WRF_CONSTANTS)


class _Unchosen(str):
    """A default that can be told from the same name given."""


OWN_SCHEME: str = _Unchosen("wrf4")


def scheme_of(state: Mapping[str, Any], scheme: str = OWN_SCHEME) -> str:
    if scheme is not OWN_SCHEME:
        return scheme
    return state.scheme if isinstance(state, State) else "wrf4"
