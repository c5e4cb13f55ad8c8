"""Options as a modeller types them."""

from pathlib import Path

import pytest
from harness import FILES, MARKS, compare, drive, expect, run, save, storm

pytestmark = MARKS

STORM_CASE = f'storm "{FILES}/storm_in" "{FILES}/storm_out" wrf4 single'


@pytest.mark.parametrize(
    "as_typed, plain",
    [
        (("--set", "n0r=4.D6"), ("--set", "n0r=4e6")),
        (("--scale", "prevp = 0"), ("--scale", "prevp=0")),
        (("--scheme", "wsm5"), ("--scheme", "wrf4")),
    ],
    ids=["fortran_exponent", "spaces", "scheme_wsm5"],
)
def test_driver_takes_what_a_modeller_types(as_typed, plain):
    expect(drive(FILES / "storm_in", "-o", "as_typed", *as_typed), 0)
    expect(drive(FILES / "storm_in", "-o", "plain", *plain), 0)
    assert Path("as_typed").read_bytes() == Path("plain").read_bytes()


def test_fields_may_have_a_space_after_the_comma():
    a, b = save("a.nc", storm(U=-20)), save("b.nc", storm(U=20))
    expect(compare(a, b, "--fields", "T, U"), 1, naming="U")


@pytest.mark.parametrize("option", ["--scale=prevp=0", "--dt 5"])
def test_option_in_a_suite_list_is_not_taken_for_weather(option):
    Path("suite.txt").write_text(f"{STORM_CASE} {option}\n")
    expect(run("wsm5_runit", "--suite", "suite.txt"), 2, naming="line 1")


def test_innocent_weather_in_a_suite_list():
    Path("suite.txt").write_text(f"{STORM_CASE} mid-level cloud at -5 C\n")
    expect(run("wsm5_runit", "--suite", "suite.txt"), 0)
