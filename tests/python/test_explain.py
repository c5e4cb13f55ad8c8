"""Faults of layout, two faults at once and thresholds, from states and from files."""

import numpy as np
import pytest

import wsm5


def test_rounding_from_states_and_paths(data, state, stepped):
    for found in (
        wsm5.explain(state, stepped),
        wsm5.explain(state, stepped.map(lambda a: a.astype("f8"))),
        wsm5.explain(data / "wsm5_in_004", data / "wrf4/wsm5_out_004"),
    ):
        assert found and found.finding == "rounding" and found.columns == 0
        assert "rounding in single" in repr(found)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize(
    ("name", "scheme", "scale", "parameters"),
    [
        ("wsm5_in_006", "wrf4", {"pracw": 0.97, "psacw": 1.2}, {}),
        ("wsm5_in_004", "wrf4", {"psaut_threshold": 0.8}, {}),
        ("wsm5_in_006", "wrf4", {"praut_threshold": 0.75, "ice_fall": 1.1}, {}),
        ("wsm5_in_004", "wrf4", {}, {"n0r": 1e7}),
        ("wsm5_in_004", "wrf4", {}, {"bvts": 0.4}),
        ("wsm5_in_004", "wrf4", {"prevp_heating": 0}, {}),
        ("wsm6/sets/convection_in", "wsm6", {"pgacr": 0, "pgmlt": 1.05}, {}),
    ],
)
def test_factors(data, name, scheme, scale, parameters, dtype):
    start = wsm5.read(data / name, dtype=dtype).map(lambda a: a[3:5])
    found = wsm5.explain(start, wsm5.step(start.copy(), scheme=scheme, scale=scale, set=parameters))
    assert not found and found.finding == "factor", found
    expected = scale | {
        name: value / wsm5.describe().levers[name].usual for name, value in parameters.items()
    }
    assert {one.name: one.factor for one in found.suspects} == pytest.approx(expected, rel=0.02)


def test_a_threshold_that_is_never_reached_is_as_good_as_no_process(state):
    start = state.map(lambda a: a[3:5])
    found = wsm5.explain(start, wsm5.step(start.copy(), scale={"psaut_threshold": 1.3}))
    assert {found.suspects[0].name, found.suspects[0].rival} == {"psaut", "psaut_threshold"}
    assert "fits as well" in found.text


def keep(index, names=wsm5.UPDATED):
    def spoil(start, result):
        for name in names:
            if start[name].ndim == 3:
                result[name][index] = start[name][index]

    return spoil


def shift_values(start, result):
    result["qr"][:, 1:] = result["qr"][:, :-1].copy()


def shift_changes(start, result):
    result["q"] = start["q"] + np.roll(result["q"] - start["q"], -1, axis=1)


def spoil_one_cell(start, result):
    result["qs"][2, 3, 4] = np.nan


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (keep(np.s_[:]), "Nothing was stepped"),
        (keep(np.s_[-1]), "The row j = 9 was not stepped"),
        (keep(np.s_[..., 32:]), "columns with i = 33 to 37 were not stepped"),
        (keep(np.s_[4, :, 7]), "1 column was not stepped, the first at (8, 5)"),
        (keep(np.s_[:, 0]), "The level k = 1 was not stepped"),
        (keep(np.s_[:], ["qi"]), "does not write qi, which the result holds as it came"),
        (lambda _, result: result["rainncv"].fill(0), "does not write rainncv"),
        (shift_values, "values of qr lie one level too high"),
        (shift_changes, "changes of q lie one level too low"),
        (spoil_one_cell, "qs is NaN or infinite in 1 cell, such as (5, 4, 3)"),
    ],
)
def test_layout(data, spoil, words):
    start = wsm5.read(data / "wsm5_in_006")
    result = wsm5.step(start.copy())
    spoil(start, result)
    found = wsm5.explain(start, result)
    assert found.finding == "layout" and words in found.text, found


def test_what_no_process_does_is_unexplained(state, stepped):
    noisy = stepped.copy()
    noisy["qs"] *= np.random.default_rng(1).uniform(0.99, 1.01, state["qs"].shape)
    found = wsm5.explain(state, noisy)
    assert (found.finding, found.suspects) == ("unexplained", ()), found


def with_dt(factor):
    return lambda state: wsm5.step(state, dt=state.dt * factor)


def with_constants(**values):
    return lambda state: wsm5.step(state, constants=state.constants._replace(**values))


def with_density(factor_of):
    def step(state):
        state["den"] *= factor_of(state["q"])
        return wsm5.step(state)

    return step


@pytest.mark.parametrize(
    ("step", "cause", "words"),
    [
        (with_dt(1.001), "dt", "time step is"),
        (with_dt(0.5), "dt", "--dt"),
        (with_constants(denr=997), "denr", "denr is 997 and not 1000"),
        (with_constants(xls=2.834e6), "xls", "xls is 2.834e+06 and not 2.85e+06"),
        (with_constants(t0c=273.16), "t0c", "t0c is 273.16 and not 273.15"),
        (with_density(lambda q: 1 + q), "den_by_vapour", "times 1 + 1 q"),
        (with_density(lambda _: 1.01), "den", "density is 1.0 % too large"),
    ],
)
def test_circumstances_come_before_processes(data, step, cause, words):
    start = wsm5.read(data / "wsm5_in_004", dtype="f8").map(lambda a: a[3:5].copy())
    found = wsm5.explain(start, step(start.copy()))
    assert not found and [one.name for one in found.suspects] == [cause], found
    assert words in found.text


@pytest.mark.parametrize("count", [2, 7])
def test_other_sub_steps(state, count):
    start = state.map(lambda a: a[3:5].copy())
    result = start.copy()
    for _ in range(count):  # which is nearly that many sub-steps
        wsm5.step(result, dt=start.dt / count)
    assert f"sub-steps is {count} and not 1" in wsm5.explain(start, result).text


def test_a_factor_near_one_shows_its_digits(data):
    start = wsm5.read(data / "wsm5_in_004", dtype="f8").map(lambda a: a[3:5].copy())
    low, high = (wsm5.step(start.copy(), scale={"pracw": 1 + by}) for by in (1e-6, 5e-6))
    for name in wsm5.UPDATED:
        low[name][..., ::2] = high[name][..., ::2]
    found = wsm5.explain(start, low)
    assert "between 1.000001 and 1.000005" in found.text, found


def test_one_bad_cell_in_a_large_grid_is_not_rounding(state):
    start = state.map(lambda a: np.tile(a, (3, 1, 4) if a.ndim == 3 else (3, 4)))
    result = wsm5.step(start.copy())
    result["th"][20, 5, 100] += 3
    found = wsm5.explain(start, result)
    assert not found and found.columns == 1


def test_refusals(state, stepped):
    with pytest.raises(ValueError, match="the result lacks qs"):
        wsm5.explain(state, {name: stepped[name] for name in stepped if name != "qs"})
    with pytest.raises(ValueError, match=r"37 x 34 x 2 .*but the input's 37 x 34 x 9"):
        wsm5.explain(state, stepped.map(lambda a: a[:2]))
    with pytest.raises(TypeError, match="two states or two paths"):
        wsm5.explain(state, "out")
