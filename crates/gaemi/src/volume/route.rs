//! A found route.

/// A shortest route through a volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) length: f64,
    pub(super) points: Vec<[usize; 3]>,
}

impl Route {
    /// The sum of the lengths of its steps.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Every cell on the way, both ends included. A route from a cell to itself has one point.
    pub fn points(&self) -> &[[usize; 3]] {
        &self.points
    }
}
