//! Laying a second array, such as a field's sources, over a volume.
//!
//! | Both frames have | The array's cells are matched by |
//! |---|---|
//! | a place in the same kind of world | their centres |
//! | names | their x, y and z |
//! | neither | their indices |

use super::frame::Frame;
use super::place::{Place, World};

/// Two cells coincide if their centres are within this share of a cell. Single precision moves a
/// scan far less, and a raster of points that is taken for one of areas moves by a half.
const TOLERANCE: f64 = 0.1;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The transposition and the flips that take an array's cells to a volume's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alignment {
    /// For each axis of the volume, the array's axis that runs along it.
    order: [usize; 3],
    /// A bit for each axis of the volume along which the array runs backwards.
    flips: u8,
    /// The volume's shape.
    shape: [usize; 3],
}

/// Why an array does not lie over a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// Its sides differ, taken by their names if both frames have them.
    Shape,
    /// The EPSG numbers of the array's CRS and of the volume's differ.
    Crs([u16; 2]),
    /// Its cells lie elsewhere.
    Place,
}

impl Alignment {
    /// Returns the alignment of an array with a volume. Each is a frame and a shape.
    pub fn new(array: (&Frame, [usize; 3]), volume: (&Frame, [usize; 3])) -> Result<Self, Misfit> {
        let ((array_frame, array_shape), (frame, shape)) = (array, volume);
        let mut by_name = [0, 1, 2];
        if let (Some(from), Some(to)) = (array_frame.xyz_order(), frame.xyz_order()) {
            for (from, to) in from.into_iter().zip(to) {
                by_name[to] = from;
            }
        }
        let fits = |order: &[usize; 3]| order.map(|axis| array_shape[axis]) == shape;

        let Some([array_place, place]) = comparable(array_frame.place, frame.place)? else {
            let alignment = Self { order: by_name, flips: 0, shape };
            return fits(&by_name).then_some(alignment).ok_or(Misfit::Shape);
        };
        if !ORDERS.iter().any(fits) {
            return Err(Misfit::Shape);
        }
        let orders = ORDERS.into_iter().filter(fits);
        orders
            .flat_map(|order| (0..8).map(move |flips| Self { order, flips, shape }))
            .find(|alignment| alignment.joins(&array_place, array_shape, &place))
            .ok_or(Misfit::Place)
    }

    /// Returns true if every cell stays where it is.
    pub fn is_identity(&self) -> bool {
        self.order == [0, 1, 2] && self.flips == 0
    }

    /// Returns the array's axis that runs along the volume's `axis`.
    pub fn array_axis(&self, axis: usize) -> usize {
        self.order[axis]
    }

    /// Returns the volume's cell under the array's `cell`.
    #[inline]
    pub fn cell(&self, cell: [usize; 3]) -> [usize; 3] {
        std::array::from_fn(|axis| {
            let index = cell[self.order[axis]];
            if (self.flips >> axis) & 1 == 1 { self.shape[axis] - 1 - index } else { index }
        })
    }

    /// Returns true if each corner of the array lies on the volume's cell that it is taken to.
    /// Both maps are affine, so all other cells then do too.
    fn joins(&self, array: &Place, array_shape: [usize; 3], volume: &Place) -> bool {
        let lengths = volume.steps.iter().map(|step| step.length());
        let cell_size = lengths.filter(|&length| length > 0.0).fold(f64::INFINITY, f64::min);
        (0..8).all(|ends: usize| {
            let corner = std::array::from_fn(|axis| ((ends >> axis) & 1) * (array_shape[axis] - 1));
            array.centre(corner).distance(volume.centre(self.cell(corner))) <= TOLERANCE * cell_size
        })
    }
}

/// Returns both places if they are in one kind of world. Fails if they are on different maps.
fn comparable(array: Option<Place>, volume: Option<Place>) -> Result<Option<[Place; 2]>, Misfit> {
    let (Some(array), Some(volume)) = (array, volume) else { return Ok(None) };
    match (array.world, volume.world) {
        (World::Map { epsg: Some(first), .. }, World::Map { epsg: Some(second), .. })
            if first != second =>
        {
            Err(Misfit::Crs([first, second]))
        }
        (World::Map { .. }, World::Map { .. }) | (World::Scanner, World::Scanner) => {
            Ok(Some([array, volume]))
        }
        _ => Ok(None),
    }
}
