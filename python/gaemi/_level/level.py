"""A level, and the questions that it answers."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path as FilePath
from typing import Any, Literal, TypeAlias

from gaemi import _core, _options
from gaemi._feedback import progress_bar, warn
from gaemi._level.answers import BudgetExceeded, LevelCheck, LevelRoute
from gaemi._options import Path

Goal: TypeAlias = Literal["exit", "treasure", "keys"]
Start: TypeAlias = Literal["tile", "outside"]
Locks: TypeAlias = str | Iterable[str]
LegendLike: TypeAlias = Path | Mapping[str, Any]


class Level:
    """A game's grid with keys and doors, on one floor or several.

    It never changes, so it can be shared between threads. A pickle carries every file that was read.

    Parameters
    ----------
    text : str
        The rows of the level, a line each. An empty line starts the next floor.
    legend : str, path-like or dict, optional
        What the symbols stand for: the path of a TOML file, or its tables as a dict. By default
        ``#`` is wall, ``.`` floor, ``@`` the start, ``>`` an exit, ``$`` treasure, ``%`` stairs,
        ``a`` to ``z`` are keys, and ``A`` to ``Z`` their doors.

    Examples
    --------
    >>> gaemi.Level("a.@A>").check().status
    'safe'
    >>> legend = {"start": "S", "exit": "x", "locks": {"red": {"key": "r", "door": "1"}}}
    >>> gaemi.Level("rS1x", legend=legend).route().length
    4
    """

    def __init__(self, text: str, *, legend: LegendLike | None = None) -> None:
        if not isinstance(text, str):
            expected = "one string, as from '\\n'.join(rows); for a file, call Level.read"
            raise _options.wrong_type("text", text, expected)
        self._load(None, _options.text("text", text).encode(), _legend_file(legend))
        self._issue_warnings()

    @classmethod
    def read(
        cls,
        path: Path | Sequence[Path],
        *,
        legend: LegendLike | None = None,
        level: str | None = None,
        join: bool = False,
    ) -> Level:
        """Read a level as the command does.

        Parameters
        ----------
        path : str or path-like, or a sequence of them
            A map of Tiled (``.tmx``, ``.tmj``, ``.json``, ``.world``) or LDtk (``.ldtk``), or else a
            text file. With `join`, any number of maps and folders.
        legend : str, path-like or dict, optional
            As for `Level`. An editor's file needs one, with selectors in place of symbols. One that
            matches nothing is an error if it is for wall or floor, or is misspelled.
        level : str, optional
            The one level to take from an LDtk project, or the one map from a ``.world``.
        join : bool, default False
            Whether all the maps are one level, in which links lead from one to another.

        Returns
        -------
        Level

        Examples
        --------
        >>> gaemi.Level.read("examples/tower.txt", legend="examples/tower.toml").route()
        <LevelRoute: length 18>
        >>> gaemi.Level.read("examples/keep.tmx", legend="examples/keep.toml").check().status
        'soft-lock'
        """
        if level is not None:
            level = _options.text("level", level)
        legend_file = _legend_file(legend)
        result = cls.__new__(cls)
        if _options.flag("join", join):
            if level is not None:
                raise ValueError("level: it takes one map, and `join` all; expected one of them")
            name, maps = _maps_to_join(path, legend_file)
            result._load(name, b"", legend_file, joined=maps)
        else:
            name = _options.existing_path("path", path)
            result._load(name, FilePath(name).read_bytes(), legend_file, level)
        result._issue_warnings()
        return result

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of floors, rows and columns.

        Examples
        --------
        >>> gaemi.Level("@.>").shape
        (1, 1, 3)
        """
        return tuple(self._core.shape)

    def check(
        self,
        *,
        goal: Goal = "exit",
        spent: Locks = (),
        holding: Locks = (),
        moves: int = 4,
        start: Start = "tile",
        max_states: int | None = None,
        progress: bool = False,
    ) -> LevelCheck:
        """Find out whether the level can be won, and whether a player can get stuck.

        Parameters
        ----------
        goal : {"exit", "treasure", "keys"}, default "exit"
            What wins: reaching any exit, collecting all treasure, or stepping on a key of every
            kind in the level.
        spent : sequence of str, optional
            The locks whose keys are used up by the door that they open, besides the legend's.
            ``"card"`` is all of ``"card:1"``, ``"card:2"`` and so on.
        holding : sequence of str, optional
            The keys held at the start. One that is named twice is held twice.
        moves : {4, 8}, default 4
            The number of cells that one step can reach. A diagonal step counts one.
        start : {"tile", "outside"}, default "tile"
            Where play begins: on the level's start, or all around its first floor.
        max_states : int, optional
            The budget of the search. The default ends within seconds, and under 1 GB.
        progress : bool, default False
            Whether to show a progress bar.

        Returns
        -------
        LevelCheck
            Past the budget its status is "budget", never a guess.

        Examples
        --------
        >>> level = gaemi.Level("Aa@A>")
        >>> level.check().status
        'safe'
        >>> level.check(spent=["a"]).status
        'soft-lock'
        """
        rules = self._rules(goal, spent, holding, moves, start, max_states)
        with progress_bar(progress) as report:
            answer = self._core.check(rules, report)
        check = LevelCheck(**answer.fields() | {"file": self._source["path"]})
        vars(check).update(_draw=answer.svg, _write_report=answer.report)
        return check

    def route(
        self,
        *,
        goal: Goal = "exit",
        spent: Locks = (),
        holding: Locks = (),
        moves: int = 4,
        start: Literal["tile"] = "tile",
        max_states: int | None = None,
        progress: bool = False,
    ) -> LevelRoute | None:
        """Find a shortest walk that wins.

        Parameters
        ----------
        goal, spent, holding, moves, start, max_states, progress
            As for `check`, but a walk cannot start outside.

        Returns
        -------
        LevelRoute or None
            None if the level cannot be won. `check` says why.

        Raises
        ------
        BudgetExceeded
            If `max_states` runs out. It holds the best walk found, and a lower bound.

        Examples
        --------
        >>> gaemi.Level("$.@..$").route(goal="treasure")
        <LevelRoute: length 7>
        """
        _options.choice("start", start, ["tile"])
        rules = self._rules(goal, spent, holding, moves, start, max_states)
        with progress_bar(progress) as report:
            answer = self._core.route(rules, report)
        points = answer.points()
        route = None if points is None else LevelRoute(points, answer.svg)
        if (lower_bound := answer.bound_if_stopped()) is not None:
            raise BudgetExceeded(route, lower_bound)
        return route

    def _load(
        self,
        path: str | None,
        text: bytes,
        legend: tuple[str, bytes] | None,
        level: str | None = None,
        referred_files: dict[str, bytes] | None = None,
        joined: Sequence[str] = (),
    ) -> None:
        self._source: dict[str, Any] = {
            "path": path,
            "text": text,
            "legend": legend,
            "level": level,
            "joined": joined,
        }
        self._core = _core.Level(path or "level", text, legend, level, joined, referred_files)

    def _issue_warnings(self) -> None:
        for message in self._core.warnings:
            warn(message)

    def _report(self, rules: tuple[str, list[str], list[str], int, str, int | None]) -> str:
        """Check again, and return the report. A `LevelCheck` pickled by 0.1.0 names this method."""
        return self._core.check(self._core.rules(*rules), None).report()

    def _rules(
        self,
        goal: object,
        spent: object,
        holding: object,
        moves: object,
        start: object,
        max_states: object,
    ) -> _core.LevelRules:
        rules = self._core.rules(
            _options.choice("goal", goal, ["exit", "treasure", "keys"]),
            _lock_names("spent", spent),
            _lock_names("holding", holding),
            _options.choice("moves", moves, [4, 8]),
            _options.choice("start", start, ["tile", "outside"]),
            None if max_states is None else _options.count("max_states", max_states, 0),
        )
        # Any letter is a lock, so a typo would go unnoticed, and a soft-lock with it.
        for argument, lock in rules.absent_locks:
            warn(f"{argument}: the level has no key or door of the lock {lock!r}")
        return rules

    def __repr__(self) -> str:
        path = self._source["path"]
        return f"<Level {self.shape}{'' if path is None else f' from {path!r}'}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._source | {"referred_files": dict(self._core.referred_files())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._load(**state)


def _legend_file(legend: object) -> tuple[str, bytes] | None:
    """Return the legend's name for messages, and its TOML."""
    if legend is None:
        return None
    if isinstance(legend, Mapping):
        return "legend", _core.legend_toml(legend).encode()
    if not isinstance(legend, str) and not hasattr(legend, "__fspath__"):
        raise _options.wrong_type("legend", legend, "a path or a dict")
    path = _options.existing_path("legend", legend)
    return path, FilePath(path).read_bytes()


def _maps_to_join(paths: object, legend: tuple[str, bytes] | None) -> tuple[str, list[str]]:
    """Return one name for the `paths`, and the paths with each folder replaced by its maps."""
    given = paths if isinstance(paths, list | tuple) else [paths]
    names = [_options.existing_path("path", path) for path in given]
    maps = []
    for name in names:
        if os.path.isdir(name):
            maps += _core.maps_among(name, _files_in(name), legend)
        else:
            maps.append(name)
    if not maps:
        raise ValueError("path: there is nothing to join; expected maps of Tiled or LDtk")
    return names[0] + (f" and {len(names) - 1} more" if len(names) > 1 else ""), maps


def _files_in(folder: str, above: tuple[str, ...] = ()) -> list[str]:
    """Return the files at any depth, in the order of their names. Links are followed."""
    real = os.path.realpath(folder)
    files = []
    for name in [] if real in above else sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        files += _files_in(path, (*above, real)) if os.path.isdir(path) else [path]
    return files


def _lock_names(name: str, locks: object) -> list[str]:
    """Return names that are given in a list, or in one string with commas as for the command."""
    if isinstance(locks, str):
        locks = [part.strip() for part in locks.split(",") if part.strip()]
    if not isinstance(locks, Iterable) or isinstance(locks, Mapping):
        raise _options.wrong_type(name, locks, "the names of locks, as in ['a', 'a', 'b']")
    return [_options.text(name, lock) for lock in locks]
