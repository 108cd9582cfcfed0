"""A grid with its rules of movement. A `Volume` and its answers share one."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, TypedDict

from gaemi import _arrays, _core, _options
from gaemi._arrays import Array
from gaemi._volume import grid as grids
from gaemi._volume.axes import Axes

Step: TypeAlias = Literal["mean", "enter"]
Slope: TypeAlias = Literal["tobler"]
Moves: TypeAlias = int | Literal["any"]

_STEPS: tuple[Step, ...] = ("mean", "enter")


class Rules(TypedDict):
    """The keyword arguments of `Volume`, with the defaults filled in. Pickles hold them."""

    step: Step
    # On the globe, no one size holds.
    spacing: tuple[float, ...] | None
    moves: Moves
    cut_corners: bool


class Space:
    """Checks the user's rules. For None, `spacing` and `moves` take the library's defaults."""

    def __init__(
        self,
        grid: _core.Grid,
        step: object,
        spacing: object,
        moves: object,
        cut_corners: object,
        dims: tuple[str, ...] | None = None,
        coords: Mapping[str, Array] | None = None,
        slope: object = None,
    ) -> None:
        self.grid = grid
        self.shape = grid.shape
        self.axes = Axes(grid.shape, dims, coords or {})
        step = _options.choice("step", step, _STEPS)
        cut_corners = _options.flag("cut_corners", cut_corners)
        self.slope = None if slope is None else _options.choice("slope", slope, ["tobler"])
        self.core = _core.Volume(
            grid,
            _moves_name(moves, grid),
            cell_sizes(spacing),
            cut_corners,
            step == "enter",
            slope is not None,
        )
        self.rules = Rules(
            step=step,
            spacing=None if self.core.is_on_globe else tuple(self.core.spacing),
            moves=_moves(self.core.moves),
            cut_corners=cut_corners,
        )

    def placement(self) -> _core.Placement:
        """Return what lays an answer over the volume."""
        return self.core.placement(self.grid)

    def to_state(self) -> dict[str, Any]:
        """Return the space in plain values, for a pickle."""
        names = {"dims": self.axes.dims, "coords": dict(self.axes.coords)}
        rules = {**self.rules, "slope": self.slope}
        return {"grid": grids.to_state(self.grid), "rules": rules, "axes": names}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Space":
        return cls(grids.from_state(state["grid"]), **state["rules"], **state.get("axes", {}))


def _moves(name: str) -> Moves:
    return "any" if name == "any" else int(name)


def _moves_name(moves: object, grid: _core.Grid) -> str | None:
    if moves is None:
        return None
    allowed = [_moves(name) for name in grid.allowed_moves]
    return str(_options.choice(f"moves in {len(grid.shape)}D", moves, allowed))


def cell_sizes(spacing: object) -> list[float] | None:
    if spacing is None:
        return None
    sizes = _arrays.whole_array("spacing", spacing)
    if sizes.ndim > 1:
        raise ValueError(f"spacing: its shape is {sizes.shape}; expected a size for each axis")
    return [float(size) for size in sizes.flat]
