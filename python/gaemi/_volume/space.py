"""A grid with its rules. A `Volume` and its answers share one."""

from dataclasses import asdict
from typing import Any

from gaemi import _core
from gaemi._volume import grid as grids
from gaemi._volume.rules import Rules


class Space:
    def __init__(self, grid: _core.Grid, rules: Rules) -> None:
        self.grid = grid
        self.rules = rules
        self.shape = grids.shape_of(grid)
        self.core = rules.applied_to(grid)

    def to_state(self) -> dict[str, Any]:
        """Return the space in plain values, for a pickle."""
        return {"grid": grids.to_state(self.grid), "rules": asdict(self.rules)}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Space":
        return cls(grids.from_state(state["grid"]), Rules(**state["rules"]))
