"""Soundings, runs of many steps, and states that keep their scheme."""

import json
import pickle

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5

Z = np.arange(100, 12000, 200.0)
MOIST = {"temperature": 295 - 0.0065 * Z, "q": 0.014 * np.exp(-Z / 2300)}


def test_an_isothermal_sounding():
    state = wsm5.from_sounding(Z, temperature=250, q=0, surface_pressure=95000, scheme="wsm6")
    p = 95000 * np.exp(-9.81 * Z / (287 * 250))
    for name, wanted in {"p": p, "den": p / (287 * 250), "pii": (p / 1e5) ** (2 / 7)}.items():
        np.testing.assert_allclose(state[name], wanted, rtol=1e-12)
    np.testing.assert_allclose(state["th"] * state["pii"], 250)
    assert (state["delz"] == 200).all() and not state["qg"].any() and state["rain"] == 0


def test_moist_air_carries_its_own_weight_by_either_temperature():
    state = wsm5.from_sounding(Z, **MOIST, qr=1e-4, dtype="f4")
    weight = 9.81 * state["den"] * (1 + state["q"])
    np.testing.assert_allclose(-np.diff(state["p"]), 100 * (weight[1:] + weight[:-1]), rtol=2e-4)
    same = wsm5.from_sounding(Z, th=state["th"], q=MOIST["q"])
    np.testing.assert_allclose(same["p"], state["p"], rtol=1e-4)
    assert state["qr"].dtype == "f4" and (state["qr"] == np.float32(1e-4)).all()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"temperature": MOIST["temperature"] - 273}, "Celsius"),
        ({"q": 1000 * MOIST["q"]}, "g/kg"),
        ({"q": MOIST["q"][1:]}, "shape"),
        ({"q": np.ma.masked_less(MOIST["q"], 1e-3)}, "gaps"),
        ({"surface_pressure": 1000}, "hPa"),
        ({"height": Z[::-1]}, "must rise"),
        ({"height": Z / 1000}, "kilometres"),
        ({"th": 300}, "either temperature or th"),
        ({"qg": 1e-3}, "wrf4 has no qg"),
    ],
)
def test_bad_soundings(change, words):
    with pytest.raises((ValueError, TypeError), match=words):
        wsm5.from_sounding(**({"height": Z} | MOIST | change))


@pytest.mark.parametrize("scheme", ["wrf4", "wsm6-hail"])
def test_a_run_is_the_drivers(data, drive, tmp_path, scheme):
    name = "wsm5_in_004" if scheme == "wrf4" else "wsm6/sets/convection_in"
    start = wsm5.read(data / name, scheme=scheme)
    start["qs"][:, -1] = 1e-4
    wsm5.write(tmp_path / "in", start)
    options = "--steps", "5", "--scheme", scheme, "--scale", "prevp=0.5"
    driven = drive(tmp_path / "in", *options, "--rates", tmp_path / "r", "--json", tmp_path / "j")
    run = wsm5.run(start, 5, scale={"prevp": 0.5})
    assert_same_bits(run.state, wsm5.read(driven))
    assert_same_bits(start, wsm5.read(tmp_path / "in"))
    for rate, mean in wsm5.read(tmp_path / "r").items():
        np.testing.assert_allclose(run.sums[rate], 5 * start.dt * mean.astype(float), rtol=1e-12)
    theirs = json.loads((tmp_path / "j").read_text())
    assert run.budget.processes == tuple(tuple(row.values()) for row in theirs["processes"])
    for term in ("air_before", "air_after", "reached_ground", "lost_at_top", "residual"):
        assert getattr(run.budget, term) == theirs[term] != 0
    assert abs(run.budget.residual) < 1e-3 * run.budget.reached_ground < run.budget.lost_at_top


def test_a_forcing_is_in_the_budget():
    start, times = wsm5.from_sounding(Z, **MOIST, dt=30), []

    def moisten(state, seconds):
        times.append(seconds)
        state["qs"][-1] += 1e-5
        return {"q": state["q"] + 2e-5}

    run = wsm5.run(start, 250, forcing=moisten, every=3600)
    mass, budget = start["den"] * start["delz"], run.budget
    assert times == [30 * n for n in range(250)] and "added by forcing" in repr(budget)
    assert budget.added_by_forcing == pytest.approx(250 * (2e-5 * mass.sum() + 1e-5 * mass[-1]))
    assert budget.lost_at_top > 0.1 and budget.reached_ground > 1 and abs(budget.residual) < 1e-9
    pytest.importorskip("xarray")
    rates = run.to_xarray()
    assert rates.Time.values.tolist() == [3600, 7200, 7500]
    np.testing.assert_allclose(rates.HEIGHT, [Z] * 3)
    np.testing.assert_allclose((rates.PCOND * rates.DURATION).sum("Time"), run.sums["pcond"])
    assert float(rates.LOST_AT_TOP.sum()) == pytest.approx(budget.lost_at_top)
    assert np.array_equal(rates.QRAIN[-1], run.state["qr"]) and rates.PCOND.units == "kg kg-1 s-1"


def test_a_grid_has_wrfs_order_in_xarray(state):
    pytest.importorskip("xarray")
    rates = wsm5.run(state, 1, rates="prevp").to_xarray()
    wsm5.step(state, rates="prevp")
    assert rates.PREVP.dims == ("Time", "bottom_top", "south_north", "west_east")
    assert np.array_equal(rates.PREVP[0], state["prevp"].swapaxes(0, 1)) and "PCOND" not in rates


def test_a_forcing_that_goes_wrong_is_named():
    def spoil(state, seconds):
        state["q"][3] = np.nan if seconds else 0

    with pytest.raises(ValueError, match=r"after the forcing at 30 s: .*NaN"):
        wsm5.run(wsm5.from_sounding(Z, **MOIST), 3, 30, forcing=spoil)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_ten_thousand_steps_lose_no_digit(dtype):
    start = wsm5.from_sounding(Z[:5], temperature=285, q=0.004, qr=1e-3, dt=0.1, dtype=dtype)
    once = wsm5.step(start.copy(), rates="prevp")["prevp"].astype(float)
    run = wsm5.run(start, 10000, forcing=lambda *_: start.copy(), rates="prevp", threads=1)
    assert once.any()
    np.testing.assert_allclose(run.sums["prevp"], 1000 * once, rtol=2 * np.finfo(dtype).eps)


def test_a_state_keeps_its_scheme(data):
    path = data / "wsm6/sets/convection_in"
    hail = wsm5.step(wsm5.read(path), scheme="wsm6-hail")
    read = pickle.loads(pickle.dumps(wsm5.read(path, scheme="wsm6-hail").copy()))
    wsm5.check(read)
    assert wsm5.explain(read, hail)
    assert_same_bits(wsm5.step(read), hail)
    assert hail.scheme == "wsm6-hail" and wsm5.step(hail, scheme="wsm6").scheme == "wsm6"
