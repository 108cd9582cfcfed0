//! Pairs of cells: a table, or a Moving AI scenario.
//!
//! A scenario starts with a line `version N`. In 3D, the map's name follows on a line of its own.

use std::io::Read;
use std::sync::Arc;

use super::contents::Contents;
use super::layout::Layout;
use crate::message::{counted, quoted};
use crate::text::{Table, Text, keyword, starts_with_number, unknown_axes, whole_numbers_in};
use crate::{Cases, Error, Place};
use gaemi_core::memory;
use gaemi_core::volume::Volume;

/// Two cells to find a route between. They may be solid or outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    start: [usize; 3],
    goal: [usize; 3],
    is_on_water: bool,
    place: Place,
}

impl Query {
    /// Where the route starts.
    pub fn start(&self) -> [usize; 3] {
        self.start
    }

    /// Where it ends.
    pub fn goal(&self) -> [usize; 3] {
        self.goal
    }

    /// Whether this is a scenario's row with both ends on water. Its route lies in
    /// [`Contents::water`], and that of any other query in [`Contents::volume`].
    pub fn is_on_water(&self) -> bool {
        self.is_on_water
    }

    /// The query's line.
    pub fn place(&self) -> &Place {
        &self.place
    }
}

/// Reads queries about a volume: a Moving AI scenario, or a table with the coordinates of a start
/// and a goal in each row. Columns that a header names are read by name, and others by position.
///
/// ```
/// use gaemi::format::volume::{self, Options};
///
/// let image = volume::read(std::io::Cursor::new([1; 6]), &Options::new().shape(&[2, 3]))?;
/// let query = volume::queries("0,0,1,2\n".as_bytes(), &image).next().unwrap()?;
/// assert_eq!([query.start(), query.goal()], [[0, 0, 0], [0, 1, 2]]);
/// # Ok::<(), gaemi::format::Error>(())
/// ```
pub fn queries<R: Read>(input: R, about: &Contents) -> Cases<R, Query> {
    let layout = about.layout();
    let water = about.water.clone();
    let mut parser =
        Parser { layout, is_scenario: false, map_name: None, water, table: layout.table(2) };
    Cases::new(input, move |text| parser.next_query(text))
}

struct Parser {
    layout: Layout,
    is_scenario: bool,
    /// The map of a 2D scenario's first row.
    map_name: Option<String>,
    water: Option<Arc<Volume>>,
    table: Table,
}

impl Parser {
    fn next_query(&mut self, text: &mut Text) -> Result<Option<Query>, Error> {
        if text.is_at_start() && !self.layout.is_world {
            self.is_scenario = skip_scenario_header(text)?;
        }
        let ends = if self.is_scenario {
            self.next_scenario_row(text)?
        } else {
            self.next_table_row(text)?
        };
        let Some([start, goal]) = ends else { return Ok(None) };
        let is_water = |cell| self.water.as_ref().is_some_and(|water| water.is_open(cell));
        let is_on_water = self.is_scenario && is_water(start) && is_water(goal);
        Ok(Some(Query { start, goal, is_on_water, place: text.place() }))
    }

    /// The next start and goal. Point `(a, b)` is `[0, a, b]`.
    fn next_table_row(&mut self, text: &mut Text) -> Result<Option<[[usize; 3]; 2]>, Error> {
        let Some(numbers) = self.table.next_row(text)? else { return Ok(None) };
        let (start, goal) = numbers.split_at(numbers.len() / 2);
        Ok(Some([self.layout.listed_cell(text, start)?, self.layout.listed_cell(text, goal)?]))
    }

    /// The next start and goal.
    fn next_scenario_row(&mut self, text: &mut Text) -> Result<Option<[[usize; 3]; 2]>, Error> {
        if !text.next_nonblank()? {
            return Ok(None);
        }
        let axes = self.layout.frame.axes();
        let (map_name, numbers) = scenario_row(text, axes)?;
        let (map_sides, coordinates) = numbers.split_at(numbers.len() - 2 * axes);
        let (start, goal) = coordinates.split_at(axes);
        let ends = [self.cell_at(text, start)?, self.cell_at(text, goal)?];
        if let [width, height] = *map_sides {
            // Putting two coordinates in index order also takes them out of it.
            let [_, own_width, own_height] = self.cell_at(text, &self.layout.shape[1..])?;
            if [width, height] != [own_width, own_height] {
                return Err(text.error(format!(
                    "the scenario is for a map of {width} x {height} cells; expected one for this \
                     map of {own_width} x {own_height}"
                )));
            }
        }
        let first_name = self.map_name.get_or_insert_with(|| map_name.into());
        if map_name != first_name {
            let message = format!("the row is for another map; expected {}", quoted(first_name));
            return Err(text.error(message));
        }
        Ok(Some(ends))
    }

    /// The cell whose coordinates are `xyz`, with x first.
    fn cell_at(&self, text: &Text, xyz: &[usize]) -> Result<[usize; 3], Error> {
        let axes = self.layout.frame.axes();
        let order = &"xyz"[..axes];
        let mut cell = [0; 3];
        for (axis, coordinate) in cell[3 - axes..].iter_mut().enumerate() {
            let position =
                self.layout.frame.names().get(axis).and_then(|letter| order.find(letter));
            *coordinate = xyz[position.ok_or_else(|| text.locate(unknown_axes(axes, order)))?];
        }
        Ok(cell)
    }
}

/// Skips the version, and the map's name in a 3D scenario. Returns false if it is no scenario.
fn skip_scenario_header(text: &mut Text) -> Result<bool, Error> {
    if !text.next_nonblank()? {
        return Ok(false);
    }
    let (first_word, _) = keyword(text.line());
    if first_word != "version" {
        text.put_back();
        return Ok(false);
    }
    let is_row = |line: &str| line.split(' ').filter(|word| starts_with_number(word)).count() >= 6;
    if text.next_nonblank()? && is_row(text.line()) {
        text.put_back();
    }
    Ok(true)
}

/// The first word of the map's name on the current line, if it has one, and the six whole numbers:
/// the start and the goal, and in 2D the map's width and height before them.
fn scenario_row<'t>(text: &'t Text, axes: usize) -> Result<(&'t str, Vec<usize>), Error> {
    let expected = match axes {
        2 => "a 2D scenario's `bucket map width height x y x y length`",
        _ => "a 3D scenario's `x y z x y z length ratio`",
    };
    let fields = memory::collect(text.line().split_ascii_whitespace())?;
    let (map_name, numbers) = match (axes, &fields[..]) {
        // The map's name may have spaces in it, so the numbers are counted from the end.
        (2, [_bucket, map, rest @ .., _length]) if rest.len() >= 6 => {
            (*map, &rest[rest.len() - 6..])
        }
        (3, [coordinates @ .., _length, _ratio]) if coordinates.len() == 6 => ("", coordinates),
        _ => {
            let found = counted(fields.len(), "field");
            return Err(text.error(format!("the line has {found}; expected {expected}")));
        }
    };
    let numbers = numbers.iter().map(|field| whole_numbers_in(text, field, expected).map(|[n]| n));
    Ok((map_name, numbers.collect::<Result<_, _>>()?))
}
