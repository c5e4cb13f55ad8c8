"""Page-locking NumPy arrays, so that they travel to a GPU directly."""

import weakref
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._contexts import Context
from ._library import c, call


def _whole_of(name: str, array: object) -> NDArray[Any]:
    """The array that this one is a view of, halos and all."""
    if not isinstance(array, np.ndarray):
        raise TypeError(f"{name} is a {type(array).__name__}: only NumPy arrays can be pinned")
    while isinstance(array.base, np.ndarray):
        array = array.base
    if not array.flags.forc:
        raise ValueError(f"{name} does not lie in one piece of memory that NumPy knows of")
    return array


def _unpin(context: Context, arrays: list[NDArray[Any]]) -> None:
    while arrays:
        call(c.wsm5_unpin, context.handle, arrays.pop().ctypes.data)


class Pinned:
    """Keeps arrays pinned, and alive, until `release`, the end of a `with`, or its own end."""

    def __init__(self, state: Mapping[str, Any], device: int) -> None:
        wholes = {id(whole): whole for whole in map(_whole_of, state, state.values())}
        context = Context("wrf4", "cuda", 0, device, (0, 0))
        arrays: list[NDArray[Any]] = []
        self._release = weakref.finalize(self, _unpin, context, arrays)
        self._release.atexit = False
        try:
            for whole in wholes.values():
                call(c.wsm5_pin, context.handle, whole.ctypes.data, whole.nbytes)
                arrays.append(whole)
        except BaseException:
            self.release()
            raise

    def release(self) -> None:
        self._release()

    def __enter__(self) -> "Pinned":
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


def pin(state: Mapping[str, Any], device: int = 0) -> Pinned:
    """Page-locks a state's NumPy arrays, which makes steps with backend="cuda" up to twice as fast.

    It costs about one step, so pin once: `with wsm5.pin(state): ...`. Arrays that a step adds to
    the state are not pinned, so pin after the first.
    """
    return Pinned(state, device)
