"""The calls of each release, by position and by keyword, on the files that it wrote."""

import inspect
import struct
from pathlib import Path

import pytest

import wsm5

RELEASES = sorted((Path(__file__).parents[1] / "released").rglob("files"))

SIGNATURES = {
    "read": "path time=0 * dtype=None",
    "write": "path state kind=None * dt=None",
    "step": "state dt=None scheme='wrf4' * diagnostics=False constants=None backend=None "
    "threads=0 device=None block=(0,0)",
    "check": "state dt=None scheme='wrf4' * constants=None",
    "compare": "result reference tolerance='single'",
    "from_xarray": "dataset time=0",
    "device_count": "",
    "State": "arrays=() dt=None",
}
SIGNATURES_AT_6367D40 = {
    "read": "path time=0 * scheme='wrf4'",
    "step": "state * rates=False scale=None set=None",
    "compare": "result reference * fields=None yardstick=() judge_all=False",
    "from_xarray": "dataset * scheme='wrf4'",
    "explain": "start result dt=None scheme=None",
    "devices": "backend",
    "pin": "state device=0",
}


@pytest.mark.parametrize(("name", "then"), [*SIGNATURES.items(), *SIGNATURES_AT_6367D40.items()])
def test_arguments_keep_their_places_and_defaults(name, then):
    today = inspect.signature(getattr(wsm5, name)).parameters
    words = {
        key: key if one.default is one.empty else f"{key}={one.default!r}".replace(" ", "")
        for key, one in today.items()
    }
    by_position, _, by_keyword = (part.split() for part in then.partition("*"))
    positional = [words[key] for key, one in today.items() if one.kind == one.POSITIONAL_OR_KEYWORD]
    assert positional[: len(by_position)] == by_position
    assert set(by_keyword) <= set(words.values())
    assert all("=" in word for word in set(words.values()) - set(by_position))


def test_names():
    assert " ".join(wsm5.UPDATED) == "th q qc qr qi qs rain rainncv sr snow snowncv"
    assert " ".join(wsm5.DIAGNOSTICS).startswith("refl_10cm re_cloud re_ice re_snow")
    assert " ".join(wsm5.Constants._fields) == (
        "g rd rv t0c den0 cpd cpv ep1 ep2 qmin xls xlv0 xlf0 cliq cice psat denr dens"
    )
    assert issubclass(wsm5.UnavailableError, RuntimeError)
    assert issubclass(wsm5.AssumptionWarning, UserWarning)


@pytest.mark.parametrize("files", RELEASES)
def test_a_script(files, tmp_path):
    state = wsm5.read(files / "input")
    dt, g, rd = struct.unpack_from(">3f", (files / "input").read_bytes(), 84)
    assert (state.dt, state.notes, state.constants.g, state.constants.rd) == (dt, (), g, rd)
    wsm5.check(state)
    stepped = wsm5.step(
        state.copy().map(lambda a: a), diagnostics=True, backend="scalar", threads=1
    )
    for kind, fields in (("output", wsm5.UPDATED), ("diagnostics", "refl_10cm")):
        comparison = wsm5.compare(stepped, wsm5.read(files / kind), fields=fields)
        assert isinstance(comparison, wsm5.Comparison) and comparison and comparison.passed
        assert comparison.verdict in ("identical", "agree") and comparison.columns_off == 0
        wsm5.write(tmp_path / kind, stepped, kind)
        assert (tmp_path / kind).stat().st_size == (files / kind).stat().st_size
    field = comparison.fields["refl_10cm"]
    assert isinstance(field, wsm5.FieldComparison)
    assert field._fields[:5] == (
        "identical",
        "digits",
        "largest_error",
        "worst_cell",
        "columns_off",
    )
    assert comparison.digits["refl_10cm"] > 4 and "refl_10cm" in comparison.table
