"""Maps and scans in their own coordinates, written and read back by GDAL and nibabel."""

import json
import pickle
import subprocess
import sys

import nibabel
import numpy as np
import pyproj
import pytest
import rasterio
from rasterio import Affine

import gaemi

pytestmark = pytest.mark.usefixtures("scratch")

VALUES = np.random.default_rng(0).uniform(1, 3, (20, 30)).astype("f4")
UTM = Affine(30, 0, 500_000, 0, -30, 4_000_000)
DEGREES = Affine(1 / 120, 0, 10.3, 0, -1 / 120, 60.1)
ALBERS = "+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.5 +datum=WGS84"
WGS_84 = pyproj.Geod(ellps="WGS84")


def geotiff(name, values=VALUES, transform=UTM, crs="EPSG:32612", **options):
    bands = values.reshape(-1, *values.shape[-2:])
    sides = bands.shape[::-1]
    with rasterio.open(name, "w", "GTiff", *sides, crs, transform, values.dtype, **options) as file:
        file.write(bands)
    return name


def command(line, status=0):
    run = subprocess.run(
        [sys.executable, "-m", "gaemi", *line.split()], capture_output=True, text=True, check=False
    )
    assert run.returncode == status, run.stderr
    return run.stdout + run.stderr


def seconds(run, rise):
    return run / (6 / 3.6 * np.exp(-3.5 * abs(rise / run + 0.05)))


@pytest.mark.parametrize(
    ("transform", "crs", "options"),
    [
        (UTM, "EPSG:32612", {}),
        (UTM, "EPSG:26912+6360", {}),
        (UTM, "EPSG:2263", {"profile": "BASELINE"}),
        (UTM, ALBERS, {}),
        (UTM, ALBERS, {"profile": "BASELINE"}),
        (UTM, None, {}),
        (Affine(30, 4, 500_000, 4, -30, 4_000_000), "EPSG:32612", {}),
        (Affine(30, 0, 500_000, 0, 30, 4_000_000), "EPSG:3857", {}),
        (DEGREES, "EPSG:4326", {}),
    ],
)
def test_a_saved_field_lies_over_its_map_also_after_a_pickle(transform, crs, options):
    values = np.where(VALUES < 2.9, VALUES, np.nan)
    field = gaemi.Volume.read(geotiff("map.tif", values, transform, crs, **options), cost=True)
    field = pickle.loads(pickle.dumps(field.field((1, 1), nearest=True)))
    for nearest, expected in [(False, field.distances), (True, field.nearest)]:
        field.save("out.tif", nearest=nearest)
        with rasterio.open("map.tif") as source, rasterio.open("out.tif") as saved:
            assert (saved.crs, saved.transform) == (source.crs, transform)
            assert np.array_equal(saved.read(1), expected)
            assert np.array_equal(saved.read_masks(1) == 0, np.isnan(values))


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857", "EPSG:32612"])
def test_a_file_an_array_and_a_data_array_are_measured_alike(crs):
    xarray = pytest.importorskip("xarray")
    transform = DEGREES if crs == "EPSG:4326" else UTM
    x = transform.c + transform.a * (np.arange(30) + 0.5)
    y = transform.f + transform.e * (np.arange(20) + 0.5)
    reference = xarray.DataArray(0, attrs={"crs_wkt": pyproj.CRS(crs).to_wkt()})
    array = xarray.DataArray(VALUES, {"y": y, "x": x, "spatial_ref": reference}, ("y", "x"))
    read = gaemi.Volume.read(geotiff("map.tif", VALUES, transform, crs), cost=True)
    expected = read.route((0, 0), (9, 9))
    for volume in [
        gaemi.Volume(cost=VALUES, affine=transform, crs=rasterio.CRS.from_string(crs)),
        gaemi.Volume(cost=VALUES, affine=read.affine, crs=pyproj.CRS(crs)),
        gaemi.Volume(cost=array),
        gaemi.Volume(cost=array.T),
    ]:
        route = pickle.loads(pickle.dumps(volume)).route((0, 0), (9, 9))
        assert route.cost == pytest.approx(expected.cost, rel=1e-4)
        pickle.loads(pickle.dumps(route)).save("way.geojson")
        with open("way.geojson") as file:
            saved = json.load(file)
        assert saved["crs"]["properties"]["name"].endswith(crs[4:])
        assert np.allclose(saved["features"][0]["geometry"]["coordinates"][-1], (x[9], y[9]))
    with pytest.raises(ValueError, match="squeeze"):
        gaemi.Volume(cost=array.expand_dims("band"))


def test_at_60_degrees_north_the_nearer_goal_wins():
    geotiff("map.tif", np.ones((20, 30), "f4"), DEGREES, "EPSG:4326")
    start, east, south = (
        rasterio.transform.xy(DEGREES, *cell) for cell in [(0, 0), (0, 15), (10, 0)]
    )
    ends = "--from {},{} --to {},{} --to {},{}".format(*start, *east, *south)
    answer = json.loads(command(f"volume route map.tif --world {ends} --json"))
    assert np.allclose(answer["world"][-1], east)
    assert answer["length"] == pytest.approx(WGS_84.inv(*start, *east)[2], rel=1e-6)
    over_ground = json.loads(
        command("surface route map.tif --from {},{} --to {},{} --json".format(*start, *south))
    )
    assert over_ground["length"] == pytest.approx(WGS_84.inv(*start, *south)[2], rel=1e-6)


@pytest.mark.parametrize(
    ("crs", "band_unit", "run", "rise"),
    [
        ("EPSG:32612", None, 30, 6),
        ("EPSG:32612", "ft", 30, 6 * 0.3048),
        ("EPSG:2263", None, 30 * 1200 / 3937, 6 * 1200 / 3937),
        ("EPSG:2263+5703", None, 30 * 1200 / 3937, 6),
        ("EPSG:26912+6360", None, 30, 6 * 1200 / 3937),
    ],
)
def test_a_hike_minds_its_direction_and_both_units(crs, band_unit, run, rise):
    with rasterio.open(geotiff("dem.tif", np.array([[0, 6]], "f4"), crs=crs), "r+") as file:
        file.units = [band_unit or ""]
    hills = gaemi.Volume.read("dem.tif", height="dem.tif", slope="tobler")
    assert hills.route((0, 0), (0, 1)).cost == pytest.approx(seconds(run, rise))
    assert hills.route((0, 1), (0, 0)).cost == pytest.approx(seconds(run, -rise))


def test_heights_as_an_array_may_have_gaps_and_survive_a_pickle():
    height = np.ma.masked_equal([[0, 4, -9999], [0, 4, 8]], -9999)
    volume = pickle.loads(
        pickle.dumps(gaemi.Volume(height=height, spacing=3, slope="tobler", moves=4))
    )
    assert volume.to_mask().tolist() == [[True, True, False], [True] * 3]
    route = volume.route((1, 0), (1, 2))
    assert (route.length, route.cost) == pytest.approx((10, 2 * seconds(3, 4)))


@pytest.mark.parametrize("options", [{"predictor": 3, "compress": "lzw"}, {"interleave": "band"}])
def test_a_band_has_its_own_values_and_scale(options):
    bands = np.stack([VALUES + band for band in range(6)])
    with rasterio.open(geotiff("bands.tif", bands, **options), "r+") as file:
        file.scales = [1, 1, 1, 1, 2, 1]
    for band, expected in [(1, bands[0]), (5, 2 * bands[4]), (6, bands[5])]:
        volume = gaemi.Volume.read("bands.tif", cost=True, step="enter", band=band)
        assert volume.route((0, 0), (0, 1)).cost == expected[0, 1]
    with pytest.raises(ValueError, match="band=1"):
        gaemi.Volume.read("bands.tif", cost=True)
    with pytest.raises(ValueError, match="has 6 bands"):
        gaemi.Volume.read("bands.tif", cost=True, band=7)


def test_a_scans_route_and_field_lie_in_the_scan():
    affine = np.array([[0, -0.5, 0, 10], [2, 0, 0, -20], [0, 0, 0.25, 30], [0, 0, 0, 1]])
    nibabel.save(nibabel.Nifti1Image(np.ones((6, 8, 10), "u1"), affine), "scan.nii")
    command("volume route scan.nii --world --from 10,-20,30 --to 7,-12,32 -o command.vtk")
    volume = gaemi.Volume(np.ones((6, 8, 10)), affine=affine)
    start, goal = volume.to_cells([(10, -20, 30), (7, -12, 32)])
    volume.route(start, goal).save("package.vtk")
    with open("command.vtk") as first, open("package.vtk") as second:
        text = first.read()
        assert text == second.read()
    assert "SPACE=RAS" in text
    assert text.endswith("POINTS 2 double\n10 -20 30\n7 -12 32\nLINES 1 3\n2 0 1\n")
    volume.field(start).save("field.nii.gz")
    assert np.array_equal(nibabel.load("field.nii.gz").affine, affine)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"affine": DEGREES}, "may be degrees"),
        ({"affine": DEGREES, "crs": pyproj.CRS("+proj=longlat +R=3396190")}, "on the Earth"),
        ({"affine": DEGREES, "crs": pyproj.CRS(4326), "moves": "any"}, "moves: "),
        ({"affine": UTM, "crs": "EPSG:32612"}, "crs: "),
        ({"affine": [[1, 1, 0], [0, 1, 0], [0, 0, 1]]}, "sheared"),
        ({"affine": np.zeros((3, 3))}, "affine: "),
        ({"slope": "tobler"}, "slope: "),
        ({"height": VALUES * np.inf}, r"height: cell \(0, 0\)"),
        ({"height": VALUES.T}, "height: its shape"),
        ({"height": VALUES, "step": "enter"}, "step: "),
    ],
)
def test_what_cannot_be_measured_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        gaemi.Volume(cost=VALUES, **arguments)


def test_a_line_that_cannot_be_written_leaves_the_old_file(scratch):
    (scratch / "way.geojson").write_text("kept")
    route = "volume route {} --cost mean --from 0,0 --to 1,1 -o {}"
    for name, crs in [("none.tif", None), ("albers.tif", ALBERS)]:
        geotiff(name, crs=crs)
        assert "must name its CRS" in command(route.format(name, "way.geojson"), 2)
    with pytest.raises(ValueError, match="needs a map"):
        gaemi.Volume([[1, 1]]).route((0, 0), (0, 1)).save("way.geojson")
    assert (scratch / "way.geojson").read_text() == "kept"
    for other in ["way.shp", "way.json", "way.nii.gz"]:
        command(route.format("none.tif", other), 2)
        assert not (scratch / other).exists()


def data_array(values=VALUES, crs="EPSG:32612", transform=UTM, **attrs):
    xarray = pytest.importorskip("xarray")
    six = " ".join(map(str, transform.to_gdal()))
    reference = xarray.DataArray(
        0, attrs={"crs_wkt": pyproj.CRS(crs).to_wkt(), "GeoTransform": six}
    )
    y = transform.f + transform.e * (np.arange(20) + 0.5)
    x = transform.c + transform.a * (np.arange(30) + 0.5)
    coords = {"y": y, "x": x, "spatial_ref": reference}
    return xarray.DataArray(values, coords, ("y", "x"), attrs=attrs)


def hike(volume):
    return volume.route((3, 4), (15, 25)).cost


@pytest.mark.parametrize(
    ("crs", "metres"), [("32612+6360", 1200 / 3937), ("32612+8050", 0.3048), ("7405", 1)]
)
def test_heights_are_converted_from_the_unit_of_a_vertical_crs(crs, metres):
    crs = f"EPSG:{crs}"
    heights = 9 * VALUES
    expected = hike(gaemi.Volume(height=heights * metres, slope="tobler", spacing=30))
    path = geotiff("dem.tif", heights, crs=crs)
    for volume in [
        gaemi.Volume.read(path, height=path, slope="tobler"),
        gaemi.Volume(height=heights, slope="tobler", affine=UTM, crs=pyproj.CRS(crs)),
        gaemi.Volume(height=data_array(heights, crs), slope="tobler"),
        gaemi.Volume(height=data_array(heights * metres * 10, units="dm"), slope="tobler"),
    ]:
        assert hike(volume) == pytest.approx(expected, rel=1e-5)


def test_a_spacing_in_metres_leaves_the_heights_of_a_map_in_feet_as_they_are():
    path = geotiff("dem.tif", 9 * VALUES, crs="EPSG:2263+6360")
    own, given = (
        gaemi.Volume.read(path, height=path, slope="tobler", spacing=spacing)
        for spacing in (None, 30 * 1200 / 3937)
    )
    assert hike(given) == pytest.approx(hike(own), rel=1e-5)


def test_a_data_array_is_placed_by_its_names_or_refused():
    transposed = data_array().T
    for volume in [
        gaemi.Volume(cost=transposed.rename(x="east", y="north")),
        gaemi.Volume(cost=transposed, affine=UTM),
    ]:
        assert volume.to_world((2, 1)).tolist() == [500_075, 3_999_955]
    with pytest.raises(ValueError, match="which is the map's x"):
        gaemi.Volume(cost=transposed.rename(x="u", y="v"))
    with pytest.raises(ValueError, match="rotated"):
        gaemi.Volume(cost=data_array(transform=Affine(24, 18, 500_000, 18, -24, 4_000_000)))
    with pytest.raises(ValueError, match="EPSG:32613; expected EPSG:32612"):
        gaemi.Volume(cost=data_array(), height=data_array(crs="EPSG:32613"))


def test_a_data_frame_of_points_counts_by_its_names():
    pandas = pytest.importorskip("pandas")
    volume = gaemi.Volume.read(geotiff("map.tif", transform=DEGREES, crs="EPSG:4326"), cost=True)
    places = pandas.DataFrame({"name": ["a"], "lat": [60.095], "lon": [10.32]})
    assert volume.to_cells(places).tolist() == [[0, 2]]


def test_the_surface_of_a_data_array_has_its_cell_size_and_its_holes():
    heights = VALUES.copy()
    heights[5, 5] = -9999
    mesh = gaemi.Mesh.from_heights(data_array(heights, _FillValue=-9999))
    read = gaemi.Mesh.read(geotiff("dem.tif", heights, nodata=-9999))
    assert np.isnan(mesh.vertices[155]).all()
    assert mesh.route(0, 599).length == pytest.approx(read.route(0, 599).length)
    with pytest.raises(ValueError, match="in degrees"):
        gaemi.Mesh.from_heights(data_array(crs="EPSG:4326", transform=DEGREES))
