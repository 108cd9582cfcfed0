//! What the rows of a table should hold.

/// The kind of a table.
pub(crate) struct Layout {
    /// How many numbers a row may have. A list has no such limit, and leaves this empty.
    lengths: Vec<usize>,
    /// Whether a point is x, y and z, in that order. An array's axes have no such names.
    pub(super) is_xyz: bool,
    /// A row in words, for messages.
    pub(super) expected: String,
}

impl Layout {
    /// Each row is a start and then a goal, and has one of these `lengths`.
    pub(crate) fn pairs(lengths: &[usize], is_xyz: bool, expected: &str) -> Self {
        Self { lengths: lengths.into(), is_xyz, expected: expected.into() }
    }

    /// A row has any number of items.
    pub(crate) fn list(expected: &str) -> Self {
        Self { lengths: Vec::new(), is_xyz: false, expected: expected.into() }
    }

    pub(super) fn is_list(&self) -> bool {
        self.lengths.is_empty()
    }

    /// Whether a row may have `count` numbers.
    pub(super) fn allows(&self, count: usize) -> bool {
        self.is_list() || self.lengths.contains(&count)
    }
}
