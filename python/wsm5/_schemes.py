"""What each scheme is, as the library describes it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from ._library import TABLES


class Quantity(NamedTuple):
    name: str
    meaning: str
    units: str | None
    wrf_name: str | None
    lands_in: str | None = None  # the total that counts a falling species


class Process(NamedTuple):
    """A positive rate takes from the species `takes`, which is None for sedimentation.

    A process that only heats has neither that nor `gives`.
    """

    name: str
    meaning: str
    takes: str | None
    gives: str | None
    source: str  # papers and equation numbers as WRF cites them; see docs/physics.md


class Lever(NamedTuple):
    name: str
    kind: Literal["scale", "set"]  # the argument of `step` that takes it
    usual: float
    least: float
    most: float
    units: str


@dataclass(frozen=True, repr=False)
class Description:
    """A scheme. Each mapping is keyed by name."""

    name: str
    family: str
    title: str
    mp_physics: int
    species: Mapping[str, Quantity]
    inputs: Mapping[str, Quantity]
    precipitation: Mapping[str, Quantity]
    diagnostics: Mapping[str, Quantity]
    processes: Mapping[str, Process]
    other_rates: Mapping[str, Quantity]
    levers: Mapping[str, Lever]

    def __repr__(self) -> str:
        groups = {name: group for name, group in vars(self).items() if isinstance(group, Mapping)}
        lines = (f"{name}: {' '.join(group) or 'none'}" for name, group in groups.items())
        return "\n".join((f"{self.name}: {self.title}", *lines))


def _by_name(rows: Any) -> Mapping[str, Any]:
    return MappingProxyType({row.name: row for row in rows})


def _description(given: dict[str, Any]) -> Description:
    return Description(
        given["scheme"],
        given["family"],
        given["title"],
        given["mp_physics"],
        **{
            group: _by_name(Quantity(**row) for row in given[group])
            for group in ("species", "inputs", "precipitation", "diagnostics", "other_rates")
        },
        processes=_by_name(
            Process(row["name"], row["meaning"], row["from"], row["to"], row["source"])
            for row in given["processes"]
        ),
        levers=_by_name(Lever(**row) for row in given["levers"]),
    )


DESCRIPTIONS = [_description(given) for given in TABLES["schemes"]]
NUMBERS = {
    name: number
    for key in ("scheme", "other_name")
    for number, given in enumerate(TABLES["schemes"])
    if (name := given[key])
}


def number_of(scheme: str) -> int:
    if scheme not in NUMBERS:
        raise ValueError(f"unknown scheme {scheme!r}; the choices are {', '.join(NUMBERS)}")
    return NUMBERS[scheme]


def describe(scheme: str = "wrf4") -> Description:
    """A scheme's species, other fields, processes with their sources, and levers."""
    return DESCRIPTIONS[number_of(scheme)]


def scheme_for(names: Container[str]) -> Description:
    """The first with most of these species, then of these processes, and fewest species besides."""

    def merit(its: Description) -> tuple[int, ...]:
        species, processes = (sum(n in names for n in of) for of in (its.species, its.processes))
        return species, processes, -len(its.species) if "qc" in names and "qr" in names else 0

    return max(DESCRIPTIONS, key=merit)
