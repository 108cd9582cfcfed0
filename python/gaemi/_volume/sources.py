"""The question that a field answers: its sources, their labels, and its limit."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaemi import _arrays, _core
from gaemi._arrays import Array
from gaemi._feedback import Report, warn
from gaemi._volume import ends
from gaemi._volume import grid as grids
from gaemi._volume.axes import Axes
from gaemi._volume.cells import CellArray
from gaemi._volume.described import describe
from gaemi._volume.ends import Slices
from gaemi._volume.space import Space


@dataclass(frozen=True)
class FieldQuery:
    """The checked arguments of `Volume.field`. A field keeps them, to find its routes on demand."""

    space: Space
    cells: ends.Parsed
    # The nonzero values of a label image, in C order.
    labels: NDArray[np.int64] | None
    max_distance: float
    threads: int

    def search(
        self, *, nearest: bool, routes: bool, report: Report | None
    ) -> tuple[NDArray[np.float32], NDArray[np.signedinteger[Any]] | None, _core.Routes | None]:
        """Return the distances, and the nearest sources and the routes if they are asked for."""
        space = self.space
        sources = ends.to_core(self.cells, space.shape, with_labels=nearest)
        buffer, labels, tree, needs_corners_cut = space.core.field(
            sources, self.labels, self.max_distance, nearest, routes, self.threads, report
        )
        # A search for the routes alone repeats one that has warned already.
        if needs_corners_cut and (nearest or not routes):
            warn(
                "with `cut_corners=True`, which lets diagonal steps pass solid cells, "
                "at least twice as many cells can be reached"
            )
        distances = np.asarray(buffer).reshape(space.shape)
        return distances, None if labels is None else labels.reshape(space.shape), tree

    def warn_of_solid_sources(self, distances: NDArray[np.float32]) -> None:
        """Warn of the listed sources that the field has not reached: an open one is at 0."""
        if isinstance(self.cells, np.ndarray):
            cells = self.cells[:, -distances.ndim :]
            warn_of_solid_sources(cells, np.isinf(distances[tuple(cells.T)]))

    def to_state(self) -> dict[str, Any]:
        """Return the query in plain values, for a pickle."""
        sources: dict[str, Any]
        if isinstance(self.cells, _core.Grid):
            sources = {"mask": grids.to_state(self.cells), "labels": self.labels}
        elif isinstance(self.cells, Slices):
            sources = {"ranges": self.cells.ranges}
        else:
            sources = {"cells": self.cells}
        volume = self.space.to_state()
        return {"volume": volume, "sources": sources, "max_distance": self.max_distance}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "FieldQuery":
        sources = state["sources"]
        cells: ends.Parsed
        if "mask" in sources:
            cells = grids.from_state(sources["mask"])
        else:
            cells = Slices(sources["ranges"]) if "ranges" in sources else sources["cells"]
        space = Space.from_state(state["volume"])
        return cls(space, cells, sources.get("labels"), state["max_distance"], threads=0)


def checked_sources(
    sources: object, labels: object, axes: Axes
) -> tuple[ends.Parsed, NDArray[np.int64] | None]:
    """Return a copy of the cells of the user's `sources` or `labels`, and of their labels."""
    if (sources is None) == (labels is None):
        found = "neither sources nor" if sources is None else "both sources and"
        raise TypeError(f"got {found} labels; expected one of them")
    if labels is not None:
        mask, values = _label_image(labels, axes)
        warn_if_all_are_sources("labels", len(values), math.prod(axes.shape))
        return mask, values
    cells = ends.parse("sources", sources, axes)
    if isinstance(cells, np.ndarray) and len(cells) == 0:
        raise ValueError("sources: there are none; expected at least one")
    if isinstance(cells, _core.Grid):
        warn_if_all_are_sources("sources", cells.open_count(), math.prod(axes.shape))
    return cells, None


def warn_if_all_are_sources(name: str, source_count: int, cell_count: int) -> None:
    if source_count == cell_count:
        warn(f"{name}: every cell is a source; a background should be 0")


def warn_of_solid_sources(cells: Array, is_solid: NDArray[np.bool_]) -> None:
    rows = np.flatnonzero(is_solid)
    if len(rows) > 0:
        warn(
            f"sources[{rows[0]}]: skipped the solid cell {tuple(cells[rows[0]].tolist())}; in all, "
            f"{len(rows)} of {len(cells)} are solid"
        )


def _label_image(labels: object, axes: Axes) -> tuple[_core.Grid, NDArray[np.int64]]:
    """Return the nonzero cells, and their values. NaN and masked cells are not sources."""
    loaded = CellArray(describe("labels", labels), axes).load()
    image = np.asarray(loaded)
    masked = _arrays.hidden_items(loaded)
    is_source = np.empty(axes.shape, np.bool_)
    values = []
    for piece in _arrays.pieces(image):
        part = image[piece]
        is_source[piece] = (part != 0) & ~np.isnan(part)
        if masked is not None:
            is_source[piece] &= ~masked[piece]
        values.append(_whole_labels(part[is_source[piece]]))
    if not any(len(part) for part in values):
        raise ValueError("labels: all are 0; expected at least one source")
    return grids.build(is_source, None), np.concatenate(values)


def _whole_labels(values: Array) -> NDArray[np.int64]:
    labels, is_label = _arrays.as_labels(values)
    if not is_label.all():
        raise ValueError(
            f"labels: it has the value {values[~is_label][0]}; expected whole numbers from 1 to "
            "2^63 - 1, and 0 where there is no source"
        )
    return labels
