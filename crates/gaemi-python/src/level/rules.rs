//! The rules of one check or route.

use gaemi::format::level::Legend;
use gaemi::level::{Goal, Moves, Options, Start};
use gaemi_draw::level::{LockNames, known_locks, lock_name};
use gaemi_draw::text::printable;
use pyo3::prelude::*;

use crate::errors::{Fallible, Fault};

/// The keyword arguments of the same names. The package has checked `goal`, `moves` and `start`.
#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct LevelRules {
    goal: String,
    spent: Vec<String>,
    holding: Vec<String>,
    moves: u8,
    start: String,
    max_states: Option<usize>,
}

#[pymethods]
impl LevelRules {
    #[new]
    fn new(
        goal: String,
        spent: Vec<String>,
        holding: Vec<String>,
        moves: u8,
        start: String,
        max_states: Option<usize>,
    ) -> Self {
        Self { goal, spent, holding, moves, start, max_states }
    }
}

impl LevelRules {
    /// All but the locks.
    pub(super) fn options(&self) -> Options {
        let goal = match self.goal.as_str() {
            "treasure" => Goal::Treasure,
            "keys" => Goal::Keys,
            _ => Goal::Exit,
        };
        let mut options = Options::new()
            .goal(goal)
            .moves(if self.moves == 8 { Moves::Eight } else { Moves::Four })
            .start(if self.start == "outside" { Start::Outside } else { Start::Tile });
        if let Some(states) = self.max_states {
            options = options.max_states(states);
        }
        options
    }

    /// The locks that are named, as `legend` spells them.
    pub(super) fn locks(&self, legend: &Legend) -> Fallible<LockNames> {
        Ok(LockNames {
            holding: lock_names(legend, "holding", &self.holding)?,
            spent: lock_names(legend, "spent", &self.spent)?,
        })
    }
}

fn lock_names(legend: &Legend, argument: &str, names: &[String]) -> Fallible<Vec<String>> {
    let spelled = |name: &String| {
        lock_name(legend, name).ok_or_else(|| {
            let known = known_locks(legend).join(", ");
            let cause = format!("there is no lock `{name}`; expected one of [{known}]");
            Fault::value(argument, printable(&cause))
        })
    };
    names.iter().map(spelled).collect()
}
