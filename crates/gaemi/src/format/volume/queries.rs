//! Pairs of cells: a table, or a Moving AI scenario.

use std::io::Read;

use super::Contents;
use super::moving_ai::keyword;
use crate::format::message::counted;
use crate::format::text::{Table, Text, starts_with_number};
use crate::format::{Cases, Error, Place};

/// Two cells to find a route between. They may be solid or outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    ends: [[usize; 3]; 2],
    place: Place,
}

impl Query {
    /// Where the route starts.
    pub fn start(&self) -> [usize; 3] {
        self.ends[0]
    }

    /// Where it ends.
    pub fn goal(&self) -> [usize; 3] {
        self.ends[1]
    }

    /// The query's line.
    pub fn place(&self) -> &Place {
        &self.place
    }
}

/// Reads queries about a volume: a Moving AI scenario, or a table with the coordinates of a start
/// and a goal in each row, with or without a header.
pub fn queries<R: Read>(input: R, about: &Contents) -> Cases<R, Query> {
    let (axes, shape) = (about.axes, about.volume.shape());
    let expected = format!("{} whole numbers: the start, then the goal", 2 * axes);
    let (mut table, mut is_scenario, mut warned) = (Table::default(), false, false);
    Cases::new(input, move |text| {
        if text.line_number() == 0 {
            is_scenario = skip_scenario_head(text)?;
            if !is_scenario {
                table.skip_query_header(text, &expected)?;
            }
        }
        let ends = if !is_scenario {
            let Some(row) = table.next_row(text, &[2 * axes], &expected)? else { return Ok(None) };
            row.iter().map(|&number| text.index(number)).collect::<Result<Vec<_>, _>>()?
        } else if !text.next_filled()? {
            return Ok(None);
        } else if axes == 3 {
            scenario_numbers(text, 8, "a 3D scenario's `x y z x y z length ratio`")?
        } else {
            let row = scenario_numbers(
                text,
                7,
                "a 2D scenario's `bucket map width height x y x y length`",
            )?;
            if row[..2] != shape[1..] && !std::mem::replace(&mut warned, true) {
                text.warn(format!(
                    "the scenario is for another map; this is {} x {}",
                    shape[1], shape[2]
                ));
            }
            row[2..].into()
        };
        let cell =
            |at: &[usize]| std::array::from_fn(|a| (a + axes).checked_sub(3).map_or(0, |a| at[a]));
        Ok(Some(Query { ends: [cell(&ends), cell(&ends[axes..])], place: text.place() }))
    })
}

/// Skips the version, and the map's name in a 3D scenario. Tells whether this is a scenario.
fn skip_scenario_head(text: &mut Text) -> Result<bool, Error> {
    if !text.next_filled()? {
        return Ok(false);
    } else if keyword(text.line()).0 != "version" {
        text.put_back();
        return Ok(false);
    }
    let is_row = |line: &str| line.split(' ').filter(|word| starts_with_number(word)).count() >= 6;
    if text.next_filled()? && is_row(text.line()) {
        text.put_back();
    }
    Ok(true)
}

/// Of the last `count` words of a row, the six that come first. Only a 2D row has words before them.
fn scenario_numbers(text: &Text, count: usize, expected: &str) -> Result<Vec<usize>, Error> {
    let words: Vec<_> = text.line().split_ascii_whitespace().collect();
    if if count == 8 { words.len() != count } else { words.len() < count + 2 } {
        let found = counted(words.len(), "field");
        return Err(text.error(format!("the line has {found}; expected {expected}")));
    }
    let number = |word: &&str| text.whole_numbers_in::<1>(word, expected).map(|[number]| number);
    words[words.len() - count..][..6].iter().map(number).collect()
}
