"""Makes the example files that are not typed by hand. Needs NumPy."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent


def rock(side: int = 64, grains: int = 330) -> NDArray[np.bool_]:
    """The pores between overlapping round grains."""
    rng = np.random.default_rng(5)
    cells = np.stack(np.indices((side, side, side)), axis=-1)
    pores = np.ones((side, side, side), dtype=bool)
    for _ in range(grains):
        centre, radius = rng.uniform(-4, side + 4, 3), rng.uniform(6, 10)
        pores &= ((cells - centre) ** 2).sum(axis=-1) > radius**2
    return pores


if __name__ == "__main__":
    np.savez_compressed(HERE / "rock.npz", pores=rock())
