"""No program writes over a file that it reads, by any path or link."""

import os
import shutil
from pathlib import Path

import pytest
from harness import FILES, MARKS, compare, expect, load, run, save, storm

import wsm5

pytestmark = MARKS


def test_state_from_xarray_is_not_written_over_its_source():
    source = shutil.copyfile(FILES / "storm.nc", Path("wrfout.nc"))
    state = wsm5.step(wsm5.from_xarray(load(source)))
    with pytest.raises((OSError, ValueError)):
        wsm5.write(source, state)
    assert source.read_bytes() == (FILES / "storm.nc").read_bytes()


@pytest.mark.parametrize("option", ["--json", "--report"])
def test_output_does_not_replace_a_file_in_the_compared_folders(option):
    save("mine/wrfout_d01", storm())
    reference = Path(save("stock/wrfout_d01", storm()))
    before = reference.read_bytes()
    done = compare("mine", "stock", option, reference)
    assert reference.read_bytes() == before
    expect(done, 2)


def test_innocent_report_beside_the_compared_files():
    save("mine/wrfout_d01", storm())
    save("stock/wrfout_d01", storm())
    for _ in range(2):
        expect(compare("mine", "stock", "--json", "mine/numbers.json"), 0)


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    "command",
    [
        "wsm5_driver_vanilla in -o link",
        "wsm5_driver_vanilla in -o out --rates link",
        "wsm5_convert in -o link",
        "compare_snaps in copy --inputs --json link",
        "wsm5_explain in result --report link",
        "wsm5_runit --suite suite.txt --report link",
    ],
)
def test_no_output_goes_through_a_link_to_an_input(command, link):
    for name, source in ("in", "storm_in"), ("copy", "storm_in"), ("result", "storm_out"):
        shutil.copyfile(FILES / source, name)
    Path("suite.txt").write_text("storm in result wrf4 single\n")
    link("in", "link")
    expect(run(*command.split()), 2, naming="overwrite")
    assert Path("link").read_bytes() == Path("in").read_bytes() == Path("copy").read_bytes()
