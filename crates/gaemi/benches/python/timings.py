"""Times the package on a cube of booleans: `timings.py TASK FILE ORDER`.

- `field` prints the seconds from array to array, and the sum of the distances.
- `dijkstra3d` prints that peer's seconds for the same field, and then gaemi's.
- `route` prints the seconds of a short route through a volume that is built.
"""

import sys
import timeit
from collections.abc import Callable

import dijkstra3d
import numpy as np
from numpy.typing import NDArray

import gaemi

START = (0, 0, 0)


def least_seconds(work: Callable[[], object], *, repeat: int, number: int = 1) -> float:
    return min(timeit.repeat(work, repeat=repeat, number=number)) / number


def field(mask: NDArray[np.bool_]) -> NDArray[np.float32]:
    return gaemi.Volume(mask).field(START, threads=1).distances


def main() -> None:
    task, file, order = sys.argv[1:]
    cells = np.fromfile(file, dtype=bool)
    side = round(cells.size ** (1 / 3))
    mask = cells.reshape((side,) * 3, order="C" if order == "C" else "F")

    if task == "field":
        distances = field(mask)
        total = distances[np.isfinite(distances)].sum(dtype=np.float64)
        print(least_seconds(lambda: field(mask), repeat=15), total)
    elif task == "dijkstra3d":
        # The peer has no 6-move field for a mask. Making its weights is not timed.
        weights = np.where(mask, np.float32(1), np.float32("inf"))

        def peer() -> object:
            return dijkstra3d.distance_field(weights, START, connectivity=6)

        assert np.array_equal(np.asarray(peer()), field(mask))
        print(least_seconds(peer, repeat=2), least_seconds(lambda: field(mask), repeat=15))
    else:
        volume = gaemi.Volume(mask)
        middle = (side // 2,) * 3
        start = tuple(np.argwhere(mask[middle[0] :, middle[1] :, middle[2] :])[0] + middle)
        goal = np.argwhere(volume.field(start).distances == 10)[0]
        ends = tuple(map(int, start)), tuple(goal.tolist())
        print(least_seconds(lambda: volume.route(*ends), repeat=20, number=2000))


if __name__ == "__main__":
    main()
