"""WRF's single-moment cloud microphysics on CPUs and GPUs, with the same bits on all.

>>> state = wsm5.read("wrfout_supercell.nc")
>>> wsm5.step(state, diagnostics=True)
>>> state["refl_10cm"].max()
"""

import importlib
from types import ModuleType

from . import _library
from ._compare import Comparison, FieldComparison, compare
from ._contexts import device_count, devices
from ._derivatives import jvp, vjp
from ._explain import Explanation, Suspect, explain
from ._fields import DIAGNOSTICS, GRAUPEL, RATES, UPDATED, Rate
from ._files import AssumptionWarning, read, write
from ._library import UnavailableError
from ._pinning import Pinned, pin
from ._run import Budget, Run, run
from ._schemes import Description, describe
from ._sounding import from_sounding
from ._state import WRF_CONSTANTS, Constants, State
from ._step import check, step
from ._xarray import from_xarray

__version__: str = _library.c.wsm5_version().decode()


def __getattr__(name: str) -> ModuleType:
    """wsm5.jax and wsm5.torch import their frameworks, so they wait until they are used."""
    if name in ("jax", "torch"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module 'wsm5' has no attribute {name!r}")


__all__ = [
    "DIAGNOSTICS",
    "GRAUPEL",
    "RATES",
    "UPDATED",
    "WRF_CONSTANTS",
    "AssumptionWarning",
    "Budget",
    "Comparison",
    "Constants",
    "Description",
    "Explanation",
    "FieldComparison",
    "Pinned",
    "Rate",
    "Run",
    "State",
    "Suspect",
    "UnavailableError",
    "check",
    "compare",
    "describe",
    "device_count",
    "devices",
    "explain",
    "from_sounding",
    "from_xarray",
    "jvp",
    "pin",
    "read",
    "run",
    "step",
    "vjp",
    "write",
]
