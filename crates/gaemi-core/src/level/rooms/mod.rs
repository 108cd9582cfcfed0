//! A level as a small graph of rooms and doors.
//!
//! Within a *room*, a player goes anywhere and back, and no choice on the way can do harm. Each cell
//! of a door is a node of its own. So is each item that can be [lost](drops): it is *optional*, since
//! it matters whether a player passes it by. All other items lie in rooms.
//!
//! ```text
//! @ . a A . } . >        {@ a} <-> A <-> {} -> {>}
//!           ^ one-way
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `graph` | the graph |
//! | `runs`, `fast` | build it from rows of 64 cells, if every step can be undone and a cell holds one thing |
//! | `general`, `tarjan` | build it for any level, from strongly connected components |
//! | `drops` | which one-way steps cannot be undone, and which items they lose |
//! | `flow`, `node_set` | data flow and floods on it |

mod drops;
mod fast;
mod flow;
mod general;
mod graph;
mod node_set;
mod runs;
mod tarjan;

pub(super) use flow::Flow;
pub(super) use graph::{Node, Rooms};
pub(super) use node_set::NodeSet;
pub(super) use tarjan::{NO_COMPONENT, components};

use super::Options;
use super::rulebook::Rules;
use crate::Error;

/// Returns the graph of a level, by the fastest builder that applies.
pub(super) fn build(rules: &Rules, options: &Options) -> Result<Rooms, Error> {
    if rules.level.has_only_tiles() {
        fast::build(rules, options)
    } else {
        general::build(rules, options)
    }
}
