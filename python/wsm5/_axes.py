"""The order of a state's axes, as its owner says it, and the shapes that follow."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._fields import FIELDS
from ._library import c

Axes = str | Sequence[str] | None
Shape = tuple[int, ...]

_USUAL = ("", "k", "ki", "jki")  # by the number of axes
_LETTERS = dict(enumerate("ijk"))


def letters_of(axes: Axes) -> str | None:
    """Such as "kji", from letters or from the names of dimensions."""
    if axes is None:
        return None
    if not isinstance(axes, Sequence) or not all(isinstance(name, str) for name in axes):
        raise TypeError(f"axes is {axes!r}: pass letters such as 'kji', or names of dimensions")
    said = [
        name if name in _LETTERS.values() else _LETTERS.get(c.wsm5_py_axis_named(name.encode()))
        for name in axes
    ]
    spare = [letter for letter in "ji" if letter not in said]
    letters = "".join(letter or (spare.pop(0) if spare else "k") for letter in said)
    if "k" not in said or len({*letters}) != len(letters):
        raise ValueError(
            f"axes is {axes!r}: name up to three different axes, and the levels' among them, "
            "as in 'kji' or ('bottom_top', 'south_north', 'west_east')"
        )
    return letters


def letters_for(name: str, shape: Shape, letters: str | None) -> str:
    """Of an array with levels."""
    if letters and len(letters) != len(shape):
        raise ValueError(f"{name} has the shape {shape}, but axes names {len(letters)} axes")
    if not 1 <= len(shape) <= 3:
        raise ValueError(
            f"{name} has the shape {shape}: pass (nj, nk, ni) for a grid, (nk, columns) for a "
            "batch, or (nk,) for one column"
        )
    return letters or _USUAL[len(shape)]


def surface_shape(shape: Shape, letters: str | None = None) -> Shape:
    level = (letters or _USUAL[len(shape)]).index("k")
    return shape[:level] + shape[level + 1 :]


def in_usual_order(name: str, array: Any, letters: str | None) -> Any:
    """A view of a NumPy array."""
    if letters is None:
        return array
    own = letters if FIELDS[name].has_levels else letters.replace("k", "")
    if array.ndim != len(own):  # the surface of one column may have the shape (1,)
        return array
    usual = "jki" if len(letters) == 3 else "kji"
    return array.transpose([own.index(letter) for letter in usual if letter in own])


def _dtype_of(name: str, array: Any) -> str:
    dtype = str(array.dtype).removeprefix("torch.")
    if dtype not in ("float32", "float64"):
        raise TypeError(
            f"{name} has the dtype {dtype}: convert it to float32 or float64, "
            "as with array.astype('float32')"
        )
    return dtype


def check_alike(arrays: Mapping[str, Any], first: str, shape: Shape, letters: str) -> None:
    """All have the dtype of the first, and its shape with or without the levels."""
    dtype = _dtype_of(first, arrays[first])
    for name, array in arrays.items():
        if array.dtype != arrays[first].dtype:
            raise TypeError(
                f"{first} is {dtype}, but {name} is {_dtype_of(name, array)}: "
                f"give all arrays one dtype, as with array.astype('{dtype}')"
            )
        own = tuple(array.shape)
        expected = shape if FIELDS[name].has_levels else surface_shape(shape, letters)
        if own != expected and (own, expected) != ((1,), ()):
            raise ValueError(
                f"{name} has the shape {own}, but with {first} of {shape} it needs {expected}, "
                f"since the axes are {letters!r}: pass their order as axes, "
                "or crop or transpose the arrays to match"
            )
