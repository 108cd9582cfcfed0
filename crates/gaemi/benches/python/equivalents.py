"""Runs both calls in each row of the docs' table of equivalents: `equivalents.py PAGE`.

Fails unless they give the same numbers, and prints the number of rows.
"""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

import gaemi

MODULES = {
    "dijkstra3d": "dijkstra3d",
    "skimage.graph": "skimage.graph",
    "pygeodesic": "pygeodesic.geodesic",
    "tvb-gdist": "gdist",
}
ROW = re.compile(r"^\| ([\w.-]+) \| `([^`]+)` \| `([^`]+)` \|$", re.MULTILINE)

# A field is float32, and dijkstra3d also sums in that type.
TOLERANCE = 1e-5
SEEDS = 5


def volume_inputs(rng: np.random.Generator) -> dict[str, Any]:
    """Random costs, among which no two routes tie."""
    shape = (19, 24, 31)
    mask = rng.random(shape) < 0.75
    mask[:3, :3, :3] = mask[-3:, -3:, -3:] = True
    return {
        "mask": mask,
        "cost": np.where(mask, rng.uniform(1, 9, shape), np.inf).astype(np.float32),
        "a": (1, 0, 2),
        "b": (17, 23, 29),
        "size": (2.0, 1.0, 0.5),
        "peer": {"moves": 26, "cut_corners": True},
    }


def mesh_inputs(rng: np.random.Generator) -> dict[str, Any]:
    """Rough hills over a square grid."""
    side = 20
    rows, columns = np.divmod(np.arange(side * side), side)
    corners = np.flatnonzero((rows < side - 1) & (columns < side - 1))[:, np.newaxis]
    triangles = [corners + [0, 1, side], corners + [1, side + 1, side]]
    chosen = rng.choice(side * side, 30, replace=False).astype(np.int32)
    return {
        "v": np.column_stack([rows, columns, rng.random(side * side)]),
        "f": np.concatenate(triangles).astype(np.int32),
        "i": int(chosen[0]),
        "j": int(chosen[1]),
        "sources": chosen[:5],
        "targets": chosen[5:],
        "radius": 3.3,
    }


def main() -> None:
    rows = ROW.findall(Path(sys.argv[1]).read_text())
    assert {peer for peer, _, _ in rows} == set(MODULES), "a peer has no row"
    for seed in range(SEEDS):
        rng = np.random.default_rng(seed)
        names = volume_inputs(rng) | mesh_inputs(rng)
        names |= {"np": np, "Volume": gaemi.Volume, "Mesh": gaemi.Mesh}
        for peer, their_call, our_call in rows:
            module = import_module(MODULES[peer])
            their_names = {name: getattr(module, name) for name in dir(module)}
            theirs = eval(their_call, their_names | names)
            ours = eval(our_call, names)
            np.testing.assert_allclose(ours, theirs, TOLERANCE, atol=1e-9, err_msg=their_call)
    print(len(rows))


if __name__ == "__main__":
    main()
