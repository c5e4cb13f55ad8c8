"""The library's tables of fields, schemes and back ends."""

import ctypes
from typing import Any, NamedTuple

from ._library import KINDS, FieldDescription, c


class Rate(NamedTuple):
    """A positive rate takes from `source` and gives to `target`.

    A fall has no source, and the heating has neither.
    """

    meaning: str
    source: str | None
    target: str | None


class Field(NamedTuple):
    number: int
    has_levels: bool
    written: bool
    diagnostic: bool
    rate: Rate | None
    kinds: tuple[str, ...]
    wrf_name: str
    wrf_attributes: dict[str, str]


def _read_table() -> dict[str, Field]:
    table: dict[str, Field] = {}
    row = FieldDescription()
    while c.wsm5_py_field(len(table), row):
        meaning = (row.wrf_description or b"").decode()
        source, target = (name.decode() if name else None for name in (row.source, row.target))
        table[row.name.decode()] = Field(
            number=len(table),
            has_levels=row.has_levels,
            written=row.written,
            diagnostic=row.diagnostic,
            rate=Rate(meaning, source, target) if row.rate else None,
            kinds=tuple(kind for kind, has in zip(KINDS, row.in_kind, strict=True) if has),
            wrf_name=(row.wrf_name or b"").decode(),
            wrf_attributes={
                "units": (row.wrf_units or b"").decode(),
                "description": meaning,
                **({"long_name": meaning} if row.rate else {}),
            },
        )
    return table


def _read_pairs(row_of: Any, value: Any) -> dict[str, Any]:
    table: dict[str, Any] = {}
    while name := row_of(len(table), value):
        table[name.decode()] = value.value
    return table


FIELDS = _read_table()
OF_KIND = {kind: tuple(name for name in FIELDS if kind in FIELDS[name].kinds) for kind in KINDS}

UPDATED = OF_KIND["output"]
RATES = {name: field.rate for name, field in FIELDS.items() if field.rate}
# What WSM6 updates besides.
GRAUPEL = tuple(name for name in FIELDS if not FIELDS[name].kinds and name not in RATES)
DIAGNOSTICS = tuple(name for name in FIELDS if FIELDS[name].diagnostic)
ON_REQUEST = {*DIAGNOSTICS, *RATES}

# For each scheme the fields that it takes, and for each back end whether it is a GPU's.
SCHEMES = {
    scheme: tuple(name for name, field in FIELDS.items() if bits >> field.number & 1)
    for scheme, bits in _read_pairs(c.wsm5_py_scheme, ctypes.c_uint64()).items()
}
SCHEMES["wsm5"] = SCHEMES["wrf4"]
IS_GPU = _read_pairs(c.wsm5_py_backend, ctypes.c_bool())


def fields_of(scheme: str) -> tuple[str, ...]:
    if scheme not in SCHEMES:
        raise ValueError(f"unknown scheme {scheme!r}; the choices are {', '.join(SCHEMES)}")
    return SCHEMES[scheme]


def has_graupel(scheme: str) -> bool:
    return "qg" in fields_of(scheme)


def rates_of(scheme: str) -> tuple[str, ...]:
    return tuple(name for name in fields_of(scheme) if name in RATES)
