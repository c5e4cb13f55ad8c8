#!/usr/bin/env python3
"""Draws the time per cell of one set, from the JSON of `make bench`, as an SVG."""

import argparse
import json
import math
import sys
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

WIDTH, TOP, ROW, AXIS = 820, 68, 30, 52
LEFT, RIGHT = 240, 630
INK, FAINT, GRID = "#1f2328", "#59636e", "#d8dee4"
PEER, CPU, GPU = "#818b98", "#0969da", "#1a7f37"
COLOURS = {
    "peer": PEER,
    "cpu": CPU,
    "gpu_kernel": GPU,
    "gpu_page_locked": GPU,
    "gpu_ordinary": GPU,
}
GPU_LABELS = {
    "gpu_kernel": "GPU, arrays on the device",
    "gpu_page_locked": "GPU, page-locked host arrays",
    "gpu_ordinary": "GPU, ordinary host arrays",
}


class Row(NamedTuple):
    label: str
    colour: str
    ns_per_cell: float


def rows_of(figures: dict[str, Any], set_name: str, names: dict[str, str]) -> list[Row]:
    """The first measurement of each way to run the set, in the order measured."""
    rows: dict[str, Row] = {}
    for found in figures["measurements"]:
        if (
            found["input"] == f"wsm5_in_{set_name}"
            and found["part"] in ("cpu", "threads", "kernel", "transfers")
            and found["method"] in COLOURS
            and found["result"] != "wrong"
        ):
            label = GPU_LABELS.get(found["method"]) or names.get(found["name"]) or found["name"]
            label = label.replace("avx512", "AVX-512").replace("avx2", "AVX2")
            rows.setdefault(label, Row(label, COLOURS[found["method"]], found["ns_per_cell"]))
    return list(rows.values())


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" style="{style}">'
        f"{escape(words)}</text>"
    )


def line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{GRID}"/>'


def rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"


def draw(rows: list[Row], title: str, machine: str) -> str:
    baseline = next((row for row in rows if row.colour == PEER), rows[0])
    rows = sorted(rows, key=lambda row: -row.ns_per_cell)
    lowest = math.floor(math.log10(rows[-1].ns_per_cell))
    highest = math.floor(math.log10(rows[0].ns_per_cell)) + 1
    bottom = TOP + ROW * len(rows)
    faint = f"fill:{FAINT}"

    def x_of(value: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(value) - lowest) / (highest - lowest)

    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + AXIS}" '
            f'viewBox="0 0 {WIDTH} {bottom + AXIS}" font-family="sans-serif" font-size="13" '
            f'fill="{INK}"><title>{escape(title)}</title>'
        ),
        '<rect width="100%" height="100%" fill="white"/>',
        text(16, 26, title, style="font-size:16px;font-weight:bold"),
        text(16, 46, machine, style=faint),
        text(RIGHT + 80, TOP - 4, "ns per cell", "end", faint),
        text(WIDTH - 16, TOP - 4, "speed-up", "end", faint),
        text(
            (LEFT + RIGHT) / 2,
            bottom + 38,
            "ns per cell, on a log scale",
            "middle",
            faint,
        ),
    ]
    for power in range(lowest, highest + 1):
        x = x_of(10.0**power)
        parts += [
            line(x, TOP, x, bottom),
            text(x, bottom + 17, f"{10.0**power:g}", "middle", faint),
        ]
    for number, row in enumerate(rows):
        y = TOP + ROW * (number + 0.5)
        speed_up = rounded(baseline.ns_per_cell / row.ns_per_cell)
        parts += [
            line(LEFT, y, RIGHT, y),
            text(LEFT - 14, y + 4, row.label, "end"),
            f'<circle cx="{x_of(row.ns_per_cell):.1f}" cy="{y:.1f}" r="7" fill="{row.colour}"/>',
            text(RIGHT + 80, y + 4, rounded(row.ns_per_cell), "end"),
            text(WIDTH - 16, y + 4, f"{speed_up} \N{MULTIPLICATION SIGN}", "end"),
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="as wsm5_bench --targets --json writes it")
    parser.add_argument("svg", type=Path)
    parser.add_argument("--set", default="004", choices=["004", "005", "006", "010"])
    parser.add_argument(
        "--name",
        nargs=2,
        action="append",
        default=[],
        metavar=("PEER", "LABEL"),
        help="what to call a peer, as in --name wrf.so 'WRF, default flags'",
    )
    given = parser.parse_args()
    try:
        figures = json.loads(given.json.read_text(encoding="utf-8"))
        rows = rows_of(figures, given.set, dict(given.name))
        if not rows:
            parser.error(f"{given.json} has no target's measurement on set {given.set}")
        machine = " and ".join(filter(None, [figures["cpu"], figures["gpu"]]))
        title = f"One WSM5 step on set {given.set}, in single precision"
        given.svg.write_text(draw(rows, title, machine), encoding="utf-8")
    except (OSError, ValueError, KeyError, TypeError) as cause:
        print(f"cannot draw {given.json} as {given.svg}: {cause!r}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
