"""Counts how often yardsticks judge wrongly, on runs of a small two-dimensional cloud model.

An innocent run starts with the last bits of its vapour moved, as a yardstick does. A faulty run
also has one fault in its microphysics. Every ten minutes of an hour are judged.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import wsm5

Array = NDArray[np.float32]
Physics = Callable[[wsm5.State], object]

NK, NI, DZ, DX, DT = 32, 96, 500.0, 750.0, 5.0
FRAMES, STEPS_PER_FRAME = 6, 120
INNOCENT_RUNS, YARDSTICKS = 20, (1, 3)
CARRIED = ("th", "q", "qc", "qr", "qi", "qs")
HEIGHT = (np.arange(NK) + 0.5)[:, None] * DZ
AIR = wsm5.WRF_CONSTANTS


class Storm(NamedTuple):
    shear: float  # m/s over the lowest 3 km
    vapour: float  # kg/kg at the ground


STORMS = (Storm(0, 0.012), Storm(8, 0.013), Storm(15, 0.014))


def first_state(storm: Storm) -> wsm5.State:
    """Weisman and Klemp's sounding of 1982, with a warm bubble."""
    share = np.minimum(HEIGHT / 12000, 1) ** 1.25
    th = (300 + 43 * share) * np.exp(AIR.g * np.maximum(HEIGHT - 12000, 0) / (AIR.cpd * 213))
    pii = 1 - np.cumsum(AIR.g * DZ / (AIR.cpd * th), axis=0) + AIR.g * DZ / (2 * AIR.cpd * th)
    p, kelvin = 1e5 * pii ** (AIR.cpd / AIR.rd), th * pii
    saturated = 380 / p * np.exp(17.27 * (kelvin - 273.15) / (kelvin - 35.86))
    radius = np.hypot((np.arange(NI) - NI / 2.1) * DX / 8000, (HEIGHT - 1500) / 1500)
    fields: dict[str, Any] = dict.fromkeys(CARRIED, 0) | {
        "th": th + 3 * np.cos(np.pi / 2 * np.minimum(radius, 1)) ** 2,
        "q": np.minimum((1 - 0.75 * share) * saturated, storm.vapour),
        "den": p / (AIR.rd * kelvin),
        "pii": pii,
        "p": p,
        "delz": DZ,
    }
    return wsm5.State({n: np.full((NK, NI), a, np.float32) for n, a in fields.items()}, dt=DT)


def slopes(values: Array, speed: Array, axis: int) -> Array:
    """Third order and upwind, times the speed. The sides are periodic."""
    ends = [(0, 0)] * values.ndim
    ends[axis] = (2, 2)
    wide = np.pad(values, ends, "wrap" if axis == -1 else "edge").swapaxes(axis, 0)
    a, b, c, d, e = (wide[n : len(wide) - 4 + n].swapaxes(axis, 0) for n in range(5))
    twelvefold = speed * (a - e + 8 * (d - b)) + abs(speed) * (a + e - 4 * (b + d) + 6 * c)
    return np.asarray(twelvefold / 12, np.float32)


class Flow:
    """Boussinesq, between two lids. The last of its variables is the vorticity."""

    def __init__(self, storm: Storm) -> None:
        self.wind = (storm.shear * (np.minimum(HEIGHT / 3000, 1) - 0.8)).astype(np.float32)
        orders = np.arange(1, NK + 1) * np.pi / (NK * DZ)
        self.modes = np.sin(HEIGHT * orders) * np.sqrt(2 / NK)
        self.waves = 2 * np.pi * np.fft.rfftfreq(NI, DX)
        self.slopes = np.cos(HEIGHT * orders) * orders * np.sqrt(2 / NK)
        self.laplacian = -(orders[:, None] ** 2 + self.waves**2)

    def tendencies(self, variables: Array) -> Array:
        stream = np.fft.rfft(self.modes.T @ variables[-1]) / self.laplacian
        u = (self.slopes @ np.fft.irfft(stream)).astype(np.float32) + self.wind
        w = (self.modes @ np.fft.irfft(-1j * self.waves * stream)).astype(np.float32)
        change = -slopes(variables, u, -1) / DX - slopes(variables, w, -2) / DZ
        buoyancy = AIR.g * (variables[0] / 310 + 0.61 * variables[1] - variables[2:-1].sum(0))
        change[-1] -= (np.roll(buoyancy, -1, -1) - np.roll(buoyancy, 1, -1)) / (2 * DX)
        return change.astype(np.float32)


def run(storm: Storm, seed: int, physics: Physics, scratch: str) -> str:
    """Gives the folder of its frames."""
    state, flow, folder = first_state(storm), Flow(storm), mkdtemp(dir=scratch)
    if seed:
        towards = np.random.default_rng(seed).integers(2, size=(NK, NI)).astype(np.float32)
        state["q"] = np.nextafter(state["q"], towards)
    variables = np.stack([*(state[name] for name in CARRIED), np.zeros((NK, NI), np.float32)])
    state.update(zip(CARRIED, variables, strict=False))
    for step in range(1, FRAMES * STEPS_PER_FRAME + 1):
        variables += DT * flow.tendencies(variables + DT / 2 * flow.tendencies(variables))
        physics(state)
        if step % STEPS_PER_FRAME == 0:
            wsm5.write(f"{folder}/{step:04}", state, "output")
    return folder


def faults() -> Iterator[tuple[str, Physics]]:
    for name in "pracw", "prevp", "psacw", "psaut", "pidep", "psmlt", "rain_fall", "snow_fall":
        for size, factor in ("10 % off", 1.1), ("1 % off", 1.01), ("0.1 % off", 1.001):
            yield size, partial(wsm5.step, scale={name: factor})


def report(scratch: str) -> None:
    runs: Counter[str] = Counter()
    wrong: Counter[tuple[str, int]] = Counter()
    for storm in STORMS:
        seeds = itertools.count()
        reference = run(storm, next(seeds), wsm5.step, scratch)
        yardsticks = [run(storm, next(seeds), wsm5.step, scratch) for _ in range(max(YARDSTICKS))]
        innocent: list[tuple[str, Physics]] = [("innocent", wsm5.step)] * INNOCENT_RUNS
        for kind, physics in [*innocent, *faults()]:
            result = run(storm, next(seeds), physics, scratch)
            runs[kind] += 1
            for count in YARDSTICKS:
                passed = wsm5.compare(result, reference, yardstick=yardsticks[:count]).passed
                wrong[kind, count] += passed != (kind == "innocent")
    for kind, total in runs.items():
        counts = ", ".join(f"{wrong[kind, count]} with {count}" for count in YARDSTICKS)
        verdict = "fail" if kind == "innocent" else "pass"
        print(f"{kind}: of {total} runs, these {verdict}: {counts} yardsticks")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        report(folder)
