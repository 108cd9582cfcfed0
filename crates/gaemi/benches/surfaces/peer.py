"""Times pygeodesic: `peer.py FOLDER field SOURCE` or `peer.py FOLDER routes A B A B ...`.

FOLDER has the points as float64 and the triangles as int32. Prints the seconds and the bytes that
the mesh and the search added to the process, then each distance.
"""

import sys
import time
from pathlib import Path

import numpy as np
from pygeodesic.geodesic import PyGeodesicAlgorithmExact


def resident(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith(key))


def main() -> None:
    folder, task, *numbers = sys.argv[1:]
    vertices = np.array(numbers, dtype=np.int32)
    points = np.fromfile(f"{folder}/points.raw").reshape(-1, 3)
    triangles = np.fromfile(f"{folder}/triangles.raw", dtype=np.int32).reshape(-1, 3)
    before = resident("VmRSS")
    peer = PyGeodesicAlgorithmExact(points, triangles)
    start, least = time.perf_counter(), float("inf")
    while time.perf_counter() - start < 3:
        began = time.perf_counter()
        if task == "field":
            distances = peer.geodesicDistances(vertices)[0]
        else:
            pairs = vertices.reshape(-1, 2, 1)
            distances = [peer.geodesicDistances(a, b, 0.0)[0][0] for a, b in pairs]
        least = min(least, time.perf_counter() - began)
    print(least, resident("VmHWM") - before)
    print(*distances)


if __name__ == "__main__":
    main()
