"""The user's arrays and sources, cut into what one block needs."""

from dataclasses import dataclass
from typing import Any

import dask.array
import numpy as np
import zarr
from numpy.typing import NDArray

from gaemi import _arrays
from gaemi._volume import ends
from gaemi._volume.grid import check_shape, padded
from gaemi.dask._blocks import Block, Blocks, Box, sides_of

# For an array that has no chunks, by its number of axes.
_DEFAULT_SIDES = {2: 2048, 3: 128}


@dataclass(frozen=True)
class Part:
    """A box of a Zarr array, which the worker that needs it reads."""

    array: Any
    box: Box

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        return np.asarray(self.array[self.box])


class Input:
    """A Dask, Zarr or NumPy array of 2 or 3 axes."""

    def __init__(self, name: str, value: Any) -> None:
        if not is_chunked(value) and not isinstance(value, np.ma.MaskedArray):
            value = _arrays.real_array(name, value)
        self.dtype: np.dtype[Any] = np.dtype(value.dtype)
        if self.dtype.kind not in "biuf":
            raise TypeError(f"{name}: got an array of {self.dtype}; expected real numbers")
        self.shape: tuple[int, ...] = tuple(value.shape)
        if np.isnan(self.shape).any():
            raise ValueError(f"{name}: its shape is not known; call compute_chunk_sizes first")
        check_shape(name, self.shape)
        self._array = value

    def chunk_shape(self) -> tuple[int, ...]:
        if isinstance(self._array, dask.array.Array):
            return tuple(map(int, self._array.chunksize))
        if isinstance(self._array, zarr.Array):
            return tuple(self._array.chunks)
        return (_DEFAULT_SIDES[len(self.shape)],) * len(self.shape)

    def part(self, box: Box) -> object:
        """Return a task's argument that becomes this box, which has three axes."""
        box = box[-len(self.shape) :]
        return Part(self._array, box) if isinstance(self._array, zarr.Array) else self._array[box]


def is_chunked(value: object) -> bool:
    return isinstance(value, dask.array.Array | zarr.Array)


class Sources:
    """The sources of a field, in any of the forms that `Volume.field` takes."""

    def __init__(self, sources: object, shape: tuple[int, ...], blocks: Blocks) -> None:
        self._blocks = blocks
        self.mask: Input | None = None
        self._ranges: tuple[range, ...] | None = None
        # The cell, if the user gave just one, which must then be open.
        self.only_cell: tuple[int, ...] | None = None
        self._cells: dict[Block, NDArray[np.intp]] = {}
        if sources is None:
            raise TypeError("sources: got None; expected a cell, slices, cells or a boolean array")
        if ends.has_slices(sources):
            self._ranges = padded(ends.parse_slices("sources", sources, shape).ranges, range(1))
            return
        array: Any = sources if is_chunked(sources) else _arrays.whole_array("sources", sources)
        if array.dtype.kind == "b" and array.ndim > 1:
            self.mask = Input("sources", array)
            if self.mask.shape != shape:
                raise ValueError(
                    f"sources: its shape is {array.shape}; expected the volume's, {shape}"
                )
        elif is_chunked(array) and array.shape == shape and array.shape[1:] != (len(shape),):
            raise TypeError(f"sources: got an array of {array.dtype}; a mask must be boolean")
        else:
            cells = ends.cell_rows("sources", sources, shape).view(np.intp)
            if len(cells) == 0:
                raise ValueError("sources: there are none; expected at least one")
            if array.ndim == 1:
                self.only_cell = tuple(cells[0].tolist())
            self._group(cells)

    def _group(self, cells: NDArray[np.intp]) -> None:
        blocks, block_of_cell = np.unique(cells // self._blocks.sides, axis=0, return_inverse=True)
        order = np.argsort(block_of_cell.reshape(-1))
        limits = np.cumsum(np.bincount(block_of_cell.reshape(-1)))
        for block, group in zip(blocks.tolist(), np.split(cells[order], limits), strict=False):
            self._cells[tuple(block)] = group % self._blocks.sides

    def candidates(self) -> list[Block]:
        """Return the blocks that may have a source. For a mask, those are all."""
        if self.mask is not None:
            return list(self._blocks)
        if self._ranges is not None:
            return list(
                self._blocks.meeting(tuple(slice(each.start, each.stop) for each in self._ranges))
            )
        return list(self._cells)

    def part(self, block: Block) -> object:
        """Return a task's argument that becomes an index of the block's sources, or None."""
        box = self._blocks.box(block)
        if self.mask is not None:
            return self.mask.part(box)
        if self._ranges is not None:
            return tuple(_within(each, part) for each, part in zip(self._ranges, box, strict=True))
        return tuple(self._cells[block].T) if block in self._cells else None


def to_mask(part: object, box: Box) -> NDArray[np.bool_]:
    """Return a block's sources, from what `Sources.part` has become on a worker."""
    if not isinstance(part, tuple):
        return np.ma.filled(np.asanyarray(part), False).reshape(sides_of(box))
    mask = np.zeros(sides_of(box), np.bool_)
    mask[part] = True
    return mask


def _within(indices: range, part: slice) -> slice:
    """Return those of `indices` that lie in `part`, counted from its start."""
    skipped = max(0, -(-(part.start - indices.start) // indices.step))
    first = indices.start + skipped * indices.step
    return slice(
        first - part.start, max(min(indices.stop, part.stop) - part.start, 0), indices.step
    )
