//! Routes at any angle are real, and as short as the references say.

mod costs;
mod mask;
mod planar;
mod polyline;

use gaemi_testkit::Boxes;

use super::landscape::assert_close;
use crate::volume::{Moves, Options, Route, SliceOptions, Volume};

fn volume_of(boxes: &Boxes) -> Volume {
    let volume = super::inputs::volume_of(&boxes.grid);
    match &boxes.costs {
        Some(costs) => volume.with_costs(costs, &SliceOptions::new()).unwrap(),
        None => volume,
    }
}

fn options_of(boxes: &Boxes) -> Options {
    Options::new().moves(Moves::Any).cut_corners(boxes.cut_corners).spacing(boxes.spacing)
}

/// Asserts that the route joins the centres of open cells, passes no wall or pinch, and has the
/// length and the cost that it says.
#[track_caller]
fn check_route(boxes: &Boxes, route: &Route) {
    let corners = route.corners().expect("the route runs at any angle");
    let cells = route.points();
    assert!(cells.iter().all(|&cell| boxes.grid.is_open(cell)), "{cells:?}");
    assert_eq!(corners[0], cells[0].map(|index| index as f64));
    assert_eq!(corners[corners.len() - 1], cells[cells.len() - 1].map(|index| index as f64));
    let Some(cost) = boxes.cost_along(corners) else { panic!("{corners:?} is no route") };
    assert_close(route.length(), boxes.length_of(corners));
    assert!((route.cost() - cost).abs() <= 1e-6 * cost, "{} for {cost}", route.cost());
}
