//! Tables about a mesh: pairs of ends, and lists of faces.

use std::io::Read;

use crate::format::text::{Table, Text};
use crate::format::{Cases, Error, Place};
use crate::surface::Location;

/// Two ends to find a route between. A vertex may not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    ends: [Location; 2],
    place: Place,
}

impl Query {
    /// Where the route starts.
    pub fn start(&self) -> Location {
        self.ends[0]
    }

    /// Where it ends.
    pub fn goal(&self) -> Location {
        self.ends[1]
    }

    /// The query's line.
    pub fn place(&self) -> &Place {
        &self.place
    }
}

/// Reads a table, with or without a header. A row is the six coordinates of a start and a goal, or the
/// numbers of two vertices.
pub fn queries<R: Read>(input: R) -> Cases<R, Query> {
    const EXPECTED: &str = "the six coordinates of a start and a goal, or two vertices";
    let mut table = Table::default();
    Cases::new(input, move |text| {
        if text.line_number() == 0 {
            table.skip_query_header(text, EXPECTED)?;
        }
        let ends = match table.next_row(text, &[2, 6], EXPECTED)? {
            None => return Ok(None),
            Some(&[from, to]) => {
                [Location::Vertex(text.index(from)?), Location::Vertex(text.index(to)?)]
            }
            Some(row) => {
                [0, 3].map(|first| Location::Point([0, 1, 2].map(|axis| row[first + axis].0)))
            }
        };
        Ok(Some(Query { ends, place: text.place() }))
    })
}

/// Reads the numbers of faces, from 0 and below `count`, with any number of them on a line.
pub fn face_numbers<R: Read>(input: R, count: usize) -> Cases<R, usize> {
    const EXPECTED: &str = "the numbers of faces, from 0";
    let (mut table, mut row) = (Table::default(), Vec::new());
    Cases::new(input, move |text: &mut Text| {
        if text.line_number() == 0 {
            table.skip_header(text, EXPECTED)?;
        }
        while row.is_empty() {
            let Some(next) = table.next_row(text, &[], EXPECTED)? else { return Ok(None) };
            row.extend(next.iter().rev());
        }
        let cell @ (_, [start, end]) = row.remove(row.len() - 1);
        match text.index(cell)? {
            face if face < count => Ok(Some(face)),
            face => {
                let message = format!("there is no face {face}; expected one below {count}");
                Err(Error::at(text.place_of(&text.line()[start..end]), message))
            }
        }
    })
}
