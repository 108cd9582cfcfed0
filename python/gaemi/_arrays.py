"""Converts array-like arguments to the arrays that the compiled module takes."""

import itertools
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]

# Ctrl-C cannot interrupt a NumPy operation, so each works on a piece of about this many items. That
# also keeps the temporary arrays in the cache.
_PIECE_SIZE = 1 << 17
# A list may hold itself.
_MAX_DEPTH = 8


def real_array(name: str, value: object) -> Array:
    """Return `value` as an array of booleans, integers or floats, without a copy if it is one."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if array.dtype.kind not in "biuf":
        is_no_array = array.ndim == 0 and not isinstance(value, np.ndarray)
        found = type(value).__name__ if is_no_array else f"an array of {array.dtype}"
        raise TypeError(f"{name}: got {found}; expected real numbers that fit in 64 bits")
    return array


def hidden_items(value: object) -> NDArray[np.bool_] | None:
    """Return the mask of a masked array, or None if `value` has none."""
    if isinstance(value, np.ma.MaskedArray) and np.ma.getmask(value) is not np.ma.nomask:
        return np.ma.getmaskarray(value)
    return None


def loaded(name: str, value: Any) -> Array:
    """Return `real_array(name, value)`, but as a masked array if any part of `value` is one."""
    if type(value) is np.ndarray:
        return real_array(name, value)
    if value is np.ma.masked:
        # That constant is a float, and would make floats of the booleans beside it.
        return np.ma.MaskedArray(False, True)
    if is_dask(value):
        # A DataArray would drop the mask.
        value = (value.data if hasattr(value, "dims") else value).compute()
    try:
        if isinstance(value, list | tuple):
            if _holds_masks(value):
                value = np.ma.stack([loaded(name, item) for item in value])
        elif hasattr(value, "__array__"):
            # The variables of netCDF4 give a masked array.
            value = np.asanyarray(_without_na(value))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    array = real_array(name, value)
    hidden = hidden_items(value)
    return array if hidden is None else np.ma.MaskedArray(array, hidden)


def _without_na(value: Any) -> Any:
    """Return a data frame of pandas' nullable numbers as floats, with NaN for NA."""
    if not (hasattr(value, "iloc") and value.ndim == 2):
        return value
    are_numbers = all(dtype.kind in "biuf" for dtype in value.dtypes)
    is_nullable = not all(isinstance(dtype, np.dtype) for dtype in value.dtypes)
    return value.to_numpy(float, na_value=np.nan) if are_numbers and is_nullable else value


def is_dask(value: Any) -> bool:
    return hasattr(type(value), "__dask_graph__") and value.__dask_graph__() is not None


def _holds_masks(items: list[Any] | tuple[Any, ...]) -> bool:
    """Return whether nested lists hold a masked array, or a lazy one, which may turn out to be."""
    for _ in range(_MAX_DEPTH):
        kinds = set(map(type, items))
        if any(issubclass(kind, np.ma.MaskedArray) or hasattr(kind, "compute") for kind in kinds):
            return True
        if kinds.isdisjoint((list, tuple)):
            break
        rows = (item for item in items if isinstance(item, list | tuple))
        items = list(itertools.chain.from_iterable(rows))
    return False


def whole_array(name: str, value: object) -> Array:
    """Return `real_array(name, value)`, but refuse masked items."""
    array = loaded(name, value)
    hidden = hidden_items(array)
    if hidden is not None and hidden.any():
        raise ValueError(f"{name}: some values are masked; expected all")
    return np.asarray(array)


def pieces(array: Array) -> Iterator[tuple[slice, ...]]:
    """Yield the indices of small boxes that cover `array`, in C order."""
    for axis in range(array.ndim):
        size_below = int(np.prod(array.shape[axis + 1 :]))
        if size_below <= _PIECE_SIZE:
            break
    stride = _PIECE_SIZE // max(size_below, 1)
    for outer in np.ndindex(array.shape[:axis]):
        for start in range(0, array.shape[axis], stride):
            yield (*(slice(index, index + 1) for index in outer), slice(start, start + stride))


def is_ready(array: Array, dtype: DTypeLike) -> bool:
    """Return whether `array` is of `dtype`, in C order and aligned."""
    return array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned


def converted(array: Array, dtype: DTypeLike) -> Array:
    """Return `array` in C order and of `dtype`, without a copy if it is so already."""
    if is_ready(array, dtype):
        return array
    result = np.empty(array.shape, dtype)
    with np.errstate(over="ignore"):
        for piece in pieces(array):
            result[piece] = array[piece]
    return result


def indices(
    name: str, array: Array, counts: int | tuple[int, ...], noun: str, *, from_end: bool = True
) -> NDArray[np.uintp]:
    """Return a copy of `array`, whose items must be indices below `counts`.

    With several counts, each applies to a column of the 2-D array. Negative indices count from the
    end, if `from_end`. `noun` is what an index, or a row of them, stands for.
    """
    if array.dtype.kind == "b":
        raise TypeError(f"{name}: got booleans; expected the indices of each {noun}")
    bounds = np.array(counts, np.int64)
    result = np.empty(array.shape, np.intp)
    for piece in pieces(array):
        part = array[piece]
        is_valid = (part >= (-bounds if from_end else 0)) & (part < bounds)
        if part.dtype.kind == "f":
            is_valid &= part == np.floor(part)
        if not is_valid.all():
            first = tuple(np.argwhere(~is_valid)[0])
            row = piece[0].start + first[0]
            found = part[first].item() if bounds.ndim == 0 else tuple(part[first[0]].tolist())
            where = name if len(array) == 1 else f"{name}[{row}]"
            raise ValueError(
                f"{where}: there is no {noun} {found}; expected whole numbers below {counts}"
            )
        part = part.astype(np.intp)
        result[piece] = np.where(part < 0, part + bounds, part)
    return result.view(np.uintp)


def common_length(start_count: int, goal_count: int) -> int:
    """Return the number of pairs, with a single start or goal broadcast."""
    if start_count == 1:
        return goal_count
    if goal_count not in (1, start_count):
        raise ValueError(
            f"starts and goals: got {start_count} and {goal_count}; expected equally many, or one"
        )
    return start_count


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def exported(array: Array, dtype: DTypeLike | None, copy: bool | None) -> Array:
    """Implement `__array__` for a field whose distances are `array`."""
    result = array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))
    if copy is False and result is not array:
        raise ValueError(f"the distances are {array.dtype}, so another dtype needs a copy")
    return result


def describe_reach(distances: Array, noun: str) -> str:
    """Return a field's summary, for its `repr`."""
    reached = 0
    farthest = 0.0
    for piece in pieces(distances):
        is_reached = np.isfinite(distances[piece])
        reached += int(np.count_nonzero(is_reached))
        farthest = max(farthest, float(np.where(is_reached, distances[piece], 0).max()))
    return f"{reached} of {distances.size} {noun} reached, up to {farthest:g}"


def as_labels(values: Array) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Return `values` as int64, and which of them are whole numbers from 1 that fit it."""
    with np.errstate(invalid="ignore"):
        labels = values.astype(np.int64)
    is_label = (labels >= 1) & (labels == values)
    if values.dtype.kind == "f":
        # Some processors cast 2^63 to the greatest integer, which then compares equal to it.
        is_label &= values.astype(np.longdouble) < 2.0**63
    return labels, is_label
