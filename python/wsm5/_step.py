"""Stepping and checking a state."""

from collections.abc import Mapping, MutableMapping
from functools import partial
from typing import Any, TypeVar, cast

from ._axes import Axes, letters_of
from ._binding import Wanted, bind, names_for, refuse_lost_species, with_outputs
from ._contexts import Block, context_for
from ._fields import DIAGNOSTICS, ON_REQUEST, SCHEMES
from ._layout import Layout, dense_on_host
from ._levers import Values, levers_from
from ._library import c, call
from ._schemes import describe
from ._state import OWN_SCHEME, Constants, LatestStep, State, constants_of, scheme_of, time_step
from ._xarray import diagnostics_in, is_dataset, step_dataset

AnyState = TypeVar("AnyState", bound=Mapping[Any, Any])

_c_step = c.wsm5_step


def step(
    state: AnyState,
    dt: float | None = None,
    scheme: str = OWN_SCHEME,
    *,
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
) -> AnyState:
    """Advances a state by `dt` seconds, in place and without the GIL, and returns it.

    The arrays are NumPy's, CuPy's or PyTorch's, all float32 or all float64, and shaped (nj, nk, ni)
    for a grid, (nk, columns) for a batch or (nk,) for one column. Surface fields that the state
    lacks are added as zeros. On a GPU the step is queued on the framework's current stream. The
    values are not checked; `check` does that.

    An xarray Dataset of a wrfout is left as it is: each of its times is checked and stepped, and
    a new Dataset is returned, in which the diagnostics that it held are renewed too.

    dt: by default the state's own.
    scheme: "wrf4" or "2008" for WSM5; "wsm6" or "wsm6-hail"; "wsm3"; "wsm7". `describe` tells what
        each takes. By default it is the state's own. A state keeps any but WSM5's.
    axes: another order of the axes, as letters such as "kji" or as names of dimensions.
    diagnostics: True, or some of DIAGNOSTICS, to have them written into the state.
    rates: likewise, of those in RATES that the scheme has.
    scale: factors on processes, such as {"prevp": 0}.
    set: values for the scheme's parameters, such as {"n0r": 4e6}.
    constants: by default the state's own, or else WRF's.
    backend: "cpu", "scalar", "avx2", "avx512", "neon", "cuda" or "opencl"; by default where the
        arrays are.
    threads: CPU threads; 0 is OpenMP's default.
    device: the GPU that host arrays are sent to, as devices() counts them.
    block: the GPU block's columns, and threads for each column; by default they are looked up.
    """
    levers, scheme = levers_from(scale, set), scheme_of(state, scheme)
    if not isinstance(state, dict):
        if is_dataset(state):
            if axes is not None:
                raise ValueError("a Dataset's dimensions have names: leave out axes")
            asked = {*names_for(scheme, diagnostics)} & {*DIAGNOSTICS}
            diagnostics = asked | ({*SCHEMES[scheme]} & {*diagnostics_in(state)})
            advance = partial(
                _check_and_step,
                dt=dt,
                scheme=scheme,
                diagnostics=diagnostics,
                rates=rates,
                scale=scale,
                set=set,
                constants=constants,
                backend=backend,
                threads=threads,
                device=device,
                block=block,
            )
            return cast(AnyState, step_dataset(state, advance, dt, scheme, levers))
        if not isinstance(state, MutableMapping):
            raise TypeError(
                f"expected a dict from field names to arrays, not a {type(state).__name__}: "
                "wsm5.read makes one from a file"
            )

    dt = time_step(state, dt)
    names = names_for(scheme, diagnostics, rates)
    binding, tile, made = bind(state, names, letters_of(axes))
    backend, device = binding.place(backend, device)
    settings = (scheme, backend, threads, device, block)
    constants = constants or constants_of(state)
    context = context_for(settings, constants, levers)
    if status := _c_step(context.handle, tile, dt, context.error):
        raise context.error.exception(status)
    if isinstance(state, State):
        held, attributes = state.keys() & ON_REQUEST, (state.dt, state.constants)
        state._latest = LatestStep(dt, constants, levers, names, held, attributes)
        if scheme != state.scheme and describe(scheme).family != describe().family:
            state.scheme = scheme
    if made:
        cast(MutableMapping[str, Any], state).update(made)
    if binding.note_writes:
        binding.note_writes([state[name] for name in binding.tracked])
    return state


def check(
    state: Mapping[str, Any],
    dt: float | None = None,
    scheme: str = OWN_SCHEME,
    *,
    axes: Axes = None,
    constants: Constants | None = None,
) -> None:
    """Raises ValueError for a value that is not physical, with its cell and the likely mistake."""
    scheme = scheme_of(state, scheme)
    names = names_for(scheme)
    refuse_lost_species(state, names)
    arrays = with_outputs(dense_on_host(state, names, letters_of(axes)), names)
    context = context_for((scheme, "cpu", 0, 0, (0, 0)), constants or constants_of(state))
    call(c.wsm5_check, context.handle, Layout(arrays).tile(), time_step(state, dt))


def _check_and_step(
    state: State, dt: float | None, scheme: str, constants: Constants | None, **options: Any
) -> None:
    check(state, dt, scheme, constants=constants)
    step(state, dt, scheme, constants=constants, **options)
