"""A file from Python tells of the step that was taken, and is read back whole."""

import numpy as np
import pytest
from harness import FILES, MARKS, drive, expect, load, storm

import wsm5

pytestmark = MARKS


def test_python_writes_the_time_step_that_was_taken():
    wsm5.write("stepped.nc", wsm5.step(wsm5.read(FILES / "storm.nc"), dt=90))
    assert load("stepped.nc").attrs["DT"] == 90


def test_an_attribute_that_was_set_since_counts():
    state = wsm5.step(wsm5.read(FILES / "storm.nc"), dt=90)
    state.dt = 45
    wsm5.write("next_in", state)
    assert wsm5.read("next_in").dt == 45


def test_results_of_an_earlier_step_are_not_written():
    state = wsm5.step(wsm5.read(FILES / "storm.nc"), rates=True, diagnostics=True)
    wsm5.step(state, scale={"prevp": 0}, rates="praut")
    with pytest.warns(wsm5.AssumptionWarning, match="earlier step.*prevp"):
        wsm5.write("stepped.nc", state)
    assert {"PRAUT", "PREVP", "REFL_10CM"} & set(load("stepped.nc")) == {"PRAUT"}
    for kind in "rates", "diagnostics":
        with pytest.raises(ValueError, match=f"earlier step: pass {kind}=True"):
            wsm5.write("stale", state, kind)


def test_a_dataset_loses_the_few_rates_that_it_had():
    with_rate = wsm5.step(storm(), rates="prevp")
    assert "PREVP" in with_rate and "PREVP" not in wsm5.step(with_rate)


@pytest.mark.parametrize("scheme", ["wrf4", "wsm6"])
def test_the_drivers_files_are_read(scheme):
    outputs = "-o", "out.nc", "--rates", "rates.nc", "--diag", "diag.nc"
    expect(drive(FILES / "storm.nc", "--scheme", scheme, *outputs), 0)
    state = wsm5.read(FILES / "storm.nc", scheme=scheme)
    wsm5.step(state, scheme=scheme, rates=True, diagnostics=True)
    rates = [name for name in state if name in wsm5.RATES]
    for path, names in ("rates.nc", rates), ("diag.nc", wsm5.DIAGNOSTICS):
        found = wsm5.read(path)
        assert set(found) == set(names)
        assert wsm5.compare(found, {name: state[name] for name in names}, "exact")


def test_what_python_writes_it_reads():
    state = wsm5.step(wsm5.read(FILES / "storm_in"), rates="prevp")
    wsm5.write("whole.nc", state)
    assert np.array_equal(wsm5.read("whole.nc")["prevp"], state["prevp"])
    updated = {name: state[name] for name in wsm5.UPDATED}
    wsm5.write("output.nc", updated)
    assert wsm5.compare(wsm5.read("output.nc"), updated)
