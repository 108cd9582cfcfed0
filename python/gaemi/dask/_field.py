"""The `gaemi.dask.field` function."""

from __future__ import annotations

from typing import Any

import dask.array
import numpy as np
from numpy.typing import ArrayLike

from gaemi import _options
from gaemi._feedback import progress_bar
from gaemi._volume import grid as grids
from gaemi._volume.cells import mask_and_cost
from gaemi._volume.ends import EndLike
from gaemi._volume.place import located
from gaemi._volume.space import Space, Step
from gaemi.dask import _contents, _keys
from gaemi.dask._blocks import Blocks, block_shape
from gaemi.dask._inputs import Sources, chunk_shape
from gaemi.dask._overlap import check_no_overlap
from gaemi.dask._rounds import Rounds
from gaemi.dask._store import Workspace, new_token
from gaemi.dask._tasks import Job


def field(
    mask: ArrayLike | None = None,
    sources: EndLike | None = None,
    *,
    store: Any,
    cost: ArrayLike | None = None,
    step: Step = "mean",
    spacing: ArrayLike | None = None,
    moves: int | None = None,
    cut_corners: bool = False,
    max_distance: float | None = None,
    overwrite: bool = False,
    progress: bool = False,
) -> dask.array.Array:
    """Find the distance from the nearest source to every cell of a volume of any size.

    The field is that of `gaemi.Volume.field`, within one float32 ulp, however routes wander among
    the chunks. The call does all the work before it returns: on Dask's threads, or on the cluster
    of a `distributed` client if there is one.

    Parameters
    ----------
    mask, cost : Dask, Zarr, xarray or NumPy array, optional
        As for `gaemi.Volume`. They may have any chunks; 128 to 256 cells a side are fastest.
    sources : endpoint
        A cell, slices, an (N, ndim) array of cells, or a boolean array, which may be chunked.
    store : str, path-like or zarr store
        Where the field is written as a Zarr array. Every worker must be able to reach it. It also
        holds scratch data meanwhile.
    step, spacing, moves, cut_corners
        As for `gaemi.Volume`, but blocks are searched in steps. So `moves` must be a number where
        the default is ``"any"``: with a `spacing`, or with costs by ``"mean"``.
    max_distance : float, optional
        The limit of the search, inclusive. Blocks beyond it are neither searched nor written.
    overwrite : bool, default False
        Whether to replace a Zarr array in the store, once the field is complete. What an interrupted
        run has left is always deleted, and so is any file named like a chunk, such as ``c.1.2`` or
        ``c/1/2``. Other files are kept.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    dask.array.Array of float32
        It reads the array at `store`, and is ``inf`` where a cell is not reached.

    Raises
    ------
    FileExistsError
        If the store holds an array and `overwrite` is false, or a Zarr group, or only other files.
        Also if a group lists it in consolidated metadata, or a folder of its chunks is a link.

    Examples
    --------
    >>> import dask.array, gaemi.dask
    >>> corridor = dask.array.ones((1, 6), chunks=2)
    >>> gaemi.dask.field(corridor, (0, 1), store="corridor.zarr").compute()
    array([[1., 0., 1., 2., 3., 4.]], dtype=float32)
    """
    mask_array, cost_array, axes = mask_and_cost(mask, cost)
    main = cost_array or mask_array
    assert main is not None
    ndim = len(axes.shape)

    # Check the rules on a volume of one cell, before any work.
    one_cell = np.ones((1,) * ndim)
    grid = grids.build(one_cell, None if cost is None else one_cell)
    grid, sizes = located(grid, axes, spacing)
    space = Space(grid, step, sizes, moves, cut_corners)
    if space.core.is_on_globe:
        raise ValueError(
            "spacing: a field in blocks cannot follow the latitude, and the array is in degrees or "
            "Web Mercator; reproject it, use `Volume`, or pass the metres of a cell as `spacing`"
        )
    if space.rules["moves"] == "any":
        raise ValueError(
            "moves: a field in blocks cannot run at any angle, which is the default with `cost` or "
            f"`spacing`; expected a number, such as `moves={3**ndim - 1}` for all neighbours"
        )
    limit = _options.limit(max_distance)
    overwrite = _options.flag("overwrite", overwrite)
    sides = block_shape(grids.padded(axes.shape, 1), grids.padded(chunk_shape(main), 1))
    blocks = Blocks(grids.padded(axes.shape, 1), sides, space.core.axes_per_step)
    checked_sources = Sources(sources, axes, blocks)
    cell_type = np.dtype(np.bool_) if cost is None else grids.float_type(main.dtype)

    workspace = Workspace(_keys.open_store(store), new_token(), axes.shape, sides[-ndim:])
    job = Job(workspace, blocks, ndim, space.rules, limit, cell_type)
    _contents.check_not_consolidated(workspace.store)
    contents = _contents.survey(workspace.store, overwrite)
    with progress_bar(progress) as report:
        rounds = Rounds(job, mask_array, cost_array, checked_sources, report)
        workspace.begin()
        try:
            if contents.array:
                lazy = [each.data for each in (mask_array, cost_array) if each is not None]
                check_no_overlap(workspace, [*lazy, checked_sources.data])
            workspace.end_other_runs()
            chunk_names = {block[-ndim:]: name for block, name in rounds.run().items()}
        except BaseException:
            # Only a scratch folder shows the next run that leftovers are gaemi's.
            if not contents.leftovers:
                workspace.end()
            raise
        counts = {"blocks": len(blocks), "reached": len(chunk_names), "visits": rounds.visit_count}
        return workspace.publish(chunk_names, axes.dims, counts, overwrite)
