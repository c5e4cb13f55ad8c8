"""A step as an operator of PyTorch, which torch.compile traces whole."""

from collections.abc import Mapping
from typing import Any

import torch

from . import _step
from ._axes import Axes, letters_of
from ._binding import Wanted
from ._contexts import Block
from ._fields import DIAGNOSTICS, RATES
from ._plan import fields_for, numbers_of, plan_for, with_results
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
    """The names are those of fields, and of "dt", "scale:NAME" and "set:NAME"."""
    given = dict(zip(names.split() + number_names.split(), written + read + numbers, strict=True))
    dt = given.pop("dt")
    levers: dict[str, Any] = {"scale": {}, "set": {}}
    for name in [name for name in given if ":" in name]:
        kind, _, lever = name.partition(":")
        levers[kind][lever] = given.pop(name)
    threads, columns, threads_per_column, must_weigh = settings
    if must_weigh and not (read[0].is_cuda and torch.cuda.is_current_stream_capturing()):
        refuse_other_vertical(axes, *(corner.cpu() for corner in corners_of(given)))
    _step.step(
        given,
        dt,
        scheme,
        axes=axes,
        diagnostics=[name for name in DIAGNOSTICS if name in given] or False,
        rates=[name for name in given if name in RATES] or False,
        constants=Constants(*constants),
        threads=threads,
        block=(columns, threads_per_column),
        **levers,
    )


# Not by custom_op, whose wrappers take longer than the rest of a call.
_library = torch.library.Library("wsm5", "DEF")
_library.define(
    torch.library.infer_schema(_step_in_place, mutates_args=["written"], op_name="step_")
)
_library.impl("step_", _step_in_place, "CompositeExplicitAutograd")
torch.library.register_fake("wsm5::step_", lambda *arguments: None, lib=_library)


_letters_of = torch.compiler.assume_constant_result(lambda axes: letters_of(axes))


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
    """As wsm5.step, but it returns a new dict. The compiler works in place where it may.

    `dt` and the levers may be tensors, and then a GPU waits for them.
    """
    chosen, constants = scheme_of(state, scheme), constants or constants_of(state)
    fields = fields_for(chosen, diagnostics, rates)
    plan = plan_for(state, scheme, fields, _letters_of(axes), torch.Tensor)
    numbers = numbers_of(state, dt, scale, set)
    like = state["th"]
    for name in plan.shapes:
        if name in state and state[name].device != like.device:
            raise ValueError(f"th is on {like.device}, but {name} is on {state[name].device}")
    results = {
        name: state[name].clone(memory_format=torch.contiguous_format)
        if name in state
        else like.new_zeros(plan.shapes[name])
        for name in fields.updated
    }
    results.update({name: like.new_empty(plan.shapes[name]) for name in fields.written})
    read = {name: state[name].contiguous() for name in fields.read}
    kinds = ["scale:" if n < numbers.factor_count else "set:" for n in range(len(numbers.levers))]
    floats: dict[str, float] = {}
    names = ["dt", *map(str.__add__, kinds, numbers.levers)]
    for name, value in zip(names, numbers.values, strict=True):
        (read if isinstance(value, torch.Tensor) else floats)[name] = value
    torch.ops.wsm5.step_(
        [*results.values()],
        [*read.values()],
        " ".join([*results, *read]),
        [*floats.values()],
        " ".join(floats),
        chosen,
        plan.letters,
        [*constants],
        [threads, *block, int(not plan.has_surface)],
    )
    return with_results(state, results)
