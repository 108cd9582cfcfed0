//! A volume has its file's axes, cell size and place, and sources and outputs are matched by them.

use std::path::Path;

use gaemi::format::volume::{Contents, Options, SourceOptions, read_path, read_sources};
use gaemi::format::{Error, ErrorKind, write};
use gaemi::volume::{self, Solver, Sources};
use gaemi_testkit::for_seeds;

use super::reading::{assert_says, cells, costs, costs_of, framed, load};
use super::saving::{array, folder};

const ORDERS: [&str; 6] = ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"];

fn read(name: &str, options: &Options) -> Contents {
    read_path(framed(name), options).unwrap()
}

fn refusal(name: &str, options: &Options) -> String {
    let error = read_path(framed(name), options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadOption, "{error}");
    error.to_string()
}

/// The label that the array of sources at `path` gives to each cell of a volume.
fn labels_over(path: impl AsRef<Path>, about: &Contents) -> Result<Vec<f64>, Error> {
    let mut sources = Sources::new();
    read_sources(path, about, &mut sources, &SourceOptions::new().labels(true))?;
    let mut solver = Solver::new(about.volume(), &volume::Options::new().nearest(true)).unwrap();
    let field = solver.field_from(&sources).unwrap().found().unwrap();
    Ok(cells(field.shape()).map(|cell| field.nearest_source(cell).unwrap() as f64).collect())
}

#[test]
fn a_search_takes_the_stored_cell_size_unless_it_is_given_one() {
    let length = |contents: &Contents, options: volume::Options| {
        let options = options.moves(volume::Moves::Four);
        let route = contents.volume().route([0, 0, 0], [0, 1, 2], &options).unwrap();
        route.found().unwrap().length()
    };
    let map = read("north-up.tif", &costs());
    let frame = map.volume().frame();
    assert_eq!((frame.names(), frame.unit()), (&["y", "x"][..], Some("m")));
    assert_eq!(length(&map, volume::Options::new()), 80.0);
    assert_eq!(length(&map, volume::Options::new().spacing([1.0])), 3.0);

    assert_eq!(length(&read("world.tif", &costs()), volume::Options::new()), 80.0);

    let in_cells = read("north-up.tif", &costs().spacing([1.0]));
    assert_eq!(length(&in_cells, volume::Options::new()), 3.0);
    assert_eq!(in_cells.volume().frame().unit(), None);
    assert_says(&refusal("north-up.tif", &costs().spacing([1.0; 3])), "expected 2 sizes");
}

#[test]
fn cells_that_change_with_the_latitude_are_measured_in_metres() {
    for (name, expected) in [
        ("degrees.tif", [111.4, 55.8]),
        ("degrees.png", [111.4, 55.8]),
        ("mercator.tif", [50.0, 50.1]),
        ("mercator-esri.tif", [50.0, 50.1]),
    ] {
        let [_, sizes @ ..] = read(name, &costs()).spacing();
        assert_eq!(sizes.map(|size| (size * 10.0).round() / 10.0), expected, "{name}");
    }
    assert_eq!(read("degrees.tif", &costs().spacing([111.0, 55.7])).spacing(), [1.0, 111.0, 55.7]);
}

#[test]
fn pages_are_slices_if_they_are_single_or_the_axes_say_so() {
    let stack: Vec<_> = (1..=24).map(f64::from).collect();
    for name in ["single-pages.tif", "single-pages.ome.tif"] {
        assert_eq!(costs_of(&read(name, &costs())), stack, "{name}");
    }
    for name in ["as-channels.tif", "as-planes.tif"] {
        assert_says(&refusal(name, &costs()), "`axes=zyx`");
        let contents = read(name, &costs().axes("ZYX"));
        assert_eq!((contents.volume().shape(), costs_of(&contents)), ([3, 2, 4], stack.clone()));
    }
}

#[test]
fn axes_are_named_only_where_the_file_has_no_names() {
    assert_says(&refusal("scan.nii", &costs().axes("zyx")), "the file's own axes are `xyz`");
    let file = array("<u1", false, &[1, 2], &[1.0; 2]);
    assert_eq!(load(&file, &costs().axes("z,x")).volume().frame().names(), ["z", "x"]);
    for letters in ["", "x", "xx", "zyx", "ab", "é"] {
        let message = super::reading::refusal(&file, &costs().axes(letters));
        assert_says(&message, "a letter for each of the file's 2 axes, as in `axes=yx`");
    }
}

#[test]
fn sources_are_flipped_and_transposed_to_lie_over_the_volume() {
    // Each of these files has the same value at the same place, and that is also its label.
    for (volume, sources) in [
        ("north-up.tif", "south-up.tif"),
        ("south-up.tif", "points.tif"),
        ("north-up.tif", "greys.png"),
        ("world.tif", "south-up.png"),
        ("xyz.tif", "single-pages.tif"),
        ("scan.nii", "canonical.nii"),
        ("canonical.nii", "scan.nii"),
        ("scan.nii", "single-pages.tif"),
        ("single-pages.tif", "scan.nii"),
    ] {
        let about = read(volume, &costs());
        assert_eq!(labels_over(framed(sources), &about).unwrap(), costs_of(&about), "{sources}");
    }
}

#[test]
fn the_axes_may_be_those_of_the_sources() {
    let scan = read("scan.nii", &costs().axes("zyx").with_sources(true));
    assert_eq!(labels_over(framed("as-channels.tif"), &scan).unwrap(), costs_of(&scan));
    let files = folder(&[("cells.csv", b"0,0,0")]);
    for unnamed in [framed("canonical.nii"), files.path().join("cells.csv")] {
        assert_says(labels_over(unnamed, &scan).unwrap_err().message(), "own axes are `xyz`");
    }
}

#[test]
fn sources_on_another_grid_are_refused() {
    let map = read("north-up.tif", &costs());
    for (sources, fault) in [
        ("shifted.tif", "another grid"),
        ("other-zone.tif", "EPSG:32651; expected the volume's EPSG:32652"),
        ("scan.nii", "4 x 2 x 3 cells along x, y, z; expected the volume's 2 x 3 cells along y, x"),
    ] {
        assert_says(labels_over(framed(sources), &map).unwrap_err().message(), fault);
    }
}

#[test]
fn sources_with_another_cell_size_are_refused() {
    let nrrd = |size: &str, unit: &str| {
        let fields = format!("spacings: {size} {size}\nunits: \"{unit}\" \"{unit}\"");
        format!("NRRD0005\ntype: uint8\ndimension: 2\nsizes: 1 2\nencoding: text\n{fields}\n\n1 2")
    };
    let scan = load(nrrd("2", "mm").as_bytes(), &costs());
    let (same, other) = (nrrd("2000", "um"), nrrd("2", "um"));
    let files = folder(&[("same", same.as_bytes()), ("other", other.as_bytes())]);
    assert_eq!(labels_over(files.path().join("same"), &scan).unwrap(), [1.0, 2.0]);
    assert_says(labels_over(files.path().join("other"), &scan).unwrap_err().message(), "2 µm");
}

#[test]
fn tables_are_read_by_the_names_of_the_axes() {
    let first_source = |volume: &str, table: &str| {
        let about = read(volume, &costs());
        let files = folder(&[("a.csv", table.as_bytes())]);
        let mut sources = Sources::new();
        read_sources(files.path().join("a.csv"), &about, &mut sources, &SourceOptions::new())?;
        let mut solver = Solver::new(about.volume(), &volume::Options::new()).unwrap();
        let field = solver.field_from(&sources).unwrap().found().unwrap();
        Ok::<_, Error>(cells(field.shape()).find(|&cell| field.distance(cell) == Some(0.0)))
    };
    assert_eq!(first_source("scan.nii", "z,y,x\n2,0,3").unwrap(), Some([3, 0, 2]));
    assert_eq!(first_source("north-up.tif", "x,y,x_m,y_m\n2,0,60,0").unwrap(), Some([0, 0, 2]));
    for header in [" ,X,Y", "Area,X,Y", " ,XM,YM"] {
        let error = first_source("north-up.tif", &format!("{header}\n1,2,0")).unwrap_err();
        assert_says(error.message(), "Fiji");
    }
}

#[test]
fn an_output_keeps_x_as_x_in_every_order_of_axes() {
    for_seeds(40, |rng| {
        let mut letters = rng.choice(ORDERS).unwrap().to_string();
        if rng.bool() {
            letters = letters.replace('z', "");
        }
        // The side, the size and the weight in a cell's value, for each of x, y and z.
        let of_axis =
            |letter: u8| [(4, 0.5, 1), (3, 2.0, 10), (2, 3.0, 100)][usize::from(letter - b'x')];
        let values_in = |letters: &str| {
            let mut values = vec![1];
            for (side, _, weight) in letters.bytes().map(of_axis) {
                let along = |value: i32| (0..side as i32).map(move |index| value + weight * index);
                values = values.into_iter().flat_map(along).collect();
            }
            values
        };
        let sides: Vec<usize> = letters.bytes().map(|letter| of_axis(letter).0).collect();
        let sizes = |letters: &str| letters.bytes().map(|it| of_axis(it).1).collect::<Vec<f64>>();
        let values = values_in(&letters);
        let options = costs().shape(&sides).axes(&letters).spacing(sizes(&letters));
        let input = load(&vec![1; values.len()], &options);

        let mut files = [Vec::new(), Vec::new()];
        write::nifti(&mut files[0], &sides, &values, input.placement()).unwrap();
        write::tiff(&mut files[1], &sides, &values, input.placement()).unwrap();
        for file in files {
            let copy = load(&file, &costs());
            let frame = copy.volume().frame();
            let names = frame.names().concat();
            assert_eq!(frame.cell_size().unwrap(), sizes(&names));
            assert!(costs_of(&copy).into_iter().eq(values_in(&names).into_iter().map(f64::from)));

            let saved = folder(&[("labels", &file)]);
            let labels = labels_over(saved.path().join("labels"), &input).unwrap();
            assert!(labels.into_iter().eq(values.iter().copied().map(f64::from)), "{letters}");
        }
    });
}
