"""Axes in any order give the same bits, if the caller says the order."""

import itertools

import numpy as np
import pytest
from bits import assert_same_bits, in_order

import wsm5
from wsm5 import _binding

ORDERS = ["".join(order) for order in itertools.permutations("jki")]


@pytest.mark.parametrize("copy", [np.asarray, np.ascontiguousarray, np.asfortranarray])
@pytest.mark.parametrize("axes", ORDERS)
@pytest.mark.parametrize("has_surface", [True, False])
def test_every_order(state, axes, copy, has_surface):
    if not has_surface:
        state = wsm5.State({n: a for n, a in state.items() if a.ndim == 3}, state.dt)
    arranged = in_order(state.copy(), axes).map(copy)
    wsm5.check(arranged, axes=axes)
    wsm5.step(arranged, axes=axes, diagnostics=True)
    expected = in_order(wsm5.step(state, diagnostics=True), axes)
    assert_same_bits(arranged, expected, expected)


@pytest.mark.parametrize(
    "axes", [("bottom_top", "south_north", "west_east"), "zyx", ["lev", "row", "cell"]], ids=str
)
def test_names_of_dimensions(state, stepped, axes):
    arranged = in_order(state, "kji").map(np.array)
    assert_same_bits(wsm5.step(arranged, axes=axes), in_order(stepped, "kji"))


def test_cells_with_their_levels_last_and_a_tile_with_halos(state, stepped):
    cells = state.map(lambda a: a[4].T.copy())
    wsm5.step(cells, axes=("nCells", "nVertLevels"))
    assert_same_bits(cells, stepped.map(lambda a: a[4].T))

    def inner(whole):
        return in_order(whole, "kji").map(np.ascontiguousarray).map(lambda a: a[..., 2:7, 3:30])

    assert_same_bits(wsm5.step(inner(state), axes="kji"), inner(stepped))


def test_check_and_run_take_the_order(state, stepped):
    arranged = in_order(state, "ikj")
    assert_same_bits(wsm5.run(arranged, 1, axes="ikj").state, stepped)
    state["qr"][2, 4, 6] = np.nan
    with pytest.raises(ValueError, match=r"qr.*7, 5, 3"):
        wsm5.check(arranged, axes="ikj")


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        ("kji", r"needs \(34, 37\), since the axes are 'kji'"),
        ("ki", "axes names 2 axes"),
        ("jii", "the levels' among them"),
        (("a", "b", "c"), "the levels' among them"),
        (("z", "lev", "x"), "three different axes"),
        ("jkie", "up to three"),
    ],
)
def test_wrong_order(state, axes, message):
    before = state.copy()
    for function in wsm5.check, wsm5.step:
        with pytest.raises(ValueError, match=message):
            function(state, axes=axes)
    assert_same_bits(state, before)


def test_an_order_that_the_air_contradicts(state):
    cube = state.map(lambda a: a[:, :9].copy() if a.ndim == 3 else a)
    wsm5.step(cube)
    with pytest.raises(ValueError, match="axes='kji'"):
        wsm5.step(in_order(cube, "kji").map(np.ascontiguousarray))
    with pytest.raises(ValueError, match="axes='jki'"):
        wsm5.step(cube, axes="kji")


def test_new_views_of_the_same_memory_are_not_described_again(state, monkeypatch):
    expected = wsm5.step(wsm5.step(state.copy()))
    wsm5.step(state.map(lambda a: a[:]))
    monkeypatch.setattr(_binding, "Layout", None)
    assert_same_bits(wsm5.step(state.map(lambda a: a[:])), expected)
    monkeypatch.undo()

    views = state.map(lambda a: a[:])
    views["qr"].flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        wsm5.step(views)
    wsm5.step(state.map(lambda a: a[:4]))
    assert_same_bits(state.map(lambda a: a[4:]), expected.map(lambda a: a[4:]))
