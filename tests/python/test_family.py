"""What WSM3 and WSM7 have that the other schemes lack."""

import subprocess

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5

pytestmark = pytest.mark.filterwarnings("ignore::wsm5.AssumptionWarning")
both = pytest.mark.parametrize("scheme", ["wsm3", "wsm7"])


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)


def columns(kelvin, **fields):
    """Of WSM3, with 500 m layers, from rows of temperatures."""
    th = np.array(kelvin, dtype="float64").T[None].copy()
    given = {"pii": 1, "p": 8e4, "den": 1, "delz": 500, "q": 4e-3, "qc": 0, "qr": 0, "w": 0}
    filled = {name: np.zeros_like(th) + value for name, value in (given | fields).items()}
    return wsm5.State({"th": th, **filled})


def at_level(k, amount):
    return np.where(np.arange(5) == k, amount, 0)[None, :, None]


@both
@pytest.mark.parametrize("kind", ["in", "out", "diag"])
def test_snapshots_come_back_whole(data, tmp_path, scheme, kind):
    path = data / scheme / f"odd_constants_{kind}"
    wsm5.write(tmp_path / "again", wsm5.read(path))
    assert (tmp_path / "again").read_bytes() == path.read_bytes()


@both
def test_the_drivers_rates_are_named_in_their_file(data, drive, tmp_path, scheme):
    state = wsm5.read(data / scheme / "convection_in")
    drive(data / scheme / "convection_in", "--scheme", scheme, "--rates", tmp_path / "rates")
    wsm5.step(state, scheme=scheme, rates=True)
    stored = wsm5.read(tmp_path / "rates")
    assert set(stored) == set(wsm5.describe(scheme).processes)
    for name in stored:
        assert np.array_equal(stored[name], state[name])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b" qh ", b" qx ", "name 8 .* no field"),
        (b" qh ", b" qg ", "twice"),
        (b" qh ", b"    ", "its list is not"),
    ],
)
def test_a_damaged_list_of_names_is_refused(data, tmp_path, old, new, cause):
    (tmp_path / "in").write_bytes((data / "wsm7/one_column_in").read_bytes().replace(old, new, 1))
    with pytest.raises(OSError, match=cause):
        wsm5.read(tmp_path / "in")


@pytest.mark.parametrize(
    ("case", "scheme", "advice"),
    [
        ("wsm7/frontal_in", "wsm6", "wsm7"),
        ("wsm3/cyclone_in", "wrf4", "wsm3"),
        ("wsm5_in_004", "wsm3", "wrf4"),
        ("wsm6/sets/winter_in", "wsm7", "wsm6"),
    ],
)
def test_another_schemes_state_is_refused(data, tmp_path, case, scheme, advice):
    done = run("wsm5_driver_vanilla", data / case, "--scheme", scheme, "-o", tmp_path / "out")
    assert done.returncode == 2
    assert f"choose {advice}" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("field", ["qh", "hail", "hailncv"])
def test_hail_alone_fails_a_comparison(data, field):
    reference = wsm5.read(data / "wsm7/frontal_out")
    result = reference.copy()
    result[field] *= 1.1
    assert not wsm5.compare(result, reference)


@pytest.mark.parametrize(
    ("scheme", "lever"), [("wsm3", "pmlt"), ("wsm3", "psdep"), ("wsm7", "phacw")]
)
def test_explain_finds_a_planted_fault(data, drive, scheme, lever):
    given = data / scheme / "convection_in"
    said = run("wsm5_explain", given, drive(given, "--scheme", scheme, "--scale", f"{lever}=1.05"))
    assert said.returncode == 1
    assert f"{lever.capitalize()} is 5.0 % too large" in said.stdout


def test_hail_has_no_echo(data):
    state = wsm5.read(data / "wsm7/convection_in")
    for name in ("qc", "qr", "qi", "qs", "qg"):
        state[name][:] = 0
    state["qh"][state["th"] * state["pii"] > 260] = 0
    wsm5.step(state, 1e-3, scheme="wsm7", diagnostics=True)
    assert state["qh"].max() > 1e-3
    assert state["refl_10cm"].max() == -35


def test_a_limit_leaves_no_residue_for_the_next_sub_step(data):
    for name in ("scatter_a", "scatter_b", "corners", "rare", "frontal_double"):
        state = wsm5.step(wsm5.read(data / f"wsm7/{name}_in"), 120, scheme="wsm7", rates=True)
        turnover = 120 * sum(abs(state[rate]) for rate in ("prevp", "piacr_g", "psacr_g", "phacr"))
        assert not ((state["qr"] > 0) & (state["qr"] < 1e-15 * turnover)).any()
        turnover = 120 * sum(abs(state[rate]) for rate in ("pheml", "phevp", "phdep"))
        assert not ((state["qh"] > 0) & (state["qh"] < 1e-15 * turnover)).any()


def test_at_freezing_cloud_is_water_but_does_not_evaporate():
    t0 = wsm5.WRF_CONSTANTS.t0c
    kelvin = [[t] * 5 for t in (np.nextafter(t0, 0), t0, np.nextafter(t0, 300))]
    state = columns(kelvin, q=1e-3, qc=at_level(1, 2e-3))
    wsm5.step(state, 10, scheme="wsm3", rates=True)
    assert (state["praut"][0, 1] > 0).tolist() == [False, True, True]
    assert (state["pidep"][0, 1] < 0).tolist() == [True, False, False]
    assert (state["pcond"][0, 1] < 0).tolist() == [False, False, True]


def test_only_the_highest_melting_level_pays_and_none_under_a_warm_top():
    kelvin = [[280, 270, 275, 270, 260, top] for top in (250, 275)]
    snow = np.array([1e-3] * 4 + [0] * 2)[None, :, None]
    state = wsm5.step(columns(kelvin, qr=snow, w=5), 10, scheme="wsm3", rates=True)
    assert np.argwhere(state["pmlt"][0]).tolist() == [[2, 0]]
    assert np.argwhere(state["pfrz"][0]).tolist() == [[3, 0]]


@pytest.fixture
def model_output(wrfout, tmp_path):
    """Writes the bundled wrfout as another scheme would have."""
    xarray = pytest.importorskip("xarray")
    made = xarray.load_dataset(wrfout, decode_cf=False)
    made["W"] = made.PH.copy(data=np.random.default_rng(1).normal(0, 3, made.PH.shape).astype("f4"))

    def written(mp_physics, without=(), **more):
        path = tmp_path / f"wrfout_{mp_physics}.nc"
        changed = made.assign({name: make(made) for name, make in more.items()})
        changed.drop_vars(without).assign_attrs(MP_PHYSICS=np.int32(mp_physics)).to_netcdf(path)
        return path, changed

    return written


def as_ours(variable):
    return variable.values[0].swapaxes(0, 1)


def test_a_wrfout_of_wsm3_is_stepped_as_it_is(model_output, drive):
    path, made = model_output(3, ("QICE", "QSNOW"), QRAIN=lambda d: d.QRAIN + d.QSNOW)
    state = wsm5.read(path, scheme="wsm3")
    assert np.array_equal(state["qr"], as_ours(made.QRAIN))
    assert np.array_equal(state["w"], as_ours(made.W)[:, :-1])
    split = wsm5.read(path)
    assert split["qs"].any()
    assert np.array_equal(split["qr"] + split["qs"], state["qr"])
    result = wsm5.read(drive(path, "--scheme", "wsm3", output="out.nc"), scheme="wsm3")
    wsm5.step(state)
    for name in ("qc", "qr", "rain"):
        assert np.array_equal(result[name], state[name])


def test_wsm3_refuses_a_wrfout_without_the_wind(wrfout):
    with pytest.raises(OSError, match="missing variable W"):
        wsm5.read(wrfout, scheme="wsm3")


def test_a_wrfout_of_wsm7_keeps_hail_apart(model_output, drive):
    more = {"QGRAUP": lambda d: d.QSNOW * 2, "QHAIL": lambda d: d.QSNOW / 2}
    path, made = model_output(24, HAILNC=lambda d: d.RAINNC / 4, **more)
    state = wsm5.read(path, scheme="wsm7")
    assert np.array_equal(state["qg"], as_ours(made.QGRAUP))
    assert np.array_equal(state["qh"], as_ours(made.QHAIL))
    assert np.array_equal(state["hail"], made.HAILNC[0])
    assert np.allclose(wsm5.read(path, scheme="wsm6")["qg"], state["qg"] + state["qh"], atol=1e-30)
    result = wsm5.read(drive(path, "--scheme", "wsm7", output="out.nc"), scheme="wsm7")
    wsm5.step(state)
    for name in ("qh", "hail", "hailncv"):
        assert np.array_equal(result[name], state[name])


@both
def test_an_input_survives_netcdf(data, wrfout, drive, tmp_path, scheme):
    given = data / scheme / "convection_in"
    assert run("wsm5_convert", given, "-o", tmp_path / "in.nc").returncode == 0
    state, back = wsm5.read(given), wsm5.read(tmp_path / "in.nc", scheme=scheme)
    names = {*wsm5.describe(scheme).species, *state.keys() & {"w", "hail"}}
    assert_same_bits(back, state, names)
    stepped = drive(given, "--scheme", scheme, output="out.nc")
    assert run("compare_snaps", stepped, data / scheme / "convection_out").returncode == 0
