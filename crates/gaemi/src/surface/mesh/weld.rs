//! Which vertices are the same one.

use glam::DVec3;
use hashbrown::HashMap;

use super::builder::Piece;
use crate::sets::Sets;
use crate::{Error, memory};

/// Merges the points that are no farther apart than `distance`. The points that matter are within ±2.
pub(super) fn near(points: &[DVec3], distance: f64) -> Result<Sets, Error> {
    const NONE: u32 = u32::MAX;
    // Most points are then too far inside their cell of the grid to look at any other. The shift keeps
    // round coordinates off the cells' walls.
    let side = (8.0 * distance).max(1e-15);
    let cell_of =
        |point: DVec3| point.to_array().map(|value| (value / side + 0.4321).floor() as i64);
    let mut welds = Sets::new(points.len())?;
    // For each cell its last point, and for each point the one before it there.
    let (mut last, mut before) =
        (HashMap::with_capacity(points.len()), memory::filled(points.len(), NONE)?);
    for (&point, number) in
        points.iter().zip(0..).filter(|(point, _)| point.abs().max_element() < 4.0)
    {
        let (low, high, mut nearest) =
            (cell_of(point - distance), cell_of(point + distance), f64::INFINITY);
        for x in low[0]..=high[0] {
            for y in low[1]..=high[1] {
                for z in low[2]..=high[2] {
                    let mut other = last.get(&[x, y, z]).copied().unwrap_or(NONE);
                    while other != NONE {
                        let gap = point.distance(points[other as usize]);
                        if gap <= distance {
                            welds.merge(number, other);
                            nearest = nearest.min(gap);
                        }
                        other = before[other as usize];
                    }
                }
            }
        }
        // One that is as good as another need not be listed, which bounds the points in a cell.
        if nearest > distance / 4.0 {
            before[number as usize] = last.insert(cell_of(point), number).unwrap_or(NONE);
        }
    }
    Ok(welds)
}

/// Merges the ends of edges that have no length, which no choice of welding can keep apart.
pub(super) fn along_empty_edges(points: &[DVec3], pieces: &[Piece], welds: &mut Sets) {
    for &Piece { corners: [a, b, c], .. } in pieces {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            // Below this, the squares that a search takes would vanish.
            if points[from as usize].distance_squared(points[to as usize]) < 1e-100 {
                welds.merge(from, to);
            }
        }
    }
}
