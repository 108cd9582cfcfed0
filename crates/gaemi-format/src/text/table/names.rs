//! What one name in a header says about its column, such as `x1`, `goal_row`, `sx` or `X (px)`.

use crate::message::UNDECODABLE;

/// The spellings of each coordinate, the usual one first. In a name with two, such as `vertex_x`,
/// the earlier entry counts.
const AXES: [&[&str]; 17] = [
    &["x"],
    &["y"],
    &["z"],
    &["longitude", "lon", "lng", "long", "longitud"],
    &["latitude", "lat", "latitud"],
    &["easting"],
    &["northing"],
    &["row", "rows"],
    &["column", "col", "cols"],
    &["slice", "page", "plane", "floor"],
    &["vertex", "vertices", "vert", "vtx"],
    &["face", "faces", "triangle", "triangles"],
    &["i"],
    &["j"],
    &["k"],
    &["r"],
    &["c"],
];
/// The words that a number turns into an array's axis: napari's, xarray's and scikit-image's.
const NUMBERED_WORDS: [&str; 3] = ["axis", "dim", "centroid"];
/// The last entry stands for any further axis.
pub(super) const NUMBERED_AXES: &[&str] = &["axis-0", "axis-1", "axis-2", "axis-3"];

const START_WORDS: &str = "start source src from begin origin initial s a";
const GOAL_WORDS: &str = "goal target tgt destination dest dst end stop finish final to g t e b";
/// The words that leave a coordinate what it is, as in `vertex_id` or `position x`.
const NEUTRAL_WORDS: &str = "id ids idx index indices number no pos position loc location coord \
    coords coordinate coordinates point points pt seed centroid center centre axis closed px pixel \
    pixels vox voxel voxels cell cells vertex row col column slice image val value num decimal dd utm";
/// The units that are recognised without brackets, as in `x_mm`. The `µ` of an old encoding is lost.
const UNITS: &str = "m km cm mm um µm μm \u{fffd}m nm micron microns meter meters metre metres \
    inch inches ft feet deg degrees world";

/// Which end of a query a column belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Start,
    #[default]
    Unnamed,
    Goal,
}

/// What tells the coordinates of one point from those of another.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Mark {
    pub(super) end: End,
    pub(super) number: Option<u32>,
    /// An initial, or the words that mean nothing here, such as the `home` of `home_x`.
    pub(super) qualifier: String,
}

/// How clearly a name is that of a coordinate, from most to least.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Clarity {
    /// As `x`, `x1` or `start_x`.
    #[default]
    Plain,
    /// As `sx`, whose `s` may stand for the start.
    Initial,
    /// As `home_x` or `size_x`.
    Qualified,
}

/// A name, taken apart.
#[derive(Clone, Default)]
pub(super) struct Name {
    pub(super) column: usize,
    /// The usual spelling of its coordinate, or empty if it names none.
    pub(super) axis: &'static str,
    pub(super) mark: Mark,
    pub(super) clarity: Clarity,
    /// Its unit, unless that is the cell.
    pub(super) unit: Option<String>,
}

impl Name {
    pub(super) fn parse(text: &str, column: usize) -> Self {
        const MAX_BYTES: usize = 64;
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let brackets = text.split_once(['(', '[']).filter(|(_, rest)| rest.contains([')', ']']));
        let (bare, bracketed) = brackets.unwrap_or((text, ""));
        let mut bare = split_words(bare);
        let mut bracketed = split_words(bracketed);

        let mut name = Self { column, ..Self::default() };
        let axis = take_axis(&mut bare)
            .or_else(|| take_axis(&mut bracketed))
            .or_else(|| take_numbered_axis(&mut bare))
            .or_else(|| name.take_joined_axis(&mut bare));
        name.axis = axis.unwrap_or_default();
        for word in bare {
            if is_in(UNITS, &word) {
                name.unit = Some(word);
            } else if !name.add_known(&word) {
                name.add_qualifier(&word);
            }
        }
        for word in bracketed {
            if !name.add_known(&word) {
                name.unit = Some(word);
            }
        }
        name
    }

    /// Adds what `word` says. Returns false if it says nothing that is known.
    fn add_known(&mut self, word: &str) -> bool {
        if let Ok(number) = word.parse() {
            self.mark.number = Some(number);
        } else if let Some(end) = end_of(word) {
            self.mark.end = end;
            if word.len() == 1 && self.clarity == Clarity::Plain {
                // `bx` and `ex` are two points, though both letters may stand for a goal.
                self.mark.qualifier += word;
                self.clarity = Clarity::Initial;
            }
        } else {
            return is_in(NEUTRAL_WORDS, word);
        }
        true
    }

    fn add_qualifier(&mut self, word: &str) {
        self.mark.qualifier += word;
        self.clarity = Clarity::Qualified;
    }

    /// Removes a word such as `startx`, `ymin` or `gx` from `words`, and returns its coordinate.
    fn take_joined_axis(&mut self, words: &mut Vec<String>) -> Option<&'static str> {
        let (position, (axis, rest)) = words
            .iter()
            .enumerate()
            .find_map(|(position, word)| split_joined(word).map(|parts| (position, parts)))?;
        if !self.add_known(rest) {
            self.add_qualifier(rest);
        }
        words.remove(position);
        Some(axis)
    }
}

/// The words of a name in lower case. `goalX_2` has `goal`, `x` and `2`.
fn split_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        let is_hump = previous.is_lowercase() && c.is_uppercase();
        if is_hump || previous.is_ascii_digit() != c.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() || c == UNDECODABLE { c } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Removes the word for a coordinate from `words`, and returns its usual spelling.
fn take_axis(words: &mut Vec<String>) -> Option<&'static str> {
    AXES.iter().find_map(|spellings| {
        words.remove(words.iter().position(|word| spellings.contains(&word.as_str()))?);
        Some(spellings[0])
    })
}

/// As [`take_axis`], for two words such as `axis` and `0`.
fn take_numbered_axis(words: &mut Vec<String>) -> Option<&'static str> {
    let position = words.iter().position(|word| NUMBERED_WORDS.contains(&word.as_str()))?;
    let number: usize = words.get(position + 1)?.parse().ok()?;
    words.drain(position..position + 2);
    NUMBERED_AXES.get(number).or(NUMBERED_AXES.last()).copied()
}

/// The coordinate that `word` begins or ends with, and the rest of the word.
fn split_joined(word: &str) -> Option<(&'static str, &str)> {
    // An index, and not the x of an id.
    if word == "idx" {
        return None;
    }
    AXES.iter().find_map(|spellings| {
        let is_xyz = "xyz".contains(spellings[0]);
        let can_join = |rest: &&str| {
            end_of(rest).is_some()
                || matches!(*rest, "min" | "max")
                || (is_in(NEUTRAL_WORDS, rest) && (is_xyz || spellings[0].len() > 1))
                || (is_xyz && rest.len() == 1)
        };
        let rests =
            spellings.iter().flat_map(|axis| [word.strip_prefix(axis), word.strip_suffix(axis)]);
        rests.flatten().find(can_join).map(|rest| (spellings[0], rest))
    })
}

fn end_of(word: &str) -> Option<End> {
    if is_in(START_WORDS, word) {
        Some(End::Start)
    } else {
        is_in(GOAL_WORDS, word).then_some(End::Goal)
    }
}

/// Whether `word` is in a `list` with spaces between its words.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}
