"""Steps a storm with and without the evaporation of rain: python evaporation.py [WRFOUT]"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

import wsm5

# The bundled storm is in the checkout, in this example's installation, or where pip put it.
here = Path(__file__).parent
folders = here / "../data", here / "../../../wsm5", Path(sys.prefix, "share/wsm5")
paths = sys.argv[1:] or [str(path) for one in folders for path in one.glob("wrfout_supercell.nc")]
start = wsm5.read(paths[0] if paths else sys.exit(__doc__))
height = (start["delz"].cumsum(axis=1) - start["delz"] / 2).mean(axis=(0, 2)) / 1000
steps, dt = 25, 12
figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), sharey=True, layout="constrained")

for label, factor, style in (("with evaporation", 1, "-"), ("without", 0, "--")):
    state = start.copy()
    budget = dict.fromkeys(("pracw", "psmlt", "psfrz", "prevp", "rain_fall"), 0 * height)
    for _ in range(steps):
        wsm5.step(state, dt, rates=budget, scale={"prevp": factor})
        for name in budget:
            sign = 1 if wsm5.RATES[name].target == "qr" else -1
            budget[name] = budget[name] + sign * dt * state[name].mean(axis=(0, 2))
    for number, (name, gain) in enumerate(budget.items()):
        meaning = wsm5.RATES[name].meaning if factor else None
        left.plot(1000 * gain, height, style, color=f"C{number}", label=meaning)
    warming = ((state["th"] - start["th"]) * start["pii"]).mean(axis=(0, 2))
    fallen = (state["rain"] - start["rain"]).mean()
    right.plot(warming, height, style, color="black", label=f"{label}: {fallen:.2f} mm of rain")

left.set(title="The rain's budget", xlabel="gain (g/kg)", ylabel="height (km)", ylim=(0, 12))
right.set(title="Latent heating", xlabel="warming (K)")
left.legend(loc="upper left")
right.legend(loc=(0.02, 0.58))
figure.suptitle(f"{steps * dt // 60} minutes of microphysics alone, as means over the storm")
figure.savefig("evaporation.png")
print("Wrote evaporation.png.")
