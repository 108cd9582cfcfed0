"""The `Volume` class."""

from __future__ import annotations

import os
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gaemi import _arrays, _core, _options
from gaemi._feedback import progress_bar, warn
from gaemi._options import Path
from gaemi._volume import ends, place
from gaemi._volume import grid as grids
from gaemi._volume.answers import VolumeField, VolumeRoute
from gaemi._volume.cells import CellArray
from gaemi._volume.described import describe
from gaemi._volume.ends import EndLike
from gaemi._volume.sources import FieldQuery, checked_sources
from gaemi._volume.space import Moves, Slope, Space, Step, cell_sizes


class Volume:
    """A 2D or 3D grid of open and solid cells, with or without costs and heights.

    It copies what it needs and never changes, so it can be pickled and shared between threads.

    Parameters
    ----------
    mask : array_like, optional
        Which cells can be entered. It is boolean, or has one value besides 0, which is open. NaN,
        masked cells and a declared no-data value, such as xarray's ``_FillValue``, are solid.
    cost : array_like, optional
        The cost of each cell. Zero is free, and infinity and cells without data are solid. With a
        `mask` too, a cell is open only if it is so in both. Named dimensions are matched by name.
    step : {"mean", "enter"}, default "mean"
        What a step costs: its length times the mean of its two cells, as in scikit-image's
        ``MCP_Geometric``, or the cost of the cell that it enters, as in dijkstra3d.
    height : array_like, optional
        The height of each cell, in the unit of the lengths. A step's length then includes its rise.
        Cells without data are solid. With no `mask` or `cost`, all others are open.
    slope : {"tobler"}, optional
        Makes a step cost its seconds on foot, by Tobler's hiking function, so that the way there
        and the way back differ. Lengths with no known unit are metres.
    spacing : float or sequence of float, optional
        The size of a cell along each axis. Without it, lengths follow the `affine`, an OME-Zarr
        image's scale or a DataArray's CRS, or else are in cells. It is needed if a DataArray has no
        CRS, and the steps of its coordinates differ.
    affine : array_like or rasterio.Affine, optional
        Where the cells lie in the world: a matrix as in `Volume.affine`, or a raster's transform.
    crs : rasterio.crs.CRS, pyproj.CRS or str, optional
        A map's coordinate system, or its well-known text. In degrees and in Web Mercator, steps are
        measured in metres on the WGS 84 ellipsoid.
    moves : int or "any", optional
        The number of cells that one step can reach: 4 or 8 in 2D, and 6, 18 or 26 in 3D. With
        ``"any"``, a route is straight segments at any angle, which gives true lengths. That is the
        default with a `spacing` or with costs by ``"mean"``. With heights or degrees it is refused,
        and the default is 8 in 2D and 26 in 3D. Otherwise it is 4 or 6.
    cut_corners : bool, default False
        Whether a diagonal step may pass beside solid cells. By default, all cells of its bounding
        box must be open, and a route at any angle never passes between solid cells that touch.

    Notes
    -----
    An *endpoint* of a route, or the sources of a field, can be

    - a cell, such as ``(0, 5, -1)``;
    - a tuple with slices, such as ``np.s_[0, :, :]``;
    - an (N, ndim) array of cells, as from `numpy.argwhere`;
    - a boolean array of the volume's shape.

    Cells are indexed as in the array, and negative indices count from the end.
    A single cell must be open. The other forms skip their solid cells, and a field warns of
    those in an array of cells.

    Examples
    --------
    >>> mask = np.ones((9, 9, 9), bool)
    >>> mask[4, :-1, :] = False
    >>> volume = gaemi.Volume(mask)
    >>> volume
    <Volume (9, 9, 9): 657 open cells, 6 moves>
    >>> volume.route((0, 0, 0), (-1, 0, 0)).length
    24.0
    """

    def __init__(
        self,
        mask: ArrayLike | None = None,
        *,
        cost: ArrayLike | None = None,
        step: Step = "mean",
        height: ArrayLike | None = None,
        slope: Slope | None = None,
        spacing: ArrayLike | None = None,
        affine: ArrayLike | None = None,
        crs: object = None,
        moves: Moves | None = None,
        cut_corners: bool = False,
    ) -> None:
        heights: CellArray | None
        if height is not None and mask is None and cost is None:
            heights = CellArray(describe("height", height), None)
            grid, axes = grids.build(np.ones(heights.shape, np.bool_), None), heights.axes
        else:
            grid, axes = grids.from_arguments(mask, cost)
            heights = None if height is None else CellArray(describe("height", height), axes)
        axes = axes if heights is None else heights.axes
        placement, sizes = place.locate(axes, spacing, affine, crs, has_heights=heights is not None)
        if placement is not None:
            grid = grid.placed(placement)
        if heights is not None:
            factor = place.height_factor(heights, placement, spacing, crs)
            grid = grids.with_heights(grid, heights, factor)
        self._space = Space(grid, step, sizes, moves, cut_corners, axes.dims, axes.coords, slope)

    @classmethod
    def read(
        cls,
        path: Path,
        *,
        open: str | ArrayLike | None = None,
        cost: bool = False,
        step: Step = "mean",
        height: Path | ArrayLike | None = None,
        slope: Slope | None = None,
        spacing: ArrayLike | Literal["file"] | None = None,
        moves: Moves | None = None,
        cut_corners: bool = False,
        axes: str | None = None,
        array: str | None = None,
        model: int | None = None,
        band: int | None = None,
        shape: tuple[int, ...] | None = None,
        dtype: DTypeLike | None = None,
        progress: bool = False,
    ) -> Volume:
        """Read a volume as the command does, without holding the file's array in memory.

        Parameters
        ----------
        path : str or path-like
            A .npy, .npz, TIFF, NIfTI, NRRD, PNG, PGM, raw, .vox, .3dmap or .map file, or a folder
            of TIFF or PNG slices.
        open : str, number or sequence of numbers, optional
            The values of the open cells. A string may hold half-open ranges, as ``"0:120,255"``
            does. A file with more than two values needs this, or `cost`.
        cost : bool, default False
            Whether the file's values are costs.
        height : str, path-like or array_like, optional
            The heights, as for `Volume`, or a file on the same grid that holds them. If that is
            `path` itself, every cell with a value is open.
        step, slope, moves, cut_corners
            As for `Volume`. Moving AI's maps have diagonal moves by default.
        spacing : float, sequence of float or "file", optional
            The size of a cell. The default is the one that the file stores, or else 1. With
            ``"file"``, a TIFF file's dots per inch count too.
        axes : str, optional
            The names of the axes in index order, such as ``"zyx"``, for a file that has none. It
            also says that a TIFF file's pages are slices.
        array : str, optional
            The array to take from an .npz file that holds several.
        model : int, optional
            The model to take from a .vox file that holds several, from 0.
        band : int, optional
            The band to take from a TIFF or PNG file that holds several, from 1.
        shape : tuple of int, optional
            The sides of a file of raw samples, in C order.
        dtype : data-type, optional
            The type of raw samples. The default is uint8.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        Volume
            It is indexed by the file's coordinates.

        Examples
        --------
        >>> np.save("scan.npy", [[40, 200, 90], [10, 60, 110]])
        >>> gaemi.Volume.read("scan.npy", open="0:120")
        <Volume (2, 3): 5 open cells, 4 moves>
        """
        path = _options.existing_path("path", path)
        from_file = isinstance(spacing, str) and spacing == "file"
        is_height_file = isinstance(height, str | os.PathLike)
        options: _core._ReadOptions = {
            "open": _open_values(open),
            "costs": _options.flag("cost", cost),
            "array": None if array is None else _options.text("array", array),
            "model": None if model is None else _options.count("model", model, 0),
            "band": None if band is None else _options.count("band", band, 1),
            "height": _options.existing_path("height", height) if is_height_file else None,
            "shape": _raw_shape(shape),
            "dtype": None if dtype is None else _options.dtype(dtype).str,
            "axes": None if axes is None else _options.text("axes", axes),
            "spacing": None if from_file else cell_sizes(spacing),
            "spacing_from_file": from_file,
        }
        with progress_bar(progress) as report:
            grid, warnings = _core.read_volume(path, options, report)
        for message in warnings:
            warn(message)
        own = place.axes_of(grid)
        if height is not None and not is_height_file:
            heights = CellArray(describe("height", height), own)
            factor = place.height_factor(heights, grid.placement, options["spacing"])
            grid = grids.with_heights(grid, heights, factor)
        volume = cls.__new__(cls)
        # The grid has its cell size from the reader.
        volume._space = Space(grid, step, None, moves, cut_corners, own.dims, own.coords, slope)
        return volume

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of cells along each axis.

        Examples
        --------
        >>> gaemi.Volume(np.ones((3, 4))).shape
        (3, 4)
        """
        return self._space.shape

    @property
    def spacing(self) -> tuple[float, ...]:
        """The size of a cell along each axis. In degrees, it is the metres at the middle latitude.

        Examples
        --------
        >>> gaemi.Volume(np.ones((3, 4)), spacing=0.5).spacing
        (0.5, 0.5)
        """
        return tuple(self._space.core.spacing)

    @property
    def affine(self) -> NDArray[np.float64] | None:
        """The matrix that takes a cell's indices, and a 1 after them, to its centre in the world.

        It is 4 x 4 for a scan, as in nibabel, and 3 x 3 for a map. Without a place it is None.

        Examples
        --------
        >>> gaemi.Volume(np.ones((3, 4))).affine is None
        True
        """
        return place.affine_of(self._space.grid.placement)

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """Return the points in the world at these indices: x, y on a map, and x, y, z in a scan.

        Parameters
        ----------
        cells : (ndim,) or (N, ndim) array_like
            Cells, or a route's `points`. Whole numbers are the centres of cells.

        Returns
        -------
        ndarray of float64

        Examples
        --------
        >>> volume = gaemi.Volume(np.ones((3, 4)), affine=[[0, 30, 15], [-30, 0, 85], [0, 0, 1]])
        >>> volume.to_world([(0, 0), (2, 1)])
        array([[15., 85.],
               [45., 25.]])
        """
        return place.to_world(self._space.grid.placement, cells, len(self.shape))

    def to_cells(self, points: ArrayLike) -> NDArray[np.intp]:
        """Return the cells that hold these points of the world. One outside is an error.

        Parameters
        ----------
        points : array_like
            A point, or one in each row: x, y on a map, and x, y, z in a scan. The columns of a
            data frame count by their names.

        Returns
        -------
        ndarray of intp

        Examples
        --------
        >>> volume = gaemi.Volume(np.ones((3, 4)), affine=[[0, 30, 15], [-30, 0, 85], [0, 0, 1]])
        >>> volume.to_cells((50, 20))
        array([2, 1])
        """
        return place.to_cells(self._space.grid.placement, points)

    def to_mask(self) -> NDArray[np.bool_]:
        """Return a new array that is true at the open cells.

        Returns
        -------
        ndarray of bool

        Examples
        --------
        >>> gaemi.Volume(cost=[[0, 5, np.inf]]).to_mask()
        array([[ True,  True, False]])
        """
        return self._space.grid.mask().reshape(self.shape)

    def route(
        self, start: EndLike, goal: EndLike, *, threads: int | None = None, progress: bool = False
    ) -> VolumeRoute | None:
        """Find a shortest route; with costs, a cheapest one.

        A short route takes time only for the cells that it touches, however large the volume is.

        Parameters
        ----------
        start, goal : endpoint
            A cell or a set of cells: see `Volume`. The route joins their nearest pair.
        threads : int, optional
            The maximum number of threads. The default is all cores. Any number gives the same answer.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        VolumeRoute or None
            None if there is no route.

        Examples
        --------
        >>> volume = gaemi.Volume([[1, 1, 1], [0, 0, 1], [1, 1, 1]])
        >>> volume.route(np.s_[0, :], (2, 0))
        <VolumeRoute from (0, 2) to (2, 0): 5 points, length 4>
        """
        space = self._space
        first = ends.to_core(ends.parse("start", start, space.axes), space.shape)
        last = ends.to_core(ends.parse("goal", goal, space.axes), space.shape)
        thread_count = _options.thread_count(threads)
        # Entering a `with` block takes a good part of a short route's time.
        if progress is False:
            parts = space.core.route(first, last, thread_count, None)
        else:
            with progress_bar(progress) as report:
                parts = space.core.route(first, last, thread_count, report)
        return None if parts is None else VolumeRoute(space, *parts)

    def distances(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int | None = None,
        progress: bool = False,
    ) -> NDArray[np.float64]:
        """Find the length of a shortest route for many pairs of cells; with costs, its cost.

        Each pair takes a search. From one start to very many goals, `field` is faster.

        Parameters
        ----------
        starts, goals : (N, ndim) array_like of int
            The open cells of each pair. Either may be one cell, which is broadcast.
        threads : int, optional
            The maximum number of threads. The default is all cores.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        (N,) ndarray of float64
            ``inf`` where there is no route.

        Examples
        --------
        >>> gaemi.Volume([[1, 1, 1, 0, 1]]).distances((0, 0), [(0, 2), (0, 4)])
        array([ 2., inf])
        """
        start_rows = ends.cell_rows("starts", starts, self._space.axes)
        goal_rows = ends.cell_rows("goals", goals, self._space.axes)
        pairs = np.empty((_arrays.common_length(len(start_rows), len(goal_rows)), 2, 3), np.uintp)
        pairs[:, 0] = start_rows
        pairs[:, 1] = goal_rows
        thread_count = _options.thread_count(threads)
        with progress_bar(progress) as report:
            return self._space.core.distances(pairs.reshape(-1), thread_count, report)

    def field(
        self,
        sources: EndLike | None = None,
        *,
        labels: ArrayLike | None = None,
        max_distance: float | None = None,
        nearest: bool = False,
        threads: int | None = None,
        progress: bool = False,
    ) -> VolumeField:
        """Find the distance from the nearest source to every cell; with costs, the least cost.

        Parameters
        ----------
        sources : endpoint, optional
            A cell or a set of cells: see `Volume`.
        labels : array_like, optional
            In place of `sources`, an array of the volume's shape whose nonzero cells are the
            sources. Its values are whole numbers from 1.
        max_distance : float, optional
            The limit of the search, inclusive. Farther cells get ``inf``.
        nearest : bool, default False
            Whether to keep each cell's nearest source: its value in `labels`, its row in an array
            of cells, or else its row in `numpy.argwhere` of the sources. A tie goes to any of them.
        threads : int, optional
            The maximum number of threads. The default is all cores. Any number gives the same answer.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        VolumeField
            The distances, and the nearest sources if `nearest` is true.

        Examples
        --------
        >>> volume = gaemi.Volume([[1, 1, 1], [1, 0, 1]])
        >>> volume.field((1, 0)).distances
        array([[ 1.,  2.,  3.],
               [ 0., inf,  4.]], dtype=float32)
        >>> volume.field(labels=[[0, 0, 7], [5, 0, 0]], nearest=True).nearest
        array([[ 5,  7,  7],
               [ 5, -1,  7]], dtype=int32)
        """
        query = FieldQuery(
            self._space,
            *checked_sources(sources, labels, self._space.axes),
            _options.limit(max_distance),
            _options.thread_count(threads),
        )
        nearest = _options.flag("nearest", nearest)
        # The nearest sources are derived from the routes, so keeping those takes no more time.
        with progress_bar(progress) as report:
            field = VolumeField(
                query, *query.search(nearest=nearest, routes=nearest, report=report)
            )
        query.warn_of_solid_sources(field.distances)
        return field

    def __repr__(self) -> str:
        rules = self._space.rules
        moves = "any angle" if rules["moves"] == "any" else f"{rules['moves']} moves"
        facts = [f"{self._space.grid.open_count()} open cells", moves]
        if rules["cut_corners"]:
            facts.append("corners cut")
        if rules["spacing"] is None:
            facts.append("metres on WGS 84")
        elif set(self.spacing) != {1.0}:
            facts.append(f"spacing ({', '.join(f'{size:g}' for size in self.spacing)})")
        if self._space.grid.has_costs:
            facts.append(f"costs by {rules['step']!r}")
        if self._space.grid.has_heights:
            facts.append("hiking time" if self._space.slope else "heights")
        return f"<Volume {self.shape}: {', '.join(facts)}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._space.to_state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._space = Space.from_state(state)


def _open_values(open: object) -> str | None:
    """Return the values of open cells in the command's notation."""
    if open is None:
        return None
    if isinstance(open, str):
        return _options.text("open", open)
    values = _arrays.whole_array("open", open).reshape(-1)
    return ",".join(map(str, values.tolist()))


def _raw_shape(shape: object) -> list[int] | None:
    if shape is None:
        return None
    if not isinstance(shape, tuple | list | np.ndarray) or np.ndim(shape) != 1:
        raise _options.wrong_type("shape", shape, "2 or 3 sides")
    return [_options.count("shape", side, 1) for side in shape]
