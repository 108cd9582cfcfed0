"""The compiled module, from `crates/gaemi-python`. It is internal.

Arrays come in contiguous, aligned, in native byte order, and flattened, except that a `Grid` takes
its arrays whole, in C or Fortran order. A cell has three indices.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Cuboid",
    "Grid",
    "Level",
    "LevelCheck",
    "LevelRoute",
    "LevelRules",
    "MaskClassifier",
    "Mesh",
    "MeshBuilder",
    "Routes",
    "Sources",
    "Volume",
    "legend_toml",
    "read_volume",
    "run_command",
]

VERSION: str

_Bar: TypeAlias = Callable[[str, int, int], None] | None
_Cell: TypeAlias = tuple[int, int, int]
_Reals: TypeAlias = NDArray[np.float64]
_IndicesIn: TypeAlias = NDArray[np.uintp]
_IndicesOut: TypeAlias = NDArray[np.intp]
_End: TypeAlias = _Cell | list[tuple[int, int]] | Grid | _IndicesIn
_Labels: TypeAlias = NDArray[np.signedinteger[Any]]
_Locations: TypeAlias = _IndicesIn | _Reals
_VolumeRoute: TypeAlias = tuple[_IndicesOut, _Reals | None, float, float]
_SurfaceRoute: TypeAlias = tuple[_Reals, _IndicesOut, float]

def run_command(arguments: Sequence[str]) -> int: ...

@final
class Grid:
    def __new__(cls, mask: NDArray[np.uint8] | None, costs: NDArray[Any] | None) -> Grid: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def allowed_moves(self) -> list[str]: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def has_costs(self) -> bool: ...
    def open_count(self) -> int: ...
    def mask(self) -> NDArray[np.bool_]: ...
    def costs(self) -> _Reals: ...

@final
class MaskClassifier:
    def __new__(cls, dtype: str) -> MaskClassifier: ...
    def classify(self, bytes: NDArray[np.uint8], count: int) -> NDArray[np.uint8]: ...
    def values(self) -> list[str]: ...

@type_check_only
class _ReadOptions(TypedDict):
    open: str | None
    costs: bool
    array: str | None
    model: int | None
    shape: Sequence[int] | None
    dtype: str | None
    axes: str | None
    spacing: Sequence[float] | None
    spacing_from_file: bool

def read_volume(path: str, options: _ReadOptions, bar: _Bar) -> tuple[Grid, list[str]]: ...

@final
class Sources:
    @staticmethod
    def with_distances(mask: Grid | None, cells: _IndicesIn, distances: _Reals) -> Sources: ...

@final
class Routes:
    def route_to(self, cell: _Cell) -> _VolumeRoute | None: ...

@final
class Volume:
    def __new__(
        cls,
        grid: Grid,
        moves: str | None,
        spacing: Sequence[float] | None,
        cut_corners: bool,
        pays_on_entering: bool,
    ) -> Volume: ...
    @property
    def moves(self) -> str: ...
    @property
    def axes_per_step(self) -> int: ...
    @property
    def spacing(self) -> list[float]: ...
    def route(self, start: _End, goal: _End, threads: int, bar: _Bar) -> _VolumeRoute | None: ...
    def distances(self, pairs: _IndicesIn, threads: int, bar: _Bar) -> _Reals: ...
    def field(
        self,
        sources: _End,
        labels: NDArray[np.int64] | None,
        max_distance: float,
        nearest: bool,
        routes: bool,
        threads: int,
        bar: _Bar,
    ) -> tuple[object, _Labels | None, Routes | None, bool]: ...
    def block_field(
        self, sources: Sources, max_distance: float, probes: Sequence[Sequence[Sequence[int]]]
    ) -> tuple[object, _Reals]: ...
    def tortuosity(self, axis: int, threads: int, bar: _Bar) -> dict[str, Any]: ...
    def route_png(self, points: _Reals) -> bytes: ...
    def field_png(self, distances: NDArray[np.float32], nearest: _Labels | None) -> bytes: ...

@type_check_only
class _Choices(TypedDict):
    closed_faces: _IndicesIn
    closed_vertices: _IndicesIn
    floor_closed: bool
    weld: float | str

@final
class MeshBuilder:
    def __new__(cls, vertices: _Reals, corners: _IndicesIn, sizes: _IndicesIn) -> MeshBuilder: ...
    @staticmethod
    def from_heights(
        shape: Sequence[int], heights: _Reals, spacing: Sequence[float]
    ) -> MeshBuilder: ...
    @staticmethod
    def read(path: str, bar: _Bar) -> tuple[MeshBuilder, list[str]]: ...
    @staticmethod
    def check_list(numbers: _IndicesIn, count: int, noun: str, argument: str) -> str | None: ...
    @property
    def vertex_count(self) -> int: ...
    @property
    def face_count(self) -> int: ...
    def finish(self, choices: _Choices, bar: _Bar) -> Mesh: ...

@type_check_only
class _SurfaceRoutes:
    def route_to(self, vertex: int) -> _SurfaceRoute | None: ...

@final
class Mesh:
    def vertices(self) -> _Reals: ...
    def faces(self) -> tuple[_IndicesOut, _IndicesOut]: ...
    def repairs(self) -> dict[str, Any]: ...
    def warnings(self) -> list[str]: ...
    def check_vertex(self, vertex: int, argument: str) -> None: ...
    def first_unused_vertex(self, vertices: _IndicesIn) -> tuple[int, int] | None: ...
    def first_far_point(self, points: _Reals, argument: str) -> tuple[int, float] | None: ...
    def route(self, start: _Locations, goal: _Locations, bar: _Bar) -> _SurfaceRoute | None: ...
    def distances(
        self, starts: _Locations, goals: _Locations, threads: int, bar: _Bar
    ) -> _Reals: ...
    def field(
        self, sources: _Locations, max_distance: float, nearest: bool, argument: str, bar: _Bar
    ) -> tuple[_Reals, NDArray[np.int32] | None, _SurfaceRoutes]: ...
    def matrix(
        self, sources: _Locations, targets: _IndicesIn, out: NDArray[Any], threads: int, bar: _Bar
    ) -> None: ...
    def within(
        self, max_distance: float, sources: _Locations, targets: _IndicesIn, threads: int, bar: _Bar
    ) -> tuple[_Reals, NDArray[np.int32], NDArray[np.int64]]: ...
    def route_png(self, points: _Reals) -> bytes: ...
    def field_png(
        self,
        sources: _Locations,
        labels: NDArray[np.int32] | None,
        max_distance: float,
        distances: _Reals,
        nearest: NDArray[np.int32] | None,
    ) -> bytes: ...

@final
class Cuboid:
    def __new__(cls, size: Sequence[float], floor_closed: bool) -> Cuboid: ...
    def route(self, start: Sequence[float], goal: Sequence[float]) -> _SurfaceRoute: ...
    def route_svg(self, start: Sequence[float], goal: Sequence[float]) -> str: ...

@final
class LevelRules:
    @property
    def absent_locks(self) -> list[tuple[str, str]]: ...

@final
class LevelCheck:
    def fields(self) -> dict[str, Any]: ...
    def report(self) -> str: ...
    def svg(self) -> str: ...

@final
class LevelRoute:
    def bound_if_stopped(self) -> int | None: ...
    def points(self) -> _IndicesOut | None: ...
    def svg(self) -> str | None: ...

def legend_toml(legend: Mapping[str, Any]) -> str: ...

@final
class Level:
    def __new__(
        cls,
        path: str,
        text: bytes,
        legend: tuple[str, bytes] | None,
        level: str | None,
        referred_files: dict[str, bytes],
    ) -> Level: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def warnings(self) -> list[str]: ...
    def referred_files(self) -> list[tuple[str, bytes]]: ...
    def rules(
        self,
        goal: str,
        spent: Sequence[str],
        holding: Sequence[str],
        moves: int,
        start: str,
        max_states: int | None,
    ) -> LevelRules: ...
    def check(self, rules: LevelRules, bar: _Bar) -> LevelCheck: ...
    def route(self, rules: LevelRules, bar: _Bar) -> LevelRoute: ...
