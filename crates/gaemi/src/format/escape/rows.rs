//! Clean rows of a building, parsed with vector compares.

use crate::format::text::Raw;
use crate::kernel::{Simd, dispatch, low_bits, ones};

/// Where the start and the exit were found: the row, counted over all floors, and the column.
pub(super) type Ends = [Option<[usize; 2]>; 2];

/// Reads clean rows, and the empty lines between floors, until `words` is full or a line is of
/// another kind. `first` is the number of rows read before. Returns the number read now.
pub(super) fn parse(
    raw: &mut Raw,
    floor: [usize; 2],
    first: usize,
    words: &mut [u32],
    ends: &mut Ends,
) -> usize {
    dispatch!(simd => parse_floors(simd, raw, floor, first, words, ends))
}

#[inline(always)]
fn parse_floors<S: Simd>(
    simd: S,
    raw: &mut Raw,
    [height, width]: [usize; 2],
    first: usize,
    words: &mut [u32],
    ends: &mut Ends,
) -> usize {
    let row_words = width.div_ceil(32);
    let (most, mut done, mut row, mut pair) = (words.len() / row_words, 0, first % height, None);
    while done < most {
        if let Some(ending) = raw.ending_after(0).filter(|_| row == 0) {
            raw.pass(ending.len(), 1);
        }
        if pair.is_none() {
            pair = raw.ending_after(width).and_then(|ending| Pair::new(width, ending));
        }
        let floor_end = most.min(done + height - row);
        loop {
            if let Some(pair) = &pair {
                done += pair.parse(simd, raw, &mut words[done..floor_end]);
            }
            if done == floor_end {
                break;
            }
            let words = &mut words[done * row_words..][..row_words];
            if !raw.take_row(
                width,
                #[inline(always)]
                |bytes| parse_row(simd, bytes, [first + done, width], words, ends),
            ) {
                return done;
            }
            done += 1;
        }
        row = 0;
    }
    done
}

/// Reads the first `width` bytes as row number `row`, and tells whether they are a valid one.
#[inline(always)]
fn parse_row<S: Simd>(
    simd: S,
    bytes: &[u8],
    [row, width]: [usize; 2],
    words: &mut [u32],
    ends: &mut Ends,
) -> bool {
    let mut found = *ends;
    for (index, (bytes, words)) in bytes.as_chunks().0.iter().zip(words.chunks_mut(2)).enumerate() {
        let open = !simd.equal(bytes, b'#') & low_bits(width - index * 64);
        for column in ones(open & !simd.equal(bytes, b'.')) {
            let end = b"SE".iter().position(|&mark| mark == bytes[column]);
            if end.is_none_or(|end| found[end].replace([row, index * 64 + column]).is_some()) {
                return false;
            }
        }
        words[words.len() - 1] = (open >> 32) as u32;
        words[0] = open as u32;
    }
    *ends = found;
    true
}

/// Two rows of contest size fit one vector, line ends and all. Comparing them with two empty rows
/// and with two solid ones both parses and checks them.
struct Pair {
    empty: [u8; 64],
    solid: [u8; 64],
    width: usize,
    /// The bytes from one row to the next.
    pitch: usize,
}

impl Pair {
    fn new(width: usize, ending: &[u8]) -> Option<Self> {
        let pitch = width + ending.len();
        let rows_of = |cell| {
            let mut rows = [cell; 64];
            rows[width..pitch].copy_from_slice(ending);
            rows[pitch + width..2 * pitch].copy_from_slice(ending);
            rows
        };
        (pitch <= 32).then(|| Self { empty: rows_of(b'.'), solid: rows_of(b'#'), width, pitch })
    }

    /// Reads rows two at a time, a word each, and returns how many.
    #[inline(always)]
    fn parse<S: Simd>(&self, simd: S, raw: &mut Raw, words: &mut [u32]) -> usize {
        let (empty, solid, pitch) = (self.empty, self.solid, self.pitch);
        let (both, cells) = (low_bits(2 * pitch), low_bits(self.width));
        let (mut done, mut ahead) = (0, raw.clone());
        for words in words.as_chunks_mut().0 {
            let Some(bytes) = ahead.vector(2 * pitch) else { break };
            let open = simd.matches(bytes, &empty);
            if both & !(open | simd.matches(bytes, &solid)) != 0 {
                break;
            }
            *words = [(open & cells) as u32, (open >> (pitch % 64) & cells) as u32];
            ahead.pass(2 * pitch, 2);
            done += 2;
        }
        // Passed on a copy, which stays in registers.
        *raw = ahead;
        done
    }
}
