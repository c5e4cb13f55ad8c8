"""All that a NetCDF file holds is judged, and like with like. The innocent must pass."""

import json
from pathlib import Path

import numpy as np
import pytest
from harness import (
    CELLS,
    DATA,
    FILES,
    MARKS,
    SURFACE,
    compare,
    dated,
    drive,
    expect,
    foreign,
    last_bit_up,
    load,
    run,
    save,
    storm,
    xr,
)

import wsm5

pytestmark = MARKS


def sea(warmer_by, land):
    return np.append(np.linspace(2, 28, 99, dtype="f4") + warmer_by, np.float32(land))


@pytest.mark.parametrize("fill", [-1e34, 1e20])
def test_undeclared_fill_value_hides_no_difference(fill):
    a, b = foreign("a.nc", "sst", sea(10, fill)), foreign("b.nc", "sst", sea(0, fill))
    expect(compare(a, b), 1, naming="sst")


def test_innocent_rounding_beside_an_undeclared_fill_value():
    a, b = foreign("a.nc", "sst", sea(2e-6, 1e20)), foreign("b.nc", "sst", sea(0, 1e20))
    expect(compare(a, b), 0)


def test_reversed_wind_fails_by_default():
    expect(compare(save("a.nc", storm(U=-20)), save("b.nc", storm(U=20))), 1, naming="U")


def test_other_hail_fails_by_default():
    a, b = save("a.nc", storm(QHAIL=5e-3)), save("b.nc", storm(QHAIL=0))
    expect(compare(a, b), 1, naming="QHAIL")


def test_innocent_wind_that_differs_by_rounding():
    a = storm(U=last_bit_up(np.float32(20))).assign_attrs(history="written on another day")
    expect(compare(save("a.nc", a), save("b.nc", storm(U=20))), 0)


@pytest.mark.parametrize("date", ["1999-06-01_12:00:00", "2024-06-01_18:00:00"])
def test_file_of_another_date_does_not_pass(date):
    a, b = dated(storm(), date), dated(storm(), "2024-06-01_12:00:00")
    expect(compare(save("a.nc", a), save("b.nc", b)), 1, 2)


def test_times_are_paired_by_date_and_not_by_position():
    whole = dated(storm(), *(f"2024-06-01_0{hour}:00:00" for hour in range(4)))
    whole["T"] += xr.DataArray(np.arange(4, dtype="f4"), dims="Time")
    restarted = save("restarted.nc", whole.isel(Time=[1, 2, 3]))
    continuous = save("continuous.nc", whole.isel(Time=[0, 1, 2]))
    if compare(restarted, continuous, "--json", "numbers.json").returncode != 2:
        for time in json.loads(Path("numbers.json").read_text())["times"]:
            assert time["result_date"] == time["reference_date"]


def test_integer_index_gets_no_relative_tolerance():
    cells = np.arange(100_000, 100_100, dtype="i4")
    a, b = foreign("a.nc", "cellsOnCell", cells + 1), foreign("b.nc", "cellsOnCell", cells)
    expect(compare(a, b), 1, naming="cellsOnCell")


def test_time_coordinate_gets_no_relative_tolerance():
    seconds, units = 1.7e9 + 3600 * np.arange(4), "seconds since 1970-01-01"
    a = foreign("a.nc", "time", seconds + 86400, units=units)
    expect(compare(a, foreign("b.nc", "time", seconds, units=units)), 1, 2, naming="time")


@pytest.mark.parametrize(
    "name, one, other",
    [("precip", "mm", "m"), ("time", "days since 1850-01-01", "days since 2000-01-01")],
)
def test_equal_numbers_in_other_units_do_not_pass(name, one, other):
    a = foreign("a.nc", name, [1.0, 2.0], units=one)
    expect(compare(a, foreign("b.nc", name, [1.0, 2.0], units=other)), 1, 2, naming=name)


def test_innocent_other_description_and_wider_integers():
    cells = np.arange(100_000, 100_100, dtype="i4")
    a = foreign("a.nc", "cellsOnCell", cells.astype("i8"), long_name="neighbours")
    expect(compare(a, foreign("b.nc", "cellsOnCell", cells, long_name="cells on a cell")), 0)


def test_missing_variable_fails_at_exact():
    a, b = save("a.nc", storm()), save("b.nc", storm(W=3))
    expect(compare(a, b, "--tolerance", "exact"), 1, naming="W")


def test_innocent_missing_variable_that_was_not_asked_for():
    a, b = save("a.nc", storm()), save("b.nc", storm(W=3))
    expect(compare(a, b, "--tolerance", "exact", "--fields", "T,QRAIN"), 0)


def test_values_outside_valid_range_are_still_compared():
    limits = np.array([0.0, 100.0])
    a = foreign("a.nc", "humidity", [50.0, 9000.0], valid_range=limits)
    b = foreign("b.nc", "humidity", [50.0, 120.0], valid_range=limits)
    expect(compare(a, b, "--tolerance", "exact"), 1, naming="humidity")


def test_innocent_masks_under_different_fill_values():
    a = foreign("a.nc", "ice", [0.5, -1e30], _FillValue=-1e30, valid_range=[0.0, 1.0])
    b = foreign("b.nc", "ice", [0.5, 9.999e20], _FillValue=9.999e20, valid_range=[0.0, 1.0])
    expect(compare(a, b), 0)


def test_byte_of_255_is_not_a_missing_value():
    a = foreign("a.nc", "flags", np.array([7, 255], "u1"))
    b = foreign("b.nc", "flags", np.array([7, 0], "u1"), _FillValue=0)
    expect(compare(a, b), 1, naming="flags")


def test_bytes_equal_the_same_numbers_as_shorts():
    a = foreign("a.nc", "flags", np.array([7, -127], "i1"))
    expect(compare(a, foreign("b.nc", "flags", np.array([7, -127], "i2"))), 0)


def runs_with_linked_nests(warmer_by):
    for name, warming in ("mine", warmer_by), ("stock", 0):
        nest = storm()
        nest["T"] += warming
        save(f"{name}/wrfout_d01", storm())
        save(f"scratch_{name}/wrfout_d02", nest)
        Path(name, "nest").symlink_to(Path(f"scratch_{name}").resolve())
    return "mine", "stock"


def test_linked_subfolder_is_compared():
    expect(compare(*runs_with_linked_nests(warmer_by=5)), 1, 2, naming="nest")


def test_innocent_linked_subfolders_and_a_circle_of_links():
    for name in runs_with_linked_nests(warmer_by=0):
        Path(name, "here").symlink_to(".")
    expect(compare("mine", "stock"), 0)


def test_repeated_fields_option_drops_nothing():
    a = storm()
    a["QRAIN"] += 5e-3
    done = compare(save("a.nc", a), FILES / "storm.nc", "--fields", "QRAIN", "--fields", "T")
    expect(done, 1, 2)


def test_inputs_keep_graupel_apart_from_snow():
    a = save("a.nc", storm(QSNOW=2e-3, QGRAUP=0).assign_attrs(MP_PHYSICS=np.int32(6)))
    b = save("b.nc", storm(QSNOW=0, QGRAUP=2e-3).assign_attrs(MP_PHYSICS=np.int32(6)))
    expect(compare(a, b, "--inputs"), 1)


def test_innocent_wrfout_against_its_own_snapshot():
    expect(compare(FILES / "storm.nc", FILES / "storm_in", "--inputs"), 0)
    expect(drive(save("windy.nc", storm(U=20)), "-o", "stepped.nc"), 0)
    expect(compare("stepped.nc", FILES / "storm_out"), 0)


def climate_history():
    """T is the air's temperature here, as in CAM."""
    t = np.linspace(220, 300, 5 * 24 * 8, dtype="f4").reshape(1, 5, 24, 8)
    attributes = {"units": "K", "standard_name": "air_temperature"}
    return xr.Dataset({"T": (("time", "lev", "lat", "lon"), t, attributes)})


def test_foreign_temperature_is_not_judged_as_wrfs_theta():
    a = climate_history()
    a["T"][:, :, 0] += 1.5
    expect(compare(save("a.nc", a), save("b.nc", climate_history()), "--all"), 1, naming="T")


def test_plain_temperature_is_not_read_as_perturbation_theta():
    state = wsm5.read(FILES / "storm.nc")
    kelvin = (state["th"] * state["pii"]).transpose(1, 0, 2)[None]
    attributes = {"units": "K", "standard_name": "air_temperature"}
    source = save("plain.nc", storm().assign(T=(CELLS, kelvin, attributes)))
    done = run("wsm5_convert", source, "-o", "plain_in")
    if done.returncode != 2:
        assert np.abs(wsm5.read("plain_in")["th"] - state["th"]).max() < 0.01


def with_graupel_total(wrfout, mm):
    return wrfout.assign(GRAUPELNC=(SURFACE, np.full((1, 3, 4), mm, "f4")))


def test_graupel_total_is_judged_without_qgraup():
    a, b = with_graupel_total(storm(), 50), with_graupel_total(storm(), 0)
    expect(compare(save("a.nc", a), save("b.nc", b)), 1, naming="GRAUPELNC")


def test_graupel_total_in_both_files_is_found_in_both():
    a, b = with_graupel_total(storm(QGRAUP=0), 5), with_graupel_total(storm(), 5)
    expect(compare(save("a.nc", a), save("b.nc", b), "--fields", "GRAUPELNC"), 0)


def test_file_with_only_some_rates_has_them_judged():
    state = wsm5.step(wsm5.read(FILES / "storm.nc"), rates=["prevp", "praut"])
    wsm5.write("b.nc", state, "output")
    assert np.abs(state["prevp"]).max() > 1e-7
    state["prevp"] *= 3
    wsm5.write("a.nc", state, "output")
    expect(compare("a.nc", "b.nc"), 1, naming="PREVP")


def test_rates_file_that_lacks_most_rates_does_not_pass():
    expect(drive(FILES / "storm.nc", "-o", "stepped.nc", "--rates", "rates.nc"), 0)
    rates = load("rates.nc").drop_vars("ICE_FALL")
    expect(compare(save("a.nc", rates[["PRAUT"]]), save("b.nc", rates)), 1, 2, naming="PREVP")


def test_convective_rain_includes_its_buckets():
    a = storm().assign_attrs(BUCKET_MM=np.float32(100))
    a["RAINC"] = SURFACE, np.full((1, 3, 4), 5, "f4")
    a["I_RAINC"] = SURFACE, np.full((1, 3, 4), 3, "i4")
    b = a.assign(I_RAINC=0 * a["I_RAINC"])
    expect(compare(save("a.nc", a), save("b.nc", b), "--fields", "RAINC"), 1, naming="RAINC")


def test_moist_theta_is_judged_beside_t():
    analysis = load(DATA / "wrfout_supercell.nc")
    analysis["THM"] += 5
    expect(compare(save("a.nc", analysis), DATA / "wrfout_supercell.nc"), 1, naming="THM")


def test_t_that_wrf_left_at_zero_is_not_stepped():
    restarted = load(DATA / "wrfout_supercell.nc")
    restarted["T"][:] = 0
    if drive(save("restarted.nc", restarted), "-o", "mine").returncode != 2:
        sound = wsm5.step(wsm5.read(DATA / "wrfout_supercell.nc"))
        assert np.abs(wsm5.read("mine")["th"] - sound["th"]).max() < 1


def test_files_without_any_time_do_not_agree():
    empty = xr.Dataset(
        {"rain": (("time", "ncol"), np.zeros((0, 5))), "lat": ("ncol", np.arange(5.0))}
    )
    expect(compare(save("a.nc", empty), save("b.nc", empty)), 2, naming="rain")


def test_masked_array_does_not_agree_in_python():
    reference = wsm5.read(FILES / "storm_out")
    result = reference.copy()
    result["qr"] = np.ma.masked_array(result["qr"], mask=True)
    try:
        assert not wsm5.compare(result, reference)
    except (TypeError, ValueError) as refusal:
        assert "qr" in str(refusal)


def test_innocent_masked_array_with_nothing_masked():
    reference = wsm5.read(FILES / "storm_out")
    assert wsm5.compare(reference.map(np.ma.masked_array), reference)


def test_huge_values_in_most_cells_hide_no_difference():
    land = np.full(900, 1e20, "f4")
    a, b = (foreign(f"{by}.nc", "sst", np.append(sea(by, 1e20), land)) for by in (1, 0))
    expect(compare(a, b), 1, naming="sst")


def test_what_is_left_out_is_named():
    a, b = save("a.nc", storm(U=-20, V=1)), save("b.nc", storm(U=20, W=1))
    expect(compare(a, b, "--except", "U"), 1, naming="V")
    done = compare(a, b, "--except", "U, V", "--except", "W")
    expect(done, 0)
    assert all(name in done.stdout.rpartition("PASS")[2] for name in "UVW"), done.stdout
    expect(compare(a, b, "--except", "U,V,W,X"), 2, naming="X")


def test_nan_on_both_sides_passes_only_when_asked():
    a, b = foreign("a.nc", "x", [1, np.nan]), foreign("b.nc", "x", [1, np.nan])
    expect(compare(a, b), 1, naming="x")
    expect(compare(a, b, "--equal-nan"), 0)
    expect(compare(a, foreign("c.nc", "x", [np.nan, 1]), "--equal-nan"), 1, naming="x")


@pytest.mark.parametrize(("one", "other"), [("m s-1", "m/s"), ("kg kg^{-1}", "kg kg-1")])
def test_innocent_spellings_of_units(one, other):
    a, b = foreign("a.nc", "x", [1.0, 2], units=one), foreign("b.nc", "x", [1.0, 2], units=other)
    expect(compare(a, b), 0)


def test_our_output_may_stand_against_the_next_frame_alone():
    start = dated(storm(U=20), "2024-06-01_12:00:00")
    expect(drive(save("start.nc", start), "-o", "ours.nc"), 0)
    later = start.assign({name: load("ours.nc")[name] for name in load("ours.nc") if name in start})
    later["P"] = later["P"] + 500
    expect(compare("ours.nc", save("next.nc", dated(later, "2024-06-01_12:00:30"))), 0)
    expect(compare("ours.nc", save("other.nc", dated(later, "2025-06-01_12:00:30"))), 2)
    later["QRAIN"] = later["QRAIN"] * 1.1
    expect(compare("ours.nc", save("wet.nc", dated(later, "2024-06-01_12:00:30"))), 1)


def test_innocent_step_of_mpas():
    pair = DATA / "mpas/one_step_ours.nc", DATA / "mpas/one_step_stock.nc"
    expect(compare(*pair), 0)
    expect(compare(*pair, "--all"), 1, naming="dtheta_dt_mp")


@pytest.mark.parametrize("name", ["w", "relhum", "dtheta_dt_mp", "qg", "zgrid"])
def test_step_of_mpas_with_one_variable_too_large(name):
    ours = load(DATA / "mpas/one_step_ours.nc")
    ours[name] *= 1.05
    expect(compare(save("a.nc", ours), DATA / "mpas/one_step_stock.nc"), 1, naming=name)
