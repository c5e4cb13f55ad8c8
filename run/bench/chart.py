#!/usr/bin/env python3
"""Draws the time per cell of one set, from the JSON of `make bench`, as an SVG."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure

PEER, CPU, GPU = "#818b98", "#0969da", "#1a7f37"
COLOURS = {
    "peer": PEER,
    "cpu": CPU,
    "gpu_kernel": GPU,
    "gpu_page_locked": GPU,
    "gpu_pinned": GPU,
    "gpu_ordinary": GPU,
}
GPU_LABELS = {
    "gpu_kernel": "GPU, arrays on the device",
    "gpu_page_locked": "GPU, host arrays allocated pinned",
    "gpu_pinned": "GPU, pinned host arrays with halos",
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


def rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"


def draw(rows: list[Row], title: str, machine: str) -> Figure:
    baseline = next((row for row in rows if row.colour == PEER), rows[0])
    labels, colours, times = zip(*sorted(rows, key=lambda row: row.ns_per_cell), strict=True)
    figure = Figure(figsize=(9, 1.4 + 0.32 * len(rows)), layout="constrained")
    figure.suptitle(title, weight="bold")
    axes = figure.subplots()
    axes.scatter(times, labels, c=colours, s=90, zorder=2)
    axes.set(xscale="log", xlabel="ns per cell, on a log scale", ylim=(-0.6, len(rows) - 0.4))
    axes.set_title(machine, size="medium")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.4)
    figures = [
        f"{rounded(time)} ns, {rounded(baseline.ns_per_cell / time)} \N{MULTIPLICATION SIGN}"
        for time in times
    ]
    axes.secondary_yaxis("right").set_yticks(range(len(rows)), figures)
    return figure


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
        # Names stay text, also between dollar signs.
        with matplotlib.rc_context({"svg.fonttype": "none", "text.parse_math": False}):
            draw(rows, title, machine).savefig(given.svg, format="svg", metadata={"Date": None})
    except (OSError, ValueError, KeyError, TypeError) as cause:
        print(f"cannot draw {given.json} as {given.svg}: {cause!r}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
