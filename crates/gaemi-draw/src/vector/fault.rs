//! The cells that are to blame: each enlarged, in a ring, and with a caption where there is room.

use glam::{DVec2, dvec2};

use super::cell;
use super::page::{Page, plate_size};
use super::shape::Style;
use crate::figure::cell::Cell;
use crate::palette::{FAULT, WHITE};

/// However small the cells are, one that is to blame is drawn with this side.
const LEAST_SIDE: f64 = 22.0;
/// As shares of that side.
const RING_RADIUS: f64 = 0.82;
const RING_WIDTH: f64 = 0.14;
/// The white line that sets a ring off from the walls.
const RING_EDGE: f64 = 1.5;
const CAPTION_SIZE: f64 = 12.0;
/// More captions with the same words would hide the level.
const MOST_REPEATS: usize = 2;

/// A box, as its middle and half its size.
#[derive(Clone, Copy)]
struct Area(DVec2, DVec2);

impl Area {
    fn overlaps(self, other: Self) -> bool {
        (self.0 - other.0).abs().cmplt(self.1 + other.1).all()
    }
}

/// The side at which a cell that is to blame is drawn.
pub(super) fn ring_side(side: f64) -> f64 {
    side.max(LEAST_SIDE)
}

/// Draws `cells`, each with its middle, in rings. The rings of neighbours merge into one outline.
pub(super) fn draw_ringed(page: &mut Page, cells: &[(DVec2, &Cell)], side: f64) {
    let radius = RING_RADIUS * side;
    let layers =
        [(radius + RING_EDGE, WHITE), (radius, FAULT), (radius - RING_WIDTH * side, WHITE)];
    for (radius, colour) in layers {
        for &(middle, _) in cells {
            page.disc(middle, radius, Style::fill(colour));
        }
    }
    for &(middle, cell) in cells {
        cell::draw(page, cell, middle, side);
    }
}

/// Draws those of a floor's `cells` that are to blame. The captions keep near the box between the
/// two `corners`.
pub(super) fn draw(page: &mut Page, cells: &[(DVec2, &Cell)], side: f64, corners: [DVec2; 2]) {
    let mut blamed: Vec<_> =
        cells.iter().copied().filter(|(_, cell)| cell.blame.is_some()).collect();
    blamed.sort_by_key(|(_, cell)| cell.blame);
    let ring_side = ring_side(side);
    draw_ringed(page, &blamed, ring_side);

    let radius = RING_RADIUS * ring_side;
    let mut taken: Vec<_> =
        blamed.iter().map(|&(middle, _)| Area(middle, DVec2::splat(0.9 * radius))).collect();
    let in_use = cells.iter().filter(|(_, cell)| cell.marker.is_some() || cell.arrow.is_some());
    let in_use: Vec<_> =
        in_use.map(|&(middle, _)| Area(middle, DVec2::splat(side / 3.0))).collect();
    for group in blamed.chunk_by(|a, b| a.1.blame == b.1.blame) {
        let mut captioned = Vec::<DVec2>::new();
        for &(middle, cell) in group {
            let Some(caption) = cell.blame.map(|blame| blame.caption()) else { continue };
            let is_near = |other: &DVec2| other.distance(middle) < 5.0 * radius;
            if captioned.len() == MOST_REPEATS || captioned.iter().any(is_near) {
                continue;
            }
            let half = plate_size(caption, CAPTION_SIZE) / 2.0;
            let free = spots(middle, radius, half, corners)
                .filter(|&spot| !taken.iter().any(|area| area.overlaps(spot)));
            let hidden = |spot: &Area| in_use.iter().filter(|area| area.overlaps(*spot)).count();
            if let Some(spot) = free.min_by_key(hidden) {
                page.plate(spot.0, CAPTION_SIZE, FAULT, caption);
                page.widen_to(spot.0.x + half.x);
                taken.push(spot);
                captioned.push(middle);
            }
        }
    }
}

/// The places for a caption that touch a ring, the best first.
fn spots(
    middle: DVec2,
    radius: f64,
    half: DVec2,
    [low, high]: [DVec2; 2],
) -> impl Iterator<Item = Area> {
    let reach = half + radius;
    let slide = (half.x - radius).max(0.0);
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
    let inside = move |spot: DVec2| spot.min(high - half).max(low + half);
    shifts.into_iter().map(move |shift| Area(inside(middle + shift), half))
}
