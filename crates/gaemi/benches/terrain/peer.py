"""Times SciPy's Dijkstra for hiking time over a square of float32 heights: `peer.py FILE SPACING`.

It prints the seconds of the search alone, from the middle cell, and saves FILE.seconds.
"""

import itertools
import sys
import time

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra


def hiking_graph(heights: np.ndarray, spacing: float) -> csr_array:
    """Return eight edges for each cell. One that would leave the map is a loop instead."""
    side = len(heights)
    cells = np.arange(heights.size, dtype=np.int32).reshape(heights.shape)
    targets = np.repeat(cells[..., None], 8, axis=2)
    seconds = np.ones(targets.shape)
    for move, steps in enumerate(filter(any, itertools.product((-1, 0, 1), repeat=2))):
        here = tuple(slice(max(-step, 0), side - max(step, 0)) for step in steps)
        there = tuple(slice(max(step, 0), side - max(-step, 0)) for step in steps)
        run = spacing * np.hypot(steps[0], steps[1])
        slope = (heights[there] - heights[here]) / run
        targets[..., move][here] = cells[there]
        seconds[..., move][here] = run / (6 / 3.6 * np.exp(-3.5 * np.abs(slope + 0.05)))
    starts = np.arange(0, targets.size + 1, 8, dtype=np.int32)
    return csr_array((seconds.ravel(), targets.ravel(), starts), shape=(heights.size,) * 2)


def main() -> None:
    file, spacing = sys.argv[1:]
    heights = np.fromfile(file, dtype=np.float32).astype(np.float64)
    side = round(heights.size**0.5)
    graph = hiking_graph(heights.reshape(side, side), float(spacing))
    least = float("inf")
    for _ in range(2):
        start = time.perf_counter()
        seconds = dijkstra(graph, indices=side // 2 * (side + 1))
        least = min(least, time.perf_counter() - start)
    seconds.astype(np.float32).tofile(file + ".seconds")
    print(least)


if __name__ == "__main__":
    main()
