"""Meshes, on which a flat sheet has SciPy's straight distances."""

import copy
import itertools
import pickle
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import DTYPES, forms, sheet
from scipy.spatial.distance import cdist

import gaemi
from gaemi._surface.faces import corners_of

INTEGERS = [dtype for dtype in DTYPES if np.dtype(dtype).kind in "iu"]


@given(st.integers(3, 6), st.integers(0, 2**32), forms(), forms(), forms(INTEGERS))
def test_every_call_gives_straight_distances_on_a_plane(side, seed, form, face_form, list_form):
    points, faces = sheet(side)
    mesh = gaemi.Mesh(form(points), face_form(faces))
    sources, targets = np.random.default_rng(seed).integers(len(points), size=(2, 4))
    expected = cdist(points[sources], points[targets])

    for rows in (list_form(sources), form(points[sources])):
        for columns in (list_form(targets), form(points[targets])):
            np.testing.assert_allclose(mesh.matrix(rows, columns), expected, atol=1e-12)
            np.testing.assert_allclose(
                mesh.distances(rows, columns), expected.diagonal(), atol=1e-12
            )
            near = mesh.within(2.1, rows, columns)
            assert near.nnz == (expected <= 2.1).sum()
            np.testing.assert_allclose(near.toarray(), expected * (expected <= 2.1), atol=1e-12)
        field = mesh.field(rows, nearest=True)
        to_all = cdist(points[sources], points)
        np.testing.assert_allclose(field.distances, to_all.min(axis=0), atol=1e-12)
        np.testing.assert_allclose(field.nearest.choose(to_all), field.distances, atol=1e-12)

    route = mesh.route(sources[0], points[targets[0]])
    assert route.length == pytest.approx(expected[0, 0])
    assert np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum() == pytest.approx(
        route.length
    )
    assert len(route.faces) == len(route.points) - 1


def test_a_vertex_on_no_open_face_has_no_distances():
    points, faces = sheet(4)
    is_closed = np.arange(16) == 0
    for closed in (is_closed, [0], 0):
        mesh = gaemi.Mesh(points, faces, closed_vertices=closed)
        assert mesh.repairs.closed_faces == 1
        assert np.isinf(mesh.matrix()[0]).all() and np.isinf(mesh.matrix()[:, 0]).all()
        skipped = r": vertex 0 is on no open face, so it reaches nothing \(1 of"
        with pytest.warns(UserWarning, match=skipped):
            assert mesh.distances([0, 1], 2).tolist() == [np.inf, 1]
        with pytest.warns(UserWarning, match=skipped):
            assert mesh.within(9, [0]).nnz == 0
        with pytest.warns(UserWarning, match=skipped):
            assert set(mesh.field([0, 5], nearest=True).nearest[1:]) == {1}
        for call, ends in [(mesh.route, (0, 5)), (mesh.distances, (0, [5])), (mesh.field, (0,))]:
            with pytest.raises(ValueError, match=": vertex 0 is on no open face"):
                call(*ends)
        with pytest.warns(UserWarning, match=skipped), pytest.raises(ValueError, match="no source"):
            mesh.field(is_closed)


def test_a_matrix_fills_any_array_of_floats(tmp_path):
    mesh = gaemi.Mesh(*sheet(5, np.random.default_rng(0)))
    expected = mesh.matrix([1, 2, 3], threads=1)
    assert mesh.matrix([1, 2, 3], dtype="f4").dtype == np.float32
    for out in [
        np.lib.format.open_memmap(tmp_path / "matrix.npy", "w+", "f4", (3, 25)),
        np.empty((3, 25), order="F"),
        np.empty((6, 50))[::-2, ::2],
    ]:
        assert mesh.matrix([1, 2, 3], out=out) is out
        assert np.array_equal(out, expected.astype(out.dtype))


def test_empty_lists_give_empty_answers():
    mesh = gaemi.Mesh(*sheet(2))
    assert mesh.matrix([], [1]).shape == (0, 1)
    assert mesh.matrix([1], np.empty((0, 3))).shape == (1, 0)
    assert mesh.within(1, []).shape == (0, 4)
    assert mesh.within(1, [], [[0, 0, 0]]).shape == (0, 1)
    assert mesh.distances([], []).shape == (0,)


def test_faces_of_mixed_sizes_come_back_as_given():
    points = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [2, 0, 0], [np.nan] * 3]
    faces = [[0, 1, 2, 3], [1, 4, 2]]
    mesh = gaemi.Mesh(points, faces)
    again = gaemi.Mesh(mesh.vertices, mesh.faces)
    assert [face.tolist() for face in again.faces] == faces
    assert np.array_equal(again.vertices, points, equal_nan=True)
    assert again.route(3, 4).length == pytest.approx(5**0.5)


def test_a_seam_is_joined_as_weld_says():
    points = [[0, 0, 0], [0, 9, 0], [-1, 0, 0], [0.0015, 0, 0], [0.0015, 9, 0], [1, 0, 0]]
    faces = [[0, 1, 2], [3, 4, 5]]
    with pytest.warns(UserWarning, match="weld=0.002"):
        assert gaemi.Mesh(points, faces).route(2, 5) is None
    assert gaemi.Mesh(points, faces, weld=0.002).route(2, 5).length == pytest.approx(2, abs=0.01)

    points[3][0] = points[4][0] = 0
    assert gaemi.Mesh(points, faces).route(2, 5).length == 2
    for weld in ("none", None):
        assert gaemi.Mesh(points, faces, weld=weld).route(2, 5) is None


def test_a_point_off_the_surface_gets_a_warning_and_beyond_the_diagonal_an_error():
    mesh = gaemi.Mesh(*sheet(3))
    with pytest.warns(UserWarning, match=r"sources\[1\]: the point is 2 from"):
        mesh.field([[0, 0, 0], [1, 1, 2]])
    with pytest.raises(ValueError, match=r"sources\[1\]: the point is 7.0 away"):
        mesh.field([[0, 0, 0], [1, 1, 7]])


def test_a_mask_or_labels_are_no_list_but_the_ends_of_pairs_may_repeat():
    points, faces = sheet(4)
    mesh = gaemi.Mesh(points, faces)
    labels = np.arange(16) // 6
    with pytest.raises(ValueError, match="closed_vertices: this looks like a mask"):
        gaemi.Mesh(points, faces, closed_vertices=labels // 2)
    with pytest.raises(ValueError, match="closed_faces: this looks like labels"):
        gaemi.Mesh(points, faces, closed_faces=np.arange(18) // 6)
    for call in (mesh.field, mesh.matrix, lambda targets: mesh.within(1, [0], targets)):
        with pytest.raises(ValueError, match="looks like labels"):
            call(labels - 1)
    expected = np.linalg.norm(points[labels] - points, axis=1)
    np.testing.assert_allclose(mesh.distances(labels, np.arange(16)), expected)


def test_a_pickle_opens_whatever_its_closed_faces_look_like():
    mesh = gaemi.Mesh(*sheet(4), closed_faces=[0, 1])
    mesh._space._choices["closed_faces"] = np.arange(18, dtype=np.uintp) % 2
    assert pickle.loads(pickle.dumps(mesh)).repairs.closed_faces == 2


def test_what_nonzero_gives_is_a_list_of_vertices():
    is_source = np.isin(np.arange(16), [1, 2, 3])
    field = gaemi.Mesh(*sheet(4)).field(np.nonzero(is_source))
    assert np.array_equal(field.distances == 0, is_source)


def test_faces_in_another_layout_are_refused():
    points, faces = sheet(3)
    cube = np.array(
        [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]]
    )
    counted = np.insert(faces, 0, 3, axis=1)
    for rows, cause in [
        (counted, "count of corners"),
        ([[3, 0, 1, 3], [4, 1, 2, 5, 4]], "count of corners"),
        (counted.ravel(), "regular_faces"),
        (faces + 1, "subtract 1"),
        (faces.T, "transpose"),
        (cube.T, "transpose"),
        (
            np.transpose([[i, i + 1, i + 4, i + 3] for i in (0, 1, 3, 4)] + [[2, 5, 8, 8]]),
            "transpose",
        ),
        (
            [[4, *quad] for quad in cube[1:]] + [[3, 0, 1, 2, 2], [3, 1, 2, 3, 0]],
            "count of corners",
        ),
        ([[0, 1, 2, 3], [1, 2, 3, 4], [2, 3, 4, 5]], "tetrahedra"),
        (np.ma.masked_equal(faces, 8), "masked"),
    ]:
        with pytest.raises(ValueError, match=cause):
            gaemi.Mesh(points, rows)
    for rows in ([[3, 0, 1, 4], [3, 4, 7, 6]], [[0, 1, 4, 4], [0, 4, 3, 3], [3, 4, 7, 6]]):
        assert gaemi.Mesh(points, rows).route(0, 7).length == pytest.approx(5**0.5)
    pentagons = [[0, 1, 2, 3, 4], [6, 7, 0, 4, 5], [0, 1, 9, 8, 7], [2, 1, 9, 10, 11]]
    for turns in itertools.product(range(5), repeat=3):
        rows = [pentagons[0], *map(np.roll, pentagons[1:], turns)]
        assert corners_of(rows, 12)[1].tolist() == [5] * 4


def test_within_says_how_to_get_scipy(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    with pytest.raises(ImportError, match=r"gaemi\[scipy\]"):
        gaemi.Mesh(*sheet(2)).within(1)


def test_a_closed_floor_makes_the_way_over_a_box_longer():
    ends = [0, 5, 1], [10, 5, 1]
    assert gaemi.Cuboid([10, 10, 10]).route(*ends).length == pytest.approx(12)
    assert gaemi.Cuboid([10, 10, 10], floor_closed=True).route(*ends).length == pytest.approx(20)


@given(st.integers(0, 2**32), st.sampled_from([None, 2.0]), st.booleans())
def test_a_fields_routes_begin_at_the_nearest_source_and_have_its_lengths(seed, limit, are_points):
    rng = np.random.default_rng(seed)
    points, faces = sheet(6, rng)
    mesh = gaemi.Mesh(points, faces, closed_vertices=[14])
    sources = rng.choice(np.arange(24, 36), 3, replace=False)
    starts = points[faces[-3:]].mean(axis=1) if are_points else points[sources]
    field = mesh.field(starts if are_points else sources, max_distance=limit, nearest=True)
    for vertex, distance in enumerate(field.distances):
        route = field.route_to(vertex)
        assert (route is None) == np.isinf(distance)
        if route is not None:
            assert route.length == distance
            ends = [starts[field.nearest[vertex]], points[vertex]]
            np.testing.assert_allclose(route.points[[0, -1]], ends, atol=1e-12)
            steps = np.linalg.norm(np.diff(route.points, axis=0), axis=1)
            assert steps.sum() == pytest.approx(distance)


def test_a_fields_routes_survive_pickling_copying_and_writing_to_its_arrays():
    labels = np.zeros(36, int)
    labels[[0, 5]] = 9, 4
    mesh = gaemi.Mesh(*sheet(6, np.random.default_rng(0)))
    field = mesh.field(labels=labels, max_distance=4, nearest=True)
    expected = field.route_to(17)
    field.distances[:] = 0
    for each in (field, pickle.loads(pickle.dumps(field)), copy.copy(field), copy.deepcopy(field)):
        assert np.array_equal(each.route_to(np.int16(17 - 36)).points, expected.points)
        assert each.route_to(17).length == expected.length
        assert each.route_to(35) is None
        assert each.nearest[17] == 4


def test_a_route_from_a_field_needs_a_vertex():
    field = gaemi.Mesh(*sheet(2)).field(0)
    for vertex in (4, -5, 2**70):
        with pytest.raises(ValueError, match="vertex: there is no vertex"):
            field.route_to(vertex)
    for vertex in (True, 1.5, [0, 1, 0]):
        with pytest.raises(TypeError, match="vertex: got"):
            field.route_to(vertex)


def test_labels_are_taken_as_nibabel_gives_them():
    mesh = gaemi.Mesh(*sheet(4), closed_vertices=[15])
    labels = np.zeros(16, int)
    labels[[0, 1, 12]] = 7, 7, 3
    expected = mesh.field([0, 1, 12], nearest=True)
    for given_labels in [
        labels.tolist(),
        labels.astype(np.uint8),
        np.where(labels, labels, -1).astype(">i4"),
        labels.astype(">f4").reshape(16, 1, 1),
        np.where(labels, labels, np.nan),
        np.ma.masked_equal(np.where(labels, labels, -9), -9),
    ]:
        field = mesh.field(labels=given_labels, nearest=True)
        assert np.array_equal(field, expected)
        assert field.nearest.dtype == np.int32
        assert np.array_equal(field.nearest, np.array([7, 7, 3, -1])[expected.nearest])
    assert mesh.field(labels=labels).nearest is None
    assert mesh.field(labels=labels << 40, nearest=True).nearest[12] == 3 << 40


def test_a_picture_of_labels_has_a_territory_for_each_label():
    mesh = gaemi.Mesh(*sheet(2))
    apart, together = (mesh.field(labels=[1, 0, 0, last], nearest=True) for last in (2, 1))
    assert apart._repr_png_() != together._repr_png_()


def test_bad_labels_are_refused_and_doubtful_ones_get_a_warning():
    mesh = gaemi.Mesh(*sheet(2), closed_vertices=[0])
    for labels, cause in [
        ([0, 1, 0], "its shape is"),
        ([[0, 1], [0, 0]], "its shape is"),
        ([0, 0, 0, 0], "at least one source"),
        ([0, 1, -2, 0], r"labels\[2\]: got -2"),
        ([0, 1.5, 0, 0], r"labels\[1\]: got 1.5"),
        ([0, np.inf, 0, 0], "got inf"),
        (np.array([0, 2**63, 0, 0], np.uint64), "got 9223372036854775808"),
    ]:
        with pytest.raises(ValueError, match=cause):
            mesh.field(labels=labels)
    for arguments in ({}, {"sources": 1, "labels": [0, 1, 0, 0]}):
        with pytest.raises(TypeError, match="expected one of them"):
            mesh.field(**arguments)
    with pytest.warns(UserWarning, match="both -1 and 0"):
        mesh.field(labels=[-1, 1, 0, 0])
    with pytest.warns(UserWarning, match="labels: vertex 0 is on no open face"):
        assert mesh.field(labels=[5, 0, 0, 6], nearest=True).nearest.tolist() == [-1, 6, 6, 6]
    with pytest.warns(UserWarning, match="every vertex is a source"):
        gaemi.Mesh(*sheet(2)).field(labels=[1, 2, 3, 4])


@given(forms())
def test_a_slope_of_heights_has_straight_distances(form):
    rows, columns = np.indices((4, 5))
    height = 3 * rows + columns
    mesh = gaemi.Mesh.from_heights(form(height), spacing=(2, 0.5))
    points = np.stack([0.5 * columns, 2 * rows, height], axis=-1).reshape(-1, 3)
    assert np.array_equal(mesh.vertices, points)
    np.testing.assert_allclose(mesh.matrix(), cdist(points, points), atol=1e-12)


def test_a_route_over_heights_goes_round_a_hole():
    is_hole = np.arange(9).reshape(3, 3) == 4
    for height in (np.where(is_hole, np.nan, 0), np.ma.MaskedArray(-9999 * is_hole, is_hole)):
        mesh = pickle.loads(pickle.dumps(gaemi.Mesh.from_heights(height, 2)))
        assert mesh.route(1, 7).length == pytest.approx(4 * 2**0.5)
        field = mesh.field(1)
        assert field.route_to(4) is None
        assert field._repr_png_().startswith(b"\x89PNG")
        with pytest.raises(ValueError, match="start: vertex 4 is on no open face"):
            mesh.route(4, 0)


def test_bad_heights_are_refused():
    flat = np.zeros((2, 2))
    for height, spacing, cause in [
        (flat[None], 1, "height: its shape"),
        (flat[:1], 1, "height: the raster is 1 x 2"),
        (flat * np.nan, 1, "height: the raster has no surface"),
        ([[0, 0], [0, -np.inf]], 1, "height: row 1, column 1"),
        (flat, (30, -30), "spacing: got"),
        (flat, (1, 1, 1), "spacing: got"),
        (flat, np.nan, "spacing: got"),
    ]:
        with pytest.raises(ValueError, match=cause):
            gaemi.Mesh.from_heights(height, spacing)
