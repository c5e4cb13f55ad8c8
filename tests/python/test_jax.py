"""wsm5.jax gives the driver's bits under JAX's transformations."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from bits import assert_same_bits, in_order
from frameworks import *  # noqa: F403

import wsm5

jax = pytest.importorskip("jax")
check_grads = pytest.importorskip("jax.test_util").check_grads
jax.config.update("jax_num_cpu_devices", 3)
jax.config.update("jax_enable_x64", True)


@pytest.fixture
def host(device):
    try:
        step, place = wsm5.jax.step, jax.devices(device)[0]
    except wsm5.UnavailableError as error:
        pytest.skip(str(error))
    with jax.default_device(place):
        yield SimpleNamespace(
            step=step,
            compile=jax.jit,
            put=jax.numpy.array,
            get=np.asarray,
            gradients=lambda f, *x: jax.grad(f, range(len(x)))(*x),
        )


def test_a_donated_scan_copies_nothing(host, state):
    def five(start):
        return jax.lax.scan(lambda now, _: (host.step(now), None), start, length=5)[0]

    given = state.map(host.put)
    compiled = jax.jit(five, donate_argnums=0).lower(given).compile()
    addresses = {name: given[name].unsafe_buffer_pointer() for name in ("th", "qr")}
    result = compiled(given)
    for _ in range(5):
        wsm5.step(state)
    assert_same_bits(result.map(host.get), state, state)
    assert addresses == {name: result[name].unsafe_buffer_pointer() for name in addresses}
    assert compiled.memory_analysis().temp_size_in_bytes < state["th"].nbytes
    copies = [line for line in compiled.as_text().splitlines() if " copy(" in line]
    assert not [line for line in copies if "[9,34,37]" in line]


def test_vmap_over_columns_and_over_levers(host, state, stepped):
    axes = wsm5.State({n: a.ndim - 1 for n, a in state.items()}, state.dt, state.constants)
    by_column = jax.vmap(jax.vmap(host.step), in_axes=(axes,), out_axes=axes)
    assert_same_bits(by_column(state.map(host.put)).map(host.get), stepped)

    factors = [0, 0.5, 0.5, 2]
    members = jax.vmap(lambda x: host.step(state, scale={"prevp": x}))(host.put(factors))
    for n, factor in enumerate(factors):
        expected = wsm5.step(state.copy(), scale={"prevp": factor})
        assert_same_bits({name: host.get(a[n]) for name, a in members.items()}, expected)


def test_shard_map_over_rows(host, device, state, stepped):
    devices = jax.devices(device)
    mesh = jax.sharding.Mesh(devices[: 3 if len(devices) >= 3 else 1], "j")
    spec = jax.sharding.PartitionSpec
    arrays = dict(in_order(state, "kji"))
    specs = {name: spec(None, "j") if a.ndim == 3 else spec("j") for name, a in arrays.items()}
    sharded = jax.shard_map(
        lambda part, dt: host.step(part, dt, axes="kji"),
        mesh=mesh,
        in_specs=(specs, spec()),
        out_specs=specs,
    )
    result = wsm5.State(jax.jit(sharded)(arrays, state.dt))
    assert_same_bits(result.map(host.get), in_order(stepped, "kji"))


def test_threads_with_levers_of_their_own(host, state):
    step = jax.jit(lambda x: host.step(state, scale={"prevp": x}))
    with ThreadPoolExecutor(4) as pool:
        for factor, result in enumerate(pool.map(step, map(float, range(8)))):
            expected = wsm5.step(state.copy(), scale={"prevp": factor})
            assert_same_bits(result.map(host.get), expected)


def test_nothing_is_rounded_or_overwritten(host, state):
    with pytest.raises(TypeError, match=r"use wsm5\.jax\.step"):
        wsm5.step(state.map(host.put))
    jax.config.update("jax_enable_x64", False)
    try:
        with pytest.raises(TypeError, match="jax_enable_x64"):
            host.step(state.map(np.float64))
    finally:
        jax.config.update("jax_enable_x64", True)


def rain_after_three(host, state, share, factor, **options):
    start = wsm5.State({**state.map(host.put), "qr": share * state["qr"]}, state.dt)

    def step(now, _):
        return host.step(now, scale={"prevp": factor}, **options), None

    return jax.lax.scan(step, start, length=3)[0]["rain"]


def test_check_grads_through_a_scan(host, rainy):
    function = partial(rain_after_three, host, rainy, floor=0)
    check_grads(function, (host.put(1.0), host.put(0.5)), 1, ["rev"], rtol=1e-6, eps=1e-6)


def test_each_member_of_a_vmap_has_its_own_gradient(host, rainy):
    slope = jax.grad(lambda x: rain_after_three(host, rainy, 1.0, x).sum())
    factors = host.put([0.5, 0.5, 2])
    assert jax.vmap(slope)(factors).tolist() == pytest.approx(
        [float(slope(x)) for x in factors], rel=1e-12
    )
    rows = jax.jacrev(partial(rain_after_three, host, rainy, 1.0))(factors[0])
    assert rows.sum() == pytest.approx(float(slope(factors[0])), rel=1e-12)


def test_a_levers_gradient_is_summed_over_shards(host, device, rainy):
    mesh = jax.sharding.Mesh(jax.devices(device)[:2], "j")
    spec = jax.sharding.PartitionSpec

    def rain(arrays, factor):
        return host.step(arrays, rainy.dt, scale={"prevp": factor})["rain"]

    sharded = jax.shard_map(rain, mesh=mesh, in_specs=(spec("j"), spec()), out_specs=spec("j"))
    both = [jax.grad(lambda x, f=f: f({**rainy}, x).sum())(0.5) for f in (rain, jax.jit(sharded))]
    assert both[1] == pytest.approx(float(both[0]), rel=1e-12)
