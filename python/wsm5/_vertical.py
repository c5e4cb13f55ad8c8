"""Tells by the weight of the air which axis is the vertical, since shapes alone may not."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._frameworks import framework_of
from ._state import WRF_CONSTANTS

_CORNER = 6  # cells along each axis
_REMEDIES = {
    (3, 0): "a.transpose(1, 0, 2)",
    (3, 2): "a copy of a.transpose(0, 2, 1)",
    (2, 1): "a.T",
}


def _hydrostatic_share(p: NDArray[Any], weight: NDArray[Any], axis: int) -> float:
    p, weight = p.swapaxes(0, axis), weight.swapaxes(0, axis)
    with np.errstate(all="ignore"):
        ratio = abs(p[:-1] - p[1:]) / weight[1:]
    return np.count_nonzero((ratio > 0.3) & (ratio < 3)) / max(ratio.size, 1)


def refuse_other_vertical(arrays: Mapping[str, Any]) -> None:
    shape = tuple(arrays["p"].shape)
    if len(shape) < 2:
        return
    corner = (slice(_CORNER),) * len(shape)
    p, den, delz = (
        framework_of(name, arrays[name]).to_host(arrays[name][corner])
        for name in ("p", "den", "delz")
    )
    with np.errstate(all="ignore"):
        weight = den * delz * WRF_CONSTANTS.g
    if _hydrostatic_share(p, weight, len(shape) - 2) > 0.3:
        return
    for axis in range(len(shape)):
        falls = (np.diff(p, axis=axis) < 0).all()
        if shape[axis] > 2 and falls and _hydrostatic_share(p, weight, axis) > 0.7:
            raise ValueError(
                f"p falls with the weight of the air along axis {axis} of the shape {shape}, but "
                "the axes must be (nj, nk, ni), or (nk, columns) for a batch: "
                f"pass {_REMEDIES[len(shape), axis]} for each array with levels"
            )
