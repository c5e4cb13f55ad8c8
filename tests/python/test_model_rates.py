"""WSM5_RATES in a model, and wsm5_convert on what it leaves."""

import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import model as host
import numpy as np
import pytest

import wsm5

pytestmark = pytest.mark.usefixtures("in_own_folder")

DATA = Path(os.environ["WSM5_DATA"])
INPUTS = {"wrf4": DATA / "wsm5_in_004", "wsm6": DATA / "wsm6/sets/convection_in"}
HALVES = [[(1, 19, 1, 4), (20, 37, 1, 4)], [(1, 37, 5, 9)]]
NOON = "2020-02-29_12:00:00"


def model(steps, scheme="wrf4", tiles=None, rank=None, expect=0, cap=None, env=(), **options):
    settings = {"WSM5_RATES": "all", "WSM5_RATES_EVERY": "60"} | dict(env)
    if rank is not None:
        settings["OMPI_COMM_WORLD_RANK"] = str(rank)
    asked = {"path": str(INPUTS[scheme]), "scheme": scheme, "steps": steps, "tiles": tiles}
    done = subprocess.run(
        [sys.executable, host.__file__, json.dumps(asked | options)],
        env=os.environ | settings,
        preexec_fn=cap and (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (cap, cap))),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == expect, done.stderr
    return done.stderr


def convert(*options, expect=0):
    command = ["wsm5_convert", "wsm5_rates", "-o", "rates.nc", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 3:
        pytest.skip(done.stderr)
    assert done.returncode == expect, done.stderr
    assert not expect or not list(Path().glob("*rates*.nc*"))
    return done.stderr


def opened(path="rates.nc"):
    return pytest.importorskip("xarray").load_dataset(path)


def files():
    return sorted(Path("wsm5_rates").iterdir())


def replayed(scheme, steps, dtype):
    """For each step, its seconds, mass, rates and precipitation in NetCDF's order."""
    state = host.first_state(INPUTS[scheme], dtype)
    for dt in steps:
        host.force(state, dt)
        wsm5.step(state, dt, scheme, rates=True)
        wide = {n: a.astype(float) for n, a in state.items()}
        yield dt, {n: a.swapaxes(0, 1) if a.ndim == 3 else a for n, a in wide.items()}


@pytest.mark.parametrize(("scheme", "dtype"), [("wrf4", "f4"), ("wsm6", "f4"), ("wsm6", "f8")])
def test_the_sums_are_those_of_the_calls(scheme, dtype):
    steps = [10, 27.5, 22.5, 45, 30, 5]
    for rank, tiles in enumerate(HALVES):
        model(steps, scheme, tiles, rank, dtype=dtype)
    convert()
    rates, calls = opened(), list(replayed(scheme, steps, dtype))
    assert rates.Time_bounds.values.tolist() == [[0, 60], [60, 135], [135, 140]]
    near = {"rtol": 1e-7 if dtype == "f4" else 1e-9, "atol": 1e-18}
    for time, part in enumerate((calls[:3], calls[3:5], calls[5:])):
        ours = rates.isel(Time=time)
        for name in (*wsm5.describe(scheme).processes, "heating"):
            stored = "LATENT_HEATING" if name == "heating" else name.upper()
            mean = sum(dt * s[name] for dt, s in part) / float(ours.DURATION)
            np.testing.assert_allclose(ours[stored], mean, **near)
            moved = sum(dt * s[name] * s["den"] * s["delz"] for dt, s in part)
            off = abs(ours[f"{stored}_COLUMN"] - moved.sum(0))
            assert (off <= near["rtol"] * abs(moved).sum(0) + 1e-30).all(), name
        back = sum(dt * s["den"] * s["delz"] * (-s["pcond"]).clip(0) for dt, s in part).sum(0)
        np.testing.assert_allclose(ours.PCOND_REVERSE, back, **near)
        np.testing.assert_allclose(ours.PRECIPITATION, sum(s["rainncv"] for _, s in part), **near)
        mass = sum(dt * s["den"] * s["delz"] for dt, s in part) / float(ours.DURATION)
        np.testing.assert_allclose(ours.AIR_MASS, mass, **near)
    depths = calls[0][1]["delz"]
    np.testing.assert_allclose(rates.HEIGHT[0], depths.cumsum(0) - depths / 2, rtol=1e-7)
    total = rates.astype(float).sum("Time")
    falls = -sum(total[name] for name in rates if name.endswith("_FALL_COLUMN"))
    # WRF takes the parcels that land as flat, so only what lands may be a little off.
    unexplained = abs(falls - total.PRECIPITATION - total.LOST_AT_TOP)
    assert unexplained.where(total.PRECIPITATION == 0).max() < 1e-6
    assert unexplained.sum() < 1e-3 * total.PRECIPITATION.sum() and total.LOST_AT_TOP.min() > 1e-3
    assert (rates.PCOND.units, rates.PCOND_COLUMN.units) == ("kg kg-1 s-1", "kg m-2")


def test_the_model_keeps_its_bits():
    model([20] * 4, "wsm6", out="with")
    model([20] * 4, "wsm6", out="without", env={"WSM5_RATES": "", "WSM5_RATES_DIR": "unasked"})
    assert Path("with.npz").read_bytes() == Path("without.npz").read_bytes()
    assert not Path("unasked").exists()


@pytest.mark.parametrize("backend", os.environ.get("WSM5_OTHER_BACKEND", "scalar").split())
def test_back_ends(backend):
    if backend != "scalar":
        try:
            assert wsm5.devices(backend)
        except (wsm5.UnavailableError, AssertionError):
            pytest.skip(f"no device for {backend}")
    for name in ("cpu", backend):
        model([20, 200, 20], "wsm6", HALVES[0][1:], env={"WSM5_BACKEND": name})
    one, other = (path.read_bytes()[24:] for path in files())  # after the time of the start
    assert one == other and len(one) > 5e5


def test_only_the_rates_asked_for_with_the_levers():
    said = model([30], env={"WSM5_RATES": "PREVP, pcond", "WSM5_SCALE": "prevp=0.5"})
    assert "the rates go to wsm5_rates every 60 s" in said
    model([30], env={"WSM5_RATES": "pcond", "WSM5_SCALE": "prevp=0.5", "WSM5_SET": "bvtr=0.7"})
    assert "a later run is taken as a restart at 30 s" in convert()
    rates = opened()
    of_cells = {name for name in rates if rates[name].ndim == 4}
    assert of_cells == {"PREVP", "PCOND", "LATENT_HEATING", "AIR_MASS"}
    assert rates.PREVP[0].max() > 0 and rates.PREVP[1].isnull().all()
    assert (rates.WSM5_SCALE, rates.WSM5_SET) == ("prevp=0.5", "none; from 30 s: bvtr=0.7")


def test_nests_of_one_size_get_a_file_each():
    model([float(np.float32(20 / 3))] * 18, date=NOON, grids=["d01", "d02"])
    convert()
    outer, inner = opened("rates_d01.nc"), opened("rates_d02.nc")
    assert not Path("rates.nc").exists() and not outer.PCOND.equals(inner.PCOND)
    ends = np.array(["2020-02-29T12:01", "2020-02-29T12:02"], "datetime64")
    assert (outer.Time == ends).all() and (inner.Time == ends).all()


def test_a_restart_on_other_ranks_replaces_what_follows_its_start():
    model([60] * 3, date=NOON, grids=["d01"])
    first = files()[0].read_bytes()
    for rank, tiles in enumerate(HALVES):
        model([60] * 2, "wrf4", tiles, rank, date="2020-02-29_12:02:00", grids=["d01"])
    assert "replaces 1 interval of earlier runs" in convert()
    rates = opened()
    assert files()[0].read_bytes() == first and rates.Time.dt.minute.values.tolist() == [1, 2, 3, 4]
    assert (rates.PCOND[2] == rates.PCOND[0]).all() and (rates.PCOND[1] != rates.PCOND[0]).any()


def test_a_rim_that_the_model_leaves_out():
    model([60], tiles=[(2, 36, 2, 8)], rank=0)
    convert()
    rates = opened().isel(Time=0)
    assert rates.PCOND.shape == (34, 9, 37) and (rates.AIR_MASS[:, 1:-1, 1:-1] > 0).all()
    assert (rates.AIR_MASS[:, 0] == 0).all() and rates.HEIGHT[..., -1].isnull().all()


def test_a_mesh_comes_in_the_order_of_its_cells():
    ranks = np.arange(37) ** 2 % 7 % 3
    Path("part").write_bytes("".join(f"{rank}\r\n" for rank in ranks).encode())
    model([60], cells=list(range(37)))
    convert()
    whole = opened()
    shutil.rmtree("wsm5_rates")
    Path("rates.nc").unlink()
    for rank in (2, 0, 1):
        model([60], rank=rank, cells=np.flatnonzero(ranks == rank).tolist())
    assert "--partition" in convert(expect=2)
    np.savetxt("other", ranks % 2, "%d")
    assert "not from a run with the partition" in convert("--partition", "other", expect=2)
    convert("--partition", "part")
    assert opened().identical(whole) and whole.PCOND.dims == ("Time", "nVertLevels", "nCells")


@pytest.mark.parametrize("steps", [[60] * 3, [60, 60, 30]], ids=["running", "ending"])
def test_a_full_disk_leaves_the_earlier_intervals(steps):
    model(steps[:2])
    (whole,) = files()
    expected = whole.read_bytes()
    whole.unlink()
    said = model(steps, cap=len(expected) + 5000, expect=1, out="")
    assert "cannot write the rates to wsm5_rates/" in said and "File too large" in said
    assert files()[0].read_bytes()[24:] == expected[24:]


def test_a_run_that_was_killed():
    for rank, tiles in enumerate(HALVES):
        model([60] * 3, tiles=tiles, rank=rank)
    os.truncate(files()[1], files()[1].stat().st_size - 100)
    assert "cut off; its first 2 intervals are whole" in convert()
    assert opened().Time.values.tolist() == [60, 120]


@pytest.mark.parametrize("lost", range(3))
def test_a_missing_tile_is_refused(lost):
    for rank, tiles in enumerate(HALVES):
        model([60], tiles=tiles, rank=rank)
    files()[lost].unlink()
    assert "lacks some tiles" in convert(expect=2)


def test_members_of_an_ensemble_are_no_restarts():
    for rank in range(2):
        model([60], rank=rank)
    assert "lacks some tiles" in convert(expect=2)


def test_ranks_of_two_experiments_are_not_mixed():
    for rank, tiles in enumerate(HALVES):
        model([60], tiles=tiles, rank=rank, env={"WSM5_SCALE": f"prevp={rank}"})
    assert "lacks some tiles" in convert(expect=2)


def test_damaged_files_are_refused():
    Path("wsm5_rates").mkdir()
    assert "without .sums files" in convert(expect=2)
    model([60])
    (path,) = files()
    whole = path.read_bytes()
    spoilt = [
        whole[:n] + b"\x7f" * 4 + whole[n + 4 :] for n in (0, 72, 76, 92, 100, 104, 112, 8432)
    ]
    for damaged in (b"", whole[:5000], whole[:9000], *spoilt):
        path.write_bytes(damaged)
        assert "is damaged" in convert(expect=2)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("WSM5_RATES", "pcond,pgmlt", "no rate called 'pgmlt'; the choices are all, psmlt"),
        ("WSM5_RATES_EVERY", "1h", "is '1h', not a number of seconds"),
        ("WSM5_RATES_EVERY", "0", "is '0', not a number of seconds"),
        ("WSM5_RATES_DIR", "no/such", "cannot write into no/such"),
    ],
)
def test_bad_settings_stop_the_start(name, value, words):
    assert words in model([], env={name: value}, expect=1)
