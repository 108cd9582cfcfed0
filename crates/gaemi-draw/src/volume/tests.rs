//! What the images of volumes must show.

use gaemi::volume::{Frame, Options, SliceOptions, Slope, Volume};
use gaemi_testkit::for_seeds;

use super::{FieldView, Labels, Scene};
use crate::raster::image::Image;
use crate::raster::pixel::letter;
use crate::view::View;

/// Too small for borders between territories.
const SIZE: [usize; 2] = [600, 400];

fn open(shape: [usize; 3], frame: Frame) -> Volume {
    Volume::from_fn(shape, |_| true).unwrap().with_frame(frame)
}

fn field_image(scene: Scene, source: [usize; 3]) -> Image {
    let field = scene.volume.field(source, &Options::new()).unwrap().found().unwrap();
    scene.field_image(SIZE, &field)
}

fn labels(image: &Image) -> Vec<&str> {
    image.annotations.labels.iter().map(|label| &label.text[..]).collect()
}

/// Returns the x and y of each pixel with this `letter`, row by row.
fn places(image: &Image, letter: u8) -> Vec<[usize; 2]> {
    let indices = (0..image.pixels.len()).filter(|&index| image.pixels[index].letter == letter);
    indices.map(|index| [index % image.width, index / image.width]).collect()
}

#[test]
fn oblong_cells_are_in_proportion_to_the_scale_bar() {
    let frame = Frame::TWO_AXES.with_cell_size(&[30.0, 10.0], Some("m")).unwrap();
    let map = open([1, 20, 90], frame);
    let image =
        field_image(Scene::new(&map, &Options::new().spacing([30.0, 30.0, 10.0])), [0, 10, 45]);
    let [low, high] = image.bounds();
    let bar = image.annotations.scale_bar.unwrap();
    assert_eq!(bar.label, "500 m");
    let metres = (high - low) / bar.pixels * 500.0;
    assert!(metres.abs_diff_eq([900.0, 600.0].into(), 5.0), "{metres}");
}

#[test]
fn a_bar_names_only_a_unit_that_its_numbers_are_in() {
    let frame = Frame::TWO_AXES.with_cell_size(&[2.0], Some("mm")).unwrap();
    let mask = open([1, 9, 9], frame);
    let costs =
        Volume::from_costs([1, 9, 9], &[3.0; 81], &SliceOptions::new()).unwrap().with_frame(frame);
    for (scene, title, length) in [
        (Scene::new(&mask, &Options::new().spacing([2.0; 3])), "distance (mm)", "10 mm"),
        (Scene::new(&mask, &Options::new().spacing([1.0])), "distance (cells)", "5 cells"),
        (Scene::new(&mask, &Options::new().spacing([7.0; 3])), "distance", "5 cells"),
        (Scene::new(&mask, &Options::new().spacing([7.0, 7.0, 1.0])), "distance", "50 units"),
        (Scene::new(&mask, &Options::new().slope(Slope::Tobler)), "time (s)", "10 mm"),
        (Scene::new(&costs, &Options::new().spacing([2.0; 3])), "cost", "10 mm"),
    ] {
        let annotations = field_image(scene, [0; 3]).annotations;
        assert_eq!(annotations.colour_bar.unwrap().title, title);
        assert_eq!(annotations.scale_bar.unwrap().label, length);
    }
}

#[test]
fn z_is_up_in_any_order_of_the_axes() {
    for (names, top) in [("xyz", [4, 4, 8]), ("zyx", [8, 4, 4]), ("yzx", [4, 8, 4])] {
        let scan = open([9; 3], Frame::THREE_AXES.with_names(names).unwrap());
        let scene = Scene::new(&scan, &Options::new().spacing([1.0]));
        let slices = field_image(scene, top);
        assert_eq!(labels(&slices)[3..6], ["slice at y = 4", "x: 0 to 8", "z: 0 to 8"]);
        let overlays = [scene.overlay(None, &[top], &[]).unwrap()];
        for image in [slices, scene.route_image(SIZE, View::default(), &overlays)] {
            let dots = places(&image, letter::START);
            assert!(!dots.is_empty() && dots.iter().all(|&[_, y]| y < 150), "{names}");
        }
    }
}

#[test]
fn a_thin_vessel_that_the_middle_slices_miss_is_drawn_whole() {
    let is_in_vessel = |[i, j, _]: [usize; 3]| i == 3 && j == 5;
    let scan = Volume::from_fn([40, 40, 700], is_in_vessel).unwrap();
    let scene = Scene::new(&scan, &Options::new().spacing([8.0, 8.0, 1.0]));
    let image = field_image(scene, [3, 5, 0]);
    assert_eq!(labels(&image)[..2], ["projection along axis 0", "axis 2: 0 to 699"]);
    assert!((b'0'..=b'9').all(|digit| !places(&image, digit).is_empty()));

    let image = scene.route_image(SIZE, View::new(0.0, 0.0), &[]);
    let has_vessel = |y: &usize| letter::SHADES.contains(&image.pixel(SIZE[0] / 2, *y).letter);
    assert!((0..SIZE[1]).filter(has_vessel).count() > 360);
}

#[test]
fn hundreds_of_territories_differ_from_their_neighbours() {
    for_seeds(3, |rng| {
        const SIDE: usize = 60;
        let map = open([1, SIDE, SIDE], Frame::TWO_AXES);
        let sites: Vec<_> = (0..300).map(|_| [rng.usize(..SIDE), rng.usize(..SIDE)]).collect();
        let nearest_site = |cell: usize| {
            let squared = |[row, column]: [usize; 2]| {
                row.abs_diff(cell / SIDE).pow(2) + column.abs_diff(cell % SIDE).pow(2)
            };
            (0..sites.len()).min_by_key(|&site| squared(sites[site])).unwrap() as i32
        };
        let owners: Vec<i32> = (0..SIDE * SIDE).map(nearest_site).collect();
        // At one distance, no colour is paler than another.
        let distances = &[1.0; SIDE * SIDE];
        let field =
            FieldView { shape: map.shape(), distances, nearest: Some(Labels::I32(&owners)) };
        let image = Scene::new(&map, &Options::new().spacing([1.0])).field_image(SIZE, field);

        // The map is 368 pixels a side, in the middle of the image.
        let offset = |index: usize| (2 * index + 1) * 368 / (2 * SIDE);
        let colour = |cell| image.pixel(116 + offset(cell % SIDE), 16 + offset(cell / SIDE)).colour;
        for cell in (0..SIDE * (SIDE - 1)).filter(|cell| cell % SIDE < SIDE - 1) {
            for other in [cell + 1, cell + SIDE, cell + SIDE + 1] {
                assert_eq!(colour(cell) == colour(other), owners[cell] == owners[other]);
            }
        }
    });
}

#[test]
fn a_hill_is_lit_from_the_top_left_and_level_ground_not_at_all() {
    let flat = open([1, 41, 41], Frame::TWO_AXES);
    let with_heights = |height: fn(f64, f64) -> f64| {
        let heights: Vec<_> =
            (0..41 * 41).map(|at| height(f64::from(at / 41), f64::from(at % 41))).collect();
        flat.clone().with_heights(&heights, &SliceOptions::new()).unwrap()
    };
    let draw =
        |map: &Volume| Scene::new(map, &Options::new()).route_image(SIZE, View::default(), &[]);
    let colours =
        |map| [[200, 100], [400, 100], [400, 300]].map(|[x, y]| draw(map).pixel(x, y).colour);

    let cone = with_heights(|row, column| -(row - 20.0).hypot(column - 20.0));
    let [lit, sideways, shaded] = colours(&cone);
    assert!(lit > sideways && sideways > shaded);
    assert_eq!(colours(&with_heights(|_, _| 300.0)), [crate::palette::GROUND; 3]);
}

#[test]
fn each_class_of_land_cover_has_its_cost_beside_its_shade() {
    let costs = Volume::from_costs([1, 1, 3], &[20.0_f32, 0.1, 3.0], &SliceOptions::new()).unwrap();
    let map = costs.with_frame(Frame::TWO_AXES);
    let image =
        Scene::new(&map, &Options::new().spacing([1.0])).route_image(SIZE, View::default(), &[]);
    let shades = [300, 500, 100].map(|x| image.pixel(x, 200).colour);
    let bar = image.annotations.colour_bar.unwrap();
    assert_eq!(bar.columns, [shades]);
    assert_eq!(bar.ticks.iter().map(|(_, label)| label).collect::<Vec<_>>(), ["0.1", "3", "20"]);
}
