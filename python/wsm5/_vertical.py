"""Tells by the weight of the air that another axis is the vertical, since shapes may not."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._state import WRF_CONSTANTS

_CORNER = 6  # cells along each axis
_WEIGHING = ("p", "den", "delz")


def _hydrostatic_share(p: NDArray[Any], weight: NDArray[Any], axis: int) -> float:
    p, weight = p.swapaxes(0, axis), weight.swapaxes(0, axis)
    with np.errstate(all="ignore"):
        ratio = abs(p[:-1] - p[1:]) / weight[1:]
    return np.count_nonzero((ratio > 0.3) & (ratio < 3)) / max(ratio.size, 1)


def corners_of(arrays: Mapping[str, Any]) -> list[Any]:
    return [arrays[name][(slice(_CORNER),) * arrays[name].ndim] for name in _WEIGHING]


def refuse_other_vertical(letters: str, p: Any, den: Any, delz: Any) -> None:
    """Takes the corners, on the host."""
    p, level = np.asarray(p), letters.index("k")
    with np.errstate(all="ignore"):
        weight = np.asarray(den) * np.asarray(delz) * WRF_CONSTANTS.g
    if _hydrostatic_share(p, weight, level) > 0.3:
        return
    for axis in range(p.ndim):
        falls = (np.diff(p, axis=axis) < 0).all()
        if p.shape[axis] > 2 and falls and _hydrostatic_share(p, weight, axis) > 0.7:
            across = letters.replace("k", "")
            raise ValueError(
                f"p falls with the weight of the air along axis {axis}, but the axes are "
                f"{letters!r}: pass axes={across[:axis] + 'k' + across[axis:]!r}"
            )
