//! A found walk.

/// A shortest walk over a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) length: f64,
    pub(super) points: Vec<[f64; 3]>,
}

impl Route {
    /// The length of the walk.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Both ends, and between them a point at every edge crossed. No point comes twice in a row, so
    /// a walk from a point to itself has one.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.points
    }
}
