"""The class `Mesh`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gaemi import _arrays, _core, _options
from gaemi._feedback import progress_bar, warn
from gaemi._options import Path
from gaemi._surface import locations, matrices
from gaemi._surface.answers import Repairs, SurfaceField, SurfaceRoute
from gaemi._surface.labels import labelled_vertices
from gaemi._surface.locations import Locations
from gaemi._surface.space import Space, builder_of, builder_of_heights

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Weld: TypeAlias = float | Literal["auto", "none"] | None


class Mesh:
    """A surface of triangles or polygons. Routes cross its faces wherever that is shorter.

    It copies what it needs and never changes, so it can be pickled and shared between threads.

    Parameters
    ----------
    vertices : (V, 3) array_like
        The points. One that no face uses may be NaN.
    faces : (F, 3) array_like of int, or sequence of sequences
        The vertices of each face, from 0. A face may have more than three. Winding is ignored.
    closed_faces : array_like, optional
        The faces that a route may not cross: their numbers, or a boolean for each face.
    closed_vertices : array_like, optional
        The same for vertices. Each face that has one of them as a corner, after welding, is closed.
    floor_closed : bool, default False
        Whether the faces in the lowest z plane are closed too.
    weld : float, "auto" or "none", default "auto"
        The distance within which vertices and seams are joined. "auto" joins the T-junctions and
        cracks that rounding leaves. "none", or None, keeps the connections as they were given.
    progress : bool, default False
        Whether to show a progress bar.

    Notes
    -----
    A *location* is a vertex's number or a point. A list of locations is a number, a 1-D array of
    integers, a boolean for each vertex, or an (N, 3) array of points. A point is snapped to the
    nearest point of the open surface, with a warning if that is over 1% of the diagonal away. It is
    an error if it is farther than the diagonal, and so are a single vertex on no open face, and
    integers that are a label for each vertex or face.

    Examples
    --------
    >>> roof = gaemi.Mesh([[0, -9, 4], [0, 9, 4], [-3, 0, 0], [3, 0, 0]], [[0, 1, 2], [0, 1, 3]])
    >>> roof
    <Mesh: 4 vertices, 2 faces>
    >>> roof.route(2, 3)
    <SurfaceRoute: 3 points, length 10>
    """

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | Sequence[Sequence[int]],
        *,
        closed_faces: ArrayLike | None = None,
        closed_vertices: ArrayLike | None = None,
        floor_closed: bool = False,
        weld: Weld = "auto",
        progress: bool = False,
    ) -> None:
        builder = builder_of(vertices, faces)
        with progress_bar(progress) as report:
            self._space = Space(builder, closed_faces, closed_vertices, floor_closed, weld, report)
        for message in self._space.core.warnings():
            warn(message)

    @classmethod
    def read(
        cls,
        path: Path,
        *,
        closed_faces: ArrayLike | None = None,
        closed_vertices: ArrayLike | None = None,
        floor_closed: bool = False,
        weld: Weld = "auto",
        progress: bool = False,
    ) -> Mesh:
        """Read a mesh as the command does. Vertices and faces keep the order of the file.

        Parameters
        ----------
        path : str or path-like
            An OBJ, STL, PLY or OFF file, text or binary.
        closed_faces, closed_vertices, floor_closed, weld, progress
            As for `Mesh`.

        Returns
        -------
        Mesh

        Examples
        --------
        >>> gaemi.Mesh.read("examples/shed.obj", floor_closed=True).route([0, 1, 0.5], [6, 3, 0.5])
        <SurfaceRoute: 8 points, length 10>
        """
        path = _options.existing_path("path", path)
        mesh = cls.__new__(cls)
        with progress_bar(progress) as report:
            builder, warnings = _core.MeshBuilder.read(path, report)
            mesh._space = Space(builder, closed_faces, closed_vertices, floor_closed, weld, report)
        for message in warnings + mesh._space.core.warnings():
            warn(message)
        return mesh

    @classmethod
    def from_heights(
        cls, height: ArrayLike, spacing: ArrayLike | None = None, *, progress: bool = False
    ) -> Mesh:
        """Build the surface over a raster of heights, such as an elevation model.

        Each cell is a vertex, numbered in C order as by `numpy.ravel_multi_index`. Its x runs along
        the columns and its y along the rows, both from 0, and its z is the height.

        Parameters
        ----------
        height : (rows, columns) array_like
            The heights, in the unit of `spacing`. A cell that is NaN or masked is a hole: its vertex
            keeps its number, but is NaN and on no face.
        spacing : float or (2,) array_like, optional
            The distance between rows, and that between columns. It is 1, unless a DataArray's CRS
            gives it.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        Mesh
            Each quad of four cells is split along its shorter diagonal. One with a single hole is
            one triangle.

        Examples
        --------
        >>> ridge = gaemi.Mesh.from_heights([[0, 4, 0], [0, 4, np.nan]], spacing=3)
        >>> ridge
        <Mesh: 6 vertices, 3 faces>
        >>> ridge.route(0, 2)
        <SurfaceRoute: 3 points, length 10>
        """
        builder = builder_of_heights(height, spacing)
        mesh = cls.__new__(cls)
        with progress_bar(progress) as report:
            mesh._space = Space(builder, None, None, False, "none", report)
        return mesh

    @cached_property
    def vertices(self) -> NDArray[np.float64]:
        """The vertices as they were given, as a read-only (V, 3) array.

        Examples
        --------
        >>> gaemi.Mesh(np.eye(3), [[0, 1, 2]]).vertices[2]
        array([0., 0., 1.])
        """
        return _arrays.read_only(self._space.core.vertices())

    @cached_property
    def faces(self) -> NDArray[Any]:
        """The faces as they were given, open or closed, as a read-only array with a row for each.

        If they differ in their number of corners, it is a 1-D array of arrays.

        Examples
        --------
        >>> gaemi.Mesh(np.eye(3), [[0, 1, 2]]).faces
        array([[0, 1, 2]])
        """
        return self._space.faces()

    @property
    def repairs(self) -> Repairs:
        """What was repaired, skipped or noticed when the mesh was built.

        Examples
        --------
        >>> gaemi.Mesh(np.eye(3), [[0, 1, 2], [0, 0, 1]]).repairs.collapsed_faces
        1
        """
        return Repairs(**self._space.core.repairs())

    def route(
        self, start: ArrayLike, goal: ArrayLike, *, progress: bool = False
    ) -> SurfaceRoute | None:
        """Find a shortest route: the exact geodesic.

        Parameters
        ----------
        start, goal : int or (3,) array_like
            The number of a vertex on an open face, or a point.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        SurfaceRoute or None
            None if the ends lie on different parts of the mesh.

        Examples
        --------
        >>> yard = gaemi.Mesh([[0, 0, 0], [4, 0, 0], [4, 3, 0], [0, 3, 0]], [[0, 1, 3], [1, 2, 3]])
        >>> yard.route(0, [4, 3, 0]).points
        array([[0. , 0. , 0. ],
               [2. , 1.5, 0. ],
               [4. , 3. , 0. ]])
        """
        core = self._space.core
        first = locations.one("start", start, core, self._space.vertex_count)
        last = locations.one("goal", goal, core, self._space.vertex_count)
        with progress_bar(progress) as report:
            parts = core.route(first.reshape(-1), last.reshape(-1), report)
        return None if parts is None else SurfaceRoute(core, *parts)

    def distances(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int | None = None,
        progress: bool = False,
    ) -> NDArray[np.float64]:
        """Find the length of a shortest route for many pairs. Those with a common end share a search.

        Parameters
        ----------
        starts, goals : locations
            N vertices or points each: see `Mesh`. A single one is broadcast.
        threads : int, optional
            The most threads to use. The default is all cores. The answer is the same on any number.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        (N,) ndarray of float64
            ``inf`` where there is no route, or an end in a list is a vertex on no open face.

        Examples
        --------
        >>> gaemi.Mesh([[0, 0, 0], [4, 0, 0], [0, 3, 0]], [[0, 1, 2]]).distances([0, 1], [1, 2])
        array([4., 5.])
        """
        start_list = self._sources("starts", starts, are_paired=True)
        goal_list = self._sources("goals", goals, are_paired=True)
        count = _arrays.common_length(len(start_list), len(goal_list))
        start_list = locations.repeated(start_list, count).reshape(-1)
        goal_list = locations.repeated(goal_list, count).reshape(-1)
        thread_count = _options.thread_count(threads)
        with progress_bar(progress) as report:
            return self._space.core.distances(start_list, goal_list, thread_count, report)

    def field(
        self,
        sources: ArrayLike | None = None,
        *,
        labels: ArrayLike | None = None,
        max_distance: float | None = None,
        nearest: bool = False,
        threads: int | None = None,
        progress: bool = False,
    ) -> SurfaceField:
        """Find the distance from the nearest source to every vertex.

        Parameters
        ----------
        sources : locations, optional
            Vertices or points: see `Mesh`. A listed vertex on no open face is skipped.
        labels : (V,) array_like, optional
            In place of `sources`, a label for each vertex. Those with a whole number from 1 are the
            sources. 0, -1, NaN and a masked value are no label.
        max_distance : float, optional
            Where the search ends. Vertices at just this distance are included.
        nearest : bool, default False
            Whether to keep each vertex's nearest source: its value in `labels`, or its index in
            `sources`. For a mask, that is its index in `numpy.flatnonzero`. A tie goes to any of
            them.
        threads : int, optional
            The most threads to use. A large field takes two. The answer is the same on any number.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        SurfaceField

        Examples
        --------
        >>> yard = gaemi.Mesh([[0, 0, 0], [4, 0, 0], [4, 3, 0], [0, 3, 0]], [[0, 1, 3], [1, 2, 3]])
        >>> yard.field(0).distances
        array([0., 4., 5., 3.])
        >>> yard.field([2, 0], nearest=True).nearest
        array([1, 0, 0, 1], dtype=int32)
        >>> yard.field(labels=[7, 0, 5, 0], nearest=True).nearest
        array([7, 5, 5, 7], dtype=int32)
        """
        if (sources is None) == (labels is None):
            found = "neither sources nor" if sources is None else "both sources and"
            raise TypeError(f"got {found} labels; expected one of them")
        core = self._space.core
        if labels is None:
            name = "sources"
            checked, values = self._sources(name, sources), None
        else:
            name = "labels"
            checked, values = labelled_vertices(labels, self._space.vertex_count)
            locations.warn_of_unused(name, checked, core)
        limit = _options.limit(max_distance)
        nearest = _options.flag("nearest", nearest)
        thread_count = _options.thread_count(threads)
        with progress_bar(progress) as report:
            distances, owners, routes = core.field(
                checked.reshape(-1), limit, nearest, name, thread_count, report
            )
        if values is not None and owners is not None:
            owners = np.where(owners < 0, -1, values[owners])
        return SurfaceField(self._space, checked, limit, distances, owners, values, routes)

    def matrix(
        self,
        sources: ArrayLike | None = None,
        targets: ArrayLike | None = None,
        *,
        dtype: DTypeLike = np.float64,
        out: NDArray[np.floating[Any]] | None = None,
        threads: int | None = None,
        progress: bool = False,
    ) -> NDArray[np.floating[Any]]:
        """Find the distance from each source to each target.

        A row takes one search, so give the shorter list as `sources`.

        Parameters
        ----------
        sources, targets : locations, optional
            Vertices or points: see `Mesh`. The default is all vertices.
        dtype : {float64, float32}, default float64
            The type of the result, unless `out` is given.
        out : ndarray of float64 or float32, optional
            The array to fill. With a memory map, the matrix need not fit in memory.
        threads : int, optional
            The most threads to use. The default is all cores. The answer is the same on any number.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        (len(sources), len(targets)) ndarray
            ``inf`` where there is no route, and all along the row and the column of a vertex on no
            open face.

        Examples
        --------
        >>> gaemi.Mesh([[0, 0, 0], [4, 0, 0], [0, 3, 0]], [[0, 1, 2]]).matrix([0, 2])
        array([[0., 4., 3.],
               [3., 5., 0.]])
        """
        rows, columns = self._rows_and_columns(sources, targets)
        thread_count = _options.thread_count(threads)
        matrix = matrices.output((len(rows), len(columns)), dtype, out)
        with progress_bar(progress) as report:
            matrices.fill(self._space.core, rows, columns, matrix, thread_count, report)
        return matrix

    def within(
        self,
        max_distance: float,
        sources: ArrayLike | None = None,
        targets: ArrayLike | None = None,
        *,
        threads: int | None = None,
        progress: bool = False,
    ) -> csr_array:
        """Find every pair of a source and a target that lie within a distance. It needs SciPy.

        A row takes time only for the area that it covers.

        Parameters
        ----------
        max_distance : float
            The greatest distance, which is included.
        sources, targets, threads, progress
            As for `matrix`.

        Returns
        -------
        scipy.sparse.csr_array
            An entry for each such pair, zeros included. A pair without an entry is farther apart,
            although ``toarray`` shows it as 0.

        Examples
        --------
        >>> near = gaemi.Mesh([[0, 0, 0], [4, 0, 0], [0, 3, 0]], [[0, 1, 2]]).within(3.5, [0, 1])
        >>> near.indptr.tolist(), near.indices.tolist(), near.data.tolist()
        ([0, 2, 3], [0, 2, 1], [0.0, 3.0, 0.0])
        """
        sparse = matrices.import_sparse()
        limit = _options.distance("max_distance", max_distance)
        rows, columns = self._rows_and_columns(sources, targets)
        thread_count = _options.thread_count(threads)
        core = self._space.core
        with progress_bar(progress) as report:
            parts = matrices.sparse_parts(core, limit, rows, columns, thread_count, report)
        return sparse.csr_array(parts, shape=(len(rows), len(columns)))

    def _sources(self, name: str, value: object, *, are_paired: bool = False) -> Locations:
        core = self._space.core
        listed = locations.many(name, value, core, self._space.vertex_count, are_paired=are_paired)
        locations.warn_of_unused(name, listed, core)
        return listed

    def _rows_and_columns(self, sources: object, targets: object) -> tuple[Locations, Locations]:
        count = self._space.vertex_count
        if sources is None:
            rows = np.arange(count, dtype=np.uintp)
        else:
            rows = self._sources("sources", sources)
        if targets is None:
            return rows, np.arange(count, dtype=np.uintp)
        return rows, locations.many("targets", targets, self._space.core, count)

    def __repr__(self) -> str:
        closed = self.repairs.closed_faces
        counts = f"{self._space.vertex_count} vertices, {self._space.face_count} faces"
        return f"<Mesh: {counts}{f', {closed} closed' if closed else ''}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._space.to_state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._space = Space.from_state(state)
