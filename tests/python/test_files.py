"""Reading and writing snapshots."""

import gc
import shutil

import pytest
from bits import assert_same_bits

import wsm5


def test_read(state):
    assert state.dt == 72
    assert state["th"].shape == (9, 34, 37)
    assert state["rain"].shape == (9, 37)
    assert state["th"].dtype == "float32"
    assert (state["p"][:, 0] > state["p"][:, -1]).all()


def test_arrays_outlive_their_state(state, data):
    kept = wsm5.read(data / "wsm5_in_004")["th"][3]
    gc.collect()
    wsm5.read(data / "wsm5_in_003")
    assert (kept == state["th"][3]).all()


@pytest.mark.parametrize("name", ["wsm5_in_005", "wrf4/wsm5_out_004", "wrf4/wsm5_diag_004"])
def test_each_kind_is_written_as_it_was_read(data, tmp_path, name):
    wsm5.write(tmp_path / "copy", wsm5.read(data / name))
    assert (tmp_path / "copy").read_bytes() == (data / name).read_bytes()


def test_output_is_the_drivers_file(state, data, drive, tmp_path):
    wsm5.write(tmp_path / "out", wsm5.step(state), "output")
    assert (tmp_path / "out").read_bytes() == drive(data / "wsm5_in_004").read_bytes()


def test_part_of_a_state(state, tmp_path):
    part = state.map(lambda a: a[1:4, ..., 5:9])
    wsm5.write(tmp_path / "part", part, dt=30)
    back = wsm5.read(tmp_path / "part")
    assert back.dt == 30
    assert_same_bits(back, part, state)


def test_bad_files(data, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        wsm5.read(tmp_path / "absent")
    (tmp_path / "cut").write_bytes((data / "wsm5_in_004").read_bytes()[:5000])
    with pytest.raises(OSError, match="cut"):
        wsm5.read(tmp_path / "cut")
    with pytest.raises((ValueError, OSError), match="time"):
        wsm5.read(data / "wsm5_in_004", time=1)


def test_refused_writes_leave_nothing(state, tmp_path):
    with pytest.raises(TypeError, match="path comes first"):
        wsm5.write(state, tmp_path / "out")
    with pytest.raises(ValueError, match="lacks refl_10cm"):
        wsm5.write(tmp_path / "out", state, "diagnostics")
    with pytest.raises(ValueError, match="pass dt"):
        wsm5.write(tmp_path / "out", dict(state))
    with pytest.raises(OSError, match="no folder"):
        wsm5.write(tmp_path / "no folder" / "out", state)
    assert not list(tmp_path.iterdir())


def test_source_is_not_overwritten(data, tmp_path):
    path = shutil.copy(data / "wsm5_in_004", tmp_path / "input")
    with pytest.raises((ValueError, OSError), match="input"):
        wsm5.write(path, wsm5.step(wsm5.read(path)))
    assert path.read_bytes() == (data / "wsm5_in_004").read_bytes()
