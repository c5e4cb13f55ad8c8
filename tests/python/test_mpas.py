"""MPAS's history and restart files as inputs."""

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5

xarray = pytest.importorskip("xarray")
pytestmark = [pytest.mark.usefixtures("wrfout"), pytest.mark.filterwarnings("ignore:no snownc")]


@pytest.fixture
def path(data):
    return data / "mpas/one_step_stock.nc"


def test_the_air_is_the_models_own(path):
    history, state = xarray.load_dataset(path).isel(Time=0), wsm5.read(path, scheme="wsm6")
    same = {"th": history.theta, "qg": history.qg, "p": history.pressure, "rain": history.rainnc}
    for name, own in (same | {"delz": history.zgrid.diff("nVertLevelsP1")}).items():
        assert np.array_equal(state[name][0], own.T), name
    np.testing.assert_allclose(state["den"][0], history.rho.T, rtol=1e-6)
    assert state.dt == 12


def test_a_restart_file_and_its_buckets(path, tmp_path):
    history = xarray.load_dataset(path)
    base = history.pressure.round()
    restart = history.drop_vars(["pressure", "theta"]).assign(
        pressure_base=base,
        pressure_p=history.pressure - base,
        theta_m=history.theta * (1 + 461.6 / 287 * history.qv),
        i_rainnc=history.i_rainnc + 2,
    )
    restart.to_netcdf(tmp_path / "restart.nc")
    ours, wanted = (wsm5.read(one, scheme="wsm6") for one in (tmp_path / "restart.nc", path))
    assert_same_bits(wsm5.from_xarray(restart, scheme="wsm6"), ours)
    wanted["rain"] += 200
    for name in wanted:
        np.testing.assert_allclose(ours[name], wanted[name], rtol=1e-6, err_msg=name)
    with pytest.raises(ValueError, match="missing variable zgrid; an input from MPAS"):
        wsm5.from_xarray(restart.drop_vars("zgrid"))


def test_all_ways_to_step_agree(path, drive):
    state = wsm5.step(wsm5.read(path, scheme="wsm6"))
    output = wsm5.read(drive(path, "--scheme", "wsm6", output="out.nc"), scheme="wsm6")
    assert_same_bits(output, state, ("q", "qg", "rain", "p", "delz"))
    stepped = wsm5.step(xarray.load_dataset(path), scheme="wsm6")
    assert stepped.qr.dims == ("Time", "nCells", "nVertLevels") and "QRAIN" not in stepped
    assert_same_bits(wsm5.from_xarray(stepped, scheme="wsm6"), state, ("th", "qr", "graupel"))
