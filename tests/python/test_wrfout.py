"""Reading and writing NetCDF."""

import subprocess

import pytest
from bits import assert_same_bits

import wsm5


def test_bits_of_the_driver(wrfout, drive):
    assert_same_bits(wsm5.step(wsm5.read(wrfout)), wsm5.read(drive(wrfout)))


def test_netcdf_output_is_the_drivers_and_an_input_again(wrfout, drive, tmp_path):
    state = wsm5.step(wsm5.read(wrfout))
    wsm5.write(tmp_path / "out.nc", state)
    driven = drive(wrfout, output="driven.nc")
    subprocess.run(["compare_snaps", tmp_path / "out.nc", driven, "--tolerance=exact"], check=True)
    assert_same_bits(wsm5.read(tmp_path / "out.nc"), state, ["qr", "qs", "p", "delz", "rain"])


def test_no_such_time(wrfout):
    with pytest.raises((ValueError, OSError), match="time"):
        wsm5.read(wrfout, time=99)
