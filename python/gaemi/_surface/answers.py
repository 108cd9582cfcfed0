"""Routes and fields over a surface, and the repairs to a mesh."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gaemi import _arrays, _core, _options
from gaemi._surface.locations import Locations
from gaemi._surface.space import Space


@dataclass(frozen=True, repr=False)
class Repairs:
    """What was repaired, skipped or noticed when a `Mesh` was built.

    Answers are exact for the repaired surface.

    Attributes
    ----------
    welded_vertices : int
        The vertices that were joined to an earlier one.
    joined_edges : int
        The boundary edges that lay on others, at T-junctions and cracks, and were joined to them.
    duplicate_faces : int
        The triangles that were dropped for having the corners of another.
    collapsed_faces : int
        The triangles with fewer than three different corners.
    non_manifold_edges : int
        The edges with more than two triangles. A route may cross into any of them.
    unused_vertices : int
        The vertices that are on no open face.
    closed_faces : int
        The faces that are closed.
    suggested_weld : float or None
        A value for `weld`, if there are gaps that look like seams but were too wide to be joined.

    Examples
    --------
    >>> gaemi.Mesh(np.eye(3), [[0, 1, 2], [2, 1, 0]]).repairs
    <Repairs: duplicate_faces=1>
    """

    welded_vertices: int
    joined_edges: int
    duplicate_faces: int
    collapsed_faces: int
    non_manifold_edges: int
    unused_vertices: int
    closed_faces: int
    suggested_weld: float | None

    def __repr__(self) -> str:
        facts = [f"{name}={value}" for name, value in asdict(self).items() if value]
        return f"<Repairs: {', '.join(facts) or 'none'}>"


class SurfaceRoute:
    """A shortest route over a `Mesh` or a `Cuboid`. A notebook shows it as a picture.

    Attributes
    ----------
    points : (N, 3) ndarray of float64
        Both ends, and between them a point at every edge crossed.
    faces : (N - 1,) ndarray of intp
        The face that each segment lies on. On a box, 0 and 1 are the faces at the low and the high
        end of x, 2 and 3 those of y, and 4 and 5 the floor and the top.
    length : float
        Exact to 1e-9 of itself.

    Examples
    --------
    >>> route = gaemi.Cuboid([2, 2, 2]).route([0, 1, 1], [1, 1, 2])
    >>> route
    <SurfaceRoute: 3 points, length 2>
    >>> route.faces
    array([0, 5])
    """

    def __init__(
        self,
        surface: _core.Mesh | _core.Cuboid | None,
        points: NDArray[np.float64],
        faces: NDArray[np.intp],
        length: float,
    ) -> None:
        self._surface = surface
        self.points = points
        self.faces = faces
        self.length = length

    def __repr__(self) -> str:
        return f"<SurfaceRoute: {len(self.points)} points, length {self.length:g}>"

    def _repr_png_(self) -> bytes | None:
        if not isinstance(self._surface, _core.Mesh):
            return None
        return self._surface.route_png(_arrays.converted(self.points, np.float64).reshape(-1))

    def _repr_svg_(self) -> str | None:
        if not isinstance(self._surface, _core.Cuboid):
            return None
        return self._surface.route_svg(self.points[0].tolist(), self.points[-1].tolist())

    def __getstate__(self) -> dict[str, Any]:
        # The mesh is only for the picture, and would make a small answer large.
        return {"points": self.points, "faces": self.faces, "length": self.length}

    def __setstate__(self, state: dict[str, Any]) -> None:
        SurfaceRoute.__init__(self, None, **state)


class SurfaceField:
    """The distance over a `Mesh` from the nearest source to every vertex.

    A notebook shows it as a picture, and `numpy.asarray` gives its distances. Both arrays are
    yours to change.

    Attributes
    ----------
    distances : (V,) ndarray of float64
        ``inf`` where a vertex is on no open face, cannot be reached, or lies beyond the greatest
        distance.
    nearest : (V,) ndarray of int32, or None
        Each vertex's nearest source, if that was asked for: its label, or its index in the sources.
        It is -1 where the distance is ``inf``. Labels from 2^31 on make it int64.

    Examples
    --------
    >>> mesh = gaemi.Mesh([[0, 0, 0], [4, 0, 0], [0, 3, 0]], [[0, 1, 2]])
    >>> mesh.field(1)
    <SurfaceField: 3 of 3 vertices reached, up to 5>
    """

    def __init__(
        self,
        space: Space,
        sources: Locations,
        max_distance: float,
        distances: NDArray[np.float64],
        nearest: NDArray[np.signedinteger[Any]] | None,
        labels: NDArray[np.signedinteger[Any]] | None = None,
        routes: _core._SurfaceRoutes | None = None,
    ) -> None:
        self._space = space
        self._sources = sources
        self._max_distance = max_distance
        self._labels = labels
        self._routes = routes
        self.distances = distances
        self.nearest = nearest

    def route_to(self, vertex: int | np.integer[Any]) -> SurfaceRoute | None:
        """Return the shortest route from its nearest source to a vertex.

        The time is proportional to the number of edges that it crosses. A field that was pickled or
        copied searches the mesh again on the first call.

        Parameters
        ----------
        vertex : int
            Where the route ends. A negative number counts from the end.

        Returns
        -------
        SurfaceRoute or None
            None if the vertex's distance is ``inf``.

        Examples
        --------
        >>> yard = gaemi.Mesh([[0, 0, 0], [4, 0, 0], [4, 3, 0], [0, 3, 0]], [[0, 1, 3], [1, 2, 3]])
        >>> yard.field(0).route_to(2).points
        array([[0. , 0. , 0. ],
               [2. , 1.5, 0. ],
               [4. , 3. , 0. ]])
        """
        core = self._space.core
        count = self._space.vertex_count
        number = _options.integer("vertex", vertex)
        if not -count <= number < count:
            raise ValueError(
                f"vertex: there is no vertex {number}; expected whole numbers below {count}"
            )
        if self._routes is None:
            sources = self._sources.reshape(-1)
            threads = _options.thread_count(None)
            limit = self._max_distance
            _, _, self._routes = core.field(sources, limit, False, "sources", threads, None)
        parts = self._routes.route_to(number % count)
        return None if parts is None else SurfaceRoute(core, *parts)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return _arrays.exported(self.distances, dtype, copy)

    def __repr__(self) -> str:
        return f"<SurfaceField: {_arrays.describe_reach(self.distances, 'vertices')}>"

    def _repr_png_(self) -> bytes:
        count = self._space.vertex_count
        distances = _arrays.converted(self.distances.reshape(count), np.float64)
        nearest = self.nearest
        if nearest is not None:
            nearest = _arrays.converted(nearest.reshape(count), np.int32)
        sources = self._sources.reshape(-1)
        labels = None if self._labels is None else _arrays.converted(self._labels, np.int32)
        return self._space.core.field_png(sources, labels, self._max_distance, distances, nearest)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "mesh": self._space.to_state(),
            "sources": self._sources,
            "labels": self._labels,
            "max_distance": self._max_distance,
            "distances": self.distances,
            "nearest": self.nearest,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        others = {name: value for name, value in state.items() if name != "mesh"}
        SurfaceField.__init__(self, Space.from_state(state["mesh"]), **others)
