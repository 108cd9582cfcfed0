//! The area that an object or a large tile covers: an outline, and an affine map that places it.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{DAffine2, DVec2};

/// Points are rounded to multiples of the inverse of this. Otherwise a quarter turn, or a division
/// by the size of a cell, could move an edge that lies on a cell's centre to either side of it.
const STEPS_PER_UNIT: f64 = (1 << 24) as f64;
/// With so many edges for a quarter of an ellipse, they stay within 0.04% of its radius.
const EDGES_PER_ARC: u32 = 32;

const UNIT_SQUARE: [DVec2; 4] = [DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X];

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) outline: Outline,
    pub(crate) placement: DAffine2,
}

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    /// The unit square. A point is one that is placed without width or height.
    Square,
    /// The unit square with corners of these radii: an ellipse or a capsule.
    Rounded(DVec2),
    /// At least one point.
    Polygon(Arc<[DVec2]>),
    /// At least one point.
    Polyline(Arc<[DVec2]>),
    /// What cannot be laid on a grid. The reason completes "it is ...".
    Unsupported(&'static str),
}

impl Shape {
    /// Stretches an `outline` in the unit square from `corner` by `size`, which may be negative.
    pub(crate) fn in_box(outline: Outline, corner: DVec2, size: DVec2) -> Self {
        let placement = DAffine2::from_cols(DVec2::X * size, DVec2::Y * size, corner);
        Self { outline, placement }
    }

    pub(crate) fn transformed(&self, by: DAffine2) -> Self {
        Self { outline: self.outline.clone(), placement: by * self.placement }
    }

    /// The top left and the bottom right corner of a box around it.
    pub(crate) fn bounds(&self) -> [DVec2; 2] {
        let points = match &self.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => &points[..],
            _ => &UNIT_SQUARE,
        };
        let placed = points.iter().map(|&point| self.place(point));
        placed.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], point| {
            [low.min(point), high.max(point)]
        })
    }

    pub(crate) fn centre(&self) -> DVec2 {
        let [low, high] = self.bounds();
        low.midpoint(high)
    }

    /// Whether it is a rectangle along the axes, and so fills its bounds.
    pub(crate) fn is_upright_rectangle(&self) -> bool {
        let [a, b, c, _] = UNIT_SQUARE.map(|corner| self.place(corner));
        matches!(self.outline, Outline::Square) && a.cmpeq(b).any() && b.cmpeq(c).any()
    }

    /// Whether it may be so thin somewhere, other than at a corner, that a step of length 1 crosses it.
    pub(crate) fn may_be_thin(&self) -> bool {
        let sides = self.placement.matrix2;
        let longest = sides.x_axis.length().max(sides.y_axis.length());
        match self.outline {
            Outline::Square => sides.determinant().abs() < longest,
            // An ellipse tapers.
            Outline::Rounded(_) => sides.determinant().abs() < 2.0 * longest,
            _ => true,
        }
    }

    pub(crate) fn holds(&self, point: DVec2) -> bool {
        let [low, high] = self.bounds();
        if point.cmplt(low).any() || point.cmpge(high).any() {
            return false;
        }
        self.boundary().spans(0, point.y).iter().any(|&[from, to]| (from..to).contains(&point.x))
    }

    pub(crate) fn boundary(&self) -> Boundary {
        let mut points = match &self.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => points.to_vec(),
            Outline::Rounded(radii) => rounded_square(*radii),
            Outline::Square | Outline::Unsupported(_) => UNIT_SQUARE.to_vec(),
        };
        let is_filled = !matches!(self.outline, Outline::Polyline(_));
        if is_filled {
            points.push(points[0]);
        }
        Boundary { points: points.into_iter().map(|point| self.place(point)).collect(), is_filled }
    }

    fn place(&self, point: DVec2) -> DVec2 {
        (self.placement.transform_point2(point) * STEPS_PER_UNIT).round() / STEPS_PER_UNIT
    }
}

fn rounded_square(radii: DVec2) -> Vec<DVec2> {
    let mut points = Vec::new();
    for (quarter, corner) in (0..).zip(UNIT_SQUARE) {
        let centre = corner.clamp(radii, 1.0 - radii);
        for step in 0..=EDGES_PER_ARC {
            let quarters = f64::from(quarter) + f64::from(step) / f64::from(EDGES_PER_ARC);
            points.push(centre + radii * DVec2::from_angle(quarters * FRAC_PI_2));
        }
    }
    points
}

/// A shape as a chain of straight edges.
pub(crate) struct Boundary {
    pub(crate) points: Vec<DVec2>,
    is_filled: bool,
}

impl Boundary {
    /// Returns the intervals that the shape has on the line along `axis` whose other coordinate is
    /// `line`, by the even-odd rule. Those of a polyline have no length.
    pub(crate) fn spans(&self, axis: usize, line: f64) -> Vec<[f64; 2]> {
        let across = 1 - axis;
        let mut crossings = Vec::new();
        for (from, to) in self.points.iter().zip(&self.points[1..]) {
            if (from[across] <= line) != (to[across] <= line) {
                let edge = to - from;
                crossings.push(from[axis] + (line - from[across]) * edge[axis] / edge[across]);
            }
        }
        if !self.is_filled {
            return crossings.into_iter().map(|crossing| [crossing; 2]).collect();
        }
        crossings.sort_by(f64::total_cmp);
        crossings.as_chunks().0.to_vec()
    }
}
