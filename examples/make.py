"""Makes the example files that are not typed by hand. Needs NumPy, SciPy, NiBabel and Rasterio."""

from pathlib import Path

import nibabel
import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

HERE = Path(__file__).parent
# The size of a cell of the vessel, in millimetres.
SPACING = (0.5, 0.5, 0.75)


def rock(side: int = 64, grains: int = 330) -> NDArray[np.bool_]:
    """The pores between overlapping round grains."""
    rng = np.random.default_rng(5)
    cells = np.moveaxis(np.indices((side, side, side)), 0, -1)
    pores = np.ones((side, side, side), dtype=bool)
    for _ in range(grains):
        centre, radius = rng.uniform(-4, side + 4, 3), rng.uniform(6, 10)
        pores &= ((cells - centre) ** 2).sum(axis=-1) > radius**2
    return pores


def vessel() -> NDArray[np.bool_]:
    """A winding trunk that forks into two thinner branches: balls strung along three curves."""
    t = np.linspace(0, 1, 200)
    bend = np.sin(np.pi * t)
    wave = np.sin(2 * np.pi * t)
    # Each curve has the x, y and z of its balls, and their radius, in millimetres.
    trunk = [3 + 27 * t, 18 + 6 * wave, 7.5 + 1.5 * bend, 3.2 - 0.4 * t]
    left = [30 + 22 * t, 18 + 10 * t + 7 * bend, 7.5 - 1.5 * bend, 2.8 - 0.6 * t]
    right = [30 + 22 * t, 18 - 10 * t - 4 * wave, 7.5 + wave, 2.6 - 0.8 * t]
    points = np.moveaxis(np.indices((112, 72, 20)), 0, -1) * SPACING
    inside = np.zeros(points.shape[:3], dtype=bool)
    for *centre, radius in np.hstack([trunk, left, right]).T:
        inside |= ((points - centre) ** 2).sum(axis=-1) <= radius**2
    return inside


def centring_cost(inside: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Least in the middle of a vessel, and infinite outside it."""
    depth: NDArray[np.float64] = ndimage.distance_transform_edt(inside, sampling=SPACING)
    with np.errstate(divide="ignore"):
        return (1 / depth**4).astype(np.float32)


def save_scan(name: str, values: NDArray[np.generic]) -> None:
    """A NIfTI file with the vessel's spacing."""
    image = nibabel.Nifti1Image(values, np.diag([*SPACING, 1]))
    image.header.set_xyzt_units("mm")
    nibabel.save(image, HERE / name)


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


def save_hills(side: int = 17) -> None:
    """Rolling ground on a square grid as an OBJ file, and the vertices that lie in its lake."""
    numbers = np.arange(side * side).reshape(side, side)
    x, y = np.divmod(numbers.ravel(), side)
    from_lake = np.hypot((x - 8) / 5, (y - 7) / 2.2)
    z = 1.5 * np.sin(0.6 * x) * np.cos(0.5 * y) * np.minimum(from_lake / 2, 1)
    first = numbers[:-1, :-1].reshape(-1, 1)
    triangles = (first + [0, side, side + 1, 0, side + 1, 1]).reshape(-1, 3)
    with (HERE / "hills.obj").open("w") as file:
        np.savetxt(file, np.column_stack([x, y, z.round(2) + 0.0]), "v %g %g %g")
        np.savetxt(file, triangles + 1, "f %d %d %d")
    np.savetxt(HERE / "hills-lake.txt", np.flatnonzero(from_lake < 1), "%d")


def save_terrain(rows: int = 120, columns: int = 180, size: float = 30) -> None:
    """Made-up mountains in UTM zone 32N, as a GeoTIFF of heights in metres. A lake has no data."""
    rng = np.random.default_rng(3)
    y, x = np.indices((rows, columns)) * size
    ridge = 520 * np.exp(-(((x - 2900 + 0.35 * y) / 750) ** 2))
    saddle = 1 - 0.7 * np.exp(-(((y - 900) / 420) ** 2))
    heights = 900 + ridge * saddle + 0.04 * x
    for width, amplitude in [(12, 55), (4, 12), (1.5, 2)]:
        noise = ndimage.gaussian_filter(rng.normal(size=x.shape), width)
        heights += amplitude * noise / noise.std()
    is_lake = (heights < np.quantile(heights[x > 3300], 0.12)) & (x > 3300)
    transform = rasterio.Affine(size, 0, 500_000, 0, -size, 5_200_000)
    layout = {"dtype": "int16", "nodata": -9999, "compress": "deflate", "predictor": 2}
    with rasterio.open(
        HERE / "terrain.tif", "w", "GTiff", columns, rows, 1, "EPSG:32632", transform, **layout
    ) as file:
        file.write(np.where(is_lake, -9999, heights.round()).astype(np.int16), 1)


if __name__ == "__main__":
    np.savez_compressed(HERE / "rock.npz", pores=rock())
    (HERE / "knot.ply").write_bytes(knot())
    save_hills()
    save_terrain()
    inside = vessel()
    save_scan("vessel.nii.gz", inside.astype(np.uint8))
    save_scan("vessel-cost.nii.gz", centring_cost(inside))
