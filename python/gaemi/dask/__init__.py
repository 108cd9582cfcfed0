"""Exact fields that are larger than memory, block by block on Dask. Install "gaemi[dask]".

Examples
--------
>>> import gaemi.dask
>>> gaemi.dask.field(np.ones((2, 3)), (0, 0), store="small.zarr").compute()
array([[0., 1., 2.],
       [1., 2., 3.]], dtype=float32)
"""

try:
    from gaemi.dask._field import field
except ImportError as error:
    message = 'gaemi.dask needs Dask, Zarr 3 and Python 3.11 or later; install "gaemi[dask]"'
    raise ImportError(message) from error

__all__ = ["field"]
