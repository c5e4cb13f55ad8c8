"""Ties a state's arrays to a tile once, since describing them takes longer than a GPU's step."""

import weakref
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ._fields import DIAGNOSTICS, FIELDS, ON_REQUEST, RATES, SCHEMES
from ._layout import Layout, check_writable
from ._schemes import DESCRIPTIONS, describe, scheme_for
from ._vertical import refuse_other_vertical

_INPUTS = {
    scheme: tuple(name for name in names if name not in ON_REQUEST)
    for scheme, names in SCHEMES.items()
}

Key = tuple[object, ...]  # the fields' names, and the identities of their arrays


class Binding:
    """Holds no array alive, and leaves the cache as soon as one of them ends."""

    def __init__(self, arrays: dict[str, Any], key: Key) -> None:
        layout = Layout(arrays)
        check_writable(layout.views)
        framework = layout.first.framework
        self.tile = layout.tile()
        self.device = layout.first.device
        self.current_stream = None if self.device is None else framework.stream_finder(self.device)
        self.reusable = all(view.framework.name == framework.name for view in layout.views)
        self.fingerprint = framework.fingerprint if self.reusable else None
        self.fingerprints = self.fingerprint and [*map(self.fingerprint, arrays.values())]
        self.tracked = [
            (view.framework.note_write, view.name)
            for view in layout.views
            if view.framework.note_write and FIELDS[view.name].written
        ]
        # Called with the reference, which `pop` takes as its default.
        forget = partial(_cache.pop, key)
        self.watchers = [weakref.ref(array, forget) for array in arrays.values()]


_cache: dict[Key, Binding] = {}


Wanted = bool | Iterable[str]


def _chosen(kind: str, wanted: Wanted, choices: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(wanted, bool):
        return choices if wanted else ()
    names = {wanted} if isinstance(wanted, str) else set(wanted)
    if unknown := names - set(choices):
        raise ValueError(f"no {kind} is called {min(unknown)}: choose from {choices}")
    return tuple(name for name in choices if name in names)


def names_for(scheme: str, diagnostics: Wanted = False, rates: Wanted = False) -> tuple[str, ...]:
    names = _INPUTS.get(scheme) or _INPUTS[describe(scheme).name]  # which refuses an unknown one
    if diagnostics is not False:
        names += _chosen("diagnostic", diagnostics, DIAGNOSTICS)
    if rates is not False:
        if not (own := tuple(name for name in SCHEMES[scheme] if name in RATES)):
            raise ValueError(f"scheme {scheme} has no rates")
        names += _chosen("rate", rates, own)
    return names


def refuse_lost_species(state: Any, names: tuple[str, ...]) -> None:
    """A species that was read would silently stay as it is under a scheme that lacks it."""
    for name in getattr(state, "_species_read", ()):
        if name in state and name not in names:
            its = scheme_for(state)
            schemes = " or ".join(repr(each.name) for each in DESCRIPTIONS if name in each.species)
            raise ValueError(
                f"the state is {its.family}'s, with {its.species[name].meaning}: "
                f"pass scheme={schemes}"
            )


def _require_inputs(state: Any, names: tuple[str, ...]) -> None:
    required = [name for name in names if FIELDS[name].has_levels and name not in ON_REQUEST]
    if missing := [name for name in required if name not in state]:
        raise ValueError(
            f"the state lacks {', '.join(missing)}: a step needs {', '.join(required)}, "
            "which wsm5.read gives from an input snapshot or a wrfout"
            + ("; pass the scheme to it too" if {*missing}.isdisjoint(_INPUTS["wrf4"]) else "")
        )


def with_outputs(state: Any, names: tuple[str, ...]) -> dict[str, Any]:
    """The named arrays, with zeros for the surface fields and results that the state lacks."""
    _require_inputs(state, names)
    given = {name: state[name] for name in names if name in state}
    layout = Layout(given)
    # Reading a GPU's arrays waits for its stream, and surface fields mostly settle the matter.
    if layout.surface is None or layout.first.device is None:
        refuse_other_vertical(given)
    for name in set(names) - set(given):
        peer = layout.peer_of(name)
        given[name] = layout.first.framework.zeros(given["th"], peer.shape, peer.strides)
    return {name: given[name] for name in names}


def bind(state: Mapping[str, Any], names: tuple[str, ...]) -> tuple[Binding, dict[str, Any]]:
    """Also gives the arrays that were made for the state, which the caller adds to it."""
    found = [*map(state.get, names)]
    binding = _cache.get((names, *map(id, found)))
    if binding and (
        binding.fingerprint is None or binding.fingerprints == [*map(binding.fingerprint, found)]
    ):
        return binding, {}

    refuse_lost_species(state, names)
    arrays = with_outputs(state, names)
    key = (names, *map(id, arrays.values()))
    binding = Binding(arrays, key)
    if binding.reusable:
        _cache[key] = binding
    return binding, {name: array for name, array in arrays.items() if name not in state}
