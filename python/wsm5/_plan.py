"""What the steps of JAX and PyTorch share: all that is known of a call before its values are."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

from ._axes import Shape, check_alike, letters_for, surface_shape
from ._binding import Wanted, names_for, require_inputs
from ._fields import FIELDS
from ._schemes import DESCRIPTIONS
from ._state import OWN_SCHEME, State

ALL_SPECIES = tuple({name: None for its in DESCRIPTIONS for name in its.species})
NO_SLOPE_BY_DT = "a step has no derivative by dt: pass one that needs no gradient"


class Fields(NamedTuple):
    updated: tuple[str, ...]
    written: tuple[str, ...]
    read: tuple[str, ...]


def fields_for(scheme: str, diagnostics: Wanted, rates: Wanted) -> Fields:
    names = names_for(scheme, diagnostics, rates)
    return Fields(
        tuple(name for name in names if FIELDS[name].read and FIELDS[name].written),
        tuple(name for name in names if not FIELDS[name].read),
        tuple(name for name in names if not FIELDS[name].written),
    )


class Plan(NamedTuple):
    fields: Fields
    letters: str
    shapes: dict[str, Shape]
    has_surface: bool


def plan_for(
    state: Mapping[str, Any], scheme: str, fields: Fields, letters: str | None, array_type: Any
) -> Plan:
    """Refuses arrays that do not fit. The scheme is as the caller gave it."""
    if not isinstance(state, Mapping):
        raise TypeError(f"expected a dict from field names to arrays, not a {type(state).__name__}")
    names = (*fields.updated, *fields.written, *fields.read)
    require_inputs(state, names)
    for name in ALL_SPECIES:
        if scheme is OWN_SCHEME and name in state and name not in names:
            raise ValueError(f"the state has {name}, which its scheme lacks: pass the scheme")
    given = {name: state[name] for name in names if name in state}
    for name, array in given.items():
        if not isinstance(array, array_type):
            raise TypeError(
                f"{name} is a {type(array).__name__}: make it an array of the framework"
            )
    shape = tuple(given["th"].shape)
    letters = letters_for("th", shape, letters)
    check_alike(given, "th", shape, letters)
    shapes = {n: shape if FIELDS[n].has_levels else surface_shape(shape, letters) for n in names}
    shapes.update({name: tuple(array.shape) for name, array in given.items()})
    return Plan(fields, letters, shapes, any(not FIELDS[name].has_levels for name in given))


class Numbers(NamedTuple):
    """The time step, then the factors, then the parameters. Each is a float or an array."""

    levers: tuple[str, ...]
    factor_count: int
    values: tuple[Any, ...]


def numbers_of(state: Mapping[str, Any], dt: Any, scale: Any, parameters: Any) -> Numbers:
    if dt is None and (dt := getattr(state, "dt", None)) is None:
        raise ValueError("this state does not know its time step: pass dt, in seconds")
    for argument, given in ("scale", scale), ("set", parameters):
        if given is not None and not isinstance(given, Mapping):
            raise TypeError(f"{argument} takes a dict from names to numbers")
    pairs = [("dt", dt), *(scale or {}).items(), *(parameters or {}).items()]
    for name, value in pairs:
        if not isinstance(value, Real) and getattr(value, "ndim", None) != 0:
            raise TypeError(f"{name} must be one number, or an array of no dimensions")
    values = tuple(float(value) if isinstance(value, Real) else value for _, value in pairs)
    return Numbers(tuple(name for name, _ in pairs[1:]), len(scale or {}), values)


def with_results(state: Mapping[str, Any], results: Mapping[str, Any]) -> dict[str, Any]:
    arrays = {**state, **results}
    if isinstance(state, State):
        return State(arrays, state.dt, state.constants, state.scheme)
    return arrays
