"""Describes arrays to the C library as a tile, and refuses those that it cannot work on."""

import ctypes
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ._fields import FIELDS
from ._frameworks import Framework, Shape, framework_of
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


def surface_shape(shape: Shape) -> Shape:
    return shape[:-2] + shape[-1:] if len(shape) > 1 else ()


def view_of(name: str, array: Any) -> View:
    framework = framework_of(name, array)
    interface = framework.interface(array)
    dtype, shape = np.dtype(interface["typestr"]), tuple(interface["shape"])
    if dtype not in PRECISIONS:
        raise TypeError(
            f"{name} has the dtype {dtype}: convert it to float32 or float64, "
            "as with array.astype('float32')"
        )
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


def _check_alike(view: View, first: View) -> None:
    if view.device != first.device or (
        view.device is not None and view.framework.name != first.framework.name
    ):
        raise ValueError(
            f"{first.place}, but {view.place}: move all arrays to one place, "
            "as with state.map(cupy.asarray)"
        )
    if view.dtype != first.dtype:
        raise TypeError(
            f"{first.name} is {first.dtype}, but {view.name} is {view.dtype}: "
            f"give all arrays one dtype, as with array.astype('{first.dtype}')"
        )


def _check_shape(view: View, first: View) -> None:
    expected = first.shape if FIELDS[view.name].has_levels else surface_shape(first.shape)
    if view.shape != expected and (view.shape, expected) != ((1,), ()):
        raise ValueError(
            f"{view.name} has the shape {view.shape}, but with {first.name} of {first.shape} it "
            f"needs {expected}: the axes are (nj, nk, ni), or (nk, columns) for a batch, "
            "so crop or transpose the arrays to match"
        )


def _check_strides(view: View, peer: View) -> None:
    is_grid = len(view.shape) == (3 if FIELDS[view.name].has_levels else 2)
    if is_grid and view.shape[-1] > 1 and view.strides[-1] != 1:
        raise ValueError(
            f"{view.name} has a stride of {view.strides[-1]} elements along its last axis, "
            f"which must be contiguous: {_MAKE_DENSE}"
        )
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


class Layout:
    """The arrays of one state, checked against each other."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.views = [view_of(name, array) for name, array in arrays.items()]
        volume = next((view for view in self.views if FIELDS[view.name].has_levels), None)
        self.surface = next((view for view in self.views if not FIELDS[view.name].has_levels), None)
        self.first = volume or _as_one_level(self.views[0])
        if not 1 <= len(self.first.shape) <= 3:
            raise ValueError(
                f"{self.first.name} has the shape {self.first.shape}: pass (nj, nk, ni) for a "
                "grid, (nk, columns) for a batch, or (nk,) for one column"
            )
        for view in self.views:
            _check_alike(view, self.first)
            _check_shape(view, self.first)
        for view in self.views:
            if 0 not in view.shape:
                _check_strides(view, self.peer_of(view.name))

    def peer_of(self, name: str) -> View:
        """The view whose shape and strides that field must have."""
        if FIELDS[name].has_levels:
            return self.first
        shape = surface_shape(self.first.shape)
        return self.surface or self.first._replace(shape=shape, strides=dense_strides(shape))

    def tile(self) -> Tile:
        shape, strides = self.first.shape, self.first.strides
        surface_strides = self.peer_of("rain").strides
        if len(shape) == 3:
            (nj, nk, ni), (stride_j, stride_k, _) = shape, strides
        elif len(shape) == 2 and (strides[1], *surface_strides) != (1, 1):
            # Columns that do not lie side by side become rows of one column each.
            (nk, nj), ni, (stride_k, stride_j) = shape, 1, strides
        else:
            (nk, ni), nj, stride_k, stride_j = (*shape, 1)[:2], 1, strides[0], 0
        return Tile(
            size=ctypes.sizeof(Tile),
            precision=PRECISIONS[self.first.dtype],
            memory=HOST if self.first.device is None else DEVICE,
            ni=ni,
            nk=nk,
            nj=nj,
            stride_k=stride_k,
            stride_j=stride_j if nj > 1 else stride_k * nk,
            surface_stride_j=surface_strides[0] if nj > 1 else ni,
            **{view.name: view.address for view in self.views},
        )


def dense_on_host(state: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Those of the named fields that the state has, copied only where they must be."""
    if not isinstance(state, Mapping) or hasattr(state, "data_vars"):
        raise TypeError(
            f"expected a mapping from field names to arrays, not a {type(state).__name__}: "
            "wsm5.read makes one from a file, and wsm5.from_xarray from a Dataset"
        )
    present = {name: state[name] for name in names if name in state}
    return {
        name: np.require(framework_of(name, array).to_host(array), requirements=["C", "A"])
        for name, array in present.items()
    }
