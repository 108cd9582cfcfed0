//! The tolerances of meshes. All are relative, so no answer depends on the unit of length.

// Building a mesh.

/// The default welding distance, as a fraction of the largest coordinate: a few thousand roundings.
pub(super) const WELD: f64 = 1e-12;

/// The default width up to which a seam is joined, as a fraction of the diagonal. Those in JSCAD's
/// exports are up to half as wide.
pub(super) const SEAM: f64 = 1e-5;

/// A gap up to this fraction of the diagonal may be a seam, and is worth a warning: it is what
/// rounding to three digits leaves.
pub(super) const WIDE_SEAM: f64 = 3e-3;

/// A seam's width is at most this fraction of the overlap of its two edges. A real hole, however
/// small, is about as wide as its edges are long.
pub(super) const SEAM_SLOPE: f64 = 0.1;

/// As [`SEAM_SLOPE`], where the caller chose the width. It still spares the corners of a hole.
pub(super) const CHOSEN_SEAM_SLOPE: f64 = 0.5;

/// Two vertices of a seam are merged only within this fraction of their shortest edge, so that no
/// edge collapses.
pub(super) const SEAM_MERGE: f64 = 0.25;

/// A face is on the floor within this fraction of the mesh's height: what an `f32` loses.
pub(super) const FLOOR: f64 = f32::EPSILON as f64;

/// A polygon has an inside if it is flat within this fraction of its size. That allows for few
/// digits and for a face that follows the ground, but not for one that is folded.
pub(super) const FLAT_POLYGON: f64 = 0.1;

/// A triangle of a polygon's fan may face backwards with this fraction of the polygon's area.
/// Rounding alone does that where corners lie on a straight line.
pub(super) const FOLDED_FAN: f64 = 1e-12;

/// The rounding in the area of a triangle whose corners lie within the unit circle.
pub(super) const AREA_NOISE: f64 = 8.0 * f64::EPSILON;

/// A triangle with two angles whose sines are below this is a sliver. Directions across it are not
/// trusted, so its corners pass routes on in all directions.
pub(super) const SLIVER: f64 = 1e-5;

/// So is a triangle with one angle whose sine is below this. Down to here such a needle, as on the
/// side of a long rod, loses no more to rounding than a short edge anywhere does.
pub(super) const NEEDLE: f64 = 1e-7;

/// A triangle with a side below this fraction of the mesh's longest edge is treated as a sliver
/// too. All paths across it may be tied to within [`TIE`].
pub(super) const SPECK: f64 = 1e-8;

// Locating a point.

/// A point this close to a face is on it, as a fraction of the largest coordinate.
pub(super) const ON_SURFACE: f64 = 8.0 * f64::EPSILON;

/// An end this close to a corner of its triangle, as a fraction of the longest side, is that
/// corner. Seen from any nearer, rounding would leave a gap of more than [`NEAR_MISS`] behind it.
pub(super) const AT_CORNER: f64 = 1e-11;

// Searching.

/// A window or a saddle's shadow of less than this angle is rounding noise, and is dropped.
pub(super) const NARROW: f64 = 1e-13;

/// A window also offers a path to a vertex that it misses by up to this angle, bent round its end.
/// That lets routes through flat vertices, and bridges the gaps that rounding leaves between
/// windows. A gap costs only the square of its angle.
pub(super) const NEAR_MISS: f64 = 1e-5;

/// A vertex takes a new distance only if that is shorter by this fraction. Otherwise each
/// difference in rounding would make a saddle send its windows out again.
pub(super) const GAIN: f64 = 1e-14;

/// A window is dropped only if it is dominated by this fraction of its distance, plus [`GAIN`] of
/// the longest edge. It must exceed `GAIN`, or two tied routes could drop each other.
pub(super) const TIE: f64 = 1e-12;

/// The saddle vertex graph widens each shadow by this angle. It keeps one of several tied legs, and
/// their directions can differ by the square root of a tie, scaled by the ratio of two lengths.
pub(super) const SHADOW_MARGIN: f64 = 1e-3;

// Tracing.

/// A ray that is walked back grazes a vertex within this fraction of its route's length. That is
/// more than the rounding in unfolding many thousands of triangles.
pub(super) const GRAZE: f64 = 1e-11;

/// A leg that is traced from a field must have the field's length to within this fraction. That is
/// what a [`NEAR_MISS`] can cost.
pub(super) const LEG: f64 = NEAR_MISS * NEAR_MISS;
