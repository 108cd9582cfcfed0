//! What sets a cell that is to blame apart: a ring, and a caption where there is room.

use glam::{DVec2, dvec2};

use super::page::{Area, Page, plate_size};
use super::shape::Style;
use crate::figure::cell::Cell;
use crate::palette::{FAULT, WHITE};

/// However small the cells are, one that is to blame is drawn with this side.
pub(super) const LEAST_SIDE: f64 = 22.0;
/// From a cell's edge to the outside of its ring.
const RING_CLEARANCE: f64 = 6.0;
const RING_WIDTH: f64 = 3.5;
/// The white line that sets a ring off from the walls.
const RING_EDGE: f64 = 1.5;
const CAPTION_SIZE: f64 = 12.0;
/// The lengths to try for the line from a ring to its caption.
const LEADER_LENGTHS: [f64; 3] = [7.0, 24.0, 48.0];
const LEADER_WIDTH: f64 = 2.5;
/// More captions with the same words would hide the level.
const MOST_REPEATS: usize = 3;
/// The least distance between two cells that get the same caption.
const REPEAT_DISTANCE: f64 = 130.0;

pub(super) fn ring_radius(side: f64) -> f64 {
    side.max(LEAST_SIDE) / 2.0 + RING_CLEARANCE
}

/// The rings of neighbours merge into one outline.
pub(super) fn draw_rings(page: &mut Page, middles: &[DVec2], radius: f64) {
    for (growth, colour) in [(RING_EDGE, WHITE), (0.0, FAULT), (-RING_WIDTH, WHITE)] {
        for &middle in middles {
            page.disc(middle, radius + growth, Style::fill(colour));
        }
    }
}

/// Captions those of a floor's `cells` that are to blame. A caption keeps within the two `corners`
/// and off the rings and what is `taken`, and hides as few other things as it can.
pub(super) fn draw_captions(
    page: &mut Page,
    cells: &[(DVec2, &Cell)],
    side: f64,
    corners: [DVec2; 2],
    mut taken: Vec<Area>,
) {
    let radius = ring_radius(side);
    let mut blamed = Vec::new();
    let mut things = Vec::new();
    for &(middle, cell) in cells {
        if let Some(blame) = cell.blame {
            blamed.push((blame, middle));
            taken.push(Area::square(middle, radius));
        } else if cell.marker.is_some() || cell.arrow.is_some() {
            things.push(Area::square(middle, side / 2.0));
        }
    }
    blamed.sort_by_key(|&(blame, _)| blame);

    let mut captions = Vec::new();
    for group in blamed.chunk_by(|a, b| a.0 == b.0) {
        let mut captioned = Vec::<DVec2>::new();
        for &(blame, middle) in group {
            let is_near = |other: &DVec2| other.distance(middle) < REPEAT_DISTANCE;
            if captioned.len() == MOST_REPEATS || captioned.iter().any(is_near) {
                continue;
            }
            let half = plate_size(blame.caption(), CAPTION_SIZE) / 2.0;
            let spots =
                LEADER_LENGTHS.iter().flat_map(|gap| spots(middle, radius + gap, half, corners));
            let free = spots.filter(|&spot| !taken.iter().any(|area| area.overlaps(spot)));
            let hidden = |spot: &Area| things.iter().filter(|thing| thing.overlaps(*spot)).count();
            let Some(spot) = free.min_by_key(hidden) else { continue };

            let end = middle.clamp(spot.middle - half, spot.middle + half);
            let leader = [middle.move_towards(end, radius), end];
            page.path(&leader, Style::stroke(FAULT, LEADER_WIDTH));
            captions.push((spot, blame.caption()));
            taken.push(spot);
            captioned.push(middle);
        }
    }
    // These come last, so that no line crosses one.
    for (spot, caption) in captions {
        page.plate(spot.middle, CAPTION_SIZE, FAULT, caption);
        page.widen_to(spot.middle.x + spot.half.x);
    }
}

/// The places for a caption at a `distance` from `middle`, the best first.
fn spots(middle: DVec2, distance: f64, half: DVec2, [low, high]: [DVec2; 2]) -> [Area; 8] {
    let reach = half + distance;
    let slide = half.x - half.y;
    let shifts = [
        dvec2(0.0, -reach.y),
        dvec2(0.0, reach.y),
        dvec2(reach.x, 0.0),
        dvec2(-reach.x, 0.0),
        dvec2(slide, -reach.y),
        dvec2(-slide, -reach.y),
        dvec2(slide, reach.y),
        dvec2(-slide, reach.y),
    ];
    // The left edge wins on a floor that is narrower than the caption.
    shifts.map(|shift| Area { middle: (middle + shift).min(high - half).max(low + half), half })
}
