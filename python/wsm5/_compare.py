"""Whether two states agree, by the rule of compare_snaps."""

import ctypes
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ._fields import DIAGNOSTICS, FIELDS, UPDATED
from ._layout import Layout, dense_on_host
from ._library import FieldSummary, Summary, c, call

_COMPARABLE = UPDATED + DIAGNOSTICS
_TABLE_SIZE = 1 << 16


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

    @property
    def digits(self) -> dict[str, float]:
        """The digits of agreement of each field."""
        return {name: field.digits for name, field in self.fields.items()}

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.table


def compare(
    result: Mapping[str, Any],
    reference: Mapping[str, Any],
    tolerance: Literal["exact", "single", "substeps", "double"] = "single",
    *,
    fields: Iterable[str] = _COMPARABLE,
) -> Comparison:
    """Compares the fields that a step writes. One that only one state has makes them differ.

    fields: limits the comparison, for example to UPDATED or to DIAGNOSTICS.
    """
    names = (fields,) if isinstance(fields, str) else tuple(fields)
    if unknown := set(names) - set(_COMPARABLE):
        raise ValueError(f"{min(unknown)} is not written by a step: choose from {_COMPARABLE}")
    arrays = [dense_on_host(state, names) for state in (result, reference)]
    if not all(arrays):
        raise ValueError(f"nothing to compare: one state has none of {', '.join(names)}")
    tiles = [Layout(each).tile() for each in arrays]

    summary, rows = Summary(), (FieldSummary * len(FIELDS))()
    table = ctypes.create_string_buffer(_TABLE_SIZE)
    call(c.wsm5_py_compare, *tiles, tolerance.encode(), summary, rows, table, _TABLE_SIZE)
    return Comparison(
        verdict=summary.verdict.decode(),
        passed=summary.passed,
        columns_off=summary.columns_off,
        fields={
            row.name.decode(): FieldComparison(
                row.identical, row.digits, row.largest_error, tuple(row.worst_cell), row.columns_off
            )
            for row in rows[: summary.field_count]
            if row.in_both
        },
        table=table.value.decode().rstrip(),
    )
