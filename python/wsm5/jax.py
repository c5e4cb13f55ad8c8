"""A step that JAX can trace, through XLA's foreign function interface."""

import ctypes
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from ._axes import Axes, letters_of
from ._binding import Wanted
from ._contexts import Block, Context, context_for
from ._derivatives import FLOOR, NO_RATES, call_derivative
from ._levers import Levers
from ._library import Tile, UnavailableError, c, call
from ._plan import NO_SLOPE_BY_DT, Numbers, Plan, fields_for, numbers_of, plan_for, with_results
from ._schemes import describe, number_of
from ._state import OWN_SCHEME, Constants, State, constants_of, scheme_of
from ._vertical import corners_of, refuse_other_vertical

__all__ = ["step"]

if not hasattr(c, "wsm5_xla_on_cpu"):
    raise UnavailableError("wsm5 was built without JAX: install JAX, and then wsm5 once more")

for _target, _platform, _handler in (
    ("wsm5", "cpu", c.wsm5_xla_on_cpu),
    ("wsm5", "CUDA", c.wsm5_xla_on_gpu),
    ("wsm5_waiting", "cpu", c.wsm5_xla_on_cpu),
    ("wsm5_waiting", "CUDA", c.wsm5_xla_on_gpu_waiting),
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


_NO_COLUMNS = Tile(size=ctypes.sizeof(Tile), nk=3)


def _check_numbers(
    numbers: Numbers, traced: Container[int], scheme: str, constants: Constants, threads: int
) -> Context:
    """While tracing, by a step of no columns. Traced values are checked when they are known."""
    usual = {name: lever.usual for name, lever in describe(scheme).levers.items()}
    stand_ins = (1.0, *(usual.get(name.lower(), 1.0) for name in numbers.levers))
    dt, *values = (
        stand_ins[n] if n in traced else float(value) for n, value in enumerate(numbers.values)
    )
    pairs = (*zip(numbers.levers, values, strict=True),)
    levers = Levers(pairs[: numbers.factor_count], pairs[numbers.factor_count :])
    context = context_for((scheme, "cpu", threads, 0, (0, 0)), constants, levers)
    call(c.wsm5_step, context.handle, _NO_COLUMNS, dt)
    return context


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


_Arrays = dict[str, Any]
_Traced = dict[int, Any]  # by their places among the numbers

# In place of a member's offset; bridge/xla.c has the same.
_TRACED_NUMBERS, _BY_NUMBER = -1, -2


@dataclass(frozen=True, eq=False)
class _Run:
    plan: Plan
    dtype: Any
    numbers: Numbers  # with NaN for those that are traced
    scheme: str
    constants: Constants
    threads: int
    block: Block
    floor: float
    has_rates: bool

    def _call(
        self,
        changed: Mapping[int, Any],
        read: Mapping[int, Any],
        made: Mapping[int, Any],
        traced: _Traced,
        wanted: list[int] | None = None,
    ) -> Any:
        """The arrays, and the types of those that are made, are keyed by their members' offsets."""
        if traced:
            read = {**read, _TRACED_NUMBERS: jnp.stack([traced[n] for n in sorted(traced)])}
        after_levels = len(self.plan.letters.partition("k")[2])
        settings = [number_of(self.scheme), self.threads, *self.block, after_levels]
        settings += [self.numbers.factor_count, wanted is not None]
        settings += [n in (wanted or ()) for n in range(len(self.numbers.values))]
        results = jax.ffi.ffi_call(
            "wsm5_waiting" if traced or wanted is not None else "wsm5",
            [*(jax.ShapeDtypeStruct(a.shape, a.dtype) for a in changed.values()), *made.values()],
            input_output_aliases={n: n for n in range(len(changed))},
            vmap_method="broadcast_all",
        )(
            *changed.values(),
            *read.values(),
            settings=np.array(settings, np.int64),
            members=np.array([*changed, *read, *changed, *made], np.int64),
            constants=np.array([*self.constants, self.floor], float),
            numbers=np.array(self.numbers.values, float),
            levers=" ".join(self.numbers.levers),
        )
        return _varying_as(next(iter(changed.values())), results)

    def step(self, arrays: _Arrays, traced: _Traced) -> _Arrays:
        updated, written, read = self.plan.fields
        types = {n: jax.ShapeDtypeStruct(self.plan.shapes[n], self.dtype) for n in written}
        members = _members(arrays, updated), _members(arrays, read), _members(types, written)
        return dict(zip(updated + written, self._call(*members, traced), strict=True))

    def forward(self, arrays: _Arrays, traced: _Traced) -> tuple[_Arrays, Any]:
        wanted = {n: None for n, number in traced.items() if number.perturbed}
        if 0 in wanted or self.has_rates:
            raise ValueError(NO_RATES if self.has_rates else NO_SLOPE_BY_DT)
        context = _check_numbers(self.numbers, traced, self.scheme, self.constants, self.threads)
        levers = [(self.numbers.levers[n - 1], 0.0) for n in wanted]
        call_derivative(c.wsm5_adjoint, context, (_NO_COLUMNS, _NO_COLUMNS), levers, 1, self.floor)
        inputs = jax.custom_derivatives.custom_vjp_primal_tree_values((arrays, traced))
        return self.step(*inputs), (*inputs, wanted)

    def backward(self, kept: Any, weights: _Arrays) -> tuple[_Arrays, _Traced]:
        arrays, traced, wanted = kept
        is_zero = jax.custom_derivatives.SymbolicZero
        gradient = {name: jnp.zeros_like(array) for name, array in arrays.items()}
        gradient |= {n: weight for n, weight in weights.items() if not isinstance(weight, is_zero)}
        by_number = jax.ShapeDtypeStruct((len(self.numbers.values),), jnp.result_type(float))
        *found, sums = self._call(
            _members(gradient, gradient, ctypes.sizeof(Tile)),
            _members(arrays, arrays),
            {_BY_NUMBER: by_number},
            traced,
            [*wanted],
        )
        gradient = dict(zip(gradient, found, strict=True))
        return {name: gradient[name] for name in arrays}, {n: sums[n] for n in traced}


def _varying_as(like: Any, arrays: Any) -> Any:
    """Inside shard_map, JAX must know that these differ between the shards as `like` does."""
    if not jax.sharding.get_abstract_mesh().manual_axes:
        return arrays
    always = jax.lax.full_like(like, True, bool, shape=())
    return jax.tree.map(lambda array: jnp.where(always, array, array), arrays)


def _members(arrays: _Arrays, names: Iterable[str], start: int = 0) -> dict[int, Any]:
    return {start + getattr(Tile, name).offset: arrays[name] for name in names}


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
    floor: float = FLOOR,
) -> dict[str, Any]:
    """As wsm5.step, but it returns a new dict. XLA works in place where the buffers are donated.

    `dt` and the levers may be traced, and then a GPU waits for them. It has reverse-mode gradients
    by the state and the levers, for which `floor` is that of wsm5.vjp.
    """
    chosen, constants = scheme_of(state, scheme), constants or constants_of(state)
    fields = fields_for(chosen, diagnostics, rates)
    plan = plan_for(state, scheme, fields, letters_of(axes), (jax.Array, np.ndarray))
    numbers = numbers_of(state, dt, scale, set)
    traced = {n: jnp.asarray(x, float) for n, x in enumerate(numbers.values) if _is_traced(x)}
    _check_numbers(numbers, traced, chosen, constants, threads)
    _check_values(state, plan)

    dtype = state["th"].dtype
    arrays = {
        name: state[name] if name in state else jnp.zeros(plan.shapes[name], dtype)
        for name in fields.updated + fields.read
    }
    known = numbers._replace(values=(*(np.nan if _is_traced(x) else x for x in numbers.values),))
    run = _Run(plan, dtype, known, chosen, constants, threads, block, floor, bool(rates))
    differentiable = jax.custom_vjp(run.step)
    differentiable.defvjp(run.forward, run.backward, symbolic_zeros=True)
    return with_results(state, differentiable(*_varying_as(arrays["th"], (arrays, traced))))
