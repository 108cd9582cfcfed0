//! Tables of points in the world, and heights from a second file.

use std::io::Cursor;

use gaemi::format::volume::{
    Contents, Options, SourceOptions, queries, read_path, read_sources_from,
};
use gaemi::format::{Error, surface};
use gaemi::surface::Location;
use gaemi::volume::Sources;

use super::reading::{assert_says, cells, costs, costs_of, framed};

fn in_world(name: &str) -> Contents {
    read_path(framed(name), &costs().world(true)).unwrap()
}

/// The one cell that a table of sources lists.
fn source(about: &Contents, table: &str) -> Result<[usize; 3], Error> {
    let mut sources = Sources::new();
    read_sources_from(Cursor::new(table), about, &mut sources, &SourceOptions::new())?;
    let mut solver = gaemi::volume::Solver::new(about.volume(), &about.search_options()).unwrap();
    let field = solver.field_from(&sources).unwrap().found().unwrap();
    Ok(cells(field.shape()).find(|&cell| field.distance(cell) == Some(0.0)).unwrap())
}

#[test]
fn a_point_on_a_map_is_read_by_its_names() {
    let map = in_world("north-up.tif");
    for table in [
        "500075,4000010",
        "500075,5 4000010,5",
        "name,Y,X,Z\n\"Hut, old\",4000010,500075,812",
        "Northing;Easting\n4000010,5;500075,5",
        "lat,lon,x_m,y_m\n36.1,129,500075,4000010",
        "id,POINT_X,POINT_Y\n7,500075,4000010",
    ] {
        assert_eq!(source(&map, table).unwrap(), [0, 1, 2], "{table}");
    }
    let globe = in_world("degrees.tif");
    for table in ["lat,long\n59.9985,10.0025", "x,y,Latitude,Longitude\n1,1,59.9985,370.0025"] {
        assert_eq!(source(&globe, table).unwrap(), [0, 1, 2], "{table}");
    }
    let pairs = "to_lat,to_lon,from_lat,from_lon\n59.9985,10.0025,59.9995,10.0005";
    let query = queries(pairs.as_bytes(), &globe).next().unwrap().unwrap();
    assert_eq!([query.start(), query.goal()], [[0, 0, 0], [0, 1, 2]]);
}

#[test]
fn a_point_in_a_scan_is_in_ras_unless_its_table_says_lps() {
    let scan = in_world("scan.nii");
    let fcsv = |system, point| {
        format!(
            "# CoordinateSystem = {system}\n# columns = id,x,y,z,ow,label\nnode_0,{point},0,F-1"
        )
    };
    for table in [
        "9.5,-14,30.5",
        "label,r,a,s,defined\nF-1,9.5,-14,30.5,1",
        "label,l,p,s,defined\nF-1,-9.5,14,30.5,1",
        &fcsv("LPS", "-9.5,14,30.5"),
        &fcsv("0", "9.5,-14,30.5"),
    ] {
        assert_eq!(source(&scan, table).unwrap(), [3, 1, 2], "{table}");
    }
}

#[test]
fn coordinates_of_another_kind_are_refused() {
    let map = in_world("north-up.tif");
    for (table, fault) in [
        ("lon,lat\n129,36.1", "nothing is reprojected"),
        ("row,column\n1,2", "`row` is no coordinate"),
        ("X (px),Y (px)\n2,1", "are in `px`"),
        ("x_km,y_km\n500.075,4000.01", "are in `km`"),
        ("4000010,500075", "Swapped"),
        ("129,36.1", "If it is in degrees"),
    ] {
        assert_says(source(&map, table).unwrap_err().message(), fault);
    }
    let in_cells = read_path(framed("north-up.tif"), &costs()).unwrap();
    for table in ["x,y\n500075,4000010", "1.5,2.5", "lon,lat\n1,1"] {
        assert_says(source(&in_cells, table).unwrap_err().message(), "`world`");
    }
    let unplaced = read_path(framed("key.png"), &costs().world(true));
    assert_says(unplaced.unwrap_err().message(), "needs a place in the world");
}

#[test]
fn heights_are_laid_over_the_volume_and_their_gaps_are_solid() {
    let read = |heights| read_path(framed("north-up.tif"), &costs().height(framed(heights)));
    let heights_of =
        |map: &Contents| cells([1, 2, 3]).map(|cell| map.volume().height(cell)).collect::<Vec<_>>();
    for same in ["north-up.tif", "south-up.tif"] {
        let map = read(same).unwrap();
        assert_eq!(heights_of(&map), Vec::from_iter(costs_of(&map).into_iter().map(Some)));
    }
    let gappy = [Some(1.0), None, Some(3.0), Some(4.0), None, Some(6.0)];
    assert_eq!(heights_of(&read("scaled.tif").unwrap()), gappy);
    let own = Options::new().height(framed("scaled.tif"));
    assert_eq!(heights_of(&read_path(framed("scaled.tif"), &own).unwrap()), gappy);

    assert_says(
        read("shifted.tif").unwrap_err().message(),
        "shifted.tif`: the array lies on another",
    );
    assert_says(read("other-zone.tif").unwrap_err().message(), "EPSG:32651");
}

#[test]
fn an_end_on_a_raster_lies_over_its_point_of_the_map() {
    let read = |name| {
        let contents = surface::read(std::fs::File::open(framed(name)).unwrap()).unwrap();
        (contents.raster().unwrap().clone(), contents.into_builder().finish().unwrap())
    };
    // The heights rise by 1 in a column and by 3 in a row.
    for (name, point, tolerance) in [
        ("north-up.tif", [500_052.5, 4_000_020.0, 3.75], 1e-8),
        ("south-up.tif", [500_052.5, 4_000_020.0, 3.75], 1e-8),
        ("degrees.tif", [10.00175, 59.999, 3.75], 1e-3),
        ("mercator.tif", [175.0, 8_399_638.0, 3.75], 1e-2),
    ] {
        let (raster, mesh) = read(name);
        let Ok(Location::Point(found)) = raster.locate(&mesh, [point[0], point[1]]) else {
            panic!("expected a point in {name}");
        };
        let error = glam::DVec3::from(raster.to_map(found)).distance(point.into());
        assert!(error < tolerance, "{name} is off by {error}");
    }
    let (raster, mesh) = read("north-up.tif");
    assert_eq!(raster.locate(&mesh, [500_089.0, 4_000_001.0]).unwrap(), Location::Vertex(5));
    assert!(raster.locate(&mesh, [500_091.0, 4_000_001.0]).is_err());
}
