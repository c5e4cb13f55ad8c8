"""wsm5.jvp and wsm5.vjp."""

import os
import runpy
from pathlib import Path

import numpy as np
import pytest
from bits import assert_same_bits, in_order

import wsm5


def shares_of(state, seed):
    random = np.random.default_rng(seed)
    return {name: array * random.normal(0, 0.01, array.shape) for name, array in state.items()}


def test_the_tangent_is_the_limit_of_differences(rainy):
    before, change, h = rainy.copy(), shares_of(rainy, 1), 1e-7
    options = {"constants": rainy.constants, "diagnostics": True, "scale": {"prevp": 0.5}}
    stepped, moved = wsm5.jvp(rainy, change, levers={"n0r": 8e5}, floor=0, **options)
    assert_same_bits(rainy, before, before)
    assert_same_bits(change, shares_of(rainy, 1), change)
    assert_same_bits(stepped, wsm5.step(before, **options), before)
    assert (stepped.dt, stepped.scheme) == (rainy.dt, "wrf4")

    def at(size):
        start = {name: array + size * change[name] for name, array in rainy.items()}
        return wsm5.step(start, rainy.dt, set={"n0r": 8e6 + size * 8e5}, **options)

    up, down = at(h), at(-h)
    for name in ("th", "qr", "qs", "rainncv", "refl_10cm", "re_snow"):
        error = (up[name] - down[name]) / (2 * h) - moved[name]
        assert abs(error).max() < 1e-6 * abs(moved[name]).max(), name


@pytest.mark.parametrize("axes", ["jki", "kji", "jik"])
def test_the_adjoint_is_its_transpose_over_several_steps(rainy, axes):
    path, change = [in_order(rainy, axes)], dict(in_order(wsm5.State(shares_of(rainy, 2)), axes))
    moved = change
    for _ in range(3):
        now, moved = wsm5.jvp(path[-1], moved, levers={"praut": 0.3}, axes=axes, diagnostics=True)
        path.append(now)
    gradient = {"rain": np.ones_like(moved["rain"]), "refl_10cm": np.ones_like(moved["th"])}
    right = 0
    for start in reversed(path[:-1]):
        gradient, by_lever = wsm5.vjp(start, gradient, levers=["praut"], axes=axes)
        right += 0.3 * by_lever["praut"]
    right += sum((gradient[name] * change[name]).sum() for name in gradient)
    assert right == pytest.approx(moved["rain"].sum() + moved["refl_10cm"].sum(), rel=1e-11)


def test_the_floor_is_on_by_default_and_holds_for_one_call(rainy):
    rainy["qr"][:, 25] = 1e-7
    ones = {"qr": np.ones_like(rainy["qr"]), "qs": np.ones_like(rainy["qr"])}
    assert wsm5.vjp(rainy, ones, floor=0)[0]["qr"][:, 25].any()
    assert not wsm5.vjp(rainy, ones)[0]["qr"][:, 25].any()


@pytest.mark.parametrize("function", [wsm5.jvp, wsm5.vjp])
def test_refusals(rainy, function):
    for slopes, options, cause in [
        ({"qrain": rainy["qr"]}, {}, "'qrain', which the state lacks"),
        ({"qr": rainy["qr"][0]}, {}, "of qr has the shape"),
        ({"qr": 1.0}, {}, "of qr has the shape"),
        ({}, {"rates": True}, "rates have no derivatives"),
        ({}, {"levers": {"praut_threshold": 1}}, "praut_threshold only moves a jump"),
        ({}, {"levers": {"prevp": 1}, "scale": {"prevp": 0}}, "prevp is 0"),
        ({}, {"floor": -1}, "the floor cannot be -1"),
        ({}, {"scheme": "2008"}, "2008 has no derivatives"),
    ]:
        with pytest.raises(ValueError, match=cause):
            function(rainy, slopes, **options)


def test_the_example_recovers_its_levers(rainy, in_own_folder):
    pytest.importorskip("matplotlib")
    found = runpy.run_path(Path(os.environ["WSM5_SOURCE"], "examples/calibrate.py"))
    assert found["guess"] == pytest.approx(list(found["TRUTH"].values()), rel=0.01)
    assert Path("calibrate.png").stat().st_size > 10_000
