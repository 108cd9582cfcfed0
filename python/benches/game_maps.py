"""Times routes with 8 moves on Moving AI's maps beside tcod's A*: `game_maps.py`.

It needs tcod, and GAEMI_DATA to name the folder that holds the maps and their scenarios.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path

import gaemi

# Each map's targets for one route and for its whole scenario, as multiples of tcod's speed.
TARGETS = {"Berlin_0_256": (40, 50), "8room_000": (10, 35), "maze512-1-0": (10, 40)}
# Every so many rows of a scenario are timed one by one.
SCENARIO_STEP = 20
REPEATS = 5


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """Return the result and the least time."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, min(times)


def time_map(path: Path, cut_corners: bool) -> None:
    rows = Path(f"{path}.scen").read_text().splitlines()[1:]
    queries = np.array([row.split()[4:] for row in rows], float)
    cells = queries[:, :4].astype(int)
    pairs = cells[::SCENARIO_STEP].tolist()
    volume = gaemi.Volume.read(path, cut_corners=cut_corners)
    peer = tcod.path.AStar(volume.to_mask().astype(np.int8), diagonal=2**0.5)

    paths, their_time = timed(lambda: [peer.get_path(*pair) for pair in pairs])
    routes, route_time = timed(lambda: [volume.route(tuple(p[:2]), tuple(p[2:])) for p in pairs])
    # Each call starts from nothing.
    lengths, whole_time = timed(lambda: volume.distances(cells[:, :2], cells[:, 2:], threads=1))

    assert lengths[::SCENARIO_STEP].tolist() == [route.length for route in routes]
    if cut_corners:
        # tcod cuts corners, and its routes are not always the shortest.
        steps = [
            np.diff([pair[:2], *cells], axis=0) for pair, cells in zip(pairs, paths, strict=True)
        ]
        assert (
            lengths[::SCENARIO_STEP] <= [np.hypot(*each.T).sum() + 1e-6 for each in steps]
        ).all()
    else:
        assert np.allclose(lengths, queries[:, 4], rtol=1e-5)

    theirs = their_time / len(pairs)
    ratios = [theirs * len(pairs) / route_time, theirs * len(rows) / whole_time]
    figures = [
        f"**{ratio:.0f}x** | {target}x"
        for ratio, target in zip(ratios, TARGETS[path.stem], strict=True)
    ]
    name = f"{path.stem}, corners cut" if cut_corners else path.stem
    print(f"| {name} | {1e3 * theirs:.2f} ms | {' | '.join(figures)} |", flush=True)


def main() -> None:
    print("| Map | tcod's A* | One route | Target | The whole scenario | Target |")
    print("|---|--:|--:|--:|--:|--:|")
    for cut_corners in (False, True):
        for name in TARGETS:
            time_map(next(Path(os.environ["GAEMI_DATA"]).rglob(f"{name}.map")), cut_corners)


if __name__ == "__main__":
    main()
