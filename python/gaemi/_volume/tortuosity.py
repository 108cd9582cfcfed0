"""The geometric tortuosity of a porous sample."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gaemi import _options
from gaemi._feedback import progress_bar, warn
from gaemi._volume import grid as grids
from gaemi._volume.place import located
from gaemi._volume.space import Moves, Space


@dataclass(frozen=True, eq=False, repr=False)
class Tortuosity:
    """A sample's geometric tortuosity along one axis, from `tortuosity`.

    Attributes
    ----------
    axis : int
        The axis that it was measured along, from 0.
    percolates : bool
        Whether any cell of the last face is reached from the first.
    mean, std, min : float
        Statistics of the ratios at the reached cells of the last face, or NaN if there are none.
        `mean` is what papers call the tortuosity. `std` is the population standard deviation.
    reached : float
        The share of the last face's open cells that are reached, or 0 if it has none.
    profile : ndarray of float64
        The mean ratio of each slice from the second to the last, or NaN if none of it is reached.

    Examples
    --------
    >>> gaemi.tortuosity([[1, 1, 1], [1, 0, 1]], axis=1).profile.round(3)
    array([1.   , 1.072])
    """

    axis: int
    percolates: bool
    mean: float
    std: float
    min: float
    reached: float
    profile: NDArray[np.float64]

    def __repr__(self) -> str:
        figures = f"mean {self.mean:.4g}, std {self.std:.2g}, {self.reached:.0%} reached"
        verdict = figures if self.percolates else "does not percolate"
        return f"<Tortuosity along axis {self.axis}: {verdict}>"


def tortuosity(
    mask: ArrayLike,
    axis: int,
    *,
    spacing: ArrayLike | None = None,
    moves: Moves | None = None,
    cut_corners: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> Tortuosity:
    """Measure a porous sample's geometric tortuosity.

    That is a cell's distance from the first face through the pores, divided by its straight
    distance from that face.

    Parameters
    ----------
    mask : array_like
        Which cells are pores, as for `Volume`.
    axis : int
        The axis to measure along. A negative one counts from the last.
    spacing, cut_corners
        As for `Volume`.
    moves : int or "any", default "any"
        As for `Volume`. With 26 moves a straight line measures up to 13% too long, and with 6 moves
        up to 73%.
    threads : int, optional
        The maximum number of threads. The default is all cores.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    Tortuosity
        The statistics at the last face, and the mean of each slice.

    Examples
    --------
    >>> gaemi.tortuosity([[1, 1, 1], [1, 0, 1]], axis=1)
    <Tortuosity along axis 1: mean 1.072, std 0.072, 100% reached>
    """
    if mask is None:
        raise _options.wrong_type("mask", mask, "an array")
    grid, axes = grids.from_arguments(mask, None)
    grid, sizes = located(grid, axes, spacing)
    ndim = len(grid.shape)
    axis = _options.integer("axis", axis)
    if not -ndim <= axis < ndim:
        raise ValueError(f"axis: got {axis}; expected 0 to {ndim - 1}")
    axis %= ndim
    space = Space(grid, "mean", sizes, moves, cut_corners)
    thread_count = _options.thread_count(threads)
    with progress_bar(progress) as report:
        figures = space.core.tortuosity(axis, thread_count, report)
    if figures.pop("needs_corners_cut"):
        warn(f"axis {axis} percolates only with `cut_corners=True`")
    return Tortuosity(axis=axis, **figures)
