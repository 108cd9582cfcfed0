"""Times dijkstra3d on a volume of bytes: `peer.py TASK FILE SHAPE START GOAL`.

`route` prints the seconds and the number of steps for each of the peer's modes. The two fields
print their seconds, and save their distances as FILE.out.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import dijkstra3d
import numpy as np


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result and the least time, over about three seconds."""
    start, least = time.perf_counter(), float("inf")
    while True:
        before = time.perf_counter()
        result = work()
        least = min(least, time.perf_counter() - before)
        if time.perf_counter() - start > 3:
            return result, least


def main() -> None:
    task, file, *triples = sys.argv[1:]
    # The peer works in Fortran order, so it gets the transpose, which needs no copy.
    shape, start, goal = (tuple(map(int, text.split(",")))[::-1] for text in triples)
    is_open = np.fromfile(file, dtype=bool).reshape(shape, order="F")
    weights = np.asfortranarray(np.where(is_open, np.float32(1), np.float32("inf")))
    if task == "route":
        weighted = partial(dijkstra3d.dijkstra, weights, start, goal, connectivity=6)
        for mode in (
            weighted,
            partial(weighted, bidirectional=True),
            partial(weighted, compass=True, compass_norm=1),
            partial(dijkstra3d.binary_dijkstra, is_open, start, goal, connectivity=6),
        ):
            path, seconds = timed(mode)
            is_route = len(path) > 1 and is_open[tuple(path.T)].all()
            print(seconds, len(path) - 1 if is_route else "inf")
        return
    if task == "field-6":
        work = partial(dijkstra3d.distance_field, weights, start, connectivity=6)
    else:
        work = partial(dijkstra3d.euclidean_distance_field, is_open, start)
    field, seconds = timed(work)
    field.T.tofile(file + ".out")
    print(seconds)


if __name__ == "__main__":
    main()
