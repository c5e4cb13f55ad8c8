"""A yardstick widens the noise and nothing else; MPAS has them too."""

import os
import resource

import numpy as np
from harness import (
    DATA,
    FILES,
    MARKS,
    compare,
    dated,
    expect,
    load,
    run,
    save,
)

pytestmark = MARKS


def long_run(seed=None):
    """The bundled wrfout. With a seed, it has the noise that rounding grows into over a run."""
    wrfout = load(DATA / "wrfout_supercell.nc").drop_vars(["THM", "REFL_10CM"])
    if seed is not None:
        noise = np.random.default_rng(seed).normal(size=wrfout["T"].shape).astype("f4")
        wrfout["T"] += 0.02 * noise
        for name in "QVAPOR", "QCLOUD", "QRAIN", "QICE", "QSNOW":
            wrfout[name] *= 1 + 1e-3 * noise
    return wrfout


def by_yardstick(result, yardstick, reference=None):
    reference = long_run() if reference is None else reference
    files = save("mine.nc", result), save("stock.nc", reference)
    return compare(*files, "--yardstick", save("yardstick.nc", yardstick))


def test_innocent_run_within_the_noise():
    expect(by_yardstick(long_run(1), long_run(2)), 0)


def test_drift_against_one_yardstick_asks_for_more():
    warmer = long_run(1)
    warmer["T"] += 1
    assert "three yardsticks" in by_yardstick(warmer, long_run(2)).stdout
    more = [f"--yardstick={save(f'y{seed}.nc', long_run(seed))}" for seed in (2, 3, 4)]
    against_three = compare("mine.nc", "stock.nc", *more)
    expect(against_three, 1)
    assert "three yardsticks" not in against_three.stdout


def test_yardstick_of_another_date_passes_no_broken_run():
    broken, next_day = long_run(1), dated(long_run(2), "0001-01-02_01:00:00")
    broken["T"] += 3
    next_day["T"] += 1
    expect(by_yardstick(broken, next_day), 1, 2)


def test_yardstick_does_not_excuse_a_missing_field():
    expect(by_yardstick(long_run(1).drop_vars("QRAIN"), long_run(2)), 1, 2, naming="QRAIN")


def test_yardstick_of_static_fields_passes_no_broken_run():
    broken = long_run(1)
    broken["T"] += 30
    expect(by_yardstick(broken, long_run()[["Times", "XLAT", "XLONG", "PB"]]), 1, 2)


def test_yardstick_does_not_excuse_an_impossible_value():
    broken = long_run(1)
    broken["T"][0, 5, 10, 10] = -400
    expect(by_yardstick(broken, long_run(2)), 1, naming="T")


def test_residue_in_an_empty_field_is_no_drift():
    result, yardstick, reference = long_run(1), long_run(2), long_run()
    for wrfout in result, yardstick, reference:
        wrfout["QICE"][:] = 0
    result["QICE"][0, 30, 10, 10] = 1e-30
    expect(by_yardstick(result, yardstick, reference), 0)


def test_mpas_theta_is_judged_by_the_rule():
    warm = load(FILES / "mpas_history.nc")
    warm["theta"] += 0.03
    expect(compare(save("a.nc", warm), FILES / "mpas_history.nc"), 1, naming="theta")


def test_mpas_residue_of_ice_is_judged_by_the_rule():
    clear = load(FILES / "mpas_history.nc")
    clear["qi"][:] = 0
    residue = clear.copy(deep=True)
    residue["qi"][0, 3, 8] = 1e-12
    expect(compare(save("a.nc", residue), save("b.nc", clear)), 0)


def test_mpas_file_can_be_perturbed():
    expect(run("wsm5_convert", FILES / "mpas_history.nc", "--perturb", 1, "-o", "moved.nc"), 0)
    before, after = load(FILES / "mpas_history.nc"), load("moved.nc")
    assert not after["qv"].equals(before["qv"])
    np.testing.assert_allclose(after["qv"], before["qv"], rtol=2e-7)
    assert after.drop_vars("qv").identical(before.drop_vars("qv"))


def test_perturb_past_the_file_size_limit_ends_cleanly():
    uniform = load(DATA / "wrfout_supercell.nc")
    uniform["QVAPOR"][:] = 1e-3  # which packs far better than its perturbed copy
    uniform.to_netcdf("source.nc", encoding={"QVAPOR": {"zlib": True}})
    limit = (os.path.getsize("source.nc") + 100,) * 2
    done = run(
        *("wsm5_convert", "source.nc", "--perturb", 1, "-o", "moved.nc"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
    )
    expect(done, 2, naming="moved.nc")
    assert os.listdir() == ["source.nc"]
