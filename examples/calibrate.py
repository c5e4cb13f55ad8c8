"""Recovers three levers from a forced column's rain and snow, by Gauss-Newton on tangents."""

import matplotlib.pyplot as plt
import numpy as np

import wsm5

TRUTH = {"prevp": 0.6, "snow_fall": 1.3, "rain_fall": 0.8}
STEPS, DT = 180, 30
height = np.arange(125, 9000, 250)
kelvin = 291 - 0.0065 * height
vapour = 9e-3 * np.exp(-height / 2300)
moistening = 1.5e-6 * DT * np.exp(-(((height - 4000) / 1300) ** 2))


def observe(factors: np.ndarray, lever: str | None = None) -> np.ndarray:
    """Rain and snow in g/kg every five minutes, or their slopes by a lever's logarithm."""
    scale = dict(zip(TRUTH, factors, strict=True))
    state = wsm5.from_sounding(height, temperature=kelvin, q=vapour, dt=DT)
    now, seen = dict(state), []
    change: dict[str, np.ndarray] = {}
    for step in range(1, STEPS + 1):
        now["q"] = now["q"] + moistening
        levers = {lever: scale[lever]} if lever else {}
        now, change = wsm5.jvp(now, change, DT, levers=levers, scale=scale)
        if step % 10 == 0:
            found = change if lever else now
            seen.append(1e3 * (found["qr"] + found["qs"]))
    return np.array(seen)


observed = observe(np.array([*TRUTH.values()]))
guess = np.ones(3)
guesses = [guess]
for _ in range(8):
    slopes = np.stack([observe(guess, lever).ravel() for lever in TRUTH], axis=1)
    move = np.linalg.lstsq(slopes, (observed - observe(guess)).ravel(), rcond=None)[0]
    guess = guess * np.exp(move.clip(-0.3, 0.3))  # the slopes hold only nearby
    guesses.append(guess)
print(", ".join(f"{name} {value:.4f}" for name, value in zip(TRUTH, guess, strict=True)))

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
left.plot(observed[-1], height / 1000, "o", color="black", markersize=3, label="observed")
left.plot(observe(guesses[0])[-1], height / 1000, "--", color="grey", label="first guess")
left.plot(observe(guess)[-1], height / 1000, color="black", linewidth=1, label="calibrated")
left.set(xlabel="rain and snow after 90 minutes (g/kg)", ylabel="height (km)")
left.legend(frameon=False)
for (name, truth), path in zip(TRUTH.items(), np.transpose(guesses), strict=True):
    (line,) = right.plot(path, "o-", markersize=4, label=name)
    right.axhline(truth, color=line.get_color(), linestyle=":")
right.set(xlabel="iteration", ylabel="factor; dotted, the truth")
right.legend(frameon=False)
figure.savefig("calibrate.png", dpi=110)
