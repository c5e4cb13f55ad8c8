"""A wrfout opened with xarray goes in, and a Dataset comes out."""

import numpy as np
import pytest
from bits import assert_same_bits

import wsm5

xr = pytest.importorskip("xarray")
pytest.importorskip("netCDF4")

STEPPED = ["T", "QVAPOR", "QCLOUD", "QRAIN", "QICE", "QSNOW", "RAINNC", "RAINNCV", "SR", "SNOWNC"]


@pytest.fixture
def dataset(wrfout):
    return xr.load_dataset(wrfout)


def test_state_is_that_of_the_file(dataset, wrfout):
    state, from_file = wsm5.from_xarray(dataset), wsm5.read(wrfout)
    assert state.dt == from_file.dt
    assert_same_bits(state, from_file, from_file)


def test_bits_of_the_driver(dataset, wrfout, drive, tmp_path):
    before = dataset.copy(deep=True)
    stepped = wsm5.step(dataset.isel(Time=[0]), diagnostics=True)
    driven = drive(wrfout, "--diag", tmp_path / "diag.nc", output="driven.nc")
    for path, names in ((driven, STEPPED), (tmp_path / "diag.nc", ["REFL_10CM"])):
        expected = xr.load_dataset(path)
        assert_same_bits(*({n: d[n].values for n in names} for d in (stepped, expected)), names)
    assert stepped["REFL_10CM"].dims == dataset["T"].dims
    assert stepped["REFL_10CM"].attrs["units"] == "dBZ"
    xr.testing.assert_identical(dataset, before)
    xr.testing.assert_identical(stepped["PB"], dataset["PB"].isel(Time=[0]))
    stepped.to_netcdf(tmp_path / "saved.nc")
    assert (wsm5.read(tmp_path / "saved.nc")["qr"] == wsm5.read(driven)["qr"]).all()


def test_each_time_is_stepped_on_its_own(dataset):
    first = dataset.isel(Time=[0])
    second = first.assign(QVAPOR=first["QVAPOR"] * np.float32(0.9))
    both = wsm5.step(xr.concat([first, second], "Time", data_vars="all"))
    for time, alone in enumerate((first, second)):
        expected = wsm5.step(alone.isel(Time=0))
        xr.testing.assert_equal(both[STEPPED].isel(Time=time), expected[STEPPED])


def test_renamed_and_transposed_dimensions(dataset):
    expected = wsm5.step(dataset)["QRAIN"].values
    renamed = dataset.rename(Time="t", bottom_top="z", south_north="y", west_east="x")
    for changed in (renamed, dataset.transpose()):
        assert (wsm5.step(changed)["QRAIN"].values == expected).all()


def test_folded_graupel_is_told_and_not_counted_twice(dataset):
    with pytest.warns(wsm5.AssumptionWarning, match="QGRAUP"):
        stepped = wsm5.step(dataset.assign(QGRAUP=dataset["QSNOW"]))
    assert "QGRAUP" not in stepped
    assert stepped["QSNOW"].sum() > 1.5 * dataset["QSNOW"].sum()


def test_refusals(dataset):
    with pytest.raises((ValueError, OSError), match="PHB"):
        wsm5.step(dataset.drop_vars("PHB"))
    with pytest.raises((ValueError, OSError), match="QRAIN"):
        wsm5.step(dataset.assign(QRAIN=dataset["QRAIN"].where(dataset["QRAIN"] == 0)))
    with pytest.raises((ValueError, OSError), match="PH"):
        wsm5.step(dataset.isel(bottom_top=slice(10)))
    with pytest.raises(ValueError, match="g/kg"):
        wsm5.step(dataset.assign(QVAPOR=dataset["QVAPOR"] * 1000))
    with pytest.raises(ValueError, match="no time 99"):
        wsm5.from_xarray(dataset, 99)
    with pytest.raises(TypeError, match="from_xarray"):
        wsm5.compare(dataset, dataset)
