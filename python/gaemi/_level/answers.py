"""Checks of a level, and routes through it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, repr=False)
class LevelCheck:
    """What `Level.check` found: the fields of ``gaemi level check --json``.

    A cell is a list ``[floor, row, column]``. A check is true if its status is "safe". `print`
    gives the command's plain report, a notebook shows a picture, and `dataclasses.asdict` gives what
    `json.dump` takes.

    Attributes
    ----------
    file : str or None
        The path that the level was read from.
    status : {"safe", "soft-lock", "unwinnable", "budget"}
        Whether the level can be won whatever the player does, can be won but also made unwinnable,
        or cannot be won; or else that `max_states` ran out before all was known. A soft-lock
        that has been proved is reported even then, but fewer doors may do.
    winnable : bool or None
        None if the budget ran out before that was known.
    soft_lock : list of cells, or None
        With that status, the fewest single-use doors that get a player stuck, in their order. Where a
        step cannot be undone, there may be none.
    rounds : list of dict
        The rounds of one playthrough: the ``"doors"`` that open in each, and the ``"keys"`` and the
        ``"treasure"`` that come within reach.
    unreachable : list of dict
        Each key, treasure or exit that no play reaches: where it is (``"at"``), ``"why"``, and the
        ``"doors"`` that lock it away.
    needless_keys, needless_doors : list of cells
        The keys that open nothing, and the doors that can be walked around.
    stuck_route : list of cells, or None
        With the status "soft-lock", a walk from the start whose last step gets the player stuck.
        None if play begins outside.
    origin : [x, y] or None
        For an editor's file, where the cell of row 0 and column 0 lies in the editor's grid.
    level : str or None
        The level's name, if its file holds several.
    ignored : dict of str to int
        The classes of the objects that no selector of the legend picked, each with its count.

    Examples
    --------
    >>> check = gaemi.Level("Aa@A>").check(spent=["a"])
    >>> check
    <LevelCheck: soft-lock after 1 door>
    >>> check.soft_lock
    [[0, 0, 0]]
    >>> check.stuck_route
    [[0, 0, 2], [0, 0, 1], [0, 0, 0]]
    """

    file: str | None
    status: Literal["safe", "soft-lock", "unwinnable", "budget"]
    winnable: bool | None
    soft_lock: list[list[int]] | None
    rounds: list[dict[str, list[list[int]]]]
    unreachable: list[dict[str, Any]]
    needless_keys: list[list[int]]
    needless_doors: list[list[int]]
    stuck_route: list[list[int]] | None = None
    origin: list[int] | None = None
    level: str | None = None
    ignored: dict[str, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        # Otherwise `assert level.check()` would pass whatever the level is like.
        return self.status == "safe"

    def __repr__(self) -> str:
        text: str = self.status
        if self.soft_lock:
            text += f" after {len(self.soft_lock)} door{'s' * (len(self.soft_lock) > 1)}"
        if self.unreachable:
            text += f", {len(self.unreachable)} out of reach"
        return f"<LevelCheck: {text}>"

    def __str__(self) -> str:
        # `Level.check` attaches this function and `_draw`, since most checks are never shown.
        write_report = vars(self).get("_write_report")
        return repr(self) if write_report is None else str(write_report()).rstrip("\n")

    def _repr_svg_(self) -> str | None:
        draw = vars(self).get("_draw")
        return None if draw is None else str(draw())

    def __getstate__(self) -> dict[str, Any]:
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        # The engine's result cannot be pickled, so the report goes along as text.
        return state | {"_write_report": partial(str, str(self))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of 0.1.0 has no `ignored`.
        vars(self).update({"ignored": {}} | state)


class LevelRoute:
    """A walk that wins a `Level`. A notebook shows it as a picture.

    Attributes
    ----------
    points : (length + 1, 3) ndarray of intp
        The floor, the row and the column of every cell on the way.
    length : int
        The number of steps.

    Examples
    --------
    >>> gaemi.Level("a@A>").route().points[:, 2]
    array([1, 0, 1, 2, 3])
    """

    def __init__(
        self, points: NDArray[np.intp], draw: Callable[[], str | None] | None = None
    ) -> None:
        self.points = points
        self.length = len(points) - 1
        self._draw = draw

    def __repr__(self) -> str:
        return f"<LevelRoute: length {self.length}>"

    def _repr_svg_(self) -> str | None:
        return None if self._draw is None else self._draw()

    def __getstate__(self) -> dict[str, Any]:
        return {"points": self.points}

    def __setstate__(self, state: dict[str, Any]) -> None:
        LevelRoute.__init__(self, **state)


class BudgetExceeded(RuntimeError):
    """`Level.route` spent its `max_states` before it knew a shortest walk.

    Attributes
    ----------
    best : LevelRoute or None
        The best walk that was found. It wins, but there may be a shorter one.
    lower_bound : int
        No walk that wins has fewer steps.

    Examples
    --------
    >>> level = gaemi.Level("$..$.$\\n.$.@..\\n$...$$")
    >>> try:
    ...     level.route(goal="treasure", max_states=1)
    ... except gaemi.BudgetExceeded as stop:
    ...     stop.lower_bound <= level.route(goal="treasure").length
    True
    """

    def __init__(self, best: LevelRoute | None, lower_bound: int) -> None:
        super().__init__(best, lower_bound)
        self.best = best
        self.lower_bound = lower_bound

    def __str__(self) -> str:
        found = "no walk was found" if self.best is None else f"the best has {self.best.length}"
        return (
            f"the search ran out of budget: a walk takes at least {self.lower_bound} steps, and "
            f"{found}; try a larger `max_states`"
        )
