"""The tangent and the adjoint of a step."""

from collections.abc import Iterable, Mapping
from typing import Any

from ._axes import Axes, letters_of
from ._binding import Wanted, bind, names_for, refuse_lost_species, with_outputs
from ._contexts import Block, Context, context_for
from ._fields import DIAGNOSTICS, FIELDS, ON_REQUEST, RATES
from ._frameworks import framework_of
from ._layout import dense_strides
from ._levers import Values, levers_from
from ._library import TABLES, Lever, Tile, c, call
from ._plan import with_results
from ._state import OWN_SCHEME, Constants, State, constants_of, scheme_of, time_step

FLOOR: float = TABLES["floor"]
NO_RATES = "rates have no derivatives: take them from a step that is not differentiated"

Arrays = Mapping[str, Any]


def call_derivative(
    function: Any,
    context: Context,
    tiles: tuple[Tile, Tile],
    levers: list[tuple[str, float]],
    dt: float,
    floor: float,
) -> list[float]:
    """Gives the levers' slopes as the call has left them."""
    listed = (Lever * (len(levers) + 1))(*(Lever(name.encode(), slope) for name, slope in levers))
    call(c.wsm5_set_floor, context.handle, floor)
    call(function, context.handle, *tiles, listed, dt)
    return [lever.slope for lever in listed[:-1]]


def _dense(like: Any, given: Any) -> Any:
    """A new array like the first, with the values of the second or zeros."""
    shape = tuple(like.shape)
    made = framework_of("the state", like).zeros(like, shape, dense_strides(shape))
    if given is not None:
        made[...] = given
    return made


def _check_slopes(noun: str, slopes: Arrays, state: Arrays, arrays: Arrays) -> None:
    if not isinstance(slopes, Mapping):
        raise TypeError(f"the {noun} must be a dict from field names to arrays")
    for name, given in slopes.items():
        if name in RATES and noun == "gradient":
            raise ValueError(NO_RATES)
        if name not in arrays and name not in state and name not in ON_REQUEST:
            raise ValueError(f"the {noun} has {name!r}, which the state lacks")
        if name in arrays and (shape := (*getattr(given, "shape", ()),)) != (*arrays[name].shape,):
            raise ValueError(
                f"the {noun} of {name} has the shape {shape}, not {(*arrays[name].shape,)}"
            )


def _derive(
    noun: str,
    state: Arrays,
    slopes: Arrays,
    levers: list[tuple[str, float]],
    dt: float | None,
    scheme: str,
    *,
    floor: float = FLOOR,
    axes: Axes = None,
    diagnostics: Wanted = False,
    rates: Wanted = False,
    scale: Values | None = None,
    set: Values | None = None,
    constants: Constants | None = None,
    backend: str | None = None,
    threads: int = 0,
    device: int | None = None,
    block: Block = (0, 0),
) -> tuple[dict[str, Any], dict[str, Any], list[float]]:
    if not isinstance(state, Mapping) or hasattr(state, "data_vars"):
        raise TypeError(f"expected a dict from field names to arrays, not a {type(state).__name__}")
    if rates:
        raise ValueError(NO_RATES)
    scheme, letters = scheme_of(state, scheme), letters_of(axes)
    names = names_for(scheme, diagnostics)
    if noun == "gradient":
        names = names_for(scheme, [n for n in DIAGNOSTICS if n in slopes] or False)
    refuse_lost_species(state, names)
    given = with_outputs(state, names, letters)
    _check_slopes(noun, slopes, state, given)
    own = {name: _dense(array, array) for name, array in given.items()}
    own_slopes = {name: _dense(array, slopes.get(name)) for name, array in given.items()}
    binding, tile, _ = bind(own, names, letters)
    backend, device = binding.place(backend, device)
    context = context_for(
        (scheme, backend, threads, device, block),
        constants or constants_of(state),
        levers_from(scale, set),
    )
    function = c.wsm5_tangent if noun == "change" else c.wsm5_adjoint
    tiles = tile, binding.tile_over([*own_slopes.values()])
    return (
        own,
        own_slopes,
        call_derivative(function, context, tiles, levers, time_step(state, dt), floor),
    )


def jvp(
    state: Arrays,
    change: Arrays,
    dt: float | None = None,
    scheme: str = OWN_SCHEME,
    *,
    levers: Values | None = None,
    **options: Any,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The state after a step, and to first order its change. The arguments stay as they are.

    change: of some of the state's arrays before the step; the others' is 0.
    levers: changes of levers, such as {"n0r": 8e5}, from the values that `scale` and `set` give.
    floor: a hydrometeor of at most this many kg/kg counts as fixed; by default 1e-6.
    The other keywords are those of `step`, but rates have no derivatives.
    """
    if levers is not None and not isinstance(levers, Mapping):
        raise TypeError("levers takes a dict from names to their changes")
    pairs = [(str(name), float(size)) for name, size in (levers or {}).items()]
    stepped, changed, _ = _derive("change", state, change, pairs, dt, scheme, **options)
    result = with_results(state, stepped)
    if isinstance(result, State):
        result.scheme = str(scheme_of(state, scheme))
    return result, {**change, **changed}


def vjp(
    state: Arrays,
    gradient: Arrays,
    dt: float | None = None,
    scheme: str = OWN_SCHEME,
    *,
    levers: Iterable[str] = (),
    **options: Any,
) -> tuple[dict[str, Any], dict[str, float]]:
    """From the gradient by a step's results, those by its inputs and by the named levers.

    state: that before the step. The arguments stay as they are.
    gradient: by some of the results, diagnostics among them; that by the others is 0.
    The other keywords are those of `jvp`.
    """
    names = [levers] if isinstance(levers, str) else [*map(str, levers)]
    pairs = [(name, 0.0) for name in names]
    _, found, sums = _derive("gradient", state, gradient, pairs, dt, scheme, **options)
    by_input = {n: a for n, a in {**gradient, **found}.items() if n not in FIELDS or FIELDS[n].read}
    return by_input, dict(zip(names, sums, strict=True))
