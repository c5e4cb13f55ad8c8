"""Fails unless TODAY has every member of STORED, with its value: json_holds.py STORED TODAY"""

import json
import math
import sys
from pathlib import Path

# Only their presence is promised: sentences, the machine, and what a later rule or tuning sets.
WORDING = {"summary", "notes", "causes", "reason", "block_source"}
MACHINE = {"library_version", "cpu", "cpu_count"}
CHOICES = {"columns_allowed", "unjudged", "one_sided", "must", "goal"}


def check(stored, today, place):
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert name in today, f"{place} lacks {name}"
            if name not in WORDING | MACHINE | CHOICES:
                check(value, today[name], f"{place}.{name}")
    elif isinstance(stored, list):
        assert len(today) == len(stored), f"{place} has {len(today)} items, not {len(stored)}"
        for number, value in enumerate(stored):
            check(value, today[number], f"{place}[{number}]")
    elif isinstance(stored, float):
        assert math.isclose(today, stored, rel_tol=1e-12), f"{place} is {today}, not {stored}"
    else:
        assert today == stored, f"{place} is {today}, not {stored}"


check(*(json.loads(Path(name).read_text("utf-8")) for name in sys.argv[1:]), sys.argv[1])
