"""A mesh with the choices that it was built under. A `Mesh` and its answers share one."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaemi import _arrays, _core, _options
from gaemi._arrays import Array
from gaemi._feedback import Report
from gaemi._surface import locations
from gaemi._surface.faces import MAX_COUNT, corners_of
from gaemi._volume import place
from gaemi._volume.cells import CellArray
from gaemi._volume.described import describe


class Space:
    def __init__(
        self,
        builder: _core.MeshBuilder,
        closed_faces: object,
        closed_vertices: object,
        floor_closed: object,
        weld: object,
        report: Report | None = None,
    ) -> None:
        self.vertex_count = builder.vertex_count
        self.face_count = builder.face_count
        self._choices: _core._Choices = {
            "closed_faces": _closed("closed_faces", closed_faces, self.face_count, "face"),
            "closed_vertices": _closed(
                "closed_vertices", closed_vertices, self.vertex_count, "vertex"
            ),
            "floor_closed": _options.flag("floor_closed", floor_closed),
            "weld": _checked_weld(weld),
        }
        self.core = builder.finish(self._choices, report)

    def faces(self) -> Array:
        """Return a row for each face, or an array of arrays if they differ in size."""
        corners, sizes = self.core.faces()
        _arrays.read_only(corners)
        if (sizes == sizes[0]).all():
            return corners.reshape(len(sizes), -1)
        faces = np.empty(len(sizes), object)
        for number, face in enumerate(np.split(corners, np.cumsum(sizes)[:-1])):
            faces[number] = face
        return _arrays.read_only(faces)

    def to_state(self) -> dict[str, Any]:
        """Return the space in plain values, for a pickle."""
        corners, sizes = self.core.faces()
        return {
            "vertices": self.core.vertices(),
            "corners": corners.astype(np.int32),
            "sizes": sizes.astype(np.int32),
            "choices": self._choices,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Space":
        vertices = _arrays.converted(state["vertices"], np.float64).reshape(-1)
        corners = state["corners"].astype(np.uintp)
        builder = _core.MeshBuilder(vertices, corners, state["sizes"].astype(np.uintp))
        choices = dict(state["choices"])
        # As masks, the lists are not checked again for being labels.
        counts = {"closed_faces": builder.face_count, "closed_vertices": builder.vertex_count}
        for name, count in counts.items():
            choices[name] = np.isin(np.arange(count), choices[name])
        return cls(builder, **choices)


def builder_of(vertices: object, faces: object) -> _core.MeshBuilder:
    """Return the builder of a user's arrays."""
    points = locations.coordinates("vertices", vertices)
    if points.ndim != 2 or points.shape[1] != 3 or not 0 < len(points) < MAX_COUNT:
        raise ValueError(
            f"vertices: its shape is {points.shape}; expected (N, 3), with N from 1 to 2^27 - 1"
        )
    corners, sizes = corners_of(faces, len(points))
    return _core.MeshBuilder(_arrays.converted(points, np.float64).reshape(-1), corners, sizes)


def builder_of_heights(height: object, spacing: object) -> _core.MeshBuilder:
    """Return the builder of a user's raster."""
    described = describe("height", height)
    if described.data.ndim != 2:
        raise ValueError(f"height: its shape is {described.data.shape}; expected (rows, columns)")
    array = CellArray(described, None)
    placement, given = place.locate(array.axes, spacing, has_heights=True)
    factor = place.height_factor(array, placement, spacing)
    if placement is not None and given is None:
        if placement.is_on_globe:
            raise ValueError(
                "height: its cells differ in size, as in degrees; expected a projected map, so "
                "reproject it, or read its file with `Mesh.read`"
            )
        given = placement.arguments()[0]["spacing"]

    raster = array.load()
    heights = _arrays.converted(np.asarray(raster), np.float64) * factor
    holes = _arrays.hidden_items(raster)
    if holes is not None:
        heights = np.where(holes, np.nan, heights)

    sizes = _arrays.whole_array("spacing", 1.0 if given is None else given)
    if sizes.shape not in ((), (1,), (2,)) or not ((sizes > 0) & np.isfinite(sizes)).all():
        raise ValueError(
            f"spacing: got {sizes}; expected a finite size above 0, or one for each of the two axes"
        )
    sizes = np.broadcast_to(sizes, 2).astype(np.float64)
    return _core.MeshBuilder.from_heights(raster.shape, heights.reshape(-1), sizes.tolist())


def _closed(name: str, value: object, count: int, noun: str) -> NDArray[np.uintp]:
    return np.empty(0, np.uintp) if value is None else locations.numbers(name, value, count, noun)


def _checked_weld(weld: object) -> str | float:
    if weld is None:
        return "none"
    if isinstance(weld, str):
        return _options.choice("weld", weld, ("auto", "none"))
    distance = _options.distance("weld", weld)
    if distance == math.inf:
        raise ValueError("weld: got inf; expected a finite distance")
    return distance
