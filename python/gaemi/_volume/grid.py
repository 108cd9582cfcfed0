"""The cells of a volume: from masks, costs and heights, and back to them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaemi import _arrays, _core
from gaemi._arrays import Array
from gaemi._feedback import warn
from gaemi._volume.axes import Axes
from gaemi._volume.cells import CellArray, is_plain, mask_and_cost
from gaemi._volume.mask import MaskClassifier

_SAMPLE_SIZE = 4096


def from_arguments(mask: object, cost: object) -> tuple[_core.Grid, Axes]:
    """Return the grid of a user's arrays, either of which may be None, and its axes."""
    # Plain arrays say nothing about themselves, and asking takes longer than a small grid does.
    if cost is None and is_plain(mask):
        return build(mask, None), Axes(mask.shape, None, {})
    if mask is None and is_plain(cost):
        return _build_and_warn(None, cost), Axes(cost.shape, None, {})
    mask_array, cost_array, axes = mask_and_cost(mask, cost)
    grid = _build_and_warn(
        None if mask_array is None else mask_array.load(),
        None if cost_array is None else cost_array.load(),
    )
    for array in filter(None, (mask_array, cost_array)):
        if array.view.encoding.no_data and grid.open_count() == 0:
            value = array.view.encoding.no_data[0]
            warn(f"{array.name}: no cell is open; its attributes say that {value} is no data")
        elif array.view.encoding.valid_range and grid.open_count() == 0:
            low, high = array.view.encoding.valid_range
            warn(f"{array.name}: no cell is open; by its attributes, {low:g} to {high:g} is valid")
    return grid, axes


def with_heights(grid: _core.Grid, heights: CellArray, factor: float) -> _core.Grid:
    """Return a grid with the user's heights, multiplied by `factor`."""
    values = _cells(heights.load(), _heights)
    return grid.with_heights(values if factor == 1 else values * np.float64(factor))


def build(mask: Array | None, cost: Array | None) -> _core.Grid:
    """Return the grid of arrays of one shape, which may be masked. One of them may be None."""
    flags = None if mask is None else _cells(mask, _open_flags)
    costs = None if cost is None else _cells(cost, _costs)
    return _core.Grid(flags, costs)


def _build_and_warn(mask: Array | None, cost: Array | None) -> _core.Grid:
    if mask is not None or cost is None:
        return build(mask, cost)
    costs = _cells(cost, _costs)
    grid = _core.Grid(None, costs)
    if _may_be_mostly_free(costs):
        warn_if_mostly_free(free_count(costs), grid.open_count())
    return grid


def _may_be_mostly_free(costs: Array) -> bool:
    """Return false if a sample has many open cells and none is free. That saves a pass over all."""
    sample = costs.ravel("K")[:: costs.size // _SAMPLE_SIZE | 1]
    open_count = int(np.count_nonzero(np.isfinite(sample)))
    return not sample.all() or open_count < _SAMPLE_SIZE // 16


def free_count(costs: Array) -> int:
    """Return the number of zeros in a contiguous array."""
    flat = costs.ravel("K")
    return sum(int(np.count_nonzero(flat[piece] == 0)) for piece in _arrays.pieces(flat))


def warn_if_mostly_free(free: int, open_count: int) -> None:
    """Warn of what is probably a mask: as costs, it sends every route through its background."""
    if free > open_count // 2:
        warn(
            "cost: most open cells cost 0, and so are free to cross; pass `mask=cost > 0` too if 0 "
            "is the background, or `mask=cost >= 0` if it is a cost"
        )


def padded(values: tuple[Any, ...], first: Any) -> tuple[Any, ...]:
    """Return a value for each of three axes. In 2D, that of the unused axis is `first`."""
    return values if len(values) == 3 else (first, *values)


def to_state(grid: _core.Grid) -> dict[str, Any]:
    """Return the grid in plain arrays, for a pickle."""
    state: dict[str, Any] = {"placement": grid.placement.arguments()}
    if grid.has_heights:
        state["height"] = _narrowest(grid.heights()).reshape(grid.shape)
    if grid.has_costs:
        return state | {"cost": _narrowest(grid.costs()).reshape(grid.shape)}
    return state | {"shape": grid.shape, "bits": np.packbits(grid.mask())}


def _narrowest(values: Array) -> Array:
    single = _arrays.converted(values, np.float32)
    return single if np.array_equal(single, values, equal_nan=True) else values


def from_state(state: dict[str, Any]) -> _core.Grid:
    if "cost" in state:
        grid = build(None, state["cost"])
    else:
        flags = np.unpackbits(state["bits"], count=int(np.prod(state["shape"])))
        grid = build(flags.view(np.bool_).reshape(state["shape"]), None)
    if "height" in state:
        grid = grid.with_heights(_cells(state["height"], _heights))
    return grid.placed(_core.Placement(*state["placement"])) if "placement" in state else grid


def _cells(value: Array, convert: Callable[[Array, Array | None], Array]) -> Array:
    """Return `value` converted, in C or Fortran order, whichever it is nearer to."""
    array = np.asarray(value)
    masked = _arrays.hidden_items(value)
    if array.flags.c_contiguous or abs(array.strides[0]) >= abs(array.strides[-1]):
        return convert(array, masked)
    return convert(array.T, None if masked is None else masked.T).T


def _open_flags(mask: Array, masked: NDArray[np.bool_] | None) -> Array:
    """Return a byte for each cell, which is nonzero if it is open."""
    is_bytes = mask.itemsize == 1 and mask.flags.c_contiguous and masked is None
    if not (is_bytes and mask.dtype.kind == "b"):
        classifier = MaskClassifier(mask.dtype)
        if is_bytes:
            classifier.check(mask)
        else:
            mask = classifier.open_cells(mask, masked)
    return mask.view(np.uint8)


def _costs(cost: Array, masked: NDArray[np.bool_] | None) -> Array:
    is_ready = masked is None and _arrays.is_ready(cost, float_type(cost.dtype))
    return cost if is_ready else real_costs(cost, masked)


def _heights(height: Array, masked: NDArray[np.bool_] | None) -> Array:
    heights = _costs(height, masked)
    if masked is not None:
        heights[masked] = np.nan
    return heights


def float_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """Return float32 if it holds every value of `dtype` exactly, and else float64."""
    return np.dtype(np.float32 if np.can_cast(dtype, np.float32) else np.float64)


def real_costs(cost: Array, masked: NDArray[np.bool_] | None) -> Array:
    """Return a copy in C order and in its `float_type`, with infinity where it is masked."""
    reals = np.empty(cost.shape, float_type(cost.dtype))
    for piece in _arrays.pieces(cost):
        part = cost[piece]
        if not np.can_cast(part.dtype, reals.dtype):
            # A finite long double must not round to infinity, which is solid.
            largest = np.finfo(np.float64).max
            part = np.where(np.isfinite(part), np.clip(part, -largest, largest), np.inf)
        reals[piece] = part
        if masked is not None:
            reals[piece][masked[piece]] = np.inf
    return reals
