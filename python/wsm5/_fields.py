"""The library's table of fields, and which of them each scheme and each kind of file has."""

from typing import Any, NamedTuple

from ._library import KINDS, TABLES
from ._schemes import DESCRIPTIONS, NUMBERS, Description, describe

_READ, _UPDATED, _DIAGNOSTIC, _RATE = 1, 2, 8, 16


class Rate(NamedTuple):
    """A positive rate takes from `source` and gives to `target`.

    Sedimentation has no source, and the heating has neither.
    """

    meaning: str
    source: str | None
    target: str | None


class Field(NamedTuple):
    number: int
    has_levels: bool
    read: bool
    written: bool
    wrf_name: str
    wrf_attributes: dict[str, str]
    mpas_name: str


def _field(number: int, row: dict[str, Any]) -> Field:
    attributes = {"units": row["units"], "description": row["description"]}
    if row["role"] == _RATE:
        attributes["long_name"] = row["description"]
    in_wrf = row["wrf_name"] or ""
    use = row["role"] in (_READ, _UPDATED), row["role"] != _READ
    return Field(number, row["has_levels"], *use, in_wrf, attributes, row["mpas_name"] or in_wrf)


_ROWS = TABLES["fields"]
# As most schemes have them, so those with most species come last.
_FLOWS = {
    process.name: (process.takes, process.gives)
    for its in sorted(DESCRIPTIONS, key=lambda each: len(each.species))
    for process in its.processes.values()
}

FIELDS = {row["name"]: _field(number, row) for number, row in enumerate(_ROWS)}
DIAGNOSTICS = tuple(row["name"] for row in _ROWS if row["role"] == _DIAGNOSTIC)
RATES = {
    row["name"]: Rate(row["description"], *_FLOWS.get(row["name"], (None, None)))
    for row in _ROWS
    if row["role"] == _RATE
}
ON_REQUEST = {*DIAGNOSTICS, *RATES}
STEPPED = tuple(name for name in FIELDS if FIELDS[name].written and name not in ON_REQUEST)
IS_GPU: dict[str, int] = TABLES["is_gpu"]


def _fields_of(its: Description) -> tuple[str, ...]:
    own = {*its.species, *its.inputs, *its.precipitation, *its.diagnostics, *its.processes}
    own |= {*its.other_rates}
    return tuple(name for name in FIELDS if name in own)


SCHEMES = {scheme: _fields_of(describe(scheme)) for scheme in NUMBERS}


def fields_of_kinds(its: Description) -> dict[str, tuple[str, ...]]:
    """What each kind of file must hold."""
    inputs = tuple(name for name in SCHEMES[its.name] if name not in ON_REQUEST)
    outputs = tuple(name for name in inputs if name in STEPPED)
    return dict(zip(KINDS, (inputs, outputs, (*its.diagnostics,), (*its.processes,)), strict=True))


UPDATED = fields_of_kinds(describe("wsm5"))["output"]
GRAUPEL = tuple(name for name in fields_of_kinds(describe("wsm6"))["output"] if name not in UPDATED)
