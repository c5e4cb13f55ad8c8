"""Describes arrays to the C library as a tile, and refuses those that it cannot work on."""

import ctypes
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ._axes import Shape, check_alike, in_usual_order, letters_for, surface_shape
from ._fields import FIELDS
from ._frameworks import Framework, framework_of
from ._library import DEVICE, DOUBLE, HOST, SINGLE, Tile

PRECISIONS = {np.dtype(np.float32): SINGLE, np.dtype(np.float64): DOUBLE}

_MAKE_DENSE = "copy the arrays with numpy.ascontiguousarray, or tensor.contiguous()"


class View(NamedTuple):
    """Where one array's values lie. The strides count elements."""

    name: str
    framework: Framework
    device: int | None
    dtype: np.dtype[Any]
    address: int
    read_only: bool
    shape: Shape
    strides: Shape

    @property
    def place(self) -> str:
        where = "the host" if self.device is None else f"GPU {self.device}"
        return f"{self.name} is a {self.framework.name} array on {where}"

    @property
    def steps(self) -> Shape:
        """The strides that matter: an axis of length 1 may have any."""
        return tuple(s for s, n in zip(self.strides, self.shape, strict=True) if n > 1)


def dense_strides(shape: Shape) -> Shape:
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def view_of(name: str, array: Any) -> View:
    framework = framework_of(name, array)
    interface = framework.interface(array)
    dtype, shape = np.dtype(interface["typestr"]), tuple(interface["shape"])
    address, read_only = interface["data"]
    strides = dense_strides(shape)
    if in_bytes := interface.get("strides"):
        strides = tuple(stride // dtype.itemsize for stride in in_bytes)
    if any(offset % dtype.itemsize for offset in (address, *(in_bytes or ()))):
        raise ValueError(f"{name} is not aligned in memory: pass array.copy()")
    return View(name, framework, framework.device(array), dtype, address, read_only, shape, strides)


def _as_one_level(surface: View) -> View:
    shape = (*surface.shape[:-1], 1, *surface.shape[-1:])
    return surface._replace(shape=shape, strides=dense_strides(shape))


def _check_place(view: View, first: View) -> None:
    if view.device != first.device or (
        view.device is not None and view.framework.name != first.framework.name
    ):
        raise ValueError(
            f"{first.place}, but {view.place}: move all arrays to one place, "
            "as with state.map(cupy.asarray)"
        )


def _check_strides(view: View, peer: View) -> None:
    covered = 1
    for stride, length in sorted(zip(view.strides, view.shape, strict=True)):
        if length > 1 and stride < covered:
            raise ValueError(
                f"{view.name} has the strides {view.strides}, which run backwards or overlap: "
                f"{_MAKE_DENSE}"
            )
        covered += stride * (length - 1)
    if view.steps != peer.steps:
        raise ValueError(
            f"{peer.name} has the strides {peer.strides}, but {view.name} has {view.strides}, "
            f"and they must be the same: {_MAKE_DENSE}"
        )


def check_writable(views: list[View]) -> None:
    for view in views:
        if view.read_only and FIELDS[view.name].written:
            raise ValueError(f"{view.name} is read-only, and a step writes it: pass array.copy()")


class _Across(NamedTuple):
    """An axis that counts columns."""

    stride: int = 0
    surface_stride: int = 0
    length: int = 1

    @property
    def is_contiguous(self) -> bool:
        return self.length <= 1 or self[:2] == (1, 1)


def _as_rows(first: View, outer: _Across, inner: _Across) -> tuple[_Across, _Across]:
    """The library wants the columns of a row side by side."""
    if inner.is_contiguous or 0 in first.shape:
        return outer, inner
    if outer.length == 1:
        return inner, outer
    inner, outer = sorted((inner, outer))
    if inner.is_contiguous:
        return outer, inner
    if outer[:2] == (inner.stride * inner.length, inner.surface_stride * inner.length):
        return inner._replace(length=inner.length * outer.length), _Across()
    raise ValueError(
        f"{first.name} has the strides {first.strides}: with those of the surface fields, its "
        f"columns lie neither side by side in rows nor evenly spaced: {_MAKE_DENSE}"
    )


class Layout:
    """The arrays of one state, checked against each other."""

    def __init__(self, arrays: Mapping[str, Any], letters: str | None = None) -> None:
        self.views = [view_of(name, array) for name, array in arrays.items()]
        volume = next((view for view in self.views if FIELDS[view.name].has_levels), None)
        self.surface = next((view for view in self.views if not FIELDS[view.name].has_levels), None)
        self.first = first = volume or _as_one_level(self.views[0])
        self.letters = letters_for(first.name, first.shape, letters)
        for view in self.views:
            _check_place(view, first)
        check_alike({view.name: view for view in self.views}, first.name, first.shape, self.letters)
        for view in self.views:
            if 0 not in view.shape:
                _check_strides(view, self.peer_of(view.name))

    def peer_of(self, name: str) -> View:
        """The view whose shape and strides that field must have."""
        if FIELDS[name].has_levels:
            return self.first
        if self.surface:
            return self.surface
        shape = surface_shape(self.first.shape, self.letters)
        steps = surface_shape(self.first.strides, self.letters)
        is_reversed = len(shape) == 2 and min(shape) > 1 and steps[0] < steps[1]
        strides = (1, shape[0]) if is_reversed else dense_strides(shape)
        return self.first._replace(shape=shape, strides=strides)

    def tile(self) -> Tile:
        first, level = self.first, self.letters.index("k")
        lengths, strides = (surface_shape(of, self.letters) for of in (first.shape, first.strides))
        across = map(_Across, strides, self.peer_of("rain").strides, lengths)
        rows, row = _as_rows(first, *(_Across(), _Across(), *across)[-2:])
        nk, stride_k = first.shape[level], first.strides[level]
        return Tile(
            size=ctypes.sizeof(Tile),
            precision=PRECISIONS[first.dtype],
            memory=HOST if first.device is None else DEVICE,
            ni=row.length,
            nk=nk,
            nj=rows.length,
            stride_k=stride_k,
            stride_j=rows.stride if rows.length > 1 else stride_k * nk,
            surface_stride_j=rows.surface_stride if rows.length > 1 else row.length,
            **{view.name: view.address for view in self.views},
        )


def dense_on_host(
    state: Mapping[str, Any], names: tuple[str, ...], letters: str | None = None
) -> dict[str, Any]:
    """Those of the named fields that the state has, in the usual order of axes.

    They are copied only where they must be.
    """
    if not isinstance(state, Mapping) or hasattr(state, "data_vars"):
        raise TypeError(
            f"expected a mapping from field names to arrays, not a {type(state).__name__}: "
            "wsm5.read makes one from a file, and wsm5.from_xarray from a Dataset"
        )
    present = {
        name: framework_of(name, state[name]).to_host(state[name])
        for name in names
        if name in state
    }
    if letters and "th" in present:
        shape = present["th"].shape
        check_alike(present, "th", shape, letters_for("th", shape, letters))
    return {
        name: np.require(in_usual_order(name, array, letters), requirements=["C", "A"])
        for name, array in present.items()
    }
