"""Why a result differs from ours, as wsm5_explain tells it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ._binding import names_for, refuse_lost_species, with_outputs
from ._compare import Side
from ._fields import STEPPED
from ._files import encoded_path
from ._layout import Layout, dense_on_host
from ._library import ConstantValues, Contents, ask, c
from ._schemes import scheme_for
from ._state import constants_of, scheme_of, time_step


class Suspect(NamedTuple):
    name: str  # of a lever or a constant, or dt, substeps, den, den_by_vapour or constants
    factor: float  # on a parameter too; in a resemblance, the median
    match: float  # from 0 to 1
    rival: str | None  # one that does as well


@dataclass(frozen=True, repr=False)
class Explanation:
    """True if the difference is rounding. It prints as the sentences of wsm5_explain."""

    finding: Literal["rounding", "factor", "resemblance", "layout", "unexplained"]
    suspects: tuple[Suspect, ...]
    columns: int  # that differ by more than rounding; on a large grid an estimate
    text: str

    def __bool__(self) -> bool:
        return self.finding == "rounding"

    def __repr__(self) -> str:
        return self.text


def _explain_states(
    start: Mapping[str, Any], result: Mapping[str, Any], dt: float | None, scheme: str
) -> tuple[Any, str]:
    names = names_for(scheme)
    refuse_lost_species(start, names)
    given = with_outputs(dense_on_host(start, names), names)
    theirs = dense_on_host(result, STEPPED)
    if not theirs:
        raise ValueError("the result has none of the fields that a step writes")
    contents = Contents(tile=Layout(given).tile(), constants=ConstantValues(*constants_of(start)))
    tile = Layout(theirs).tile()
    return ask(c.wsm5_py_explain, None, None, contents, tile, scheme.encode(), time_step(start, dt))


def _scheme_in(start: Mapping[str, Any]) -> str:
    own = scheme_of(start)
    return scheme_for(start).name if own == "wrf4" else own


def explain(
    start: Side, result: Side, dt: float | None = None, scheme: str | None = None
) -> Explanation:
    """Tells why `result` differs from our step of `start`. Both are states, or both are paths.

    dt: by default the input's own.
    scheme: by default the state's own, or else the first that has the input's species.
    """
    if dt is not None and not dt > 0:
        raise ValueError(f"dt is {dt}, but must be above 0")
    if isinstance(start, str | os.PathLike) and isinstance(result, str | os.PathLike):
        paths = encoded_path(start), encoded_path(result)
        answer = ask(c.wsm5_py_explain, *paths, None, None, scheme and scheme.encode(), dt or 0)
    elif isinstance(start, Mapping) and isinstance(result, Mapping):
        answer = _explain_states(start, result, dt, scheme or _scheme_in(start))
    else:
        raise TypeError("pass two states or two paths: wsm5.read makes a state from a file")
    (finding, columns, *rows), text = answer
    real = float.fromhex
    suspects = (Suspect(name, real(by), real(fit), rival or None) for name, by, fit, rival in rows)
    return Explanation(finding, tuple(suspects), columns, text)
