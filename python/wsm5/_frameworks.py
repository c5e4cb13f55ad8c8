"""What differs between the arrays of NumPy, CuPy and PyTorch. Imports neither of the last two."""

import ctypes
import sys
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._axes import Shape


def _data_of(array: NDArray[Any]) -> int:
    """PyArray_DATA of NumPy's C interface, since array.ctypes.data would double a small call."""
    return ctypes.c_size_t.from_address(id(array) + object.__basicsize__).value


def _span(shape: Shape, strides: Shape) -> int:
    return 1 + sum(max(length - 1, 0) * step for length, step in zip(shape, strides, strict=True))


class Framework:
    """As it stands, NumPy."""

    name = "NumPy"
    # All but its address that a step must know of an array. Both are asked in every call.
    signature: Callable[[Any], object] = attrgetter("shape", "strides", "dtype", "flags.behaved")
    address: Callable[[Any], int] = staticmethod(_data_of)
    # Tells the framework that a step has written these arrays, where it keeps track of that.
    note_writes: Callable[[list[Any]], None] | None = None

    def device(self, array: Any) -> int | None:
        """The number of the GPU, or None on the host."""
        return None

    def interface(self, array: Any) -> Any:
        return array.__array_interface__

    def to_host(self, array: Any) -> NDArray[Any]:
        return np.asarray(array)

    def zeros(self, like: Any, shape: Shape, strides: Shape) -> Any:
        memory = np.zeros(_span(shape, strides), like.dtype)
        return np.ndarray(shape, like.dtype, memory, 0, [s * like.itemsize for s in strides])

    def stream_finder(self, device: int) -> Callable[[], int]:
        """A function that gives the framework's current stream on that GPU."""
        raise NotImplementedError("host arrays have no stream")


class Masked(Framework):
    """NumPy's masked arrays, as netCDF4 gives them. `framework_of` refuses a mask that is set."""

    name = "masked NumPy"

    def __init__(self) -> None:
        self.signature = lambda array: (Framework.signature(array), np.ma.is_masked(array))


class CuPy(Framework):
    name = "CuPy"
    signature = attrgetter("shape", "strides", "dtype", "data.device_id")
    address = attrgetter("data.ptr")

    def device(self, array: Any) -> int | None:
        return int(array.device.id)

    def interface(self, array: Any) -> Any:
        return array.__cuda_array_interface__

    def to_host(self, array: Any) -> NDArray[Any]:
        return np.asarray(array.get())

    def zeros(self, like: Any, shape: Shape, strides: Shape) -> Any:
        cupy = sys.modules["cupy"]
        with like.device:
            memory = cupy.zeros(_span(shape, strides), like.dtype)
            in_bytes = tuple(s * like.itemsize for s in strides)
            return cupy.ndarray(shape, like.dtype, memory.data, in_bytes)

    def stream_finder(self, device: int) -> Callable[[], int]:
        cupy = sys.modules["cupy"]
        current = cupy.cuda.get_current_stream
        if int(cupy.__version__.partition(".")[0]) >= 13:
            return lambda: current(device).ptr

        def of_current_device_only() -> int:
            with cupy.cuda.Device(device):
                return int(current().ptr)

        return of_current_device_only


def _increment_versions(tensors: list[Any]) -> None:
    """So that a backward pass which saved their old values fails, as after any in-place change."""
    increment = sys.modules["torch"].autograd.graph.increment_version
    for tensor in tensors:
        if not tensor.is_inference():
            increment(tensor)


class PyTorch(Framework):
    name = "PyTorch"

    def __init__(self) -> None:
        self.signature = lambda t: (t.shape, t.stride(), t.dtype, t.device, t.requires_grad)
        self.address = sys.modules["torch"].Tensor.data_ptr
        self.note_writes = _increment_versions

    def device(self, array: Any) -> int | None:
        return int(array.device.index) if array.is_cuda else None

    def interface(self, array: Any) -> Any:
        if array.requires_grad:
            raise ValueError(
                "a step in place has no gradient: pass tensor.detach(), or use wsm5.torch.step"
            )
        return (
            array.__cuda_array_interface__ if array.is_cuda else array.numpy().__array_interface__
        )

    def to_host(self, array: Any) -> NDArray[Any]:
        return np.asarray(array.detach().cpu())

    def zeros(self, like: Any, shape: Shape, strides: Shape) -> Any:
        return like.new_zeros(_span(shape, strides)).as_strided(shape, strides)

    def stream_finder(self, device: int) -> Callable[[], int]:
        torch = sys.modules["torch"]
        # The public way builds a Stream object, which costs as much as the rest of a call.
        if raw_stream := getattr(torch._C, "_cuda_getCurrentRawStream", None):
            return partial(raw_stream, device)
        return lambda: torch.cuda.current_stream(device).cuda_stream


def framework_of(name: str, array: Any) -> Framework:
    if isinstance(array, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
        if np.ma.is_masked(array):
            raise ValueError(f"{name} has masked cells: give them values, as with array.filled(0)")
        return Masked()
    if isinstance(array, np.ndarray):
        return Framework()
    for module, array_type, framework in (("cupy", "ndarray", CuPy), ("torch", "Tensor", PyTorch)):
        if isinstance(array, getattr(sys.modules.get(module), array_type, ())):
            return framework()
    if isinstance(array, getattr(sys.modules.get("jax"), "Array", ())):
        raise TypeError(f"{name} is an array of JAX, which cannot change: use wsm5.jax.step")
    on_gpu = hasattr(array, "__cuda_array_interface__")
    raise TypeError(
        f"{name} is a {type(array).__name__}, not an array of NumPy, CuPy or PyTorch: "
        f"copy it with {'cupy' if on_gpu else 'numpy'}.array, since a step writes in place"
    )
