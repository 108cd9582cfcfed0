"""Distances from many sources to many targets on a mesh, dense and sparse."""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaemi import _core, _options
from gaemi._arrays import Array
from gaemi._feedback import Report
from gaemi._surface.locations import Locations, are_points

_FLOATS = (np.dtype(np.float32), np.dtype(np.float64))

# The library's dense matrices take only vertices as targets, so points go through `distances`. A pair
# takes 64 bytes, and this many keep all cores busy.
_PAIRS_PER_BATCH = 1 << 20


def output(shape: tuple[int, int], dtype: Any, out: object) -> Array:
    """Return the array that takes a dense matrix."""
    if out is None:
        dtype = _options.dtype(dtype)
        if dtype not in _FLOATS:
            raise TypeError(f"dtype: got {dtype}; expected float32 or float64")
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype not in _FLOATS:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out: got {found}; expected an array of float32 or float64")
    if out.shape != shape:
        raise ValueError(f"out: its shape is {out.shape}; expected {shape}")
    if not out.flags.writeable:
        raise ValueError("out: it is read-only; expected an array that can be written")
    return out


def fill(
    mesh: _core.Mesh,
    sources: Locations,
    targets: Locations,
    out: Array,
    threads: int,
    report: Report | None,
) -> None:
    """Write the distance from each source to each target into `out`."""
    if out.size == 0:
        return
    if are_points(targets):
        for rows, block in _rows_to_points(mesh, sources, targets, threads, report):
            if np.any(np.isfinite(block) & (block > np.finfo(out.dtype).max)):
                raise ValueError("dtype: a distance is too large for float32; expected float64")
            out[rows] = block
    elif out.flags.aligned and (out.flags.c_contiguous or out.flags.f_contiguous):
        mesh.matrix(sources.reshape(-1), targets, out, threads, report)
    else:
        matrix = np.empty(out.shape, out.dtype)
        mesh.matrix(sources.reshape(-1), targets, matrix, threads, report)
        out[...] = matrix


def import_sparse() -> ModuleType:
    try:
        return import_module("scipy.sparse")
    except ImportError as error:
        message = 'Mesh.within needs SciPy; run `pip install scipy`, or install "gaemi[scipy]"'
        raise ImportError(message) from error


def sparse_parts(
    mesh: _core.Mesh,
    max_distance: float,
    sources: Locations,
    targets: Locations,
    threads: int,
    report: Report | None,
) -> tuple[Array, Array, Array]:
    """Return the three arrays of the compressed sparse row layout."""
    if len(targets) > np.iinfo(np.int32).max:
        raise ValueError(f"targets: got {len(targets)}; expected fewer than 2^31")
    distances, columns, row_starts = mesh.within(
        max_distance, sources.reshape(-1), targets.reshape(-1), threads, report
    )
    # SciPy gives both arrays of indices one type, and would otherwise copy the columns.
    if len(distances) <= np.iinfo(np.int32).max:
        return distances, columns, row_starts.astype(np.int32)
    return distances, columns, row_starts


def _rows_to_points(
    mesh: _core.Mesh, sources: Locations, targets: Locations, threads: int, report: Report | None
) -> Iterator[tuple[slice, NDArray[np.float64]]]:
    """Yield blocks of rows, each with its slice of the matrix. The pairs of one source share a search."""
    rows_per_batch = max(1, _PAIRS_PER_BATCH // len(targets))
    for first in range(0, len(sources), rows_per_batch):
        rows = slice(first, first + rows_per_batch)
        starts = np.repeat(sources[rows], len(targets), axis=0)
        goals = np.tile(targets, (len(sources[rows]), 1))
        share = _part_of(report, first * len(targets), len(starts), len(sources) * len(targets))
        lengths = mesh.distances(starts.reshape(-1), goals.reshape(-1), threads, share)
        yield rows, lengths.reshape(-1, len(targets))


def _part_of(report: Report | None, first: int, count: int, whole: int) -> Report | None:
    """Return a function that moves the bar of `whole` pairs over `count` of them, from `first`."""
    if report is None:
        return None
    return lambda phase, done, total: report(phase, first + count * done // max(total, 1), whole)
