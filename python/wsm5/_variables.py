"""A Dataset's variables as the C library's reader wants them. Imports no xarray."""

import math
from ctypes import c_double, c_int
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._files import FIRST_TIME, state_from
from ._library import Coding, Dimension, Variable, VariableSet, c, call
from ._schemes import number_of
from ._state import State

AXIS_TIME, AXIS_I, AXIS_J, AXIS_K = -1, 0, 1, 2

_TYPES = {
    np.dtype(name): number
    for number, name in enumerate(
        ["i1", "S1", "i2", "i4", "f4", "f8", "u1", "u2", "u4", "i8", "u8"], start=1
    )
}
_NOT_NUMBERS = len(_TYPES) + 1
_PACKING = ("scale_factor", "add_offset")
_LIMITS = ("valid_range", "valid_min", "valid_max")
CODING_ATTRIBUTES = (*_PACKING, *_LIMITS, "_FillValue", "missing_value", "_Unsigned")


class Role(IntEnum):
    NONE = 0
    KEPT = 1
    THETA = 2
    FOLDED = 3
    BUCKETS = 4


class DatasetError(ValueError, OSError):
    """A Dataset lacks what a step needs, as a file may."""


def _numbers(attributes: dict[str, Any], name: str) -> list[float]:
    values = np.ravel(attributes.get(name, []))
    return [float(value) for value in values] if values.dtype.kind in "iuf" else []


def _number(attributes: dict[str, Any], name: str, otherwise: float) -> float:
    values = _numbers(attributes, name)
    return values[0] if len(values) == 1 else otherwise


def _stored_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    native = dtype.newbyteorder("=")
    return native if native in _TYPES or dtype.kind not in "bf" else np.dtype("f8")


def _coding(dtype: np.dtype[Any], attributes: dict[str, Any]) -> Coding:
    masks = _numbers(attributes, "_FillValue") + _numbers(attributes, "missing_value")
    limits = _numbers(attributes, "valid_range")
    if len(limits) != 2:
        limits = [
            _number(attributes, "valid_min", -math.inf),
            _number(attributes, "valid_max", math.inf),
        ]
    kinds = {np.asarray(attributes[name]).dtype.kind for name in _LIMITS if name in attributes}
    return Coding(
        type=_TYPES.get(_stored_type(dtype), _NOT_NUMBERS),
        is_unsigned=str(attributes.get("_Unsigned")).lower() == "true",
        has_fill="_FillValue" in attributes,
        limits_are_reals="f" in kinds,
        mask_count=len(masks),
        masks=(c_double * len(masks))(*masks),
        least=limits[0],
        most=limits[1],
        scale=_number(attributes, "scale_factor", 1),
        offset=_number(attributes, "add_offset", 0),
    )


def _as_stored(variable: Any) -> tuple[NDArray[Any], dict[str, Any]]:
    """xarray unpacks with other roundings than ours, so what it has unpacked is packed again."""
    values, encoding = np.asarray(variable.values), variable.encoding
    if not any(name in encoding for name in _PACKING):
        return values, variable.attrs
    scale, offset = _number(encoding, "scale_factor", 1), _number(encoding, "add_offset", 0)
    dtype = np.dtype(encoding.get("dtype", values.dtype))
    if str(encoding.get("_Unsigned")).lower() == "true" and dtype.kind == "i":
        dtype = np.dtype(f"u{dtype.itemsize}")
    if dtype.kind in "iu" and values.dtype.kind == "f" and scale:
        with np.errstate(invalid="ignore"):
            packed = np.rint((values.astype(float) - offset) / scale).astype(dtype)
        rounding = 2 * np.finfo(values.dtype).eps * (abs(values) + abs(offset))
        if (abs(packed * scale + offset - values) <= rounding).all():
            signed = packed.view(np.dtype(encoding["dtype"]))
            return signed, {**encoding, **variable.attrs}
    return values, {name: value for name, value in variable.attrs.items() if name not in _LIMITS}


class Variables:
    """Tells which variables make an input, and which of their dimensions are which axes."""

    def __init__(self, dataset: Any, scheme: str) -> None:
        self._scheme = number_of(scheme)
        self._variables = dict(dataset.variables)
        unlimited = dataset.encoding.get("unlimited_dims") or ()
        self._rows = (Variable * len(self._variables))()
        for row, (name, variable) in zip(self._rows, self._variables.items(), strict=True):
            attrs = variable.attrs
            row.name, row.units = str(name).encode(), str(attrs.get("units", "")).encode()
            row.description = str(attrs.get("description") or attrs.get("long_name", "")).encode()
            row.standard_name = str(attrs.get("standard_name", "")).encode()
            row.rank, row.coding = variable.ndim, _coding(variable.dtype, {})
            row.dimensions = (Dimension * variable.ndim)(
                *(Dimension(str(d).encode(), n, d in unlimited) for d, n in variable.sizes.items())
            )
        in_mpas = {"DT": "config_dt", "BUCKET_MM": "config_bucket_rainnc"}
        attributes = (
            float(dataset.attrs.get(name, dataset.attrs.get(in_mpas.get(name), 0)))
            for name in ("DT", "BUCKET_MM", "MP_PHYSICS", "USE_THETA_M")
        )
        self._set = VariableSet(self._rows, len(self._rows), *attributes)
        roles = (c_int * len(self._rows))()
        try:
            call(c.wsm5_py_choose, self._set, self._scheme, roles)
        except OSError as error:
            raise DatasetError(*error.args) from None
        self.roles = dict(zip(self._variables, map(Role, roles), strict=True))
        self.time_count: int = self._set.time_count

    def named(self, role: Role) -> list[Any]:
        return [name for name in self.roles if self.roles[name] == role]

    def axes(self, name: Any) -> dict[int, Any]:
        row = self._rows[list(self._variables).index(name)]
        return {row.dimensions[n].axis: dim for n, dim in enumerate(self._variables[name].dims)}

    def state_at(self, time: int) -> State:
        if not 0 <= time < self.time_count:
            raise ValueError(
                f"the Dataset has no time {time}: it has {self.time_count}, counted from 0"
            )
        arrays = []
        for row, (name, variable) in zip(self._rows, self._variables.items(), strict=True):
            if self.roles[name] == Role.NONE:
                continue
            axes = self.axes(name)
            at_time = {axes[AXIS_TIME]: time} if AXIS_TIME in axes else {}
            values, attributes = _as_stored(variable.isel(at_time))
            arrays.append(np.require(values, _stored_type(values.dtype), ["C", "A"]))
            row.coding, row.data = _coding(values.dtype, attributes), arrays[-1].ctypes.data
        return state_from(
            c.wsm5_py_from_wrf,
            self._set,
            self._scheme,
            time_was_chosen=time is not FIRST_TIME,
        )
