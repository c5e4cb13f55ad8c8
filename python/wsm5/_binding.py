"""Ties a state's arrays to a tile. Checking a layout takes longer than a GPU's step, so once."""

from collections.abc import Iterable, Mapping
from typing import Any

from ._fields import DIAGNOSTICS, FIELDS, IS_GPU, ON_REQUEST, RATES, SCHEMES
from ._frameworks import Framework, framework_of
from ._layout import Layout, check_writable
from ._library import Tile
from ._schemes import DESCRIPTIONS, describe, scheme_for
from ._vertical import corners_of, refuse_other_vertical

_INPUTS = {
    scheme: tuple(name for name in names if name not in ON_REQUEST)
    for scheme, names in SCHEMES.items()
}

_MOST_LAYOUTS = 1024


class Binding:
    """A layout that has been checked."""

    def __init__(self, arrays: dict[str, Any], letters: str | None) -> None:
        layout = Layout(arrays, letters)
        check_writable(layout.views)
        self.names, self.letters = (*arrays,), layout.letters
        self.blank = layout.tile()
        self.getters = [view.framework.address for view in layout.views]
        self.device = device = layout.first.device
        self.current_stream = (
            None if device is None else layout.first.framework.stream_finder(device)
        )
        tracked = [v for v in layout.views if v.framework.note_writes and FIELDS[v.name].written]
        self.tracked = [view.name for view in tracked]
        self.note_writes = tracked[0].framework.note_writes if tracked else None
        # Where the shapes leave the vertical open, each new array of pressure is looked at.
        self.is_open = device is None and layout.first.shape.count(self.blank.nk) > 1
        self.weighed = self.blank.p
        _frameworks.update({type(arrays[view.name]): view.framework for view in layout.views})

    def place(self, backend: str | None, device: int | None) -> tuple[str, int]:
        """Where the arrays are stepped, given what the caller has asked for."""
        if self.device is not None:
            if backend not in (None, "cuda") or device not in (None, self.device):
                raise ValueError(
                    f"the arrays are on GPU {self.device}, and are stepped there: "
                    "leave out backend and device, or move the arrays"
                )
            return "cuda", self.device
        if device is not None and not IS_GPU.get(backend or "cpu"):
            raise ValueError(
                "the arrays are on the host: with device, also pass backend='cuda' or 'opencl'"
            )
        return backend or "cpu", device or 0

    def tile_over(self, arrays: list[Any]) -> Tile:
        """For any arrays with this layout."""
        tile = Tile.from_buffer_copy(self.blank)
        for name, address_of, array in zip(self.names, self.getters, arrays, strict=True):
            setattr(tile, name, address_of(array))
        return tile

    def tile_of(self, arrays: list[Any]) -> Tile:
        tile = self.tile_over(arrays)
        if self.current_stream:
            tile.stream = self.current_stream()
        if self.is_open and tile.p != self.weighed:
            _weigh(dict(zip(self.names, arrays, strict=True)), self.letters)
            self.weighed = tile.p
        return tile


_bindings: dict[tuple[object, ...], Binding] = {}
_frameworks: dict[type, Framework] = {}


def _key(names: tuple[str, ...], letters: str | None, arrays: list[Any]) -> tuple[object, ...]:
    return names, letters, *[_frameworks[type(array)].signature(array) for array in arrays]


def _weigh(arrays: Mapping[str, Any], letters: str) -> None:
    corners = (framework_of("p", corner).to_host(corner) for corner in corners_of(arrays))
    refuse_other_vertical(letters, *corners)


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
        own = tuple(describe(scheme).diagnostics) or DIAGNOSTICS  # which the library then refuses
        names += _chosen("diagnostic", diagnostics, own)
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
            schemes = " or ".join(
                repr(each.name) for each in DESCRIPTIONS if each.family == its.family
            )
            raise ValueError(
                f"the state is {its.family}'s, with {its.species[name].meaning}: "
                f"pass scheme={schemes}"
            )


def require_inputs(state: Any, names: tuple[str, ...]) -> None:
    required = [name for name in names if FIELDS[name].has_levels and name not in ON_REQUEST]
    if missing := [name for name in required if name not in state]:
        fitting = scheme_for(state)
        if fitting.inputs.keys() - set(names) and all(name in state for name in fitting.inputs):
            raise ValueError(f"the state is {fitting.family}'s: pass scheme={fitting.name!r}")
        raise ValueError(
            f"the state lacks {', '.join(missing)}: a step needs {', '.join(required)}, "
            "which wsm5.read gives from an input snapshot or a wrfout"
            + ("; pass the scheme to it too" if {*missing}.isdisjoint(_INPUTS["wrf4"]) else "")
        )


def with_outputs(state: Any, names: tuple[str, ...], letters: str | None = None) -> dict[str, Any]:
    """The named arrays, with zeros for the surface fields and results that the state lacks."""
    require_inputs(state, names)
    given = {name: state[name] for name in names if name in state}
    layout = Layout(given, letters)
    # Reading a GPU's arrays waits for its stream, and surface fields mostly settle the matter.
    if layout.surface is None or layout.first.device is None:
        _weigh(given, layout.letters)
    for name in set(names) - set(given):
        peer = layout.peer_of(name)
        given[name] = layout.first.framework.zeros(given["th"], peer.shape, peer.strides)
    return {name: given[name] for name in names}


def bind(
    state: Mapping[str, Any], names: tuple[str, ...], letters: str | None = None
) -> tuple[Binding, Tile, dict[str, Any]]:
    """Also gives the arrays that were made for the state, which the caller adds to it."""
    refuse_lost_species(state, names)
    found, made = [*map(state.get, names)], {}
    try:
        binding = _bindings[_key(names, letters, found)]
    except KeyError:
        binding = None
    if binding is None:
        arrays = with_outputs(state, names, letters)
        found, made = [*arrays.values()], {n: a for n, a in arrays.items() if n not in state}
        if len(_bindings) >= _MOST_LAYOUTS:
            _bindings.clear()
        binding = Binding(arrays, letters)
        _bindings[_key(names, letters, found)] = binding
    return binding, binding.tile_of(found), made
