//! The rules of one check or route.

use gaemi::format::level::Legend;
use gaemi::level::{Goal, Lock, Moves, Options, Start};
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
    pub(super) fn options(&self, legend: &Legend) -> Fallible<Options> {
        let goal = match self.goal.as_str() {
            "treasure" => Goal::Treasure,
            "keys" => Goal::Keys,
            _ => Goal::Exit,
        };
        let mut options = Options::new()
            .goal(goal)
            .moves(if self.moves == 8 { Moves::Eight } else { Moves::Four })
            .start(if self.start == "outside" { Start::Outside } else { Start::Tile })
            .holding(locks(legend, "holding", &self.holding)?)
            .spent(locks(legend, "spent", &self.spent)?.into_iter().chain(legend.spent()));
        if let Some(states) = self.max_states {
            options = options.max_states(states);
        }
        Ok(options)
    }

    /// Each lock that is named, with the argument that names it.
    pub(super) fn named_locks(&self, legend: &Legend) -> Fallible<Vec<(&'static str, Lock)>> {
        let mut named = Vec::new();
        for (argument, names) in [("spent", &self.spent), ("holding", &self.holding)] {
            named.extend(locks(legend, argument, names)?.into_iter().map(|lock| (argument, lock)));
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }
}

fn locks(legend: &Legend, argument: &str, names: &[String]) -> Fallible<Vec<Lock>> {
    let lock_named = |name: &String| {
        // A lock may also go by its door's letter: `A` for `a`.
        let lock = legend.lock(name).or_else(|| legend.lock(&name.to_lowercase()));
        lock.ok_or_else(|| {
            let known = (0..).map_while(Lock::new).map_while(|lock| legend.name(lock));
            let known = Vec::from_iter(known).join(", ");
            let cause = format!("there is no lock `{name}`; expected one of [{known}]");
            Fault::value(argument, printable(&cause))
        })
    };
    names.iter().map(lock_named).collect()
}
