"""For tests that make small files and run the programs on them."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wsm5

xr = pytest.importorskip("xarray")
netCDF4 = pytest.importorskip("netCDF4")

DATA = Path(os.environ["WSM5_DATA"])
FILES = DATA / "files"
CELLS = ("Time", "bottom_top", "south_north", "west_east")
SURFACE = ("Time", "south_north", "west_east")

MARKS = [
    pytest.mark.usefixtures("in_own_folder", "wrfout"),
    pytest.mark.filterwarnings("ignore::wsm5.AssumptionWarning"),
]


def run(program, *args, **how):
    command = [program, *map(str, args)]
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600, **how
    )


def compare(*args):
    return run("compare_snaps", *args)


def drive(*args):
    return run("wsm5_driver_vanilla", *args)


def expect(done, *exit_codes, naming=""):
    assert done.returncode in exit_codes, f"exit {done.returncode}\n{done.stdout}"
    assert not naming or re.search(rf"\b{re.escape(naming)}\b", done.stdout), done.stdout


def load(path):
    return xr.load_dataset(path, decode_times=False)


def storm(**more):
    """A wrfout of 4 x 3 columns and 12 levels, with further variables on its cells."""
    wrfout = load(FILES / "storm.nc")
    shape = wrfout["T"].shape
    return wrfout.assign({name: (CELLS, np.full(shape, x, "f4")) for name, x in more.items()})


def dated(wrfout, *dates):
    """The wrfout at each of these dates."""
    series = xr.concat([wrfout] * len(dates), "Time")
    return series.assign(Times=("Time", np.array(dates, "S19")))


def save(path, content):
    """Writes a Dataset as NetCDF, or a state as an output snapshot."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, xr.Dataset):
        content.to_netcdf(path, encoding={name: {"_FillValue": None} for name in content.variables})
    else:
        wsm5.write(path, content, "output")
    return path


def foreign(path, name, values, **attributes):
    """Another model's file: the values exactly as given, beside a variable that never differs."""
    values = np.asarray(values)
    with netCDF4.Dataset(path, "w") as file:
        file.createDimension("n", values.size)
        file.createVariable("area", "f8", "n")[:] = 1
        variable = file.createVariable(
            name, values.dtype, "n", fill_value=attributes.pop("_FillValue", None)
        )
        variable.set_auto_maskandscale(False)
        variable[:] = values
        variable.setncatts(attributes)
    return path


def last_bit_up(values):
    return np.nextafter(values, np.inf, dtype=values.dtype)
