"""Steps a wrfout once and plots its radar reflectivity: python reflectivity.py [WRFOUT]"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import wsm5

# The bundled storm is in the checkout, in this example's installation, or where pip put it.
here = Path(__file__).parent
folders = here / "../data", here / "../../../wsm5", Path(sys.prefix, "share/wsm5")
paths = sys.argv[1:] or [str(path) for one in folders for path in one.glob("wrfout_supercell.nc")]
state = wsm5.read(paths[0] if paths else sys.exit(__doc__))
wsm5.step(state, diagnostics=True)

dbz = state["refl_10cm"]  # (nj, nk, ni)
row = int(dbz.max(axis=(1, 2)).argmax())
height = (state["delz"][row].cumsum(axis=0) - state["delz"][row] / 2) / 1000
column = np.broadcast_to(np.arange(dbz.shape[2]), height.shape)
levels = np.arange(0, 70, 5)

figure, (top, side) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
shading = top.contourf(dbz.max(axis=1), levels, extend="max")
top.axhline(row, color="black", linestyle="--", linewidth=1)
top.set(title="Largest in each column", xlabel="i", ylabel="j", aspect="equal")
top.locator_params(integer=True)
side.contourf(column, height, dbz[row], levels, extend="max")
side.set(title=f"Section at j = {row}", xlabel="i", ylabel="height above ground (km)")
figure.colorbar(shading, ax=side, label="reflectivity (dBZ)")
figure.savefig("reflectivity.png", bbox_inches="tight")
print(f"Wrote reflectivity.png; the strongest echo is {dbz.max():.1f} dBZ.")
