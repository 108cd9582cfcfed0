"""Converts a label for each vertex to the sources of a field."""

import numpy as np
from numpy.typing import NDArray

from gaemi import _arrays
from gaemi._arrays import Array
from gaemi._feedback import warn


def labelled_vertices(labels: object, count: int) -> tuple[NDArray[np.uintp], Array]:
    """Return the vertices that have a label, and their labels: as int32 if they fit, or int64."""
    loaded = _arrays.loaded("labels", labels)
    # nibabel gives an MGH file's values as (V, 1, 1).
    if loaded.squeeze().shape != (count,):
        raise ValueError(
            f"labels: its shape is {loaded.shape}; expected a label for each vertex, ({count},)"
        )
    values = np.asarray(loaded).reshape(count)
    is_given = ~np.ma.getmaskarray(loaded).reshape(count) & ~np.isnan(values)
    is_zero = is_given & (values == 0)
    is_minus_one = is_given & (values == -1)
    vertices = np.flatnonzero(is_given & ~is_zero & ~is_minus_one)
    whole = _whole_labels(values[vertices], vertices)

    if len(vertices) == 0:
        raise ValueError("labels: all are 0, -1, NaN or masked; expected at least one source")
    if len(vertices) == count:
        warn("labels: every vertex is a source; a background should be 0 or -1")
    if is_zero.any() and is_minus_one.any():
        warn("labels: it has both -1 and 0, and neither is a source; if 0 is a label, add 1")
    fits_int32 = whole.max() <= np.iinfo(np.int32).max
    return vertices.view(np.uintp), whole.astype(np.int32) if fits_int32 else whole


def _whole_labels(values: Array, vertices: Array) -> NDArray[np.int64]:
    labels, is_label = _arrays.as_labels(values)
    if not is_label.all():
        first = np.argmin(is_label)
        raise ValueError(
            f"labels[{vertices[first]}]: got {values[first]}; expected a whole number from 1 to "
            "2^63 - 1, or 0 or -1 where there is no source"
        )
    return labels
