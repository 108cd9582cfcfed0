//! The fast way through a file: rows of a known width, straight from the read buffer.

/// Bytes after the data, so that a vector can be loaded at any of its bytes.
pub(super) const SLACK: usize = 64;

/// A cursor over the bytes at hand. What it passes counts once it is given to
/// [`Text::advance`](super::Text::advance).
#[derive(Clone)]
pub(in crate::format) struct Raw<'a> {
    /// The data, then [`SLACK`] arbitrary bytes.
    rest: &'a [u8],
    lines: u64,
}

/// How far a [`Raw`] got.
pub(in crate::format) struct Taken {
    pub(super) bytes_left: usize,
    pub(super) lines: u64,
}

impl<'a> Raw<'a> {
    #[inline(always)]
    pub(super) fn new(rest: &'a [u8]) -> Self {
        Self { rest, lines: 0 }
    }

    #[inline(always)]
    pub(in crate::format) fn finish(self) -> Taken {
        Taken { bytes_left: self.data().len(), lines: self.lines }
    }

    /// No more than this many rows of `width` cells are at hand.
    #[inline(always)]
    pub(in crate::format) fn most_rows(&self, width: usize) -> usize {
        self.data().len() / (width + 1)
    }

    /// The usual line end that follows the next `width` bytes, if one does.
    #[inline(always)]
    pub(in crate::format) fn ending_after(&self, width: usize) -> Option<&'static [u8]> {
        match self.data().get(width..)? {
            [b'\n', ..] => Some(b"\n"),
            [b'\r', b'\n', ..] => Some(b"\r\n"),
            _ => None,
        }
    }

    /// Offers `take` the next line if a line end follows `width` bytes, and passes it if `take`
    /// agrees. `take` gets bytes that begin with the row and run at least 64 past it.
    #[inline(always)]
    pub(in crate::format) fn take_row(
        &mut self,
        width: usize,
        take: impl FnOnce(&[u8]) -> bool,
    ) -> bool {
        let Some(ending) = self.ending_after(width) else { return false };
        let taken = take(self.rest);
        if taken {
            self.pass(width + ending.len(), 1);
        }
        taken
    }

    /// The next 64 bytes, if at least the first `bytes` of them are data.
    #[inline(always)]
    pub(in crate::format) fn vector(&self, bytes: usize) -> Option<&'a [u8; 64]> {
        self.rest.get(bytes..)?.first_chunk::<SLACK>().and(self.rest.first_chunk())
    }

    #[inline(always)]
    pub(in crate::format) fn pass(&mut self, bytes: usize, lines: u64) {
        self.rest = &self.rest[bytes..];
        self.lines += lines;
    }

    #[inline(always)]
    fn data(&self) -> &'a [u8] {
        &self.rest[..self.rest.len() - SLACK]
    }
}
