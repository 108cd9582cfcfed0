"""Plain references, and the arrays that the tests feed to both sides."""

import itertools
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

AXES_CROSSED = {4: 1, 6: 1, 8: 2, 18: 2, 26: 3}

DTYPES = ["u1", "i1", "<u2", ">i2", "i4", ">u4", "u8", ">i8", "f2", ">f2", "f4", ">f4", "f8", ">f8"]
DTYPES += [np.longdouble]


def unaligned(array):
    buffer = np.zeros(array.nbytes + 1, np.uint8)
    copy = buffer[1:].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def read_only(array):
    copy = array.copy()
    copy.flags.writeable = False
    return copy


LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "strided Fortran": lambda array: np.asfortranarray(np.repeat(array, 2, axis=0))[::2],
    "rolled axes": lambda array: np.moveaxis(np.moveaxis(array, 0, -1).copy(), -1, 0),
    "unaligned": unaligned,
    "read-only": read_only,
    "list": lambda array: array.astype(float).tolist() if array.dtype == "g" else array.tolist(),
}


@st.composite
def forms(draw, dtypes=DTYPES):
    """A function that gives an array's values in some dtype and layout."""
    dtype = draw(st.sampled_from(dtypes))
    layout = draw(st.sampled_from(sorted(LAYOUTS)))
    return lambda array: LAYOUTS[layout](np.asarray(array).astype(dtype))


@dataclass
class Grid:
    """A volume as a graph for SciPy. `cost` is None for plain lengths."""

    mask: np.ndarray
    cost: np.ndarray | None
    rules: dict

    def weight(self, here, there):
        """The cost of one step, or None if the rules forbid it."""
        move = np.subtract(there, here)
        if np.abs(move).max() != 1 or np.count_nonzero(move) > AXES_CROSSED[self.rules["moves"]]:
            return None
        swept = [here, there] if self.rules["cut_corners"] else itertools.product(*zip(here, there))
        if not all(self.mask[cell] for cell in swept):
            return None
        length = np.linalg.norm(move * self.rules["spacing"])
        if self.cost is None:
            return length
        if self.rules["step"] == "enter":
            return self.cost[there]
        return length * (self.cost[here] + self.cost[there]) / 2

    def fields(self, cells):
        """A field for each of `cells`."""
        shape = self.mask.shape
        number = np.arange(self.mask.size, dtype=np.int32).reshape(shape)
        weights, rows, columns = [], [], []
        for here in map(tuple, np.argwhere(self.mask).tolist()):
            around = [range(max(at - 1, 0), min(at + 2, side)) for at, side in zip(here, shape)]
            for there in itertools.product(*around):
                if (weight := self.weight(here, there)) is not None:
                    weights.append(weight)
                    rows.append(number[here])
                    columns.append(number[there])
        ends = np.array(rows, np.int32), np.array(columns, np.int32)
        graph = csr_array((np.array(weights, float), ends), shape=(self.mask.size,) * 2)
        sources = [number[tuple(cell)] for cell in cells]
        return dijkstra(graph, indices=sources).reshape(-1, *shape)

    def walk(self, points):
        """The cost of a route, whose every step must be allowed."""
        cells = list(map(tuple, points.tolist()))
        return sum(self.weight(here, there) for here, there in itertools.pairwise(cells))


@st.composite
def grids(draw):
    """A small grid, and a generator of random numbers for the rest of a test."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = tuple(draw(st.lists(st.integers(1, 6), min_size=2, max_size=3)))
    mask = rng.random(shape) < draw(st.sampled_from([0.5, 0.8, 1.0]))
    mask.flat[rng.integers(mask.size)] = True
    has_costs = draw(st.booleans())
    rules = {
        "moves": draw(st.sampled_from([4, 8] if len(shape) == 2 else [6, 18, 26])),
        "cut_corners": draw(st.booleans()),
        "spacing": rng.choice([0.3, 1, 2.5], len(shape)) if draw(st.booleans()) else 1.0,
        "step": draw(st.sampled_from(["mean", "enter"])) if has_costs else "mean",
    }
    cost = rng.integers(0, 100, shape).astype(float) if has_costs else None
    return Grid(mask, cost, rules), rng


def assert_within_an_ulp(distances, expected):
    assert distances.dtype == np.float32
    np.testing.assert_allclose(distances, expected, rtol=2.0**-23)


def sheet(side, rng=None):
    """A square of side x side vertices. It is flat, unless `rng` gives it heights."""
    rows, columns = np.divmod(np.arange(side * side), side)
    heights = np.zeros(side * side) if rng is None else rng.random(side * side)
    corners = np.flatnonzero((rows < side - 1) & (columns < side - 1))[:, np.newaxis]
    faces = np.concatenate([corners + [0, 1, side], corners + [1, side + 1, side]])
    return np.column_stack([rows, columns, heights]), faces
