"""Exact shortest routes through volumes, over surfaces, and through levels with keys and doors.

Build a space from arrays or from a file, and then ask it for routes and distances.

=============== ===============================================================
`Volume`        a 2D or 3D grid of open and solid cells, with or without costs
`tortuosity`    how much a porous sample's pores wind
`Mesh`          a surface of triangles or polygons
`Cuboid`        the outside of a box
`Level`         a game's grid with keys and doors
=============== ===============================================================

Examples
--------
>>> import gaemi
>>> yard = gaemi.Volume([[1, 0, 1],
...                      [1, 1, 1]])
>>> yard.route((0, 0), (0, 2)).length
4.0
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gaemi._core import VERSION as _VERSION

__version__: str = _VERSION

__all__ = [
    "BudgetExceeded",
    "Cuboid",
    "Level",
    "LevelCheck",
    "LevelRoute",
    "Mesh",
    "Repairs",
    "SurfaceField",
    "SurfaceRoute",
    "Tortuosity",
    "Volume",
    "VolumeField",
    "VolumeRoute",
    "tortuosity",
]

if TYPE_CHECKING:
    from gaemi._api import (
        BudgetExceeded,
        Cuboid,
        Level,
        LevelCheck,
        LevelRoute,
        Mesh,
        Repairs,
        SurfaceField,
        SurfaceRoute,
        Tortuosity,
        Volume,
        VolumeField,
        VolumeRoute,
        tortuosity,
    )
else:
    # The `gaemi` command starts in this package too. Importing NumPy would take it ten times as
    # long as a small job does, so that waits for the first use of a name.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'gaemi' has no attribute {name!r}")
        globals()[name] = getattr(import_module("gaemi._api"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
