//! The volume itself: one bit a cell.
//!
//! The three axes count *floors*, *rows* and *columns*. A row is stored as whole 32-bit words, with
//! its first cell in the lowest bit and zeros after its last, and the rows follow each other in C
//! order. A set bit is an open cell, so the padding reads as solid.
//!
//! This describes the [stored shape](super::orientation), which has its sides of 1 first.

use std::fmt;
use std::sync::Arc;

use super::costs::Costs;
use super::frame::Frame;
use super::globe::Globe;
use super::orientation::Orientation;
use crate::shape;

/// The number of cells that one word holds.
pub(super) const WORD_BITS: usize = u32::BITS as usize;

/// A 3D grid of open and solid cells, stored at one bit a cell. Each open cell may also have a
/// [cost](Self::from_costs) and a [height](Self::with_heights).
///
/// Make one with [`from_slice`](Self::from_slice), [`from_fn`](Self::from_fn) or a
/// [`Builder`](super::Builder). A 2D grid is a volume whose first side is 1.
///
/// Two volumes are equal if they have the same shape, open cells, costs and heights.
#[derive(Clone)]
pub struct Volume {
    /// The stored shape. [`Self::shape`] gives the caller's.
    pub(super) shape: [usize; 3],
    pub(super) orientation: Orientation,
    /// `None` for a plain 3D array, so that a tiny volume stays cheap to make.
    pub(super) frame: Option<Arc<Frame>>,
    pub(super) words: Vec<u32>,
    pub(super) costs: Option<Arc<Costs>>,
    /// They are 0 at solid cells.
    pub(super) heights: Option<Arc<Costs>>,
    /// For a frame on the globe: the lengths of its steps, or why it has none.
    pub(super) globe: Option<Result<Arc<Globe>, &'static str>>,
}

impl Volume {
    /// Builds a volume from rows of `shape[2].div_ceil(32)` words each, in C order. Cell `k` of a
    /// row is open if bit `k % 32` of its word `k / 32` is set. The shape must be within the
    /// limits, and the bits past the end of a row must be zero.
    #[doc(hidden)]
    pub fn from_words(shape: [usize; 3], mut words: Vec<u32>) -> Self {
        if shape[2] == 1 {
            join_single_cells(&mut words, Orientation::of(shape).to_stored(shape)[2]);
        }
        Self::from_stored_words(shape, words)
    }

    /// As [`Self::from_words`], for the rows of the shape in which `given_shape` is stored.
    pub(super) fn from_stored_words(given_shape: [usize; 3], words: Vec<u32>) -> Self {
        let orientation = Orientation::of(given_shape);
        let shape = orientation.to_stored(given_shape);
        debug_assert_eq!(words.len(), shape[0] * shape[1] * words_per_row(shape));
        Self { shape, orientation, frame: None, words, costs: None, heights: None, globe: None }
    }

    /// Returns the number of cells along each axis.
    pub fn shape(&self) -> [usize; 3] {
        self.orientation.to_given(self.shape)
    }

    /// Returns the axes, the cell size and the place that the volume's file gives it.
    #[inline]
    pub fn frame(&self) -> Frame {
        self.frame.as_deref().copied().unwrap_or(Frame::THREE_AXES)
    }

    /// Sets the [frame](Self::frame). With two axes, the first side must be 1.
    #[doc(hidden)]
    #[must_use]
    pub fn with_frame(self, frame: Frame) -> Self {
        debug_assert!(frame.axes() == 3 || self.shape()[0] == 1);
        let place = frame.place().filter(|_| frame.is_on_globe());
        let globe = place.map(|place| Globe::new(place, self.shape()).map(Arc::new));
        Self { frame: Some(Arc::new(frame)), globe, ..self }
    }

    pub(super) fn globe(&self) -> Option<&Arc<Globe>> {
        self.globe.as_ref()?.as_ref().ok()
    }

    /// Returns true if `cell` is inside the volume and open.
    #[inline]
    pub fn is_open(&self, cell: [usize; 3]) -> bool {
        self.is_open_as_stored(self.orientation.to_stored(cell))
    }

    /// As [`Self::is_open`], for a cell of the stored shape.
    #[inline]
    pub(super) fn is_open_as_stored(&self, cell: [usize; 3]) -> bool {
        if !shape::contains(self.shape, cell) {
            return false;
        }
        let [floor, row, column] = cell;
        let word = self.row(floor, row)[column / WORD_BITS];
        (word >> (column % WORD_BITS)) & 1 != 0
    }

    /// Returns the number of open cells.
    pub fn open_count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns true if the cells have [costs](Self::from_costs).
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// Returns the cost of `cell`, or `None` if it is outside or solid, or the volume has no costs.
    /// Costs are clamped to 1e250.
    pub fn cost(&self, cell: [usize; 3]) -> Option<f64> {
        let costs = self.costs.as_ref()?;
        self.is_open(cell).then(|| costs.at(shape::index_of(self.shape(), cell)))
    }

    /// Returns true if the cells have [heights](Self::with_heights).
    pub fn has_heights(&self) -> bool {
        self.heights.is_some()
    }

    /// Returns the height of `cell`, or `None` if it is outside or solid, or the volume has none.
    pub fn height(&self, cell: [usize; 3]) -> Option<f64> {
        let heights = self.heights.as_ref()?;
        self.is_open(cell).then(|| heights.at(shape::index_of(self.shape(), cell)))
    }

    /// Returns the number of words that each row takes.
    #[inline(always)]
    pub(super) fn row_words(&self) -> usize {
        words_per_row(self.shape)
    }

    /// Returns the words of one row.
    #[inline(always)]
    pub(super) fn row(&self, floor: usize, row: usize) -> &[u32] {
        let start = (floor * self.shape[1] + row) * self.row_words();
        &self.words[start..][..self.row_words()]
    }

    pub(super) fn cell_count(&self) -> usize {
        self.shape.iter().product()
    }
}

/// Returns the number of words that each row of a volume of this shape takes.
#[inline(always)]
pub(super) fn words_per_row(shape: [usize; 3]) -> usize {
    shape[2].div_ceil(WORD_BITS)
}

/// Packs `words` of one cell each into rows of `width` cells, in place.
fn join_single_cells(words: &mut Vec<u32>, width: usize) {
    let mut joined = 0;
    for row_start in (0..words.len()).step_by(width) {
        let row_end = row_start + width;
        for first in (row_start..row_end).step_by(WORD_BITS) {
            let cells = &words[first..row_end.min(first + WORD_BITS)];
            words[joined] = cells.iter().rfold(0, |word, cell| (word << 1) | cell);
            joined += 1;
        }
    }
    words.truncate(joined);
    words.shrink_to_fit();
}

impl PartialEq for Volume {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape()
            && self.words == other.words
            && self.costs == other.costs
            && self.heights == other.heights
    }
}

impl Eq for Volume {}

impl fmt::Debug for Volume {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
