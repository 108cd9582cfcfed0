"""What an array says about itself: the names and coordinates of its axes, and its encoding.

xarray, Zarr, h5py and netCDF4 are optional, so their arrays are known by their attributes.
"""

import contextlib
import math
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gaemi import _arrays, _groups, _options
from gaemi._arrays import Array
from gaemi._volume.axes import Axes, are_same
from gaemi._volume.encoding import Encoding

_WGS_84 = (
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],'
    'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]'
)


@dataclass(frozen=True)
class Described:
    """The argument `name`. If it is lazy, `data` is too: a Dask or Zarr array, or xarray's variable."""

    name: str
    data: Any
    axes: Axes
    encoding: Encoding
    is_xarray: bool
    # The unit of the values, if they are heights.
    unit: str | None


def describe(name: str, value: Any) -> Described:
    _check_is_one_array(name, value)
    data = _data(name, value)
    if data.dtype.kind not in "biuf":
        raise TypeError(f"{name}: got an array of {data.dtype}; expected real numbers")
    if any(np.isnan(side) for side in data.shape):
        raise ValueError(f"{name}: its shape is not known; call compute_chunk_sizes first")
    ome_dims, scale = _ome_axes(value) if _is_zarr(value, "Array") else (None, {})
    dims = _dims(value) or ome_dims
    if dims is not None and len({dim.lower() for dim in dims}) != data.ndim:
        dims = None
    coords = {} if dims is None else _coords(value)
    mapping = _grid_mapping(value)
    crs = str(mapping["crs_wkt"]) if mapping else _crs_by_names(coords)
    # GDAL's six numbers have the rotation in the third and the fifth.
    is_rotated = any(map(float, str(mapping.get("GeoTransform", "")).split()[2:5:2]))
    axes = Axes(tuple(data.shape), dims, coords, scale, crs, is_rotated)
    unit = _attributes(value).get("units")
    encoding = Encoding.of(name, _attributes(value), data.dtype, _applied(value))
    unit = unit if unit and isinstance(unit, str) else vertical_unit(crs)
    return Described(name, data, axes, encoding, _is_xarray(value), unit)


def vertical_unit(wkt: str | None) -> str | None:
    """Return the name of the unit of a CRS's heights, if it has any."""
    found = re.search(r'VERT(?:_CS|CRS|CS)\[.*?UNIT\["([^"]+)"', wkt or "", re.DOTALL)
    return found[1] if found else None


def _is_xarray(value: object) -> bool:
    return hasattr(value, "isel")


def _is_zarr(value: object, kind: str) -> bool:
    # Without this import there can be no such object.
    zarr = sys.modules.get("zarr")
    return zarr is not None and isinstance(value, getattr(zarr, kind))


def _check_is_one_array(name: str, value: Any) -> None:
    if isinstance(value, str | os.PathLike):
        expected = "an array; for a file, call Volume.read or zarr.open_array"
        raise _options.wrong_type(name, value, expected)
    if _is_zarr(value, "Group"):
        kind, arrays = "a Zarr group", _array_paths(value)
    elif hasattr(value, "data_vars"):
        kind, arrays = "a Dataset", list(value.data_vars)
    else:
        return
    listed = ", ".join(map(repr, arrays)) or "it has none"
    raise TypeError(f"{name}: got {kind}; expected one of its arrays: {listed}")


def _array_paths(group: Any) -> list[str]:
    inner = [f"{name}/{path}" for name, each in group.groups() for path in _array_paths(each)]
    return sorted([*group.array_keys(), *inner])


def _data(name: str, value: Any) -> Any:
    is_xarray = _is_xarray(value)
    if _arrays.is_dask(value) and hasattr(value, "chunks"):
        return value.data if is_xarray else value
    if is_xarray or _is_zarr(value, "Array"):
        return getattr(value, "variable", value)
    if isinstance(value, list | tuple) and value and hasattr(value[0], "attrs"):
        layers = [describe(name, layer) for layer in value]
        _check_are_aligned(name, [layer.axes for layer in layers])
        value = [layer.encoding.decode(_arrays.loaded(name, layer.data)) for layer in layers]
    return _arrays.loaded(name, value)


def _check_are_aligned(name: str, layers: list[Axes]) -> None:
    if len({layer.dims for layer in layers}) > 1:
        raise ValueError(f"{name}: its items' dimensions differ; join them with xarray.concat")
    first: dict[str, Array] = {}
    for layer in layers:
        for dim, coords in layer.coords.items():
            if not are_same(coords, first.setdefault(dim, coords)):
                raise ValueError(
                    f"{name}: its items' coordinates of {dim} differ; join them with xarray.concat"
                )


def _applied(value: Any) -> Mapping[Any, Any]:
    """Return the attributes that xarray has decoded the values by."""
    return getattr(value, "encoding", {}) if _is_xarray(value) else {}


def _attributes(value: Any) -> Mapping[Any, Any]:
    attrs = getattr(value, "attrs", None)
    if not isinstance(attrs, Mapping):
        return {}
    # In Zarr's format 2, xarray stores the no-data value as the array's fill value.
    if _is_zarr(value, "Array") and "_ARRAY_DIMENSIONS" in attrs:
        return {"_FillValue": value.fill_value, **attrs}
    return attrs


def _dims(value: Any) -> tuple[str, ...] | None:
    if _is_zarr(value, "Array"):
        names = getattr(getattr(value, "metadata", None), "dimension_names", None)
        names = names or value.attrs.get("_ARRAY_DIMENSIONS")
    else:
        names = getattr(value, "dimensions", None) or getattr(value, "dims", None)
    return tuple(map(str, names)) if isinstance(names, tuple | list) and None not in names else None


def _ome_axes(array: Any) -> tuple[tuple[str, ...] | None, dict[str, float]]:
    """Return the names and scales that an OME-Zarr image, a group around `array`, gives to its axes."""
    names = None
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
        for group, path in _groups.around(array.store, array.path):
            for image in group.attrs.get("ome", group.attrs).get("multiscales", ()):
                # Early versions always have five axes, or list only their names.
                listed = image.get("axes", "tczyx")
                axes = [{"name": axis} if isinstance(axis, str) else axis for axis in listed]
                levels = [each for each in image.get("datasets", ()) if each["path"] == path]
                if levels or (names is None and "/" not in path):
                    names = tuple(axis["name"] for axis in axes)
                if levels:
                    return names, _ome_scale(axes, [levels[0], image])
    return names, {}


def _ome_scale(axes: list[Any], owners: list[Any]) -> dict[str, float]:
    """Return the product of the scales of a level and of its image."""
    steps = [step for owner in owners for step in owner.get("coordinateTransformations", ())]
    scales = [step.get("scale", np.nan) for step in steps if step["type"] == "scale"]
    sizes = math.prod(map(np.array, scales), start=np.ones(len(axes)))
    units = {axis.get("unit") for axis in axes if axis.get("type") == "space"}
    if len(units - {None}) > 1:
        sizes *= np.nan
    return {axis["name"]: float(size) for axis, size in zip(axes, sizes, strict=True)}


def _coords(value: Any) -> dict[str, Array]:
    coords = getattr(value, "coords", None)
    if not isinstance(coords, Mapping):
        return {}
    return {str(dim): np.array(coords[dim]) for dim in value.dims if dim in coords}


def _grid_mapping(value: Any) -> Mapping[str, Any]:
    """Return the attributes in which rioxarray keeps a raster's CRS and transform, or none."""
    coords = getattr(value, "coords", None)
    listed = coords.values() if isinstance(coords, Mapping) else ()
    attributes = (getattr(coordinate, "attrs", {}) for coordinate in listed)
    return next((each for each in attributes if each.get("crs_wkt")), {})


def _crs_by_names(coords: Mapping[str, Array]) -> str | None:
    """Return WGS 84 for latitudes and longitudes."""
    names = {dim.lower() for dim, each in coords.items() if each.dtype.kind in "iuf"}
    return _WGS_84 if names & {"lat", "latitude"} and names & {"lon", "longitude"} else None
