"""Where an array lies in the world: by an affine, or by a DataArray's coordinates and CRS."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaemi import _arrays, _core, _options, _tables
from gaemi._volume.axes import Axes, default_spacing, even_steps
from gaemi._volume.cells import CellArray
from gaemi._volume.described import vertical_unit
from gaemi._volume.space import cell_sizes

# The CRS of a plane that is no map.
_LOCAL = 'LOCAL_CS["unknown"]'
_X_NAMES = ("x", "lon", "long", "longitude", "east", "easting")
_Y_NAMES = ("y", "lat", "latitude", "north", "northing")


def located(grid: _core.Grid, axes: Axes, spacing: object) -> tuple[_core.Grid, object]:
    """Return a grid without heights at its place if it has one, and the spacing as from `locate`."""
    placement, sizes = locate(axes, spacing, has_heights=False)
    return grid if placement is None else grid.placed(placement), sizes


def locate(
    axes: Axes, spacing: object, affine: object = None, crs: object = None, *, has_heights: bool
) -> tuple[_core.Placement | None, object]:
    """Return an array's place if it has one, and the spacing, or None for that of the place."""
    wkt = axes.crs if crs is None else _well_known_text(crs)
    if affine is not None:
        place = _of_affine(affine, wkt, axes)
    elif wkt is None:
        return None, default_spacing(axes, has_heights) if spacing is None else spacing
    else:
        try:
            place = _of_coordinates(axes, wkt)
        except ValueError:
            if spacing is None or crs is not None:
                raise
            return None, spacing
    state = dict.fromkeys(["unit", "scan", "map"]) | place | {"spacing": cell_sizes(spacing)}
    return _core.Placement(state, axes.shape), spacing


def height_factor(
    heights: CellArray, placement: _core.Placement | None, spacing: object, crs: object = None
) -> float:
    """Return what converts `heights` to the unit of the lengths."""
    unit = heights.unit or (None if crs is None else vertical_unit(_well_known_text(crs)))
    if unit is None or placement is None:
        return 1.0
    state, _ = placement.arguments()
    # On a map, a spacing that is not its own is in metres.
    is_in_metres = state["map"] is not None and spacing is not None
    target = state["unit"] or ("m" if is_in_metres else unit)
    return _core.Placement.unit_ratio(unit, target) or 1.0


def _well_known_text(crs: Any) -> str:
    wkt = crs.to_wkt() if hasattr(crs, "to_wkt") else crs
    if not isinstance(wkt, str) or "[" not in wkt:
        raise ValueError(
            f"crs: got {crs!r}; expected well-known text, or a CRS of rasterio or pyproj, such as "
            "`dataset.crs` or `pyproj.CRS(4326)`"
        )
    return _options.text("crs", wkt)


def _of_affine(affine: Any, wkt: str | None, axes: Axes) -> dict[str, Any]:
    ndim = len(axes.shape)
    is_transform = hasattr(affine, "to_gdal")
    given = np.reshape(tuple(affine), (3, 3)) if is_transform else affine
    matrix = _arrays.whole_array("affine", given).astype(np.float64)
    if matrix.shape not in [(4, 4), (ndim + 1,) * 2]:
        expected = "4 x 4" if ndim == 3 else "3 x 3, 4 x 4, or a transform of rasterio"
        raise ValueError(f"affine: its shape is {matrix.shape}; in {ndim}D, expected {expected}")
    is_affine = np.isfinite(matrix).all() and np.array_equal(matrix[-1], np.eye(len(matrix))[-1])
    if not is_affine or np.linalg.det(matrix) == 0:
        raise ValueError(
            "affine: expected finite steps that span a cell, over a last row of 0s and 1"
        )

    if is_transform and _starts_with_x(axes):
        x, across_x, down_x, y, across_y, down_y = affine.to_gdal()
        return _map("xy", (x, down_x, across_x, y, down_y, across_y), wkt)
    if is_transform:
        return _map("yx", affine.to_gdal(), wkt)
    if len(matrix) == 3:
        return _of_centres(matrix, wkt or _LOCAL)
    if wkt is not None:
        raise ValueError(
            "affine: 4 x 4 is a scan's, and a CRS is a map's; expected 3 x 3 with a CRS"
        )
    return {"names": "xyz"[:ndim], "scan": matrix[:3].T.tolist()}


def _of_coordinates(axes: Axes, wkt: str) -> dict[str, Any]:
    if axes.is_rotated:
        raise ValueError(
            "affine: the raster is rotated, so its coordinates do not place it; expected its "
            "transform, such as `affine=array.rio.transform()`, or `spacing` with the size of a cell"
        )
    steps = even_steps(axes)
    if axes.dims is None or len(axes.dims) != 2 or len(steps) != 2:
        raise ValueError(
            "spacing: an array with a CRS needs two axes with several coordinates each, or an "
            "`affine`; leave out any other axis with `.squeeze()`, or pass `spacing` with the size "
            "of a cell"
        )
    if _starts_with_x(axes) is None:
        raise ValueError(
            f"affine: the dimensions {axes.dims} do not say which is the map's x; `.rename` them "
            "to y and x, or pass `spacing` with the size of a cell"
        )
    matrix = np.eye(3)
    for axis, dim in enumerate(axes.dims):
        matrix[axis, [axis, 2]] = steps[dim], axes.coords[dim][0]
    return _of_centres(matrix if _starts_with_x(axes) else matrix[[1, 0, 2]], wkt)


def _starts_with_x(axes: Axes) -> bool | None:
    """Return whether the first of two axes is the map's x, or None if their names do not say."""
    if axes.dims is None or len(axes.dims) != 2:
        return None
    first, second = map(str.lower, axes.dims)
    if first in _X_NAMES or second in _Y_NAMES:
        return True
    return False if first in _Y_NAMES or second in _X_NAMES else None


def _of_centres(matrix: NDArray[np.float64], wkt: str) -> dict[str, Any]:
    """Return the map whose 3 x 3 `matrix` takes a cell's indices to its centre."""
    down, across, centre = matrix[:2].T
    transform = np.transpose([centre - (down + across) / 2, across, down]).ravel().tolist()
    return _map("xy" if abs(down[0]) > abs(down[1]) else "yx", transform, wkt)


def _map(names: str, transform: object, wkt: str | None) -> dict[str, Any]:
    return {"names": names, "map": (transform, _core.Placement.crs_keys(wkt))}


def axes_of(grid: _core.Grid) -> Axes:
    """Return the axes of a file's grid. Those of a map with north up have coordinates."""
    dims = tuple(grid.names) or None
    matrix = affine_of(grid.placement)
    if dims != ("y", "x") or matrix is None or matrix[0, 0] != 0 or matrix[1, 1] != 0:
        return Axes(grid.shape, dims, {})
    rows, columns = map(np.arange, grid.shape)
    coords = {"y": matrix[1, 2] + matrix[1, 0] * rows, "x": matrix[0, 2] + matrix[0, 1] * columns}
    return Axes(grid.shape, dims, coords)


def affine_of(placement: _core.Placement) -> NDArray[np.float64] | None:
    """Return the user's form of the affine: 3 x 3 for a map, and else 4 x 4 as in nibabel."""
    if placement.affine is None:
        return None
    matrix = np.array(placement.affine)
    state, sides = placement.arguments()
    if state["map"] is not None:
        return matrix[np.ix_([0, 1, 3], [1, 2, 3])]
    return matrix if len(sides) == 3 else matrix[:, [1, 2, 0, 3]]


def to_world(placement: _core.Placement, cells: object, ndim: int) -> NDArray[np.float64]:
    axes = _world_axes(placement)
    matrix = np.array(placement.affine)[:axes]
    offsets = _rows("cells", cells, ndim) @ matrix[:, 3 - ndim : 3].T
    return np.asarray(offsets + matrix[:, 3], np.float64)


def to_cells(placement: _core.Placement, points: object) -> NDArray[np.intp]:
    axes = _world_axes(placement)
    if axes == 3:
        names = [["x", "y", "z"]]
    elif placement.is_on_globe:
        longitudes, latitudes = ("lon", "lng", "long", "longitude"), ("lat", "latitude")
        names = [["x", "y"], *([east, north] for east in longitudes for north in latitudes)]
    else:
        names = [["x", "y"], ["easting", "northing"]]
    rows = _rows("points", _tables.in_axis_order("points", points, names, []), axes)
    cells = placement.to_cells(rows.reshape(-1))
    return cells.reshape(*rows.shape[:-1], cells.shape[-1])


def _world_axes(placement: _core.Placement) -> int:
    if placement.world_axes is None:
        raise ValueError(
            "the volume has no place in the world; expected a map, a scan, or `affine`"
        )
    return placement.world_axes


def _rows(name: str, value: object, width: int) -> NDArray[np.float64]:
    rows = _arrays.whole_array(name, value)
    if rows.shape[-1:] != (width,):
        raise ValueError(f"{name}: its shape is {rows.shape}; expected ({width},) or (N, {width})")
    return _arrays.converted(rows, np.float64)
