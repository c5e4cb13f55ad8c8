"""The allowance of columns is for rounding's scattered jumps alone."""

import numpy as np
import pytest
from harness import DATA, FILES, MARKS, compare, drive, expect, run, save

import wsm5

pytestmark = MARKS


@pytest.mark.parametrize("field, wrong", [("th", 1.9), ("qr", -9e-4), ("rain", -0.09)])
def test_wrong_boundary_row_fails_single(field, wrong):
    reference = DATA / "wrf4/wsm5_out_005"
    result = wsm5.read(reference)
    result[field][0] += wrong
    expect(compare(save("mine", result), reference), 1, naming=field)


@pytest.mark.parametrize("columns", [1, 3])
def test_small_grid_with_every_column_wrong_fails_single(columns):
    start = wsm5.read(FILES / "storm_in").map(lambda a: a[:1, ..., :columns].copy())
    reference = wsm5.step(start.copy(), dt=5)
    expect(compare(save("mine", start), save("reference", reference)), 1)


def test_wettest_cell_swapped_with_a_dry_one_fails_single():
    reference = DATA / "wrf4/wsm5_out_004"
    result = wsm5.read(reference)
    qc = result["qc"].reshape(-1)
    wettest, dry = qc.argmax(), qc.argmin()
    qc[[wettest, dry]] = qc[[dry, wettest]]
    expect(compare(save("mine", result), reference), 1, naming="qc")


def test_unstepped_ice_fails_substeps():
    reference = DATA / "wrf4/wsm5_out_003"
    result = wsm5.read(reference)
    result["qi"] = wsm5.read(DATA / "wsm5_in_003")["qi"]
    expect(compare(save("mine", result), reference, "--tolerance", "substeps"), 1, naming="qi")


@pytest.mark.parametrize(
    "start, reference, tolerance",
    [
        ("wsm5_in_005", "wrf4/wsm5_out_005", "single"),
        ("wsm5_in_010", "wrf4/wsm5_out_010", "single"),
        ("wsm5_in_003", "wrf4/wsm5_out_003", "substeps"),
        ("wsm5_in_009", "wrf4/wsm5_out_009", "substeps"),
        ("edge/one_column_in", "edge/wrf4/one_column_out", "single"),
    ],
)
def test_innocent_step_in_single_precision(start, reference, tolerance):
    expect(drive(DATA / start, "-o", "mine", "--precision", "single"), 0)
    expect(compare("mine", DATA / reference, "--tolerance", tolerance), 0)


def test_innocent_wrf_in_single_precision():
    single = DATA / "files/none_single"
    expect(compare(single, DATA / "files/none_double"), 0)
    expect(run("wsm5_explain", DATA / "files/planted_in", single), 0)


def wide_result():
    """Any line of it is under 1 % of the columns."""
    state = wsm5.read(DATA / "wrf4/wsm5_out_004")
    return state.map(
        lambda a: np.tile(a[:, :3], (14, 1, 4)) if a.ndim == 3 else np.tile(a, (14, 4))
    )


@pytest.mark.parametrize(
    "line",
    [np.s_[0, :, :], np.s_[:, :, -1], np.s_[60, :, 10:20], np.s_[::2, :, 7]],
    ids=["row", "column", "part_of_a_row", "every_other"],
)
def test_a_line_of_off_columns_fails(line):
    result = wide_result()
    result["th"][line] += 0.05
    assert not wsm5.compare(result, wide_result())


def test_innocent_scattered_columns():
    result = wide_result()
    result["th"][[3, 40, 77, 90, 120], 1, [100, 8, 55, 31, 140]] += 0.05
    assert wsm5.compare(result, wide_result()).verdict == "agree_with_columns_off"


def test_one_cell_of_negative_water_fails():
    result = wide_result()
    result["qc"][5, 0, 5] = -2e-5
    assert not wsm5.compare(result, wide_result())
