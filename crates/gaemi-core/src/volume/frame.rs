//! The frame of a volume: its axes, the size of its cells, and its place in the world.
//!
//! Every volume is stored and searched with three axes. A 2D one has a first side of 1, so the
//! user's cell `(a, b)` is `[0, a, b]`. Readers, writers, the command, Python and pictures all
//! convert through [`Frame`].

use super::moves::Moves;
use super::place::{Place, Projection, World};

/// The names that a volume's three axes can have.
static ORDERS: [[&str; 3]; 6] = [
    ["x", "y", "z"],
    ["x", "z", "y"],
    ["y", "x", "z"],
    ["y", "z", "x"],
    ["z", "x", "y"],
    ["z", "y", "x"],
];

/// The axes of a volume, the size of its cells and its place, as far as its file gives them.
///
/// ```
/// # use gaemi_core as gaemi;
/// let frame = gaemi::volume::Volume::from_fn([2, 3, 4], |_| true)?.frame();
/// assert_eq!((frame.axes(), frame.cell_size()), (3, None));
/// assert!(frame.names().is_empty());
/// # Ok::<(), gaemi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    axes: usize,
    /// A name for each of the volume's three axes. In 2D, the first has the one that is left over.
    pub(super) names: Option<&'static [&'static str; 3]>,
    pub(super) sizes: Option<[f64; 3]>,
    unit: Option<&'static str>,
    pub(super) place: Option<Place>,
}

impl Frame {
    /// Returns the number of coordinates that a cell has in the file: 2 or 3.
    pub fn axes(&self) -> usize {
        self.axes
    }

    /// Returns the names of those axes in index order, such as `["z", "y", "x"]`. It is empty if
    /// they are not known.
    pub fn names(&self) -> &'static [&'static str] {
        self.names.map_or(&[], |names| self.coordinates(names))
    }

    /// Returns the size of a cell along each of those axes, if it is known. It is the default
    /// [spacing](super::Options::spacing) of a search. On a map in degrees or in Web Mercator there
    /// is none, since it changes with the latitude.
    pub fn cell_size(&self) -> Option<&[f64]> {
        self.sizes.as_ref().map(|sizes| self.coordinates(sizes))
    }

    /// Returns the symbol of the unit of lengths, such as `mm`, if it is known.
    pub fn unit(&self) -> Option<&'static str> {
        if self.is_on_globe() { Some("m") } else { self.unit }
    }

    /// Returns the matrix that takes a cell `[i, j, k, 1]` to its centre `[x, y, z, 1]` in the world,
    /// if the volume has a place there. A scan's world is RAS, and a map's is its own CRS.
    pub fn affine(&self) -> Option<[[f64; 4]; 4]> {
        Some(self.place()?.matrix().transpose().to_cols_array_2d())
    }

    /// Returns the point in the world at `cell`, whose indices may lie between centres. On a map, z
    /// is 0. [`Volume::to_cell`](super::Volume::to_cell) is the inverse, and has an example.
    pub fn to_world(&self, cell: [f64; 3]) -> Option<[f64; 3]> {
        Some(self.place()?.point(cell).into())
    }

    /// Returns the number of coordinates that a point in the world has: 3, or 2 for a map and any
    /// other 2D grid in the plane z = 0. Returns `None` if the volume has no place.
    pub fn world_axes(&self) -> Option<usize> {
        let Place { steps: [_, down, across], origin, .. } = self.place()?;
        let is_flat = self.axes == 2 && [down.z, across.z, origin.z] == [0.0; 3];
        Some(if is_flat { 2 } else { 3 })
    }
}

#[doc(hidden)]
impl Frame {
    /// The frame of an image or a map, of which nothing else is known.
    pub const TWO_AXES: Self = Self { axes: 2, ..Self::THREE_AXES };
    /// The frame of a new volume.
    pub const THREE_AXES: Self =
        Self { axes: 3, names: None, sizes: None, unit: None, place: None };

    /// Returns the frame of an array with these `sides` and the shape of its volume, or `None`
    /// unless there are two or three.
    pub fn of_sides(sides: &[usize]) -> Option<(Self, [usize; 3])> {
        match *sides {
            [height, width] => Some((Self::TWO_AXES, [1, height, width])),
            [depth, height, width] => Some((Self::THREE_AXES, [depth, height, width])),
            _ => None,
        }
    }

    /// Returns the frame with its axes named by `letters`, such as `zyx`. Returns `None` unless
    /// each axis gets its own one of x, y and z.
    pub fn with_names(self, letters: &str) -> Option<Self> {
        let names = ORDERS.iter().find(|names| self.coordinates(names).concat() == letters)?;
        Some(Self { names: Some(names), ..self })
    }

    /// Returns the frame with cells of these `sizes`: one for all axes, or one for each. Returns
    /// `None` for any other count.
    pub fn with_cell_size(self, sizes: &[f64], unit: Option<&'static str>) -> Option<Self> {
        self.fits_spacing(sizes).then(|| Self { sizes: along_three_axes(sizes), unit, ..self })
    }

    /// Returns the frame at this place, or at none.
    #[must_use]
    pub fn with_place(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    /// Returns its place. The slices of a stack of maps have none, since a map has no z.
    pub fn place(&self) -> Option<Place> {
        self.place.filter(|place| self.axes == 2 || place.world == World::Scanner)
    }

    /// Returns true if steps are measured on the ellipsoid: if this is a map whose coordinates are no
    /// lengths, and it was given no cell size.
    pub fn is_on_globe(&self) -> bool {
        let projection = self.place().map(|place| place.world.projection());
        self.sizes.is_none() && projection.is_some_and(|kind| kind != Projection::Planar)
    }

    /// Returns the unit of lengths in a search with cells of these `sizes`. It is known only for the
    /// frame's own.
    pub fn unit_at(&self, sizes: [f64; 3]) -> Option<&'static str> {
        let is_own = |own| are_same_sizes(self.coordinates(&sizes), own);
        self.unit.filter(|_| self.cell_size().is_some_and(is_own))
    }

    /// Returns the volume's three axes in the order x, y, z, if they have names.
    pub fn xyz_order(&self) -> Option<[usize; 3]> {
        let names = self.names?;
        let mut order = [0, 1, 2];
        order.sort_by_key(|&axis| names[axis]);
        Some(order)
    }

    /// Returns the volume's axis that the user calls 0.
    pub fn first_axis(&self) -> usize {
        3 - self.axes
    }

    /// Returns the user's part of a cell, a shape or a spacing.
    pub fn coordinates<'a, T>(&self, values: &'a [T; 3]) -> &'a [T] {
        &values[self.first_axis()..]
    }

    /// Returns the user's coordinates of `cell` as text, such as `5,0,7`.
    pub fn format(&self, cell: [usize; 3], separator: &str) -> String {
        self.coordinates(&cell.map(|index| index.to_string())).join(separator)
    }

    /// Returns the moves that a user may name.
    pub fn moves(&self) -> &'static [Moves] {
        match self.axes {
            2 => &[Moves::Four, Moves::Eight, Moves::Any],
            _ => &[Moves::Six, Moves::Eighteen, Moves::TwentySix, Moves::Any],
        }
    }

    /// Returns the one of [`Self::moves`] that takes the same steps as `moves`.
    pub fn equivalent(&self, moves: Moves) -> Moves {
        match (self.axes, moves) {
            (2, Moves::Six) => Moves::Four,
            (2, Moves::Eighteen | Moves::TwentySix) => Moves::Eight,
            _ => moves,
        }
    }

    /// Returns true if `sizes` is one size for all axes, or one for each.
    pub fn fits_spacing(&self, sizes: &[f64]) -> bool {
        sizes.len() == 1 || sizes.len() == self.axes
    }
}

/// Returns a size for each of a volume's three axes, from one, two or three `sizes`.
pub(super) fn along_three_axes(sizes: &[f64]) -> Option<[f64; 3]> {
    match *sizes {
        [size] => Some([size; 3]),
        // No step goes along the first axis of a 2D grid. Repeating a size there keeps an
        // isotropic spacing isotropic, which the fastest searches need.
        [rows, columns] => Some([rows, rows, columns]),
        [floors, rows, columns] => Some([floors, rows, columns]),
        _ => None,
    }
}

/// Returns true if the `given` sizes, or the one for all axes, are the `stored` ones. Either may have
/// been rounded to `f32`.
#[doc(hidden)]
pub fn are_same_sizes(given: &[f64], stored: &[f64]) -> bool {
    given.iter().cycle().zip(stored).all(|(given, stored)| (given / stored - 1.0).abs() < 1e-6)
}
