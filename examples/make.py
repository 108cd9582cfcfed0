"""Makes the example files that are not typed by hand. Needs NumPy."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent


def rock(side: int = 64, grains: int = 330) -> NDArray[np.bool_]:
    """The pores between overlapping round grains."""
    rng = np.random.default_rng(5)
    cells = np.moveaxis(np.indices((side, side, side)), 0, -1)
    pores = np.ones((side, side, side), dtype=bool)
    for _ in range(grains):
        centre, radius = rng.uniform(-4, side + 4, 3), rng.uniform(6, 10)
        pores &= ((cells - centre) ** 2).sum(axis=-1) > radius**2
    return pores


def knot(rings: int = 120, sides: int = 12) -> bytes:
    """A tube around a trefoil knot, as a binary PLY file of quadrilaterals."""
    t = np.linspace(0, 2 * np.pi, rings, endpoint=False)
    path = np.stack(
        [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -np.sin(3 * t)], 1
    )
    ahead = np.roll(path, -1, axis=0) - np.roll(path, 1, axis=0)
    out = np.cross(ahead, [0, 0, 1])
    frame = np.stack([out, np.cross(out, ahead)], axis=1)
    frame /= np.linalg.norm(frame, axis=2, keepdims=True)
    turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    points = path[:, None] + 0.45 * np.stack([np.cos(turn), np.sin(turn)], axis=1) @ frame
    numbers = np.arange(rings * sides).reshape(rings, sides)
    shifts = [(0, 0), (0, -1), (-1, -1), (-1, 0)]
    faces = np.stack(
        [np.full_like(numbers, 4), *(np.roll(numbers, by, (0, 1)) for by in shifts)], 2
    )
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {numbers.size}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {numbers.size}\nproperty list int int vertex_indices\nend_header\n"
    )
    return header.encode() + bytes(points.astype("<f4")) + bytes(faces.astype("<i4"))


if __name__ == "__main__":
    np.savez_compressed(HERE / "rock.npz", pores=rock())
    (HERE / "knot.ply").write_bytes(knot())
