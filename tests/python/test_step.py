"""A step from Python has the driver's bits, however the arrays lie."""

import gc
import multiprocessing
import pickle
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5
from wsm5._fields import SCHEMES


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("dtype", "precision"), [("float32", "single"), ("float64", "double")])
@pytest.mark.parametrize("case", ["wsm5_in_003", "edge/odd_constants_in"])
def test_bits_of_the_driver(data, drive, case, dtype, precision, scheme):
    if scheme in ("wsm3", "wsm7"):
        case = f"{scheme}/" + case.replace("wsm5_in_003", "convection_in").removeprefix("edge/")
    elif "qg" in wsm5.describe(scheme).species:
        case = "wsm6/" + case.replace("wsm5_in_003", "sets/winter_in")
    state = wsm5.read(data / case, dtype=dtype)
    arrays = dict(state)
    assert wsm5.step(state, scheme=scheme) is state
    driven = drive(data / case, "--scheme", scheme, "--precision", precision)
    result = wsm5.read(driven)
    assert_same_bits(arrays, result, list(result))


def test_several_steps_of_another_length(state, data, drive):
    for _ in range(3):
        wsm5.step(state, 20, backend="scalar", threads=1)
    assert_same_bits(state, wsm5.read(drive(data / "wsm5_in_004", "--dt", "20", "--steps", "3")))


def test_plain_dict_has_wrfs_constants_also_after_others(state, stepped, data):
    wsm5.step(wsm5.read(data / "edge/odd_constants_in"))
    assert_same_bits(wsm5.step(dict(state), state.dt), stepped)


def test_constants_argument(data, drive):
    state = wsm5.read(data / "edge/odd_constants_in")
    assert state.constants != wsm5.WRF_CONSTANTS
    assert (wsm5.WRF_CONSTANTS.rd, wsm5.WRF_CONSTANTS.dens) == (287, 100)
    plain = wsm5.step(dict(state), state.dt, constants=state.constants)
    assert_same_bits(plain, wsm5.read(drive(data / "edge/odd_constants_in")))


def test_diagnostics(state, data, drive, tmp_path):
    driven = wsm5.read(drive(data / "wsm5_in_004", "--diag", tmp_path / "diag"))
    one = wsm5.step(state.copy(), diagnostics=["re_ice"])
    assert set(one) - set(state) == {"re_ice"}
    assert set(wsm5.step(state.copy())) == set(state)

    wsm5.step(state, diagnostics=True)
    assert_same_bits(state, driven)
    assert_same_bits(state, wsm5.read(tmp_path / "diag"), wsm5.DIAGNOSTICS)
    assert_same_bits(one, state, ["re_ice"])


PARTS = {
    "tile": lambda a: a[2:7, ..., 3:30],
    "every other row": lambda a: a[::2],
    "batch": lambda a: a[4],
    "batch across the rows": lambda a: a[..., 20].T,
    "column": lambda a: a[4, ..., 20],
}


@pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)
def test_part_is_stepped_in_place_and_alone(state, stepped, part):
    expected = state.copy()
    for name in wsm5.UPDATED:
        part(expected[name])[...] = part(stepped[name])
    whole = wsm5.step(state.copy(), diagnostics=True)

    viewed = wsm5.step(state.map(part), diagnostics=True)
    assert_same_bits(state, expected, state)
    assert_same_bits(viewed, whole.map(part), wsm5.DIAGNOSTICS)


def test_levels_first_in_memory(state, stepped):
    def as_in_a_wrfout(array):
        return array.swapaxes(0, 1).copy().swapaxes(0, 1) if array.ndim == 3 else array

    assert_same_bits(wsm5.step(state.map(as_in_a_wrfout)), stepped)


def test_column_gets_its_surface_fields(state, stepped):
    j, i = np.unravel_index(stepped["rainncv"].argmax(), stepped["rainncv"].shape)
    column = {name: array[j, :, i].copy() for name, array in state.items() if array.ndim == 3}
    wsm5.step(column, state.dt)
    assert column["rain"].shape == ()
    assert column["rain"] == stepped["rainncv"][j, i] > 0


def test_empty_state(state):
    assert wsm5.step(state.map(lambda a: a[:0]), diagnostics=True)["re_ice"].shape == (0, 34, 37)


def test_replaced_arrays_are_noticed_and_not_kept(state, stepped):
    fresh = state.copy()
    wsm5.step(state)
    old = weakref.ref(state["th"])
    state.update(fresh)
    gc.collect()
    assert old() is None
    assert_same_bits(wsm5.step(state), stepped)


def test_threads_step_at_once(state, stepped):
    with ThreadPoolExecutor(4) as pool:
        for result in pool.map(wsm5.step, [state.copy() for _ in range(16)]):
            assert_same_bits(result, stepped)


def test_gil_is_released(state):
    """With switching turned off, another thread runs only if the step lets it."""
    state = state.map(lambda a: np.concatenate([a] * 8))
    wsm5.step(state, threads=1)
    ran = threading.Event()
    gate = threading.Lock()
    gate.acquire()
    other = threading.Thread(target=lambda: gate.acquire() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        assert any(wsm5.step(state, threads=1) and ran.is_set() for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def step_with_two_threads(state):
    return wsm5.step(state, threads=2)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_child_steps_after_its_parent_did(state, stepped):
    state = state.map(lambda a: np.concatenate([a] * 8))
    step_with_two_threads(state.copy())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(step_with_two_threads, [state]).get(timeout=60)
    assert_same_bits(result.map(lambda a: a[:9]), stepped)


def test_copies_keep_what_a_step_needs(data):
    state = wsm5.read(data / "edge/odd_constants_in")
    for other in (state.copy(), pickle.loads(pickle.dumps(state))):
        assert (other.dt, other.constants) == (state.dt, state.constants)
        assert not np.shares_memory(other["th"], state["th"])
