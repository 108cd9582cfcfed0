//! From a header to the columns that are read, and their order.
//!
//! A header names its coordinates in one system, such as `x`, `y`, `z` or `row`, `column`. Exactly
//! one system must be complete. A stray name of another, such as the `i` of `i,x,y`, is then one of
//! the other columns.

use super::names::{Clarity, End, Mark, NUMBERED_AXES, Name, is_in};
use super::row::{Layout, Row};
use crate::message::{Message, quoted};
use crate::text::words::{TABLE_MARKS, starts_with_number, words};
use crate::{Error, ErrorKind};

const ZYX: &[&str] = &["z", "y", "x"];
/// A picture's names for z, y and x.
pub(super) const PICTURE: &[&str] = &["slice", "row", "column"];
pub(super) const IJK: &[&str] = &["i", "j", "k"];
/// The coordinates of a map, which are never cells.
const MAP_NAMES: &str = "lon lng long longitude lat latitude easting northing";
/// Far more than a table has of coordinates. It bounds the work on a line that is no header.
const MAX_NAMES: usize = 1024;

/// The columns that a header names.
#[derive(Default)]
pub(super) struct Columns {
    /// Those to read: the start's and then the goal's, each in index order. Without other columns,
    /// these count a row's numbers and not its cells, so that the rows may be laid out freely.
    pub(super) picks: Vec<usize>,
    /// The header's width, if it has other columns too.
    pub(super) width: Option<usize>,
    /// Whether the names are only those of the ends, so that a column may hold a whole point.
    pub(super) may_hold_points: bool,
    /// The positions in `picks` of Fiji's `Slice`, which counts from 1.
    pub(super) from_one: Vec<usize>,
    /// Whether they are named `l`, `p` and `s`.
    pub(super) are_lps: bool,
}

/// A line above the rows that may name their columns.
pub(super) struct Header<'a> {
    pub(super) line: &'a Row,
    /// Whether its cells stand over those of the first row.
    pub(super) is_aligned: bool,
    /// Whether it is a comment or an earlier line, which is less likely to be a header.
    pub(super) is_remark: bool,
}

impl Header<'_> {
    /// Returns the columns that the header names, or `None` if they count by position.
    pub(super) fn columns(&self, layout: Layout) -> Result<Option<Columns>, Error> {
        match layout {
            Layout::Cells { ends, axes, letters } => self.cell_columns(ends, axes, letters),
            Layout::Points { ends, axes, world, unit } => {
                self.point_columns(ends, axes, world, unit)
            }
            Layout::Locations { ends } => self.location_columns(ends),
            Layout::Vertices => self.list_column("vertex", "face"),
            Layout::Faces => self.list_column("face", "vertex"),
        }
    }

    /// The columns of `ends` cells of a volume. `letters` are its axes' names, if they are known.
    fn cell_columns(
        &self,
        ends: usize,
        axes: usize,
        letters: &[&str],
    ) -> Result<Option<Columns>, Error> {
        let (mut names, name_count) = self.names(ends * axes);
        let from_one = self.resolve_synonyms(&mut names, axes);
        let assumed = if letters.is_empty() { &ZYX[3 - axes..] } else { letters };
        let in_picture =
            |letter| ZYX.iter().position(|other| other == letter).map(|at| PICTURE[at]);
        let picture: Vec<_> = assumed.iter().filter_map(in_picture).collect();
        let systems = [
            (ZYX, assumed),
            (PICTURE, &picture),
            (IJK, &IJK[..axes]),
            (NUMBERED_AXES, &NUMBERED_AXES[..axes]),
        ];

        let mut attempts = Vec::new();
        for (system, wanted) in systems {
            let Some(own) = self.of_system(&names, system) else { continue };
            attempts.push((own[0].axis, pick(own, wanted, ends, name_count).and_then(in_cells)));
        }
        let or_world = || Message::from(", or ").option("world").text(" for points in the world");
        let has_unit = names.iter().any(|name| name.unit.is_some());
        let chosen = self.choose(attempts);
        let Some(picks) =
            chosen.map_err(|error| if has_unit { error.then(or_world()) } else { error })?
        else {
            if let Some(name) = self.line.filled(0).find(|name| is_in(MAP_NAMES, name)) {
                let fault = format!("{} is no cell's index; expected cells", quoted(name));
                return Err(self.error(fault).then(or_world()));
            }
            return Ok(self.end_columns(&names, name_count, ends));
        };

        let is_in_order = picks.chunks(axes).all(|end| end.is_sorted_by_key(|name| name.column));
        if letters.is_empty() && picks[axes - 1].axis == "x" && !is_in_order {
            let mut as_named = picks[..axes].to_vec();
            as_named.sort_by_key(|name| name.column);
            let as_named: String = as_named.iter().map(|name| name.axis).collect();
            return Err(unknown_axes(axes, &as_named).with_place(self.line.place()));
        }
        let mut columns = self.picking(&picks, name_count);
        columns.from_one =
            (0..picks.len()).filter(|&at| from_one && picks[at].axis == "z").collect();
        Ok(Some(columns))
    }

    /// Gives each name the spelling of the system that the others are in. Returns whether z is
    /// Fiji's `Slice`.
    fn resolve_synonyms(&self, names: &mut [Name], axes: usize) -> bool {
        let is_named = |name: &Name, axis| name.axis == axis && name.clarity < Clarity::Qualified;
        let [x, z, r, c, row, slice] = ["x", "z", "r", "c", "row", "slice"]
            .map(|axis| names.iter().any(|name| is_named(name, axis)));
        // Alone or beside x, these are more likely a radius or a channel.
        let has_initials = r && c && !x;
        // Others may count a slice from 0, so only Fiji's own spelling and order will do.
        let as_fiji =
            self.line.line.split_once('X').is_some_and(|(_, rest)| rest.contains("Slice"));
        let is_fiji = axes == 3 && x && !z && slice && as_fiji;
        for name in names {
            name.axis = match name.axis {
                "r" if has_initials => "row",
                "c" if has_initials => "column",
                "z" if (row || has_initials) && !x && !slice => "slice",
                "slice" if is_fiji => "z",
                axis => axis,
            };
        }
        is_fiji
    }

    /// The columns of `ends` points or vertices of a mesh.
    fn location_columns(&self, ends: usize) -> Result<Option<Columns>, Error> {
        let (names, name_count) = self.names(3 * ends);
        let attempt =
            |axes| self.of_system(&names, axes).map(|own| pick(own, axes, ends, name_count));
        // Beside a vertex, x, y and z say where it is, as in a saved field.
        let picks = match (attempt(&["vertex"]), attempt(&["x", "y", "z"])) {
            (Some(Ok(picks)), _) | (_, Some(Ok(picks))) => picks,
            (Some(Err(fault)), _) | (_, Some(Err(fault))) => return Err(self.error(fault)),
            _ if !self.is_remark && self.of_system(&names, &["face"]).is_some() => {
                return Err(
                    self.error("the header names faces; expected vertices or points".into())
                );
            }
            _ => return Ok(self.end_columns(&names, name_count, ends)),
        };
        Ok(Some(self.picking(&picks, name_count)))
    }

    /// The columns of a query whose names give only the ends, as `target,source` does.
    pub(super) fn end_columns(
        &self,
        names: &[Name],
        name_count: usize,
        ends: usize,
    ) -> Option<Columns> {
        let is_end =
            |name: &&Name| name.mark.end != End::Unnamed && name.clarity != Clarity::Initial;
        let mut picks: Vec<_> = names.iter().filter(is_end).collect();
        if picks.len() < name_count || picks.iter().any(|name| name.clarity == Clarity::Plain) {
            picks.retain(|name| name.clarity == Clarity::Plain);
        }
        picks.sort_by_key(|name| (name.mark.end, name.mark.number));
        let start_count = picks.iter().filter(|name| name.mark.end == End::Start).count();
        let has_both = ends == 2 && start_count > 0 && 2 * start_count == picks.len();
        let is_header = has_both && (self.is_aligned || picks.len() == name_count);
        is_header.then(|| Columns { may_hold_points: true, ..self.picking(&picks, name_count) })
    }

    /// The column of a list that is named `noun`.
    fn list_column(&self, noun: &str, other_noun: &str) -> Result<Option<Columns>, Error> {
        let names = names_of_cells(self.line);
        let named = |axis| names.iter().filter(move |name| is_plain(name) && name.axis == axis);
        let name_count = self.line.filled(0).count();
        let is_header = self.is_aligned && !is_heading(self.line);
        if named(noun).count() == 0
            && named(other_noun).count() > 0
            && (is_header || name_count == 1)
        {
            let fault = format!("the header names a {other_noun}; expected the number of a {noun}");
            return Err(self.error(fault));
        }
        // Names such as `V1,V2` say that the columns are all of one kind.
        let stem = |name| {
            str::strip_suffix(name, char::is_numeric)
                .map(|rest| rest.trim_end_matches(char::is_numeric))
        };
        let first_stem = self.line.filled(0).next().and_then(stem);
        let are_alike =
            first_stem.is_some() && self.line.filled(0).all(|name| stem(name) == first_stem);
        if !is_header || are_alike || self.line.width() == 1 {
            return Ok(None);
        }
        match named(noun).collect::<Vec<_>>()[..] {
            [name] => Ok(Some(Columns {
                picks: vec![name.column],
                width: Some(self.line.filled_width()),
                ..Columns::default()
            })),
            [] if self.is_remark || name_count == 1 => Ok(None),
            _ => Err(self.error(format!(
                "the header has several columns; expected exactly one of them to be named \
                 `{noun}`; if all of them count, remove the header"
            ))),
        }
    }

    /// The names that say something, and the number of all names. `wanted` is the number of
    /// coordinates in a row.
    pub(super) fn names(&self, wanted: usize) -> (Vec<Name>, usize) {
        let by_cells = names_of_cells(self.line);
        let are_enough = by_cells.iter().filter(|name| is_coordinate(name)).count() >= wanted;
        match names_of_words(self.line) {
            Some(names) if names.len() == wanted && !(self.is_aligned && are_enough) => {
                (names, wanted)
            }
            _ if self.is_remark && !self.is_aligned => (Vec::new(), 0),
            _ => (by_cells, self.line.filled(0).count()),
        }
    }

    /// The names of the coordinates in `system`, if the header uses it.
    pub(super) fn of_system<'n>(
        &self,
        names: &'n [Name],
        system: &[&str],
    ) -> Option<Vec<&'n Name>> {
        let own: Vec<_> = names.iter().filter(|name| system.contains(&name.axis)).collect();
        let has_several_axes = own.iter().any(|name| name.axis != own[0].axis);
        let is_used = if system.len() == 1 {
            let is_alone = self.line.width() == 1 && !self.is_remark && !is_heading(self.line);
            (self.is_aligned || is_alone) && own.iter().any(|name| is_coordinate(name))
        } else {
            // R calls unnamed columns X1, X2 and so on, and Excel Column1.
            let are_serial = own.len() > 1 && own.iter().all(|name| name.mark.number.is_some());
            // A title may say `Floor 2`.
            let has_plain_name = own.iter().any(|name| is_plain(name) && name.axis != "slice");
            let is_header = self.is_aligned && !self.is_remark && !is_heading(self.line);
            has_several_axes || (has_plain_name && is_header && !are_serial)
        };
        is_used.then_some(own)
    }

    /// Returns the picks of the one complete system. Each attempt comes with one of its names.
    fn choose<'n>(&self, attempts: Vec<(&str, Picks<'n>)>) -> Result<Option<Vec<&'n Name>>, Error> {
        let (mut kept, failed): (Vec<_>, _) =
            attempts.into_iter().partition(|(_, picks)| picks.is_ok());
        if kept.is_empty() {
            kept = failed;
        }
        if let [(first, _), (second, _), ..] = kept[..] {
            return Err(self.error(format!(
                "the header mixes two systems of coordinates, with `{first}` and `{second}`; \
                 expected one, so rename or remove the other's columns"
            )));
        }
        kept.pop().map(|(_, picks)| picks.map_err(|fault| self.error(fault))).transpose()
    }

    /// The columns that read `picks`, out of `name_count` names.
    pub(super) fn picking(&self, picks: &[&Name], name_count: usize) -> Columns {
        let has_others = picks.len() < name_count;
        let rank = |name: &Name| picks.iter().filter(|other| other.column < name.column).count();
        Columns {
            picks: picks
                .iter()
                .map(|name| if has_others { name.column } else { rank(name) })
                .collect(),
            width: has_others.then(|| self.line.filled_width()),
            ..Columns::default()
        }
    }

    pub(super) fn error(&self, mut message: String) -> Error {
        if self.is_remark || !self.is_aligned {
            message += "; if this line is a title, remove it";
        }
        Error::at(self.line.place(), message)
    }
}

/// The names of the start's coordinates and then the goal's, or what is wrong with them.
pub(super) type Picks<'n> = Result<Vec<&'n Name>, String>;

/// Picks `ends` of the `names` for each of the `axes`. The header has `name_count` names in all.
pub(super) fn pick<'n>(
    mut names: Vec<&'n Name>,
    axes: &[&str],
    ends: usize,
    name_count: usize,
) -> Picks<'n> {
    let wanted = ends * axes.len();
    let is_bare = |name: &&Name| name.mark == Mark::default();
    // `x_mm` is one of the other columns beside `x`.
    if names.iter().filter(|name| is_plain(name) && name.unit.is_none()).count() >= wanted {
        names.retain(|name| name.unit.is_none());
    }
    // `home_x` is a coordinate only if nothing else can be, and `dx` never beside `x`.
    if names.iter().filter(|name| is_plain(name)).count() >= wanted {
        names.retain(|name| is_plain(name));
    } else if name_count != wanted || names.iter().any(is_bare) {
        names.retain(|name| is_coordinate(name));
    }

    let each = if ends == 2 { ", for both a start and a goal" } else { "" };
    let expected = format!("expected `{}`{each}", axes.join("`, `"));
    let count = |axis| names.iter().filter(|name| name.axis == axis).count();
    if let Some(axis) = axes.iter().find(|&&axis| count(axis) < ends) {
        return Err(format!("the header lacks a column for `{axis}`; {expected}"));
    }
    if let Some(axis) = axes.iter().find(|&&axis| count(axis) > ends) {
        return Err(format!("the header has {} columns for `{axis}`; {expected}", count(axis)));
    }
    if let Some(name) = names.iter().find(|name| !axes.contains(&name.axis)) {
        return Err(format!("there is no axis `{}`; {expected}, so rename that column", name.axis));
    }

    // Where the marks give no order, the point that is named first is the start.
    let first_use =
        |mark: &Mark| names.iter().position(|name| name.mark.qualifier == mark.qualifier);
    let mut picks = Vec::new();
    for end in 0..ends {
        for &axis in axes {
            let mut own: Vec<_> = names.iter().copied().filter(|name| name.axis == axis).collect();
            own.sort_by_key(|name| (name.mark.end, name.mark.number, first_use(&name.mark)));
            picks.push(own[end]);
        }
    }
    let is_one_point = |end: &[&Name]| end.iter().all(|name| name.mark == end[0].mark);
    let are_two_points = picks.chunks(axes.len()).all(is_one_point)
        && (picks[0].mark != picks[wanted - 1].mark || is_bare(&picks[0]));
    if ends == 2 && !are_two_points {
        return Err(format!(
            "the header names a coordinate twice, or of a third point; {expected}"
        ));
    }
    Ok(picks)
}

/// Refuses `picks` if one has a unit other than the cell.
fn in_cells(picks: Vec<&Name>) -> Picks<'_> {
    match picks.iter().find_map(|name| name.unit.as_deref()) {
        Some(unit) => Err(format!(
            "the coordinates are in {}; expected the indices of cells, under names with no unit",
            quoted(unit)
        )),
        None => Ok(picks),
    }
}

/// The error for coordinates in the order `as_named`, such as `xy`, in a volume whose `axes` axes
/// have no names.
pub(crate) fn unknown_axes(axes: usize, as_named: &str) -> Error {
    let message = Message::from("the volume's file does not say which axis is x; expected ")
        .option_set_to("axes", ZYX[3 - axes..].concat())
        .text(" if it is indexed like an image, or ")
        .option_set_to("axes", as_named)
        .text(" if in the order given here");
    Error::new(message).with_kind(ErrorKind::BadOption)
}

/// Whether `line` may be a header that names what is read.
pub(super) fn has_names(line: &Row) -> bool {
    let names = names_of_cells(line);
    let has_end = |end| names.iter().any(|name| is_plain(name) && name.mark.end == end);
    has_coordinates(line)
        || names.iter().any(|name| is_coordinate(name) && matches!(name.axis, "vertex" | "face"))
        || (has_end(End::Start) && has_end(End::Goal))
}

/// Whether `line` names two or more of a point's coordinates.
pub(super) fn has_coordinates(line: &Row) -> bool {
    let is_axis = |name: &&Name| !matches!(name.axis, "" | "vertex" | "face");
    let has_two = |names: Vec<Name>| names.iter().filter(is_axis).count() > 1;
    has_two(names_of_cells(line)) || names_of_words(line).is_some_and(has_two)
}

/// Whether `line` heads a whole list, as `Closed faces` does, rather than naming its columns.
pub(super) fn is_heading(line: &Row) -> bool {
    const PLURALS: &str = "faces triangles vertices sources targets ids indices numbers list";
    let is_phrase = line.separator == b' ' || line.filled(0).count() == 1;
    let is_prose =
        |word: &str| is_in(PLURALS, word.trim_matches([':', '#'])) || starts_with_number(word);
    is_phrase && words(&line.line).any(is_prose)
}

/// Whether the first cell of `line` is named, but as no coordinate.
pub(super) fn starts_with_label(line: &Row) -> bool {
    !line.cell(0).is_empty() && !says_something(&Name::parse(line.cell(0), 0))
}

/// The cells of `line` that name a coordinate or an end.
fn names_of_cells(line: &Row) -> Vec<Name> {
    let names = (0..line.width()).map(|column| Name::parse(line.cell(column), column));
    names.filter(says_something).take(MAX_NAMES).collect()
}

/// The coordinates in a line such as `Pairs: from (x, y) to (x, y)` or `X (px) Y (px)`, whose cells
/// are not its names. Returns `None` if other words follow the first of them.
fn names_of_words(line: &Row) -> Option<Vec<Name>> {
    let mut names: Vec<Name> = Vec::new();
    let mut end = End::Unnamed;
    for word in line.line.split(TABLE_MARKS).filter(|word| !word.is_empty()).take(MAX_NAMES) {
        let mut name = Name::parse(word, names.len());
        if is_coordinate(&name) {
            if name.mark.end == End::Unnamed {
                name.mark.end = end;
            }
            names.push(name);
        } else if is_plain(&name) && name.mark.end != End::Unnamed {
            end = name.mark.end;
        } else if let Some(last) = names.last_mut() {
            if !is_plain(&name) {
                return None;
            }
            last.unit = name.unit.or(last.unit.take());
        }
    }
    Some(names)
}

fn says_something(name: &Name) -> bool {
    !name.axis.is_empty() || name.mark.end != End::Unnamed
}

fn is_coordinate(name: &Name) -> bool {
    !name.axis.is_empty() && name.clarity < Clarity::Qualified
}

fn is_plain(name: &Name) -> bool {
    name.clarity == Clarity::Plain
}
