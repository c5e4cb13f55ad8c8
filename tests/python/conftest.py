"""CTest gives the cases in WSM5_DATA and the programs on the PATH."""

import os
import subprocess
from pathlib import Path

import pytest

import wsm5

SKIPPED = 77


def pytest_sessionfinish(session):
    reports = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if "skipped" in reports and session.exitstatus in (0, pytest.ExitCode.NO_TESTS_COLLECTED):
        session.exitstatus = SKIPPED


@pytest.fixture
def data():
    return Path(os.environ["WSM5_DATA"])


@pytest.fixture
def state(data):
    return wsm5.read(data / "wsm5_in_004")


@pytest.fixture
def wrfout(data):
    path = data / "wrfout_supercell.nc"
    try:
        wsm5.read(path)
    except wsm5.UnavailableError as error:
        pytest.skip(str(error))
    return path


@pytest.fixture
def drive(tmp_path):
    """Runs the CPU driver, and gives the path of its output."""

    def run(path, *options, output="driven"):
        command = ["wsm5_driver_vanilla", path, "-o", tmp_path / output, *options]
        subprocess.run(command, check=True, capture_output=True)
        return tmp_path / output

    return run


@pytest.fixture
def stepped(drive, data):
    """What the driver makes of `state`."""
    return wsm5.read(drive(data / "wsm5_in_004"))


@pytest.fixture
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def device():
    """Where JAX and PyTorch work: "cpu" or "cuda"."""
    name = os.environ.get("WSM5_FRAMEWORK_DEVICE", "cpu")
    if name != "cpu" and subprocess.run(os.environ["WSM5_GPU_PROBE"]).returncode == SKIPPED:
        pytest.skip("no GPU can be used")
    return name


@pytest.fixture
def rainy(data):
    """A few columns in double, for a build that has derivatives."""
    whole = wsm5.read(data / "wsm5_in_004", dtype="float64")
    part = whole.map(lambda array: array[3:5, ..., 10:13].copy())
    try:
        wsm5.jvp(part, {})
    except wsm5.UnavailableError as error:
        pytest.skip(str(error))
    return part
