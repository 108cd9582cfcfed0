"""Times `gaemi.dask.field` beside the field in memory: `blocks.py FOLDER [WORD]`.

It runs the rows that contain WORD, and needs SciPy and about 10 GB in FOLDER. Each figure comes from
a process of its own, so that its peak memory is its own too. It runs on Linux.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import dask
import numpy as np
import zarr
from scipy import ndimage

import gaemi
import gaemi.dask

CHUNK = 128
FACE = np.s_[0, :, :]

# Blobs are smoothed noise. That repeats with this period, so that a large volume is quick to make.
PERIOD = 256
BLOB_RADIUS = 4.0


def make(folder: Path, kind: str, side: int) -> Path:
    """Return a Zarr array of blobs that fill half of it: as a mask, or with costs of 1 to 10."""
    path = folder / f"{kind}-{side}.zarr"
    if not (path / "zarr.json").exists():
        rng = np.random.default_rng(1)
        noise = rng.standard_normal((PERIOD,) * 3, np.float32)
        cells = ndimage.gaussian_filter(noise, BLOB_RADIUS, mode="wrap") > 0
        if kind == "costs":
            cells = np.where(cells, rng.uniform(1, 10, cells.shape), np.inf).astype(np.float32)
        array = zarr.create_array(path, shape=(side,) * 3, chunks=(CHUNK,) * 3, dtype=cells.dtype)
        for corner in np.ndindex((side // PERIOD,) * 3):
            array[tuple(slice(PERIOD * at, PERIOD * (at + 1)) for at in corner)] = cells
    return path


def measure(path: Path, workers: int, moves: int) -> dict[str, Any]:
    """Find one field in this process. With 0 workers, it is found in memory."""
    stored = zarr.open_array(path, mode="r")
    name = "mask" if stored.dtype == bool else "cost"
    cells: dict[str, Any] = {name: stored if workers > 0 else stored[:]}
    store = path.with_name("field.zarr")
    cpu = time.process_time()
    wall = time.perf_counter()
    if workers > 0:
        with dask.config.set(num_workers=workers):
            gaemi.dask.field(**cells, sources=FACE, moves=moves, store=store, overwrite=True)
    else:
        whole = gaemi.Volume(**cells, moves=moves).field(FACE, threads=1).distances
    figures = {"cpu": time.process_time() - cpu, "wall": time.perf_counter() - wall}
    figures["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000

    in_blocks = zarr.open_array(store, mode="r")
    if workers == 0:
        for first in range(0, len(whole), CHUNK):
            slab = np.s_[first : first + CHUNK]
            np.testing.assert_allclose(in_blocks[slab], whole[slab], rtol=2.0**-23)
    return {**figures, **in_blocks.attrs["gaemi"]}


def run(path: Path, workers: int, moves: int = 6) -> dict[str, Any]:
    command = [sys.executable, __file__, "--measure", str(path), str(workers), str(moves)]
    return dict(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))


def row(task: str, figures: dict[str, Any], remark: str) -> None:
    visits = figures["visits"] / figures["reached"]
    times = f"{figures['wall']:.1f} s | {figures['cpu']:.1f} s"
    print(
        f"| {task} | {visits:.1f} | {times} | {figures['megabytes']:.0f} MB | {remark} |",
        flush=True,
    )


def main() -> None:
    if sys.argv[1] == "--measure":
        print(json.dumps(measure(Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))))
        return
    folder = Path(sys.argv[1])
    word = "".join(sys.argv[2:])
    print("| Field | Visits a block | Time | CPU time | Peak memory | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for kind, moves in [("mask", 6), ("costs", 6), ("mask", 26)]:
        task = f"512^3, {kind}, {moves} moves"
        if word in task:
            path = make(folder, kind, 512)
            one = run(path, 1, moves)
            # This run also compares its answer with the one before.
            in_memory = run(path, 0, moves)
            ratio = one["cpu"] / in_memory["cpu"]
            row(f"{task}, one worker", one, f"**{ratio:.1f}** times the CPU time in memory")
            two = run(path, 2, moves)
            row(f"{task}, two workers", two, f"**{one['wall'] / two['wall']:.2f}x** one worker")
    task = "1024^3, mask, 6 moves, two workers"
    if word in task:
        row(task, run(make(folder, "mask", 1024), 2), "")


if __name__ == "__main__":
    main()
