"""A scheme's description is what the scheme really takes and does, in Python and in the drivers."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wsm5

SOURCE = Path(os.environ["WSM5_SOURCE"])
CASES = {
    "wrf4": "wsm5_in_004",
    "wsm6": "wsm6/sets/frontal_in",
    "wsm6-hail": "wsm6/sets/frontal_in",
    "wsm3": "wsm3/cyclone_in",
    "wsm7": "wsm7/frontal_in",
}


def driver(*arguments):
    command = ["wsm5_driver_vanilla", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_what_is_known_of_them():
    five, six = wsm5.describe("wsm5"), wsm5.describe("wsm6")
    assert five is wsm5.describe()
    assert [*five.species] == ["q", "qc", "qr", "qi", "qs"]
    assert (six.species["qg"].wrf_name, six.species["qg"].lands_in) == ("QGRAUP", "graupel")
    assert (six.species["qi"].lands_in, six.species["qc"].lands_in) == ("snow", None)
    assert six.processes["pgevp"][2:] == ("qg", "q", "HL A25; RH84 A19")
    assert (len(five.processes), len(six.processes)) == (19, 37)
    assert (six.levers["deng"].usual, wsm5.describe("wsm6-hail").levers["deng"].usual) == (500, 700)
    assert not wsm5.describe("2008").processes and not wsm5.describe("2008").levers
    with pytest.raises(ValueError, match="unknown scheme 'wsm9'"):
        wsm5.describe("wsm9")


@pytest.mark.parametrize("scheme", CASES)
def test_a_step_has_just_those_fields_and_levers(data, scheme):
    its = wsm5.describe(scheme)
    plain = wsm5.step(wsm5.read(data / CASES[scheme]), scheme=scheme, diagnostics=True, rates=True)
    assert {*plain} == {
        *its.species,
        *its.inputs,
        *its.precipitation,
        *its.diagnostics,
        *its.other_rates,
        *its.processes,
    }
    usual = {
        kind: {name: lever.usual for name, lever in its.levers.items() if lever.kind == kind}
        for kind in ("scale", "set")
    }
    levered = wsm5.step(wsm5.read(data / CASES[scheme]), scheme=scheme, **usual)
    assert all(np.array_equal(levered[name], plain[name]) for name in its.species)
    every = {**wsm5.describe("wsm5").levers, **wsm5.describe("wsm6").levers}
    for name in every.keys() - its.levers.keys():
        with pytest.raises(ValueError, match=name):
            wsm5.step(levered, scheme=scheme, **{every[name].kind: {name: every[name].usual}})


@pytest.mark.parametrize("scheme", CASES)
def test_every_source_is_in_the_references(scheme):
    references = (SOURCE / "docs/physics.md").read_text().partition("## References")[2]
    for process in wsm5.describe(scheme).processes.values():
        for citation in process.source.split("; "):
            assert re.search(rf"\b{citation.split()[0].rstrip('*')}\b", references), process


@pytest.mark.parametrize("scheme", [*CASES, "2008"])
def test_the_driver_says_the_same(tmp_path, scheme):
    done = driver("--describe", "--scheme", scheme, "--json", tmp_path / "its.json")
    written, its = json.loads((tmp_path / "its.json").read_text()), wsm5.describe(scheme)
    for group in ("species", "processes", "levers"):
        assert [row["name"] for row in written[group]] == [*getattr(its, group)]
        assert all(f"\n  {name} " in done.stdout for name in getattr(its, group))
    assert all(process.source in done.stdout for process in its.processes.values())


def test_summary_as_json(data, tmp_path):
    odd, case = tmp_path / 'a "b", <c>', data / "wsm5_in_004"
    done = driver(
        case,
        "-o",
        odd,
        "--rates",
        tmp_path / "rates",
        "--scale",
        "prevp=2",
        "--json",
        "/dev/stdout",
    )
    summary, before, after = json.loads(done.stdout), wsm5.read(case), wsm5.read(odd)
    assert (summary["output"], summary["scale"], summary["dt"]) == (str(odd), "prevp=2", before.dt)
    assert (summary["nj"], summary["nk"], summary["ni"]) == before["th"].shape
    assert summary["precipitation_mm"] == pytest.approx(
        (after["rain"] - before["rain"]).mean(), rel=1e-4
    )
    assert summary["host_seconds"] > 0 and summary["kernel_seconds"] is None
    assert "prevp" in [row["name"] for row in summary["processes"]]


@pytest.mark.parametrize("taken", ["in", "out", "missing/summary.json"])
def test_json_spoils_no_file(data, tmp_path, taken):
    original = (data / "wsm5_in_001").read_bytes()
    (tmp_path / "in").write_bytes(original)
    assert (
        driver(tmp_path / "in", "-o", tmp_path / "out", "--json", tmp_path / taken).returncode == 2
    )
    assert driver(tmp_path / "in", "--describe", "--json", tmp_path / "in").returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["in"]
    assert (tmp_path / "in").read_bytes() == original
