"""Whether two states, files or folders agree, by the rule of compare_snaps."""

import ctypes
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from ._fields import FIELDS
from ._files import Path, encoded_path
from ._layout import Layout, dense_on_host
from ._library import Tile, ask, c

Side = Mapping[str, Any] | Path
Names = tuple[str, ...] | None


class FieldComparison(NamedTuple):
    identical: bool
    digits: float  # infinite without any error, NaN where the field has none to give
    largest_error: float
    worst_cell: tuple[int, ...]  # (i, k, j) counted from 1, as in the table
    columns_off: int


@dataclass(frozen=True, repr=False)
class Comparison:
    """True if the result passes. It prints as the table of compare_snaps."""

    verdict: Literal["identical", "agree", "agree_with_columns_off", "differ"]
    passed: bool
    columns_off: int
    fields: dict[str, FieldComparison]  # those that both states have
    table: str
    drift: float = math.nan  # with a yardstick: the largest, of any field at any time
    drifts: dict[str, float] = field(default_factory=dict)  # at the time that the table shows

    @property
    def digits(self) -> dict[str, float]:
        """The digits of agreement of each field."""
        return {name: found.digits for name, found in self.fields.items()}

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.table


def _is_path(side: object) -> bool:
    return isinstance(side, str | os.PathLike)


def _names(given: Iterable[str] | None) -> Names:
    return None if given is None else (given,) if isinstance(given, str) else tuple(given)


def _listed(names: Names) -> bytes | None:
    return None if names is None else os.fsencode(",".join(names))


def _arrays_of(states: list[Any], only: Names, excluded: Names) -> list[dict[str, Any]]:
    arrays = [dense_on_host(state, tuple(FIELDS)) for state in states]
    result, reference = states[:2]
    if unknown := {*(only or ())} - {*FIELDS} | {*(excluded or ())} - {
        *FIELDS,
        *result,
        *reference,
    }:
        raise ValueError(f"no field is called {min(unknown)}: choose from {tuple(FIELDS)}")
    if not all(arrays):
        raise ValueError("nothing to compare: one state has none of the fields")
    others = {*result} & {*reference} - {*FIELDS, *(excluded or ())} if only is None else ()
    for name in others:
        if not np.array_equal(result[name], reference[name]):
            raise ValueError(f"{name} differs, and is no field that has a rule: pass it in exclude")
    return arrays


def _among(names: Names, arrays: list[dict[str, Any]]) -> Names:
    return names and tuple(name for name in names if name in arrays[0] or name in arrays[1])


def _comparison_from(answer: list[Any], table: str) -> Comparison:
    verdict, columns_off, drift, *rows = answer
    real = float.fromhex
    fields = {
        name: FieldComparison(bool(identical), real(digits), real(error), tuple(cell), off)
        for name, identical, digits, error, _, off, *cell in rows
    }
    drifts = {row[0]: real(row[4]) for row in rows if not math.isnan(real(row[4]))}
    return Comparison(verdict, verdict != "differ", columns_off, fields, table, real(drift), drifts)


def compare(
    result: Side,
    reference: Side,
    tolerance: Literal["exact", "single", "substeps", "double"] = "single",
    *,
    fields: Iterable[str] | None = None,
    exclude: Iterable[str] | None = None,
    yardstick: Side | Iterable[Side] = (),
    judge_all: bool = False,
    equal_nan: bool = False,
) -> Comparison:
    """Compares two states, or two files or folders by their paths.

    fields: limits the comparison, for example to UPDATED or to DIAGNOSTICS.
    exclude: leaves these out, as --except of compare_snaps.
    yardstick: after many steps, one or more runs that differ from the reference only by rounding.
        They take the place of the tolerance.
    judge_all, equal_nan: as --all and --equal-nan of compare_snaps.
    """
    one_yardstick = isinstance(yardstick, Mapping | str | os.PathLike)
    sides: list[Any] = [result, reference]
    sides += [yardstick] if one_yardstick else list(cast(Iterable[Side], yardstick))
    if len(sides) > 2 and tolerance != "single":
        raise ValueError("a yardstick takes the place of the tolerance: pass only one of them")
    only, excluded = _names(fields), _names(exclude)

    paths, tiles = (ctypes.c_char_p * len(sides))(), (ctypes.POINTER(Tile) * len(sides))()
    if all(map(_is_path, sides)):
        paths[:] = [encoded_path(path) for path in sides]
    else:
        arrays = _arrays_of(sides, only, excluded)
        only, excluded = _among(only, arrays), _among(excluded, arrays)
        tiles[:] = [ctypes.pointer(Layout(each).tile()) for each in arrays]

    options = tolerance.encode(), _listed(only), _listed(excluded), judge_all, equal_nan
    return _comparison_from(*ask(c.wsm5_py_compare, len(sides), paths, tiles, *options))
