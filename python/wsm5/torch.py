"""A step as an operator of PyTorch, which torch.compile traces whole."""

from collections.abc import Mapping
from typing import Any

import torch

from . import _step
from ._axes import Axes, letters_of
from ._binding import Wanted
from ._contexts import Block
from ._derivatives import FLOOR, NO_RATES, vjp
from ._fields import DIAGNOSTICS, RATES
from ._plan import NO_SLOPE_BY_DT, fields_for, numbers_of, plan_for, with_results
from ._state import OWN_SCHEME, Constants, constants_of, scheme_of
from ._vertical import corners_of, refuse_other_vertical

__all__ = ["step"]


def _step_in_place(
    written: list[torch.Tensor],
    read: list[torch.Tensor],
    names: str,
    numbers: list[float],
    number_names: str,
    scheme: str,
    axes: str,
    constants: list[float],
    settings: list[int],
) -> None:
    """The names are those of fields, and of "dt", "floor", "scale:NAME" and "set:NAME".

    With gradients to write, whose names start with "by:", it takes the adjoint.
    """
    # Here, since Inductor would drop it from a caller's graph.
    tensors = [tensor.detach() if tensor.requires_grad else tensor for tensor in written + read]
    given = dict(zip(names.split() + number_names.split(), tensors + numbers, strict=True))
    gradient = {name[3:]: given.pop(name) for name in [*given] if name.startswith("by:")}
    floor = given.pop("floor")
    dt = given.pop("dt")
    levers: dict[str, Any] = {"scale": {}, "set": {}}
    for name in [name for name in given if ":" in name]:
        kind, _, lever = name.partition(":")
        levers[kind][lever] = given.pop(name)
    threads, columns, threads_per_column, must_weigh = settings
    if must_weigh and not (read[0].is_cuda and torch.cuda.is_current_stream_capturing()):
        refuse_other_vertical(axes, *(corner.cpu() for corner in corners_of(given)))
    block = columns, threads_per_column
    options: dict[str, Any] = {
        "axes": axes,
        "constants": Constants(*constants),
        "threads": threads,
        "block": block,
    }
    if gradient:
        by_lever = {n.partition(":")[2]: gradient.pop(n) for n in [*gradient] if ":" in n}
        found = vjp(given, gradient, dt, scheme, levers=by_lever, floor=floor, **options, **levers)
        for name, array in found[0].items():
            if name in gradient:
                gradient[name].copy_(array)
        for name, slope in found[1].items():
            by_lever[name].fill_(slope)
        return
    diagnostics = [name for name in DIAGNOSTICS if name in given] or False
    rates = [name for name in given if name in RATES] or False
    _step.step(given, dt, scheme, diagnostics=diagnostics, rates=rates, **options, **levers)


# Not by custom_op, whose wrappers take longer than the rest of a call.
_library = torch.library.Library("wsm5", "DEF")
_library.define(
    torch.library.infer_schema(_step_in_place, mutates_args=["written"], op_name="step_")
)
_library.impl("step_", _step_in_place, "CompositeExplicitAutograd")
torch.library.register_fake("wsm5::step_", lambda *arguments: None, lib=_library)


_letters_of = torch.compiler.assume_constant_result(lambda axes: letters_of(axes))


def _run(written: dict[str, Any], read: dict[str, Any], call: tuple[Any, ...]) -> None:
    names = " ".join([*written, *read])
    torch.ops.wsm5.step_([*written.values()], [*read.values()], names, *call)


def _stepped(
    given: dict[str, Any], shapes: dict[str, Any], call: tuple[Any, ...]
) -> dict[str, Any]:
    """`shapes` are those of the results."""
    results = {
        name: given[name].clone(memory_format=torch.contiguous_format)
        if name in given
        else given["th"].new_empty(shape)
        for name, shape in shapes.items()
    }
    _run(results, {name: given[name] for name in given if name not in shapes}, call)
    return results


class _Differentiable(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(ctx: Any, about: tuple[Any, ...], *tensors: torch.Tensor) -> tuple[Any, ...]:
        names, _, shapes, call = ctx.about = about
        ctx.save_for_backward(*tensors)
        given = dict(zip(names, tensors, strict=True))
        return (*_stepped(given, shapes, call).values(),)

    @staticmethod
    def backward(ctx: Any, *weights: torch.Tensor) -> tuple[Any, ...]:
        if torch.is_grad_enabled():
            raise ValueError("a step has no second derivatives: leave out create_graph")
        names, wanted, shapes, call = ctx.about
        given = dict(zip(names, ctx.saved_tensors, strict=True))
        gradient = {f"by:{name}": torch.zeros_like(given[name]) for name in wanted}
        for name, weight in zip(shapes, weights, strict=True):
            gradient[f"by:{name}"] = weight.clone(memory_format=torch.contiguous_format)
        _run(gradient, given, call)
        return None, *(gradient[f"by:{name}"] if name in wanted else None for name in names)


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
    """As wsm5.step, but it returns a new dict. The compiler works in place where it may.

    `dt` and the levers may be tensors, and then a GPU waits for them. It has gradients by the
    state and the levers, for which `floor` is that of wsm5.vjp.
    """
    chosen, constants = scheme_of(state, scheme), constants or constants_of(state)
    fields = fields_for(chosen, diagnostics, rates)
    plan = plan_for(state, scheme, fields, _letters_of(axes), torch.Tensor)
    numbers = numbers_of(state, dt, scale, set)
    like = state["th"]
    for name in plan.shapes:
        if name in state and state[name].device != like.device:
            raise ValueError(f"th is on {like.device}, but {name} is on {state[name].device}")
    given = {n: state[n] if n in state else like.new_zeros(plan.shapes[n]) for n in fields.updated}
    given.update({name: state[name].contiguous() for name in fields.read})
    kinds = ["scale:" if n < numbers.factor_count else "set:" for n in range(len(numbers.levers))]
    floats = {"floor": float(floor)}
    names = ["dt", *map(str.__add__, kinds, numbers.levers)]
    for name, value in zip(names, numbers.values, strict=True):
        (given if isinstance(value, torch.Tensor) else floats)[name] = value
    settings = [threads, *block, int(not plan.has_surface)]
    call = [*floats.values()], " ".join(floats), chosen, plan.letters, [*constants], settings
    shapes = {name: plan.shapes[name] for name in fields.updated + fields.written}

    wanted = [name for name in given if given[name].requires_grad and torch.is_grad_enabled()]
    if not wanted:
        return with_results(state, _stepped(given, shapes, call))
    if "dt" in wanted or rates:
        raise ValueError(NO_RATES if rates else NO_SLOPE_BY_DT)
    results = _Differentiable.apply(([*given], wanted, shapes, call), *given.values())
    return with_results(state, dict(zip(shapes, results, strict=True)))
