"""Rates and levers give the driver's bits, and go into files."""

import re
import subprocess

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5

CASES = [("wsm5_in_004", "wrf4", 19), ("wsm6/sets/frontal_in", "wsm6", 37)]


@pytest.mark.parametrize(("name", "scheme", "count"), CASES)
def test_the_drivers_bits(data, drive, tmp_path, name, scheme, count):
    options = ["--scheme", scheme, "--scale", "prevp=0.5", "--set", "n0s=5e6"]
    driven = wsm5.read(drive(data / name, *options, "--rates", tmp_path / "rates"))
    rates = wsm5.read(tmp_path / "rates")
    state = wsm5.read(data / name)
    wsm5.step(state, scheme=scheme, rates=True, scale={"prevp": 0.5}, set={"n0s": 5e6})
    assert len(rates) == count and set(state) & set(wsm5.RATES) == {*rates, "heating"}
    assert_same_bits(state, driven)
    assert_same_bits(state, rates, tuple(rates))
    wsm5.write(tmp_path / "written", state, "rates")
    assert (tmp_path / "written").read_bytes() == (tmp_path / "rates").read_bytes()


def test_several_steps_give_the_mean(data, state, drive, tmp_path):
    drive(data / "wsm5_in_004", "--steps", "3", "--rates", tmp_path / "rates")
    each = [wsm5.step(state, rates="psmlt")["psmlt"].astype(float) for _ in range(3)]
    assert "prevp" not in state and each[0].max() > 0
    assert np.array_equal(wsm5.read(tmp_path / "rates")["psmlt"], (sum(each) / 3).astype("f4"))


def test_the_table_closes_a_budget(data):
    start = wsm5.read(data / "wsm5_in_006", dtype="f8")
    state = wsm5.step(start.copy(), rates=True)
    signs = {name: (r.target == "qr") - (r.source == "qr") for name, r in wsm5.RATES.items()}
    gain = sum(sign * state[name] for name, sign in signs.items() if name in state)
    np.testing.assert_allclose(state["qr"] - start["qr"].clip(0), start.dt * gain, atol=1e-15)


def test_levers_hold_for_one_call(state, stepped):
    changed = wsm5.step(state.copy(), scale={"prevp": 0})
    assert not wsm5.compare(changed, stepped)
    with pytest.raises(ValueError, match="'pevap'; the choices"):
        wsm5.step(state, scale={"praut": 2, "pevap": 0})
    assert_same_bits(wsm5.step(state), stepped)


def test_refusals(state):
    with pytest.raises(ValueError, match="no rate is called pgmlt"):
        wsm5.step(state, rates=["pgmlt"])
    with pytest.raises(ValueError, match="2008 has no rates"):
        wsm5.step(state, scheme="2008", rates=True)
    with pytest.raises(TypeError, match="dict from names"):
        wsm5.step(state, scale="prevp=0")


def test_the_drivers_table_tells_the_top_from_the_ground(state, tmp_path):
    state["qs"][:, -1] = 1e-3
    wsm5.write(tmp_path / "in", state)
    command = ["wsm5_driver_vanilla", "in", "-o", "out", "--rates", "rates"]
    table = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    in_top_layer = (state["qs"] * state["den"] * state["delz"])[:, -1].mean()
    (lost,) = re.findall(r"(\S+)  snow lost at the top", table)
    assert float(lost) == pytest.approx(in_top_layer, rel=0.05)
    assert "snow to the ground" not in table and "rain to the ground" in table
