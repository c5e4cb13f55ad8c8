"""The verdict and the table are those of compare_snaps."""

import subprocess

import numpy as np
import pytest

import wsm5


@pytest.fixture
def reference(data):
    return wsm5.read(data / "wrf4/wsm5_out_004")


def test_agrees_with_wrf(state, reference, data, drive):
    comparison = wsm5.compare(wsm5.step(state), reference)
    assert comparison
    assert comparison.verdict.startswith("agree")
    assert list(comparison.digits) == list(wsm5.UPDATED)
    error = np.linalg.norm(state["qr"].astype(float) - reference["qr"])
    digits = -np.log10(error / np.linalg.norm(reference["qr"].astype(float)))
    assert comparison.digits["qr"] == pytest.approx(digits)

    command = ["compare_snaps", drive(data / "wsm5_in_004"), data / "wrf4/wsm5_out_004"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "qr" in str(comparison)
    assert str(comparison).replace("; left out: delz, den, p, pii.", ".") in printed


def test_unstepped_state_differs(state, reference):
    comparison = wsm5.compare(state, reference)
    assert not comparison
    assert comparison.verdict == "differ"
    assert comparison.columns_off > 100


def test_one_bit(reference):
    result = reference.copy()
    assert wsm5.compare(result, reference, "exact").verdict == "identical"
    result["th"].view(np.uint32)[2, 4, 6] ^= 1
    comparison = wsm5.compare(result, reference, "exact")
    assert not comparison.passed
    assert comparison.fields["th"].worst_cell == (7, 5, 3)
    assert not comparison.fields["th"].identical
    assert comparison.fields["q"].identical


def test_nan_on_both_sides(reference):
    reference["qc"][0, 0, 0] = np.nan
    assert not wsm5.compare(reference, reference)


def test_field_on_one_side(state, reference, data):
    wsm5.step(state, diagnostics=True)
    assert not wsm5.compare(state, reference)
    assert not wsm5.compare(reference, state)
    assert wsm5.compare(state, reference, fields=wsm5.UPDATED)
    assert wsm5.compare(state, wsm5.read(data / "wrf4/wsm5_diag_004"), fields=wsm5.DIAGNOSTICS)


def test_surface_fields_alone(reference):
    result = reference.copy()
    assert wsm5.compare(result, reference, fields=["rain", "sr"]).verdict == "identical"
    result["rain"][3, 5] += 1
    assert wsm5.compare(result, reference, fields="rain").fields["rain"].worst_cell == (6, 1, 4)


def test_any_strides_and_precision(reference):
    assert wsm5.compare(reference.map(lambda a: np.asfortranarray(a, "float64")), reference)


def test_yardstick_of_states_and_of_files(data):
    names = ("chain30_psacw_single", "chain30_double", "chain30_single")
    paths = [data / "files" / name for name in names]
    faulty, reference, single = map(wsm5.read, paths)
    ours = wsm5.read(data / "files/planted_in")
    for _ in range(30):
        wsm5.step(ours)
    assert wsm5.compare(ours, reference, yardstick=[single])

    distances = [abs(state["qr"] - reference["qr"]).mean() for state in (faulty, single)]
    for found in (
        wsm5.compare(faulty, reference, yardstick=single),
        wsm5.compare(*paths[:2], yardstick=paths[2]),
    ):
        assert not found
        assert found.drift == found.drifts["qr"] == pytest.approx(distances[0] / distances[1])
    with pytest.raises(ValueError, match="place of the tolerance"):
        wsm5.compare(ours, reference, "exact", yardstick=single)


@pytest.mark.usefixtures("wrfout")
def test_files_by_any_variable(data):
    paths = [data / "files/graupel_b.nc", data / "files/graupel_a.nc"]
    assert wsm5.compare(*paths, fields=["T", "PB"]).verdict == "identical"
    assert wsm5.compare(*paths, judge_all=True).fields["P"].largest_error == pytest.approx(500)
    assert not wsm5.compare(*paths)


def test_refusals(reference):
    with pytest.raises(ValueError, match="shape"):
        wsm5.compare(reference.map(lambda a: a[1:]), reference)
    with pytest.raises(ValueError, match="nothing to compare"):
        wsm5.compare({}, reference)
    with pytest.raises(ValueError, match="loose"):
        wsm5.compare(reference, reference, "loose")
    with pytest.raises(ValueError, match="QRAIN"):
        wsm5.compare(reference, reference, fields=["QRAIN"])
    with pytest.raises(TypeError, match=r"wsm5\.read"):
        wsm5.compare("out", reference)
