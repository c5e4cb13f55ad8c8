"""A step that JAX can trace, through XLA's foreign function interface."""

import ctypes
from collections.abc import Mapping
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from ._axes import Axes, letters_of
from ._binding import Wanted
from ._contexts import Block, context_for
from ._levers import Levers
from ._library import Tile, UnavailableError, c, call
from ._plan import Numbers, Plan, fields_for, numbers_of, plan_for, with_results
from ._schemes import describe, number_of
from ._state import OWN_SCHEME, Constants, State, constants_of, scheme_of
from ._vertical import corners_of, refuse_other_vertical

__all__ = ["step"]

if not hasattr(c, "wsm5_xla_on_cpu"):
    raise UnavailableError("wsm5 was built without JAX: install JAX, and then wsm5 once more")

for _target, _platform, _handler in (
    ("wsm5", "cpu", c.wsm5_xla_on_cpu),
    ("wsm5", "CUDA", c.wsm5_xla_on_gpu),
    ("wsm5_traced", "cpu", c.wsm5_xla_on_cpu),
    ("wsm5_traced", "CUDA", c.wsm5_xla_on_gpu_waiting),
):
    jax.ffi.register_ffi_target(_target, jax.ffi.pycapsule(_handler), platform=_platform)


def _flatten(state: State) -> tuple[list[Any], Any]:
    names = sorted(state)
    return [state[name] for name in names], ((*names,), state.dt, state.constants, state.scheme)


jax.tree_util.register_pytree_node(
    State, _flatten, lambda rest, arrays: State(zip(rest[0], arrays, strict=True), *rest[1:])
)


def _is_traced(value: object) -> bool:
    return isinstance(value, jax.core.Tracer)


def _check_numbers(numbers: Numbers, scheme: str, constants: Constants, threads: int) -> None:
    """While tracing, by a step of no columns. Traced values are checked when they are known."""
    usual = {name: lever.usual for name, lever in describe(scheme).levers.items()}
    stand_ins = (1.0, *(usual.get(name.lower(), 1.0) for name in numbers.levers))
    dt, *values = (
        stand_in if _is_traced(value) else float(value)
        for value, stand_in in zip(numbers.values, stand_ins, strict=True)
    )
    pairs = (*zip(numbers.levers, values, strict=True),)
    levers = Levers(pairs[: numbers.factor_count], pairs[numbers.factor_count :])
    context = context_for((scheme, "cpu", threads, 0, (0, 0)), constants, levers)
    call(c.wsm5_step, context.handle, Tile(size=ctypes.sizeof(Tile), nk=3), dt)


def _check_values(state: Mapping[str, Any], plan: Plan) -> None:
    if jax.dtypes.canonicalize_dtype(state["th"].dtype) != state["th"].dtype:
        raise TypeError("the arrays are float64, which JAX would round: set jax_enable_x64")
    if plan.has_surface:
        return
    corners = jax.lax.stop_gradient(corners_of(state))
    if any(map(_is_traced, corners)):
        jax.debug.callback(partial(refuse_other_vertical, plan.letters), *corners)
    else:
        refuse_other_vertical(plan.letters, *corners)


def step(
    state: Mapping[str, Any],
    dt: Any = None,
    scheme: str = OWN_SCHEME,
    *,
    axes: Axes = None,
    diagnostics: Wanted = False,
    rates: Wanted = False,
    scale: Mapping[str, Any] | None = None,
    set: Mapping[str, Any] | None = None,
    constants: Constants | None = None,
    threads: int = 0,
    block: Block = (0, 0),
) -> dict[str, Any]:
    """As wsm5.step, but it returns a new dict. XLA works in place where the buffers are donated.

    `dt` and the levers may be traced, and then a GPU waits for them.
    """
    chosen, constants = scheme_of(state, scheme), constants or constants_of(state)
    fields = fields_for(chosen, diagnostics, rates)
    plan = plan_for(state, scheme, fields, letters_of(axes), (jax.Array, np.ndarray))
    numbers = numbers_of(state, dt, scale, set)
    _check_numbers(numbers, chosen, constants, threads)
    _check_values(state, plan)

    dtype = state["th"].dtype
    inputs, results = fields.updated + fields.read, fields.updated + fields.written
    operands = [state[n] if n in state else jnp.zeros(plan.shapes[n], dtype) for n in inputs]
    if traced := [value for value in numbers.values if _is_traced(value)]:
        operands.append(jnp.array(traced, float))
    after_levels = len(plan.letters.partition("k")[2])
    settings = [number_of(chosen), threads, *block, after_levels, numbers.factor_count]
    arrays = jax.ffi.ffi_call(
        "wsm5_traced" if traced else "wsm5",
        [jax.ShapeDtypeStruct(plan.shapes[name], dtype) for name in results],
        input_output_aliases={n: n for n in range(len(fields.updated))},
        vmap_method="broadcast_all",
    )(
        *operands,
        settings=np.array(settings, np.int64),
        members=np.array([getattr(Tile, name).offset for name in inputs + results], np.int64),
        constants=np.array(constants, float),
        numbers=np.array(
            [np.nan if _is_traced(value) else value for value in numbers.values], float
        ),
        levers=" ".join(numbers.levers),
    )
    return with_results(state, dict(zip(results, arrays, strict=True)))
