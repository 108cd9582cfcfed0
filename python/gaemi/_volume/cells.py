"""An array with a value for each cell. Every mask, cost, height, label image and boolean endpoint is one."""

import math
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np

from gaemi import _arrays, _core
from gaemi._arrays import Array
from gaemi._feedback import warn
from gaemi._volume.axes import Axes, is_reversed, match_by_name, merged_scale, without_spare_axes
from gaemi._volume.described import Described, describe
from gaemi._volume.encoding import Encoding

# The library's limits, which are checked here before any array of that size is made.
_MAX_SIDE = 1 << 27
_MAX_CELLS = 1 << 40

_NOT_SPACE = {
    *("t", "time", "times", "valid_time", "date", "datetime", "month", "year"),
    *("c", "channel", "channels", "band", "bands", "variable"),
}


@dataclass(frozen=True)
class View:
    """Turns stored numbers into values, with the volume's axes."""

    # For each axis of the volume, the stored axis if there is one, and whether that runs backwards.
    axes: tuple[int | None, ...]
    flips: tuple[bool, ...]
    encoding: Encoding

    def apply(self, stored: Array) -> Array:
        kept = [axis for axis in self.axes if axis is not None]
        spare = [axis for axis in range(stored.ndim) if axis not in kept]
        index = [
            None if axis is None else slice(None, None, -1 if flip else 1)
            for axis, flip in zip(self.axes, self.flips, strict=True)
        ]
        return self.encoding.decode(stored).transpose(kept + spare)[(*index, *[0] * len(spare))]


class CellArray:
    """An argument that has been fitted to the axes of `volume`, or that gives them. Nothing is read."""

    def __init__(self, array: Described, volume: Axes | None, whose: str = "volume's") -> None:
        self.name = name = array.name
        self.data = array.data
        self.unit = array.unit
        self.dtype: np.dtype[Any] = array.encoding.value_type(array.data.dtype)
        stored = array.axes
        _check_is_space(array)
        by_name = None if volume is None else match_by_name(name, stored, volume)
        axes = by_name or without_spare_axes(stored.shape)
        self.shape = tuple(1 if axis is None else stored.shape[axis] for axis in axes)
        if volume is None:
            _check_shape(name, stored.shape, self.shape)
            if stored.dims is None and self.shape != stored.shape:
                warn(f"{name}: left out the axes of length 1 in the shape {stored.shape}")
        elif self.shape != volume.shape:
            raise ValueError(
                f"{name}: its shape is {self.shape}; expected the {whose}, {volume.shape}"
            )

        dims = None if volume is None else volume.dims
        coords = {} if volume is None else dict(volume.coords)
        scale = {} if volume is None else dict(volume.scale)
        flips = [False] * len(axes)
        if dims is None and stored.dims is not None:
            dims = tuple(stored.dims[axis] for axis in axes if axis is not None)
        for place, dim in enumerate(dims or ()):
            axis = axes[place]
            if axis is not None and stored.dims and stored.dims[axis] in stored.scale:
                size = stored.scale[stored.dims[axis]]
                scale[dim] = merged_scale(scale.get(dim, size), size)
            own = stored.along(axis)
            if own is not None:
                flips[place] = is_reversed(name, dim, own, coords.setdefault(dim, own))
        # The volume's axes, with the names and coordinates that only this array gives.
        first = volume or stored
        _check_same_crs(name, stored.crs, first.crs)
        is_rotated = first.is_rotated or stored.is_rotated
        self.axes = Axes(self.shape, dims, coords, scale, first.crs or stored.crs, is_rotated)
        self.view = View(axes, tuple(flips), array.encoding)

    def load(self) -> Array:
        """Return all values, as a masked array if any may be missing."""
        return self.view.apply(_arrays.loaded(self.name, self.data))

    def stored_box(self, box: tuple[slice, ...]) -> tuple[slice, ...]:
        """Return the part of `data` that holds a box of the volume."""
        stored = [slice(None)] * self.data.ndim
        for part, side, axis, flip in zip(
            box, self.shape, self.view.axes, self.view.flips, strict=True
        ):
            if axis is not None:
                stored[axis] = slice(side - part.stop, side - part.start) if flip else part
        return tuple(stored)


def mask_and_cost(mask: object, cost: object) -> tuple[CellArray | None, CellArray | None, Axes]:
    """Return those of the two arguments that are given, and their axes, in the mask's order."""
    mask_array = None if mask is None else CellArray(describe("mask", mask), None)
    if cost is not None:
        mask_axes = None if mask_array is None else mask_array.axes
        cost_array = CellArray(describe("cost", cost), mask_axes, "mask's")
        return mask_array, cost_array, cost_array.axes
    if mask_array is None:
        raise TypeError("got neither mask nor cost; expected one or both")
    return mask_array, None, mask_array.axes


def _check_same_crs(name: str, wkt: str | None, expected: str | None) -> None:
    own, other = (_core.Placement.epsg(text or "") for text in (wkt, expected))
    if own and other and own != other:
        raise ValueError(f"{name}: its CRS is EPSG:{own}; expected EPSG:{other}, so reproject it")


def _check_is_space(array: Described) -> None:
    for dim, side in zip(array.axes.dims or (), array.axes.shape, strict=False):
        if side > 1 and (dim.lower() in _NOT_SPACE or _are_times(array.axes.coords.get(dim))):
            way_out = (
                f"pick one with `.isel({dim}=0)`, or `.rename` it and drop any dates with "
                "`.drop_vars`, or pass `.values`"
            )
            if not array.is_xarray:
                way_out = "index it to pick one, or pass it through `dask.array.from_array`"
            raise ValueError(
                f"{array.name}: its dimension {dim!r} has length {side}, and is not an axis in "
                f"space; {way_out} to take it as one"
            )


def _are_times(coords: Array | None) -> bool:
    # Dates in other calendars, and periods, are objects.
    return coords is not None and (coords.dtype.kind in "mM" or hasattr(coords[0], "year"))


def is_plain(array: object) -> TypeGuard[Array]:
    """Return whether `array` is a NumPy array that makes a volume as it is."""
    if type(array) is not np.ndarray or array.dtype.kind not in "biuf":
        return False
    return array.ndim in (2, 3) and 0 < array.size <= _MAX_SIDE


def _check_shape(name: str, stored: tuple[int, ...], shape: tuple[int, ...]) -> None:
    if len(shape) not in (2, 3):
        raise ValueError(f"{name}: its shape is {stored}; expected 2 or 3 axes")
    if not 0 < math.prod(shape) <= _MAX_CELLS or max(shape) > _MAX_SIDE:
        raise ValueError(
            f"{name}: its shape is {stored}; expected sides of 1 to 2^27, and at most 2^40 cells"
        )
