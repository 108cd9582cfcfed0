//! From the ends of links, as they were found in a level, to the links between them.

use super::role::{End, NamedLink};
use crate::Error;
use crate::message::quoted;
use gaemi_core::level::{Builder, Link};
use gaemi_core::memory;

type Cell = [usize; 3];

/// The cells of one link's ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Ends {
    either: Vec<Cell>,
    from: Vec<Cell>,
    to: Vec<Cell>,
    /// The cells that the first two of `either` lead away from.
    areas: Vec<Vec<Cell>>,
}

impl Ends {
    /// Adds an end, at which a player arrives on `cell`, and leaves from any cell of `area`.
    pub(super) fn push(
        &mut self,
        end: End,
        cell: Cell,
        area: &[Cell],
    ) -> Result<(), gaemi_core::Error> {
        match end {
            End::Either => {
                if self.areas.len() < 2 {
                    self.areas.push(memory::copied(area)?);
                }
                memory::push(&mut self.either, cell)
            }
            End::From => memory::extend(&mut self.from, area.iter().copied()),
            End::To => memory::push(&mut self.to, cell),
        }
    }

    /// Adds the links. `error_at` makes an error about a cell.
    ///
    /// One legend serves many levels, so a link that is absent, or that nothing leads from, is no
    /// fault.
    pub(super) fn join(
        &self,
        link: &NamedLink,
        builder: &mut Builder,
        error_at: impl Fn(Cell, String) -> Error,
    ) -> Result<(), Error> {
        let name = quoted(&link.name);
        let mut add = |from, to| builder.link(Link::new(from, to).forced(link.is_forced));

        match self.either[..] {
            [] => {}
            [one, other] => {
                self.areas[0].iter().try_for_each(|&from| add(from, other))?;
                self.areas[1].iter().try_for_each(|&from| add(from, one))?;
            }
            [only] => {
                let message = format!("this is the only end of the link {name}; expected two");
                return Err(error_at(only, message));
            }
            [_, _, third, ..] => {
                let message = format!("this is a third end of the link {name}; expected two");
                return Err(error_at(third, message));
            }
        }

        let Some(&first) = self.from.first() else {
            return Ok(());
        };
        match self.to[..] {
            [to] if link.is_forced && self.from.contains(&to) => {
                let message =
                    format!("the forced link {name} leads to itself; expected another cell");
                Err(error_at(to, message))
            }
            [to] => Ok(self.from.iter().try_for_each(|&from| add(from, to))?),
            [] => {
                let message = format!(
                    "the link {name} leads from here, but the level lacks its `to`; expected one"
                );
                Err(error_at(first, message))
            }
            [_, second, ..] => {
                let message = format!("this is a second `to` of the link {name}; expected one");
                Err(error_at(second, message))
            }
        }
    }
}
