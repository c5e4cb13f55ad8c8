"""What the manual of 6367d40 shows, on the files that this release wrote."""

from pathlib import Path

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5

FILES = Path(__file__).parents[1] / "released" / "6367d40" / "files"
SCHEMES = {"": "wrf4", "_wsm6": "wsm6"}

# Each rate as name:source:target, in the order of its snapshot.
RATES = {
    "wrf4": "psmlt:qs:qr pimlt:qi:qc pihmf:qc:qi pihtf:qc:qi psfrz:qr:qs praut:qc:qr pracw:qc:qr "
    "prevp:qr:q psacw:qc:qs psacw_r:qc:qr psaut:qi:qs psaci:qi:qs pidep:q:qi psdep:q:qs pigen:q:qi "
    "pcond:q:qc rain_fall::qr snow_fall::qs ice_fall::qi",
    "wsm6": "psmlt:qs:qr pgmlt:qg:qr pimlt:qi:qc pihmf:qc:qi pihtf:qc:qi pgfrz:qr:qg praut:qc:qr "
    "pracw:qc:qr prevp:qr:q psacw:qc:qs pgacw:qc:qg paacw_r:qc:qr psaut:qi:qs psaci:qi:qs "
    "pgaci:qi:qg praci_s:qi:qs praci_g:qi:qg piacr_s:qr:qs piacr_g:qr:qg psacr_s:qr:qs "
    "psacr_g:qr:qg pgacr:qr:qg pracs:qs:qg pgaut:qs:qg pidep:q:qi psdep:q:qs pgdep:q:qg pigen:q:qi "
    "pseml:qs:qr pgeml:qg:qr psevp:qs:q pgevp:qg:q pcond:q:qc rain_fall::qr snow_fall::qs "
    "ice_fall::qi graupel_fall::qg",
}


def rates_of(scheme):
    return [word.split(":")[0] for word in RATES[scheme].split()]


def records_of(path):
    """A snapshot in single precision, without our reader."""
    data, place, records = path.read_bytes(), 0, []
    while place < len(data):
        size = int.from_bytes(data[place : place + 4], "big")
        records.append(np.frombuffer(data, ">f4", size // 4, place + 4))
        place += size + 8
    return records[1:]


def test_names():
    assert wsm5.GRAUPEL == ("qg", "graupel", "graupelncv")
    for word in " ".join([*RATES.values(), "heating::"]).split():
        name, source, target = word.split(":")
        rate = wsm5.RATES[name]
        assert isinstance(rate, wsm5.Rate) and rate.meaning
        assert (rate.source, rate.target) == (source or None, target or None)


@pytest.mark.parametrize(("suffix", "scheme"), SCHEMES.items())
def test_each_record_has_its_name(suffix, scheme):
    graupel = wsm5.GRAUPEL if suffix else ()
    for kind, names in {
        "input": (None, *wsm5.UPDATED, "den", "pii", "p", "delz", *graupel),
        "output": wsm5.UPDATED + graupel,
        "diagnostics": ("refl_10cm", "re_cloud", "re_ice", "re_snow"),
        "rates": rates_of(scheme),
    }.items():
        path = FILES / f"{kind}{suffix}"
        state = wsm5.read(path, scheme=scheme)
        assert set(state) == set(names) - {None}
        for name, record in zip(names, records_of(path), strict=True):
            found = state[name].ravel() if name else (state.dt, *state.constants[:17])
            assert np.array_equal(found, record), name


@pytest.mark.parametrize(("suffix", "scheme"), SCHEMES.items())
def test_step_compare_and_write(suffix, scheme, tmp_path):
    state = wsm5.read(FILES / f"input{suffix}_double", scheme=scheme)
    wsm5.check(state, scheme=scheme)
    wsm5.step(state, scheme=scheme, diagnostics=True, rates=True)
    assert state["heating"].any()
    updated = wsm5.UPDATED + (wsm5.GRAUPEL if suffix else ())
    kinds = {"output": updated, "diagnostics": wsm5.DIAGNOSTICS, "rates": rates_of(scheme)}
    for kind, fields in kinds.items():
        stored = FILES / f"{kind}{suffix}_double"
        comparison = wsm5.compare(state, wsm5.read(stored), "double", fields=fields)
        assert comparison and set(comparison.fields) == set(fields)
        wsm5.write(tmp_path / kind, state, kind)
        assert wsm5.compare(tmp_path / kind, stored, tolerance="double", judge_all=True)
        assert (tmp_path / kind).stat().st_size == stored.stat().st_size


def test_views_and_a_plain_dict():
    start = wsm5.read(FILES / "input")
    whole, parts = wsm5.step(start.copy()), start.copy()
    wsm5.step(parts.map(lambda a: a[0:1, ..., 0:3]))
    wsm5.step(parts.map(lambda a: a[1, ..., 0]))
    wsm5.step(dict(parts.map(lambda a: a[1, ..., 1:])), start.dt, constants=start.constants)
    assert_same_bits(parts, whole)


def test_levers():
    state = wsm5.read(FILES / "captures" / "wsm5_in_001_4x3_i1-3_j1-2_rank1")
    stored = wsm5.read(FILES / "captures" / "wsm5_out_001_4x3_i1-3_j1-2_rank1")
    assert not wsm5.compare(wsm5.step(state.copy()), stored)
    wsm5.step(state, rates=["prevp"], scale={"prevp": 0, "psmlt": 2}, set={"n0r": 4e6})
    assert wsm5.compare(state, stored, fields=wsm5.UPDATED) and not state["prevp"].any()


def test_explain():
    start = wsm5.read(FILES / "input_double")
    assert wsm5.explain(FILES / "input_wsm6", FILES / "output_wsm6").finding == "rounding"
    explanation = wsm5.explain(start, wsm5.step(start.copy(), scale={"psacw": 1.02}))
    assert isinstance(explanation, wsm5.Explanation) and not explanation
    assert explanation.finding == "factor" and explanation.columns > 0
    suspect = explanation.suspects[0]
    assert isinstance(suspect, wsm5.Suspect) and "Psacw" in str(explanation)
    assert (suspect.name, suspect.factor) == ("psacw", pytest.approx(1.02))


def test_yardstick():
    reference, single = (wsm5.read(FILES / name) for name in ("output_double", "output"))
    result = wsm5.step(wsm5.read(FILES / "input"), scale={"psacw": 0})
    comparison = wsm5.compare(result, reference, yardstick=single)
    assert not comparison and comparison.drift == max(comparison.drifts.values()) > 5


@pytest.mark.usefixtures("wrfout")
def test_netcdf_output_is_an_input(tmp_path):
    stored = wsm5.read(FILES / "from_wrfout_wsm6_as_input", scheme="wsm6")
    state = wsm5.read(FILES / "from_wrfout_wsm6.nc", scheme="wsm6")
    assert_same_bits(state, stored, list(stored))
    assert state.dt == stored.dt == 12 and state["qg"].any()
    wsm5.write(tmp_path / "stepped.nc", wsm5.step(state, scheme="wsm6"))
    assert_same_bits(wsm5.read(tmp_path / "stepped.nc", scheme="wsm6"), state, ["qr", "qg"])


@pytest.mark.usefixtures("wrfout")
def test_xarray():
    xarray = pytest.importorskip("xarray")
    dataset = xarray.open_dataset(FILES / "from_wrfout_wsm6.nc")
    state = wsm5.from_xarray(dataset, scheme="wsm6")
    assert_same_bits(state, wsm5.read(FILES / "from_wrfout_wsm6_as_input"), ["th", "qg", "delz"])
    stepped = wsm5.step(dataset, scheme="wsm6", diagnostics=True)
    wsm5.step(state, scheme="wsm6", diagnostics=True)
    for theirs, ours in (("REFL_10CM", "refl_10cm"), ("QGRAUP", "qg")):
        assert np.array_equal(stepped[theirs][0].transpose("south_north", ...), state[ours])


@pytest.mark.usefixtures("wrfout")
@pytest.mark.parametrize(("suffix", "scheme"), SCHEMES.items())
def test_rates_in_netcdf_are_those_of_the_snapshot(suffix, scheme):
    paths = FILES / f"from_snapshot{suffix}.nc", FILES / f"rates{suffix}"
    comparison = wsm5.compare(*paths, "exact", fields=rates_of(scheme))
    assert comparison.verdict == "identical" and len(comparison.fields) == len(rates_of(scheme))
