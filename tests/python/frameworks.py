"""Tests that wsm5.jax and wsm5.torch share. Each gives the fixture `host`, with step, compile, put
and get."""

import numpy as np
import pytest
from bits import assert_same_bits, in_order

import wsm5

OPTIONS = {
    "diagnostics": True,
    "rates": ["prevp", "heating"],
    "scale": {"prevp": 0.5, "praut": 2},
    "set": {"n0r": 4e6},
    "constants": wsm5.WRF_CONSTANTS._replace(dens=150),
}


@pytest.mark.parametrize(
    ("scheme", "name"),
    [
        ("wrf4", "wsm5_in_010"),
        ("2008", "wsm5_in_001"),
        ("wsm6-hail", "wsm6/sets/convection_in"),
        ("wsm3", "wsm3/cyclone_in"),
        ("wsm7", "wsm7/frontal_in"),
    ],
)
@pytest.mark.parametrize(("dtype", "precision"), [("float32", "single"), ("float64", "double")])
def test_bits_of_the_driver(host, data, drive, scheme, name, dtype, precision):
    state = wsm5.read(data / name, dtype=dtype, scheme=scheme)
    driven = wsm5.read(drive(data / name, "--scheme", scheme, "--precision", precision))
    given = state.map(host.put)
    result = host.step(given)
    assert (result.scheme, result.dt) == (scheme, state.dt)
    assert_same_bits(result.map(host.get), driven, driven)
    assert_same_bits(given.map(host.get), state, state)


@pytest.mark.parametrize("axes", ["jki", "kji", "jik"])
def test_compiled_with_every_option(host, state, axes):
    dt, arranged = state.dt, dict(in_order(state, axes).map(np.ascontiguousarray).map(host.put))

    def twice(arrays):
        return host.step(host.step(arrays, dt, axes=axes), dt, axes=axes, **OPTIONS)

    result = wsm5.State(host.compile(twice)(arranged)).map(host.get)
    expected = in_order(wsm5.step(wsm5.step(state.copy()), **OPTIONS), axes)
    assert set(result) == set(expected)
    assert_same_bits(result, expected, expected)
    assert_same_bits(wsm5.State(arranged).map(host.get), in_order(state, axes), state)


def test_numbers_as_arrays(host, state):
    def step(arrays, dt, factor):
        return host.step(arrays, dt, scale={"praut": 2, "prevp": factor}, set={"n0r": 4e6})

    compiled, arrays = host.compile(step), dict(state.map(host.put))
    for dt, factor in (30, 0.5), (200, 3):
        result = compiled(arrays, host.put(np.float32(dt)), host.put(np.float32(factor)))
        expected = wsm5.step(
            state.copy(), dt, scale={"praut": 2, "prevp": factor}, set={"n0r": 4e6}
        )
        assert_same_bits(wsm5.State(result).map(host.get), expected)
    with pytest.raises(Exception, match="prevp cannot be -1"):
        host.get(compiled(arrays, host.put(np.float32(30)), host.put(np.float32(-1)))["q"])


def test_a_column_without_surface_fields_and_with_one_array_twice(host, state):
    column = {name: a[4, :, 20].copy() for name, a in state.items() if a.ndim == 3}
    column["qi"] = column["qs"].copy()
    arrays = {name: host.put(array) for name, array in column.items()}
    arrays["qi"] = arrays["qs"]
    result = host.compile(lambda given: host.step(given, 60, axes=("bottom_top",)))(arrays)
    assert_same_bits(wsm5.State(result).map(host.get), wsm5.step(column, 60))


@pytest.mark.parametrize(
    ("change", "options", "exception", "message"),
    [
        ({"q": np.float64}, {}, TypeError, "q is float64"),
        ({"th": np.float16}, {}, TypeError, "th has the dtype float16"),
        ({"qr": lambda a: a[:, 1:].copy()}, {}, ValueError, r"qr has the shape \(9, 33, 37\)"),
        ({}, {"axes": "kji"}, ValueError, "rain has the shape"),
        ({}, {"dt": 0}, ValueError, "86400"),
        ({}, {"dt": [1, 2]}, TypeError, "dt must be one number"),
        ({}, {"scale": {"pgevp": 2}}, ValueError, "no process to scale called 'pgevp'"),
        ({}, {"set": {"n0r": 1}}, ValueError, "n0r cannot be 1"),
        ({}, {"scheme": "wsm6"}, ValueError, "lacks qg"),
    ],
)
def test_refusals(host, state, change, options, exception, message):
    state.update({name: function(state[name]) for name, function in change.items()})
    with pytest.raises(exception, match=message):
        host.step(state.map(host.put), **options)


def test_neither_a_species_nor_the_vertical_is_mistaken(host, state):
    with pytest.raises(ValueError, match="has qg, which its scheme lacks"):
        host.step({**state.map(host.put), "qg": host.put(state["qs"])}, 60)
    wrong = {n: host.put(a.copy()) for n, a in in_order(state, "kji").items() if a.ndim == 3}
    with pytest.raises(ValueError, match="axes='kji'"):
        host.step(wrong, 60)
    with pytest.raises(Exception, match="axes='kji'"):
        host.get(host.compile(lambda arrays: host.step(arrays, 60))(wrong)["q"])


def test_gradients_are_those_of_vjp(host, rainy):
    start = dict(rainy.map(host.put))

    def loss(qr, den, factor, intercept):
        now = {**start, "qr": qr, "den": den}
        for _ in range(2):
            levers = {"scale": {"prevp": factor, "praut": 2}, "set": {"n0r": intercept}}
            now = host.step(now, rainy.dt, diagnostics=True, constants=rainy.constants, **levers)
        return now["rain"].sum() + now["refl_10cm"].sum()

    levers = {"scale": {"prevp": 0.5, "praut": 2}, "set": {"n0r": 4e6}}
    gradient = {"rain": np.ones_like(rainy["rain"]), "refl_10cm": np.ones_like(rainy["th"])}
    sums = np.zeros(2)
    for before in (wsm5.step(rainy.copy(), **levers), rainy):
        gradient, by_lever = wsm5.vjp(before, gradient, levers=["prevp", "n0r"], **levers)
        sums += [*by_lever.values()]
    given = rainy["qr"], rainy["den"], np.float64(0.5), np.float64(4e6)
    for function in (loss, host.compile(loss)):
        found = host.gradients(function, *map(host.put, given))
        for got, wanted in zip(found, (gradient["qr"], gradient["den"], *sums), strict=True):
            assert abs(host.get(got) - wanted).max() < 1e-11 * abs(wanted).max()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (lambda x: {"dt": 60 * x}, "no derivative by dt"),
        (lambda x: {"scale": {"prevp": x}, "rates": True}, "rates have no derivatives"),
        (lambda x: {"scale": {"praut_threshold": x}}, "praut_threshold only moves a jump"),
    ],
)
def test_what_has_no_gradient_is_refused(host, rainy, options, cause):
    with pytest.raises(ValueError, match=cause):
        host.gradients(
            lambda x: host.step(rainy.map(host.put), **options(x))["rain"].sum(), host.put(1.0)
        )
