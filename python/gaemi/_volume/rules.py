"""How one moves in a volume."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from gaemi import _arrays, _core, _options
from gaemi._volume.grid import padded

Step: TypeAlias = Literal["mean", "enter"]

_STEPS: tuple[Step, ...] = ("mean", "enter")

# By the number of axes, with the fewest first.
MOVE_COUNTS = {2: (4, 8), 3: (6, 18, 26)}

# In a volume that is one cell thick, 4 of the 6 moves are left, or 8 of the 26.
_MOVES_IN_3D = {4: 6, 8: 26}


@dataclass(frozen=True)
class Rules:
    """The keyword arguments of `Volume` of the same names, checked and filled in."""

    step: Step
    spacing: tuple[float, ...]
    moves: int
    cut_corners: bool

    @classmethod
    def checked(
        cls, ndim: int, step: object, spacing: object, moves: object, cut_corners: object
    ) -> "Rules":
        counts = MOVE_COUNTS[ndim]
        return cls(
            step=_options.choice("step", step, _STEPS),
            spacing=_spacing(spacing, ndim),
            moves=_options.choice(
                f"moves in {ndim}D", counts[0] if moves is None else moves, counts
            ),
            cut_corners=_options.flag("cut_corners", cut_corners),
        )

    def applied_to(self, grid: _core.Grid) -> _core.Volume:
        if self.step == "enter" and not grid.has_costs:
            raise ValueError('step: "enter" is what a cell costs to enter; expected `cost` with it')
        # No step goes along the unused axis. Repeating a size keeps even spacing even, which the
        # fastest searches need.
        spacing = padded(self.spacing, self.spacing[0])
        moves = _MOVES_IN_3D.get(self.moves, self.moves)
        return _core.Volume(grid, moves, spacing, self.cut_corners, self.step == "enter")


def _spacing(spacing: object, ndim: int) -> tuple[float, ...]:
    sizes = _arrays.whole_array("spacing", spacing)
    if sizes.shape not in ((), (ndim,)):
        raise ValueError(f"spacing: its shape is {sizes.shape}; expected one size, or {ndim}")
    if not np.all(np.isfinite(sizes) & (sizes > 0)):
        raise ValueError(f"spacing: got {sizes.tolist()}; expected positive sizes")
    return tuple(map(float, np.broadcast_to(sizes, ndim)))
