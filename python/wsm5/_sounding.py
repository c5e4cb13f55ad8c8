"""A column at rest, from a sounding."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._binding import names_for, with_outputs
from ._schemes import describe
from ._state import WRF_CONSTANTS, Constants, State
from ._step import check

_REFERENCE_PRESSURE = 1e5


def _profile(name: str, values: ArrayLike, count: int) -> NDArray[Any]:
    profile: NDArray[Any] = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
    if profile.shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {profile.shape}: pass one number, or {count}")
    if not np.isfinite(profile).all():
        raise ValueError(f"{name} has gaps: drop or fill the levels with NaN or a mask")
    return np.array(np.broadcast_to(profile, count))


def _from_ground(heights: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    """The integral over height, with the lowest value holding down to the ground."""
    means = np.r_[values[0], (values[:-1] + values[1:]) / 2]
    return np.cumsum(means * np.diff(heights, prepend=0))


def from_sounding(
    height: ArrayLike,
    *,
    temperature: ArrayLike | None = None,
    th: ArrayLike | None = None,
    q: ArrayLike,
    surface_pressure: float = _REFERENCE_PRESSURE,
    dt: float | None = None,
    scheme: str = "wrf4",
    dtype: DTypeLike = np.float64,
    constants: Constants = WRF_CONSTANTS,
    **species: ArrayLike,
) -> State:
    """One hydrostatic column, with a level at each height in m above the ground, lowest first.

    Give the `temperature` or the potential temperature `th` in K, the vapour `q` in kg/kg, and the
    surface pressure in Pa. Other species, such as `qr`, and any wind `w` are 0 unless given. The
    layers meet halfway between the levels.
    """
    own = [*describe(scheme).species, *describe(scheme).inputs.keys() - describe().inputs.keys()]
    if unknown := species.keys() - {*own}:
        raise TypeError(f"scheme {scheme} has no {min(unknown)}: its species are {', '.join(own)}")
    given = th if temperature is None else temperature
    if given is None or (th is not None and temperature is not None):
        raise TypeError("pass either temperature or th, in K")
    count = np.size(height)
    heights = _profile("height", height, count)
    if count < 3 or heights[0] < 0 or (np.diff(heights) <= 0).any():
        raise ValueError(
            "height must rise from 0 m or more above the ground, over 3 levels or more"
        )
    if heights[-1] < 50:
        raise ValueError(f"height ends at {heights[-1]:g}: pass metres, not kilometres")
    if not 2e4 < surface_pressure < 2e5:
        raise ValueError(f"surface_pressure is {surface_pressure:g}: pass Pa, not hPa")
    kelvin = _profile("th" if temperature is None else "temperature", given, count)
    if kelvin.min() < 100:
        raise ValueError(f"the temperature falls to {kelvin.min():g}: pass K, not degrees Celsius")
    arrays = {name: _profile(name, (species | {"q": q}).get(name, 0), count) for name in own}

    kappa, moisture = constants.rd / constants.cpd, 1 + constants.rv / constants.rd * arrays["q"]
    weight = _from_ground(heights, (1 + arrays["q"]) / (kelvin * moisture))
    weight *= constants.g / constants.cpd
    at_ground = (surface_pressure / _REFERENCE_PRESSURE) ** kappa
    pii = at_ground - weight if temperature is None else at_ground * np.exp(-weight)
    if pii.min() <= 0:
        raise ValueError("the air ends below the top: is th a potential temperature?")
    theta = kelvin if temperature is None else kelvin / pii
    p = _REFERENCE_PRESSURE * pii ** (1 / kappa)
    faces = np.r_[0, (heights[:-1] + heights[1:]) / 2, (3 * heights[-1] - heights[-2]) / 2]
    den = p / (constants.rd * theta * pii * moisture)
    arrays |= {"th": theta, "pii": pii, "p": p, "den": den, "delz": np.diff(faces)}
    typed = {name: array.astype(dtype) for name, array in arrays.items()}
    state = State(with_outputs(typed, names_for(scheme)), dt, constants, scheme)
    check(state, dt or 1)
    return state
