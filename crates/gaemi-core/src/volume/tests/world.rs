//! Known values and refusals with heights and on the globe. [`super::costs`] has the random cases.

use gaemi_testkit::for_seeds;
use glam::{DMat4, DQuat, DVec3};

use super::inputs::open_volume;
use super::landscape::map_at;
use crate::Error;
use crate::volume::{Frame, Moves, Options, Projection, SliceOptions, Slope, Solver, Step, Volume};

fn map(shape: [usize; 2], origin: [f64; 2], size: f64, projection: Projection) -> Volume {
    let place = map_at(origin, [[0.0, -size], [size, 0.0]], projection);
    open_volume([1, shape[0], shape[1]]).with_frame(Frame::TWO_AXES.with_place(Some(place)))
}

fn with_heights(volume: Volume, heights: &[f64]) -> Result<Volume, Error> {
    volume.with_heights(heights, &SliceOptions::new())
}

fn cost(volume: &Volume, from: [usize; 3], to: [usize; 3], options: &Options) -> f64 {
    Solver::new(volume, options).unwrap().cost(from, to).unwrap().found().unwrap()
}

fn refusal(volume: &Volume, options: &Options) -> String {
    Solver::new(volume, options).unwrap_err().to_string()
}

#[test]
fn a_degree_has_its_length_on_wgs_84() {
    let volume = map([2, 2], [0.0, 1.0], 1.0, Projection::Degrees);
    let options = Options::new();
    assert_eq!(cost(&volume, [0, 1, 0], [0, 1, 1], &options).round(), 111_319.0);
    assert_eq!(cost(&volume, [0, 1, 0], [0, 0, 0], &options).round(), 110_574.0);
    assert_eq!(cost(&volume, [0, 1, 0], [0, 1, 1], &options.spacing([7.0])), 7.0);
}

#[test]
fn web_mercator_shrinks_to_a_half_at_60_degrees() {
    let volume = map([1, 2], [0.0, 8_399_737.89], 1000.0, Projection::WebMercator);
    let length = cost(&volume, [0, 0, 0], [0, 0, 1], &Options::new());
    assert!((length - 501.26).abs() < 0.01, "{length}");
}

#[test]
fn a_route_crosses_a_row_of_cells_on_the_pole() {
    let volume = map([10, 360], [0.0, 90.0], 1.0, Projection::Degrees);
    let length = cost(&volume, [0, 1, 0], [0, 1, 180], &Options::new());
    assert_eq!((length / 2.0).round(), 111_694.0);
}

#[test]
fn a_map_beyond_the_pole_or_rotated_needs_a_spacing() {
    let beyond = map([3, 3], [0.0, 91.0], 1.0, Projection::Degrees);
    let place = map_at([0.0; 2], [[0.6, -0.8], [0.8, 0.6]], Projection::Degrees);
    let rotated = open_volume([1, 3, 3]).with_frame(Frame::TWO_AXES.with_place(Some(place)));
    for (volume, cause) in [(beyond, "beyond a pole"), (rotated, "rotated")] {
        assert!(refusal(&volume, &Options::new()).contains(cause));
        assert_eq!(cost(&volume, [0, 0, 0], [0, 0, 2], &Options::new().spacing([5.0])), 10.0);
    }
}

#[test]
fn a_missing_height_is_solid_and_an_infinite_one_is_refused() {
    let costs = Volume::from_costs([1, 9, 9], &[1.0; 81], &SliceOptions::new()).unwrap();
    let mut heights = [0.0; 81];
    heights[1] = f64::NAN;
    let volume = with_heights(costs.clone(), &heights).unwrap();
    assert_eq!((volume.height([0, 0, 1]), volume.cost([0, 0, 1])), (None, None));
    assert_eq!(cost(&volume, [0, 0, 0], [0, 0, 2], &Options::new()), 4.0);

    heights[10] = f64::NEG_INFINITY;
    let error = Error::Height { cell: [0, 1, 1], height: f64::NEG_INFINITY };
    assert_eq!(with_heights(costs, &heights), Err(error));
}

#[test]
fn rules_that_would_ignore_the_heights_are_refused() {
    let flat = Volume::from_costs([1, 1, 2], &[1.0; 2], &SliceOptions::new()).unwrap();
    let volume = with_heights(flat.clone(), &[0.0, 1.0]).unwrap();
    assert!(refusal(&volume, &Options::new().moves(Moves::Any)).contains("flat grid"));
    assert!(refusal(&volume, &Options::new().step(Step::Enter)).contains("`mean`"));
    assert!(refusal(&flat, &Options::new().slope(Slope::Tobler)).contains("needs heights"));
    let bare = with_heights(open_volume([1, 1, 2]), &[0.0, 1.0]).unwrap();
    assert!(bare.tortuosity(2, &Options::new().moves(Moves::Eight)).is_err());
}

#[test]
fn a_hike_in_feet_takes_as_long_as_in_metres() {
    let options = Options::new().slope(Slope::Tobler);
    let [feet, metres] = [(1.0, "ft"), (0.3048, "m")].map(|(scale, unit)| {
        let frame = Frame::TWO_AXES.with_cell_size(&[100.0 * scale], Some(unit)).unwrap();
        let volume = with_heights(open_volume([1, 1, 2]).with_frame(frame), &[0.0, 20.0 * scale]);
        cost(&volume.unwrap(), [0, 0, 0], [0, 0, 1], &options)
    });
    let expected = 30.48 / (6.0 / 3.6) * (3.5_f64 * 0.25).exp();
    assert!((feet - expected).abs() < 1e-9 && (metres - expected).abs() < 1e-9);
}

#[test]
fn a_hike_goes_round_a_cliff_that_no_field_can_hold() {
    let mut heights = [0.0; 81];
    heights[1] = 1e6;
    let volume = with_heights(open_volume([1, 9, 9]), &heights).unwrap();
    let options = Options::new().slope(Slope::Tobler);
    let route = volume.route([0, 0, 0], [0, 0, 2], &options).unwrap().found().unwrap();
    assert_eq!(route.points(), [[0, 0, 0], [0, 1, 1], [0, 0, 2]]);
    assert!(matches!(volume.field([0, 0, 0], &options), Err(Error::TooFar { .. })));
    let near = volume.field([0, 0, 0], &options.max_distance(1e9)).unwrap().found().unwrap();
    assert_eq!(near.reached_count(), 80);
}

#[test]
fn a_point_finds_the_cell_that_holds_it() {
    for_seeds(100, |rng| {
        let mut vector = || DVec3::from([(); 3].map(|()| rng.f64() + 0.1));
        let turn = DQuat::from_scaled_axis(5.0 * vector());
        let matrix = DMat4::from_scale_rotation_translation(vector(), turn, 1e3 * vector());
        let affine = matrix.transpose().to_cols_array_2d();
        let volume = open_volume([4, 5, 6]).with_affine(affine).unwrap();
        assert_eq!(volume.frame().affine(), Some(affine));

        let cell = [4, 5, 6].map(|side| rng.usize(..side));
        let inside = cell.map(|index| index as f64 + 0.998 * (rng.f64() - 0.5));
        assert_eq!(volume.to_cell(&matrix.transform_point3(inside.into()).to_array()), Ok(cell));
        let outside = matrix.transform_point3(DVec3::new(inside[0], -0.501, inside[2]));
        assert!(volume.to_cell(&outside.to_array()).is_err());
    });
}

#[test]
fn a_point_outside_a_map_gets_its_likely_cause() {
    let volume = map([4, 4], [200.05, 60.35], 0.1, Projection::Degrees);
    assert_eq!(volume.to_cell(&[-159.7, 60.3]), Ok([0, 1, 3]));
    let message = volume.to_cell(&[60.3, 200.1]).unwrap_err().to_string();
    assert!(message.contains("x from 200 to 200.4, y from 60 to 60.4. Swapped"), "{message}");
    assert!(volume.to_cell(&[f64::NAN, 60.3]).is_err());
    assert!(volume.to_cell(&[200.1, 60.3, 0.0]).is_err());
}
