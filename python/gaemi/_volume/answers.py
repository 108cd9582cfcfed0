"""Routes and fields in a volume."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gaemi import _arrays, _core, _files, _options
from gaemi._options import Path
from gaemi._volume import ends
from gaemi._volume.sources import FieldQuery
from gaemi._volume.space import Space


class VolumeRoute:
    """A shortest or cheapest route through a `Volume`. A notebook shows it as a picture.

    Attributes
    ----------
    points : (N, ndim) ndarray
        Every cell on the way, from the start to the goal. At any angle they are its corners instead,
        as floats, with a cell's centre at its indices.
    cells : (M, ndim) ndarray of intp
        Every cell that it passes, in order.
    length : float
        The length along its points, under the volume's spacing.
    cost : float
        The cost along its points. Without costs or a slope, that is its length.

    Examples
    --------
    >>> ground = np.array([[1, 9, 1], [1, 2, 1]])
    >>> route = gaemi.Volume(cost=ground, moves=4).route((0, 0), (0, 2))
    >>> route
    <VolumeRoute from (0, 0) to (0, 2): 5 points, length 4, cost 5>
    >>> ground[tuple(route.cells.T)]
    array([1, 1, 2, 1, 1])
    >>> gaemi.Volume(ground < 9, moves="any").route((0, 0), (0, 2)).points
    array([[0. , 0. ],
           [0.5, 0.5],
           [0.5, 1.5],
           [0. , 2. ]])
    """

    __slots__ = ("_placement", "_space", "cells", "cost", "length", "points")

    def __init__(
        self,
        space: Space | None,
        cells: NDArray[np.intp],
        corners: NDArray[np.float64] | None,
        length: float,
        cost: float,
    ) -> None:
        self._space = space
        # What a pickle keeps of the space.
        self._placement: _core.Placement | None = None
        self.cells = cells
        self.points: NDArray[Any] = cells if corners is None else corners
        self.length = length
        self.cost = cost

    def save(self, path: Path) -> None:
        """Save the route as a line, in the world's coordinates if its volume has a place there.

        Parameters
        ----------
        path : str or path-like
            A .csv table, a .geojson file for a GIS, or a .vtk file for 3D Slicer and ParaView.

        Examples
        --------
        >>> gaemi.Volume([[1, 1]]).route((0, 0), (0, 1)).save("route.csv")
        >>> print(open("route.csv").read(), end="")
        i,j
        0,0
        0,1
        """
        points = np.zeros((len(self.points), 3))
        points[:, -self.cells.shape[1] :] = self.points
        figures = self.length, self.cost
        _files.save(
            path,
            [".csv", ".geojson", ".vtk"],
            lambda draft, ending: self._own_placement().save_line(
                draft, ending, points.ravel(), figures
            ),
        )

    def _own_placement(self) -> _core.Placement:
        if self._space is not None:
            return self._space.placement()
        one_cell = np.ones((1,) * self.cells.shape[1], np.uint8)
        return self._placement or _core.Grid(one_cell, None).placement

    def __repr__(self) -> str:
        start = tuple(self.cells[0].tolist())
        goal = tuple(self.cells[-1].tolist())
        figures = f"{len(self.points)} points, length {self.length:g}"
        if self.cost != self.length:
            figures += f", cost {self.cost:g}"
        return f"<VolumeRoute from {start} to {goal}: {figures}>"

    def _repr_png_(self) -> bytes | None:
        if self._space is None:
            return None
        points = np.zeros((len(self.points), 3))
        ndim = len(self._space.shape)
        points[:, :ndim] = np.clip(self.points, -0.5, np.subtract(self._space.shape, 0.5))
        return self._space.core.route_png(points.reshape(-1))

    def __getstate__(self) -> dict[str, Any]:
        # The volume is only for the picture, and would make a small answer large.
        return {
            "points": self.points,
            "cells": self.cells,
            "length": self.length,
            "cost": self.cost,
            "placement": self._own_placement().arguments(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        points = state["points"]
        cells = state.get("cells", points)
        VolumeRoute.__init__(self, None, cells, points, state["length"], state["cost"])
        if "placement" in state:
            self._placement = _core.Placement(*state["placement"])


class VolumeField:
    """The distance from the nearest source to every cell of a `Volume`.

    A notebook shows it as a picture, and `numpy.asarray` gives its distances. Both arrays are
    writable.

    Attributes
    ----------
    distances : ndarray of float32
        The distance or the cost to each cell; in steps, within one float32 ulp. It is ``inf`` where
        a cell is solid, cannot be reached, or lies beyond `max_distance`.
    nearest : ndarray of int32 or int64, or None
        Each cell's nearest source, if that was asked for, and -1 where the distance is ``inf``.

    Examples
    --------
    >>> field = gaemi.Volume([[1, 1, 1, 1, 0]]).field([(0, 0), (0, 3)], nearest=True)
    >>> field.distances
    array([[ 0.,  1.,  1.,  0., inf]], dtype=float32)
    >>> field.nearest
    array([[ 0,  0,  1,  1, -1]], dtype=int32)
    """

    def __init__(
        self,
        query: FieldQuery,
        distances: NDArray[np.float32],
        nearest: NDArray[np.signedinteger[Any]] | None,
        routes: _core.Routes | None,
    ) -> None:
        self._query = query
        self._routes = routes
        self.distances = distances
        self.nearest = nearest

    def route_to(self, cell: ArrayLike) -> VolumeRoute | None:
        """Return the route from its nearest source to a cell.

        Unless the field has `nearest`, the first call searches the volume again, and keeps a few
        bytes for each cell. After that, the time for a route is proportional to its length.

        Parameters
        ----------
        cell : tuple of int
            Where the route ends. Negative indices count from the end.

        Returns
        -------
        VolumeRoute or None
            None if the cell's distance is ``inf``.

        Examples
        --------
        >>> field = gaemi.Volume([[1, 1, 1, 1, 1]]).field([(0, 0), (0, 4)])
        >>> field.route_to((0, 3)).points
        array([[0, 4],
               [0, 3]])
        """
        goal = ends.one_cell("cell", cell, self._query.space.axes)
        if self._routes is None:
            _, _, self._routes = self._query.search(nearest=False, routes=True, report=None)
        assert self._routes is not None
        parts = self._routes.route_to(goal)
        return None if parts is None else VolumeRoute(self._query.space, *parts)

    def save(self, path: Path, *, nearest: bool = False) -> None:
        """Save the distances, so that a viewer lays them over the volume's map or scan.

        Parameters
        ----------
        path : str or path-like
            A .npy, .tif, .nii or .nii.gz file. Over a map, a .tif file is a GeoTIFF.
        nearest : bool, default False
            Whether to save the nearest sources instead.

        Examples
        --------
        >>> gaemi.Volume([[1, 1, 0]]).field((0, 0)).save("field.npy")
        >>> np.load("field.npy")
        array([[ 0.,  1., inf]], dtype=float32)
        """
        values = (
            self._flat_nearest() if _options.flag("nearest", nearest) else self._flat_distances()
        )
        if values is None:
            raise ValueError("nearest: the field has none; expected a field with `nearest=True`")
        placement = self._query.space.placement()
        _files.save(
            path,
            [".npy", ".tif", ".tiff", ".nii", ".nii.gz"],
            lambda draft, ending: placement.save_array(draft, ending, values),
        )

    def _flat_distances(self) -> NDArray[np.float32]:
        return _arrays.converted(
            self.distances.reshape(self._query.space.shape), np.float32
        ).ravel()

    def _flat_nearest(self) -> NDArray[np.signedinteger[Any]] | None:
        if self.nearest is None:
            return None
        dtype = np.int32 if self.nearest.dtype == np.int32 else np.int64
        return _arrays.converted(self.nearest.reshape(self._query.space.shape), dtype).ravel()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return _arrays.exported(self.distances, dtype, copy)

    def __repr__(self) -> str:
        reach = _arrays.describe_reach(self.distances, "cells")
        return f"<VolumeField {self._query.space.shape}: {reach}>"

    def _repr_png_(self) -> bytes:
        return self._query.space.core.field_png(self._flat_distances(), self._flat_nearest())

    def __getstate__(self) -> dict[str, Any]:
        return self._query.to_state() | {"distances": self.distances, "nearest": self.nearest}

    def __setstate__(self, state: dict[str, Any]) -> None:
        query = FieldQuery.from_state(state)
        VolumeField.__init__(self, query, state["distances"], state["nearest"], None)
