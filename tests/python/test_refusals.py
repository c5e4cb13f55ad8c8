"""What cannot be stepped raises an exception that says what to do, and changes nothing."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5


def read_only(array):
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.ndarray(array.shape, array.dtype, np.zeros(array.nbytes + 1, np.uint8), 1)


@pytest.mark.parametrize(
    ("name", "change", "exception", "message"),
    [
        ("q", lambda a: a.astype("float64"), TypeError, "q is float64.*astype"),
        ("rain", lambda a: a.astype("int32"), TypeError, "rain has the dtype int32.*astype"),
        ("th", lambda a: a.astype("float16"), TypeError, "float16.*astype"),
        ("p", lambda a: a.astype(">f4"), TypeError, ">f4.*astype"),
        ("qc", lambda a: a.tolist(), TypeError, "qc is a list.*numpy.array"),
        ("qr", lambda a: a[:, 1:], ValueError, r"qr has the shape \(9, 33, 37\).*\(9, 34, 37\)"),
        ("sr", lambda a: a.T, ValueError, r"sr has the shape \(37, 9\).*transpose"),
        ("th", lambda a: a[None], ValueError, r"pass \(nj, nk, ni\)"),
        ("qi", np.asfortranarray, ValueError, "qi has.*the same.*ascontiguousarray"),
        ("snow", np.asfortranarray, ValueError, "snow has.*the same.*ascontiguousarray"),
        ("qs", lambda a: a[:, ::-1], ValueError, "qs.*backwards.*ascontiguousarray"),
        ("delz", lambda a: np.broadcast_to(a[0], a.shape), ValueError, "delz.*overlap"),
        ("den", lambda a: a.repeat(2, 0)[::2], ValueError, "den has.*must be the same"),
        ("q", unaligned, ValueError, "q is not aligned.*copy"),
        ("th", read_only, ValueError, "th is read-only.*copy"),
    ],
)
def test_wrong_array(state, name, change, exception, message):
    wsm5.step(state)  # so that a remembered layout has its chance to hide the change
    before = state.copy()
    state[name] = change(state[name])
    with pytest.raises(exception, match=message):
        wsm5.step(state, diagnostics=True)
    with pytest.raises(exception, match=message):
        wsm5.step(state)
    assert set(state) == set(before)
    assert_same_bits(state, before, set(state) - {name})


def test_what_is_only_read_may_be_read_only(state, stepped):
    read_only(state["p"])
    assert_same_bits(wsm5.step(state), stepped)


def test_one_array_for_two_fields(state):
    state["qs"] = state["qi"]
    with pytest.raises(ValueError, match="qi and qs are the same array"):
        wsm5.step(state)


class OnGpu:
    """Looks enough like CuPy's array to be refused."""

    device = SimpleNamespace(id=0)

    def __init__(self, array):
        self.__cuda_array_interface__ = array.__array_interface__


def test_host_and_device_arrays_mixed(state, monkeypatch):
    state["qr"] = OnGpu(state["qr"])
    with pytest.raises(TypeError, match=r"copy it with cupy\.array"):
        wsm5.step(state)
    monkeypatch.setitem(sys.modules, "cupy", SimpleNamespace(ndarray=OnGpu))
    with pytest.raises(ValueError, match=r"th is a NumPy array on the host, but qr .* GPU 0: move"):
        wsm5.step(state)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dt": 0}, "86400"),
        ({"dt": float("nan")}, "86400"),
        ({"scheme": "wsm8"}, "wsm8"),
        ({"backend": "tpu"}, "tpu"),
        ({"threads": -1}, "thread"),
        ({"device": 0}, "backend='cuda'"),
        ({"diagnostics": "dbz"}, "dbz.*refl_10cm"),
        ({"diagnostics": True, "scheme": "2008"}, "2008 has no diagnostics"),
    ],
)
def test_wrong_option(state, options, message):
    before = state.copy()
    with pytest.raises(ValueError, match=message):
        wsm5.step(state, **options)
    assert set(state) == set(before)
    assert_same_bits(state, before)


def test_incomplete_state(state, data):
    with pytest.raises(ValueError, match="pass dt"):
        wsm5.step(dict(state))
    with pytest.raises(ValueError, match="lacks den, pii, p, delz"):
        wsm5.step(wsm5.read(data / "wrf4/wsm5_out_004"), 60)
    with pytest.raises(ValueError, match="levels"):
        wsm5.step(state.map(lambda a: a[:, :2] if a.ndim == 3 else a))
    with pytest.raises(ValueError, match="neither side by side"):
        wsm5.step(state.map(lambda a: a[..., ::2]))
    with pytest.raises(TypeError, match=r"wsm5\.read"):
        wsm5.step("wsm5_in_004")


def test_missing_back_end_is_no_fall_back(state):
    with pytest.raises(wsm5.UnavailableError):
        wsm5.step(state, backend="cuda", device=wsm5.device_count())


def test_check_names_the_cell(state):
    wsm5.check(state)
    state["qr"][2, 4, 6] = np.nan
    with pytest.raises(ValueError, match=r"qr.*7, 5, 3"):
        wsm5.check(state)


@pytest.mark.parametrize(
    ("arrange", "remedy"),
    [
        (lambda a: a.transpose(1, 0, 2), "axis 0.*axes='kji'"),
        (lambda a: a.transpose(0, 2, 1), "axis 2.*axes='jik'"),
        (lambda a: a[0].T, "axis 1.*axes='ik'"),
    ],
)
def test_levels_on_another_axis(state, arrange, remedy):
    wrong = {name: arrange(a).copy() for name, a in state.items() if a.ndim == 3}
    for function in wsm5.check, wsm5.step:
        with pytest.raises(ValueError, match=remedy):
            function(wrong, 60)


def test_levels_first_with_as_many_rows_as_levels(state):
    cube = state.map(lambda a: a[:, :9].transpose(1, 0, 2).copy() if a.ndim == 3 else a)
    with pytest.raises(ValueError, match="axis 0"):
        wsm5.step(cube)


def test_a_mask_is_seen_also_after_the_first_step(state, stepped):
    masked = wsm5.step(state.map(np.ma.masked_array))
    assert wsm5.compare(masked, stepped, "exact")
    masked["qr"][1, 2, 3] = np.ma.masked
    for function in wsm5.check, wsm5.step, lambda s: wsm5.compare(s, stepped):
        with pytest.raises(ValueError, match="qr has masked cells"):
            function(masked)
