//! The keys problem: how many documents can be reached from outside.
//!
//! The file begins with the number of cases. A case is a line `h w`, then h rows of w cells (`*`
//! wall, `.` floor, `$` document, `A` to `Z` doors, `a` to `z` keys), then the keys already held,
//! or `0` for none.
//!
//! ```
//! use gaemi::format::keys;
//!
//! let file = "1\n3 5\n*****\naA$B$\n*****\n0\n";
//! for case in keys::read(file.as_bytes()) {
//!     let case = case?;
//!     assert_eq!(case.level().reach(&case.options())?.collected_count(), 2);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::Read;

use super::message::{counted, quoted};
use super::text::{Alphabet, Grid, Raw, Text, starts_with_number};
use super::{Cases, Error, Place};
use crate::kernel::{Simd, dispatch, low_bits};
use crate::level::tile::code;
use crate::level::{Builder, Level, Lock, Options, Start};

const COUNT: &str = "the number of cases";
const HEADER: &str = "a map's height and width, such as `5 17`";
const KEY_LINE: &str = "the keys held, such as `cz`, or `0` for none";
static ALPHABET: Alphabet = Alphabet::new(
    b"*.$ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
    "`*`, `.`, `$` or a letter",
);
const KEY_SEPARATORS: [char; 4] = [' ', ',', ';', '"'];
const NO_CELL: u8 = u8::MAX;

/// One map, with the keys held at the start. Its cells are `[0, row, column]`, and its documents
/// are [treasure](crate::level::Tile::Treasure).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    level: Level,
    held: Vec<Lock>,
}

impl Case {
    /// The map.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The problem's rules: play begins outside, with the keys of the case's last line.
    pub fn options(&self) -> Options {
        Options::new().start(Start::Outside).holding(self.held.iter().copied())
    }
}

/// Reads the maps of a file.
pub fn read<R: Read>(input: R) -> Cases<R, Case> {
    let (mut announced, mut done, mut warned) = (None, 0, false);
    Cases::new(input, move |text| {
        let (count, place) = match &announced {
            Some(announced) => announced,
            None => announced.insert(case_count(text)?),
        };
        let cases = || counted(*count, "case");
        match (text.next_filled()?, done < *count) {
            (true, true) => {
                done += 1;
                read_case(text, &mut warned).map(Some)
            }
            (false, true) => {
                let message =
                    format!("the file ends after {done} of its {}; expected {HEADER}", cases());
                Err(Error::at(place.clone(), message))
            }
            (true, false) if is_prose(text.line()) => {
                text.warn("skipped the text after the last case, from here on");
                Ok(None)
            }
            (true, false) => Err(text.error(format!(
                "there is more than the {} that line {} announces; expected the end of the file",
                cases(),
                place.line()
            ))),
            (false, false) => Ok(None),
        }
    })
}

fn case_count(text: &mut Text) -> Result<(usize, Place), Error> {
    // A file's name, such as `INPUT.TXT`, is made of cells too.
    let has_word = |line: &str| line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
    text.skip_title(COUNT, |line| ALPHABET.is_row(line) && !has_word(line))?;
    text.next_filled()?;
    let [count] = text.whole_numbers(COUNT)?;
    Ok((count, text.place()))
}

/// Whether `line` could be no part of a case.
fn is_prose(line: &str) -> bool {
    !(starts_with_number(line) || ALPHABET.is_row(line) || looks_like_keys(line))
}

/// Whether `line` is letters of one case, either all together or all apart.
fn looks_like_keys(line: &str) -> bool {
    let words = || line.split(KEY_SEPARATORS).filter(|word| !word.is_empty());
    let all = |test: fn(&u8) -> bool| words().all(|word| word.as_bytes().iter().all(test));
    (all(u8::is_ascii_lowercase) || all(u8::is_ascii_uppercase))
        && (words().count() == 1 || words().all(|word| word.len() == 1))
}

/// Reads the case whose header is the current line.
fn read_case(text: &mut Text, warned: &mut bool) -> Result<Case, Error> {
    let [rows, width] = text.whole_numbers(HEADER)?;
    let mut builder = Builder::new([1, rows, width]).map_err(|error| text.locate(error))?;
    let grid = Grid::new(text, &ALPHABET, rows, width);
    loop {
        let mut raw = text.raw();
        let most = builder.missing_rows().min(raw.most_rows(width));
        let codes = builder.spare_rows(most)?;
        let taken = dispatch!(simd => parse_rows(simd, &mut raw, width, most, codes));
        text.advance(raw.finish());
        builder.keep_rows(taken);
        if builder.missing_rows() == 0 {
            break;
        }
        let cells = grid.next_row(text, rows - builder.missing_rows())?;
        for (&symbol, code) in cells.iter().zip(builder.spare_rows(1)?) {
            *code = code_of(symbol);
        }
        builder.keep_rows(1);
    }
    Ok(Case { level: builder.finish(), held: key_line(text, &grid, warned)? })
}

/// A blank line stands for no keys, unless a line of keys follows it.
fn key_line(text: &mut Text, grid: &Grid, warned: &mut bool) -> Result<Vec<Lock>, Error> {
    let last_row = text.line_number();
    if !text.next_filled()? {
        let message = format!("the file ends after this map's rows; expected {KEY_LINE}");
        let has_blank = text.line_number() > last_row;
        return if has_blank {
            Ok(Vec::new())
        } else {
            Err(Error::at(grid.header.clone(), message))
        };
    }
    let line = text.line().trim_matches(KEY_SEPARATORS);
    if line == "0" {
        return Ok(Vec::new());
    } else if text.line_number() > last_row + 1 && (starts_with_number(line) || is_prose(line)) {
        text.put_back();
        return Ok(Vec::new());
    }
    let mut keys = Vec::new();
    for (at, symbol) in line.char_indices().filter(|(_, symbol)| !KEY_SEPARATORS.contains(symbol)) {
        let Some(key) = Lock::from_letter(symbol) else {
            let symbol = &line[at..at + symbol.len_utf8()];
            let (rows, header) = (counted(grid.rows, "row"), grid.header.line());
            let message = format!(
                "{} is not a key; after the {rows} that line {header} announces, expected {KEY_LINE}",
                quoted(symbol)
            );
            return Err(Error::at(text.place_of(symbol), message));
        };
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    if (line.eq_ignore_ascii_case("none") || !looks_like_keys(line))
        && !std::mem::replace(warned, true)
    {
        text.warn("read each letter here as a key that is held; for no keys, write `0`");
    }
    Ok(keys)
}

/// Has no branches, so that a loop over it becomes vector code.
#[inline(always)]
fn code_of(symbol: u8) -> u8 {
    let (door, key) = (symbol.wrapping_sub(b'A'), symbol.wrapping_sub(b'a'));
    let mut code = NO_CELL;
    code = if door < 26 { code::DOOR.wrapping_add(door) } else { code };
    code = if key < 26 { code::KEY.wrapping_add(key) } else { code };
    code = if symbol == b'*' { code::WALL } else { code };
    code = if symbol == b'.' { code::FLOOR } else { code };
    if symbol == b'$' { code::TREASURE } else { code }
}

/// Reads clean rows into `codes`, and returns how many: at most `most`.
#[inline(always)]
fn parse_rows<S: Simd>(
    simd: S,
    raw: &mut Raw,
    width: usize,
    most: usize,
    codes: &mut [u8],
) -> usize {
    for row in 0..most {
        let codes = &mut codes[row * width..];
        if !raw.take_row(
            width,
            #[inline(always)]
            |bytes| parse_row(simd, bytes, width, codes),
        ) {
            return row;
        }
    }
    most
}

/// Writes the codes of the first `width` bytes, and tells whether all of them are cells. It works
/// on whole vectors, so both slices must run 64 bytes further.
#[inline(always)]
fn parse_row<S: Simd>(simd: S, bytes: &[u8], width: usize, codes: &mut [u8]) -> bool {
    let (bytes, codes) = (bytes.as_chunks::<64>().0, codes.as_chunks_mut::<64>().0);
    let mut faults = 0;
    for chunk in 0..width.div_ceil(64) {
        let mut translated = bytes[chunk];
        for byte in &mut translated {
            *byte = code_of(*byte);
        }
        faults |= simd.equal(&translated, NO_CELL) & low_bits(width - chunk * 64);
        codes[chunk] = translated;
    }
    faults == 0
}
