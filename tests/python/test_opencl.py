"""NumPy arrays through OpenCL's first device."""

import subprocess
import sys

import pytest
from bits import assert_same_bits

import wsm5

pytestmark = pytest.mark.skipif(not wsm5.devices("opencl"), reason="no OpenCL device")


def test_gives_the_bits_of_the_cpu(state, stepped):
    wsm5.step(state, backend="opencl")
    assert_same_bits(state, stepped)


def test_devices_are_counted_as_they_are_listed(state):
    names = wsm5.devices("opencl")
    assert all(names)
    with pytest.raises(wsm5.UnavailableError, match=f"this machine has {len(names)},"):
        wsm5.step(state, backend="opencl", device=len(names))
    with pytest.raises(ValueError, match="CUDA and OpenCL"):
        wsm5.devices("cpu")


FORK = """
import os, signal, sys, wsm5
state = wsm5.step(wsm5.read(sys.argv[1]), backend="opencl")
if os.fork() == 0:
    signal.alarm(20)
    try:
        wsm5.step(state, backend="opencl")
    except wsm5.UnavailableError as refusal:
        os._exit("spawn" not in str(refusal))
    os._exit(1)
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]) and "the child hung or crashed")
"""


def test_a_forked_child_is_refused_and_does_not_hang(data):
    subprocess.run([sys.executable, "-c", FORK, data / "wsm5_in_004"], check=True)
