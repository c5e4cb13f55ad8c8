"""Runs docs/tutorial.md as it is written, with a small model for WRF."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import model
import pytest

PAGE = Path(os.environ["WSM5_SOURCE"], "docs/tutorial.md").read_text()


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))


@pytest.mark.usefixtures("in_own_folder", "wrfout")
def test_the_tutorial(data):
    pytest.importorskip("matplotlib")
    pytest.importorskip("xarray")
    path = str(data / "wsm6/sets/convection_in")
    asked = json.dumps({"path": path, "scheme": "wsm6", "steps": [60] * 20, "tiles": None})
    shell = 'mpirun() { "$PYTHON" "$MODEL" "$ASKED"; }\n' + blocks("sh")
    settings = {"PYTHON": sys.executable, "MODEL": model.__file__, "ASKED": asked}
    subprocess.run(["bash", "-ec", shell], env=os.environ | settings, check=True)
    script = [sys.executable, "-c", blocks("python")]
    printed = subprocess.run(script, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert blocks("text").removesuffix("  ...\n") in printed
    assert {path.name for path in Path().glob("*.png")} == set(re.findall(r"images/(\S+)\)", PAGE))
