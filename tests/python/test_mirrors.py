"""Python's and Fortran's copies of the C structs, held against the C compiler member by member."""

import ctypes
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import wsm5
from wsm5 import _library

SOURCE = Path(os.environ["WSM5_SOURCE"])
BUILD = Path(_library.__file__).parents[2]
IN_C = {
    "Error": "wsm5_error",
    "Info": "wsm5_info",
    "Config": "wsm5_config",
    "Tile": "wsm5_state",
    "Lever": "wsm5_lever",
    "Contents": "py_contents",
    "Dimension": "dimension",
    "Coding": "value_coding",
    "Variable": "variable",
    "VariableSet": "variable_set",
}


def untrue(claims, declarations=""):
    """Those of the claims that the C compiler does not confirm."""
    text = f'#include "python/bridge/bridge.h"\n{declarations}\n'
    text += "#define SIZE(type, member) sizeof(((type *)0)->member)\n"
    text += "".join(f'_Static_assert({claim}, "claim {n}.");\n' for n, claim in enumerate(claims))
    folders = (SOURCE, SOURCE / "src", SOURCE / "src/include", BUILD / "src/lists")
    command = ["cc", "-fsyntax-only", "-xc", "-", *(f"-I{folder}" for folder in folders)]
    without_preload = {key: value for key, value in os.environ.items() if key != "LD_PRELOAD"}
    done = subprocess.run(
        command, input=text, capture_output=True, text=True, env=without_preload, check=False
    )
    found = [claim for n, claim in enumerate(claims) if f"claim {n}." in done.stderr]
    assert found or done.returncode == 0, done.stderr
    return found


def claims_of(mirror, in_c):
    yield f"sizeof({in_c}) == {ctypes.sizeof(mirror)}"
    for name, _ in mirror._fields_:
        member, place = "state" if name == "tile" else name, getattr(mirror, name)
        yield f"offsetof({in_c}, {member}) == {place.offset}"
        yield f"SIZE({in_c}, {member}) == {place.size}"


def test_python():
    mirrors = [m for m in ctypes.Structure.__subclasses__() if m.__module__ == _library.__name__]
    assert {mirror.__name__ for mirror in mirrors} == set(IN_C)
    claims = [claim for mirror in mirrors for claim in claims_of(mirror, IN_C[mirror.__name__])]
    claims += [
        f"offsetof(wsm5_constants, {name}) == {8 * n}"
        for n, name in enumerate(wsm5.Constants._fields)
    ]
    assert not untrue(claims, '#include "derivatives/include/wsm5_derivatives.h"')


def test_swapped_members_are_found():
    class Swapped(ctypes.Structure):
        _fields_ = [_library.Config._fields_[n] for n in (0, 2, 1, 3, 4, 5, 6)]

    assert len(untrue([*claims_of(Swapped, "wsm5_config")])) == 2


def untrue_of_fortran(text, folder):
    (folder / "api.f90").write_text(text)
    command = ["gfortran", "-fsyntax-only", "-fc-prototypes", "api.f90"]
    in_c = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    structs = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", in_c, re.S))
    assert len(structs) == text.count("type, bind(c)")
    claims = [f"sizeof({name}) == sizeof(struct f_{name})" for name in structs]
    for name, body in structs.items():
        for member in re.findall(r"(\w+)(?:\[\d+\])?;", body):
            claims.append(f"offsetof({name}, {member}) == offsetof(struct f_{name}, {member})")
            claims.append(f"SIZE({name}, {member}) == SIZE(struct f_{name}, {member})")
    claims += [f"{name} == {n}" for name, n in re.findall(r":: (WSM5_\w+) = (\d+)", text)]
    sizes = re.findall(r":: (\w+)\n.*:: size = (\d+)", text)
    assert len(sizes) == 3
    claims += [f"sizeof({name}) == {size}" for name, size in sizes]
    return untrue(claims, "".join(f"struct f_{name} {{{body}}};" for name, body in structs.items()))


@pytest.mark.skipif(not shutil.which("gfortran"), reason="no gfortran")
def test_fortran(tmp_path):
    text = (BUILD / "fortran/wsm5_api.f90").read_text()
    assert not untrue_of_fortran(text, tmp_path)
    swapped = re.sub(r":: (qi|qs) =", lambda at: ":: qs =" if at[1] == "qi" else ":: qi =", text)
    assert len(untrue_of_fortran(swapped, tmp_path)) == 2
