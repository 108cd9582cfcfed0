"""The axes of an array or a volume, and how those of one are matched to those of another."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from gaemi._arrays import Array

# What xarray calls a dimension that has no name.
_PLACEHOLDER = re.compile(r"(phony_)?dim_\d+")
# Coordinates are the same if they differ by no more than this share of a cell.
_TOLERANCE = 0.01


@dataclass(frozen=True)
class Axes:
    shape: tuple[int, ...]
    # The name of each axis, if they have names, and the coordinates along those that have any.
    dims: tuple[str, ...] | None
    coords: Mapping[str, Array]
    # The stored size of a cell, by the axis's name. It is NaN if what is stored is contradictory.
    scale: Mapping[str, float] = field(default_factory=dict)
    # The well-known text of the CRS that the coordinates are in.
    crs: str | None = None
    # Whether the raster that it came from is rotated, which coordinates along axes cannot express.
    is_rotated: bool = False

    def sides(self) -> dict[str, int]:
        """Return the length of each named axis, by its name in lower case."""
        return dict(zip(map(str.lower, self.dims or ()), self.shape, strict=False))

    def along(self, axis: int | None) -> Array | None:
        """Return the coordinates along an axis, if it has any."""
        return None if axis is None or self.dims is None else self.coords.get(self.dims[axis])


def default_spacing(axes: Axes, has_heights: bool) -> tuple[float, ...] | None:
    """Return the stored size of a cell, if any. Refuse coordinates by which cells are not cubes."""
    if axes.dims is None:
        return None
    if axes.scale:
        sizes = tuple(axes.scale.get(dim, 1.0) for dim in axes.dims)
        if not all(0 < size < np.inf for size in sizes):
            raise ValueError(
                "spacing: the stored scales differ between the arrays, have several units, or are "
                "not positive; pass `spacing` with the size of a cell, or `spacing=1` to count cells"
            )
        # Writers store ones for a size that they do not know.
        return None if set(sizes) == {1.0} else sizes

    # Without a CRS, coordinates have no unit that could be relied on.
    steps = even_steps(axes)
    lengths = [abs(step) for step in steps.values()]
    if lengths and max(lengths) > min(lengths) * (1 + _TOLERANCE):
        cause = "the coordinates' steps differ between the axes"
    elif has_heights and set(lengths) - {1}:
        cause = "the coordinates may not be in the heights' unit"
    else:
        return None
    raise ValueError(f"spacing: {cause}; {_way_out(axes, steps)}")


def even_steps(axes: Axes) -> dict[str, float]:
    """Return the step of each dimension that has several numbers as coordinates, if all are even."""
    coords = {
        dim: each for dim, each in axes.coords.items() if each.dtype.kind in "iuf" and len(each) > 1
    }
    steps = {dim: _mean_step(each) for dim, each in coords.items()}
    for dim, each in coords.items():
        tolerance = max(_TOLERANCE * abs(steps[dim]), 2 * _rounding(each))
        if not (np.abs(np.diff(each.astype(np.float64)) - steps[dim]) <= tolerance).all():
            raise ValueError(
                f"spacing: the coordinates of {dim} have uneven steps; resample the array, or for "
                f"the mean steps {_way_out(axes, steps)}"
            )
    return steps


def _way_out(axes: Axes, steps: Mapping[str, float]) -> str:
    listed = ", ".join(f"{abs(steps.get(dim, 1)):.10g}" for dim in axes.dims or ())
    return f"pass `spacing=({listed})`, or `spacing=1` to count cells"


def _mean_step(coords: Array) -> float:
    return (float(coords[-1]) - float(coords[0])) / (len(coords) - 1)


def _rounding(coords: Array) -> float:
    """Return how far coordinates may be off for being in float32."""
    return float(np.spacing(np.abs(coords).max())) / 2 if coords.dtype == np.float32 else 0.0


def merged_scale(first: float, second: float) -> float:
    """Return the size of a cell on which two arrays agree, or else NaN."""
    return first if abs(first - second) <= _TOLERANCE * first else np.nan


def without_spare_axes(shape: tuple[int, ...]) -> tuple[int, ...]:
    """Return the axes that make the volume. More than three lose those of length 1, as in a file."""
    axes = list(range(len(shape)))
    spare = [axis for axis in axes if shape[axis] == 1]
    if len(shape) > 3:
        # A single row or column stays 2D.
        for axis in spare[: len(shape) - 2]:
            axes.remove(axis)
    return tuple(axes)


def match_by_name(name: str, array: Axes, volume: Axes) -> tuple[int | None, ...] | None:
    """Return the array's axis for each of the volume's, or None unless both have names.

    Either may lack an axis whose length is 1.
    """
    if array.dims is None or volume.dims is None:
        return None
    if _long_dims(array) == _long_dims(volume) or array.sides().keys() == volume.sides().keys():
        places = {dim.lower(): axis for axis, dim in enumerate(array.dims)}
        return tuple(places.get(dim.lower()) for dim in volume.dims)
    if any(all(map(_PLACEHOLDER.fullmatch, dims)) for dims in (array.dims, volume.dims)):
        return None
    raise ValueError(
        f"{name}: its dimensions are {array.dims}; expected the volume's, {volume.dims}, in any "
        "order, so give it those names, as with `.rename`"
    )


def _long_dims(axes: Axes) -> set[str]:
    return {dim for dim, side in axes.sides().items() if side != 1}


def is_reversed(name: str, dim: str, coords: Array, expected: Array) -> bool:
    """Return whether `coords` are `expected` backwards. Refuse them if they are neither way."""
    if are_same(coords, expected):
        return False
    if are_same(coords[::-1], expected):
        return True
    raise ValueError(
        f"{name}: it lies on another grid, with {dim} from {coords[0]} to {coords[-1]}; expected the "
        f"volume's coordinates, from {expected[0]} to {expected[-1]}, so resample it, or drop its "
        "own with `.drop_vars`"
    )


def are_same(coords: Array, expected: Array) -> bool:
    if len(coords) != len(expected):
        return False
    # The one coordinate of a band or a time may differ.
    if len(coords) < 2:
        return True
    if coords.dtype.kind not in "iuf" or expected.dtype.kind not in "iuf":
        return bool(coords.tolist() == expected.tolist())
    wide = expected.astype(np.float64)
    step = np.abs(np.diff(wide)).min()
    tolerance = max(_TOLERANCE * step, _rounding(coords), _rounding(expected))
    return bool((np.abs(coords - wide) <= tolerance).all())
