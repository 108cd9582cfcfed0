//! A level with its legend, and the questions that it answers.

use gaemi::format::Monitored;
use gaemi::format::level::{self as reader, Contents, Legend};
use gaemi::level::{Check, Goal, Route, Tile};
use gaemi::{Error, Outcome};
use gaemi_draw::level::{check_figure, route_figure};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::findings::findings;
use super::rules::LevelRules;
use crate::arrays::{Table, cell_table, with_capacity};
use crate::errors::{Fallible, Fault, located, warning_texts};
use crate::pictures;
use crate::watch::{Bar, watched};

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Level {
    /// What messages call it.
    name: String,
    contents: Contents,
    legend: Legend,
}

/// A walk through a level.
#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct LevelRoute(Route);

#[pymethods]
impl LevelRoute {
    fn points<'py>(&self, py: Python<'py>) -> Fallible<Table<'py, isize>> {
        let mut cells = with_capacity(self.0.points().len())?;
        cells.extend_from_slice(self.0.points());
        Ok(cell_table(py, cells, 3))
    }
}

#[pymethods]
impl Level {
    /// `legend` is the name and the bytes of a TOML file.
    #[new]
    fn new(
        py: Python<'_>,
        name: String,
        text: &[u8],
        legend: Option<(String, Vec<u8>)>,
    ) -> Fallible<Self> {
        watched(py, None, |watch| {
            let legend = match legend {
                Some((name, toml)) => {
                    Legend::read(&toml[..]).map_err(|error| Fault::reading(&name, &error))?
                }
                None => Legend::default(),
            };
            let input = Monitored::new(text, None, watch.hook());
            let contents =
                reader::read(input, &legend).map_err(|error| Fault::reading(&name, &error))?;
            Ok(Self { name, contents, legend })
        })
    }

    #[getter]
    fn shape(&self) -> [usize; 3] {
        self.contents.level().shape()
    }

    /// What is doubtful in the text.
    fn warnings(&self) -> Vec<String> {
        warning_texts(&self.name, self.contents.warnings())
    }

    /// The argument and the name of each lock that `rules` name, but that is not in the level.
    fn absent_locks(
        &self,
        py: Python<'_>,
        rules: &LevelRules,
    ) -> Fallible<Vec<(&'static str, String)>> {
        let mut absent = rules.named_locks(&self.legend)?;
        let level = self.contents.level();
        let [floors, rows, columns] = level.shape();
        watched(py, None, |watch| {
            for index in 0..floors * rows * columns {
                watch.check(index)?;
                if absent.is_empty() {
                    break;
                }
                let cell = [index / columns / rows, index / columns % rows, index % columns];
                if let Tile::Key(lock) | Tile::Door(lock) = level.tile(cell) {
                    absent.retain(|&(_, named)| named != lock);
                }
            }
            Ok(())
        })?;
        let name_of = |lock| self.legend.name(lock).unwrap_or_default().to_owned();
        Ok(absent.into_iter().map(|(argument, lock)| (argument, name_of(lock))).collect())
    }

    fn check<'py>(
        &self,
        py: Python<'py>,
        rules: &LevelRules,
        bar: Bar,
    ) -> Fallible<Bound<'py, PyDict>> {
        Ok(findings(py, &self.run_check(py, rules, bar)?, &self.legend)?)
    }

    /// The best walk that was found, and a lower bound if that is not known to be the shortest.
    fn route(
        &self,
        py: Python<'_>,
        rules: &LevelRules,
        bar: Bar,
    ) -> Fallible<(Option<LevelRoute>, Option<usize>)> {
        watched(py, bar, |watch| {
            let options = rules.options(&self.legend)?.on_progress(watch.hook());
            Ok(match self.contents.level().route(&options).map_err(|error| self.fault(error))? {
                Outcome::Found(route) => (Some(LevelRoute(route)), None),
                Outcome::Unreachable => (None, None),
                Outcome::Stopped(partial) => {
                    (partial.best().cloned().map(LevelRoute), Some(partial.lower_bound() as usize))
                }
            })
        })
    }

    /// A check borrows its level and cannot be kept, so it is made again.
    fn check_svg(&self, py: Python<'_>, rules: &LevelRules) -> Fallible<String> {
        let check = self.run_check(py, rules, None)?;
        let level = self.contents.level();
        Ok(py.detach(|| pictures::svg(&check_figure(&self.name, level, &self.legend, &check))))
    }

    fn route_svg(&self, py: Python<'_>, route: &LevelRoute, is_shortest: bool) -> Fallible<String> {
        let level = self.contents.level();
        py.detach(|| {
            Ok(pictures::svg(&route_figure(
                &self.name,
                level,
                &self.legend,
                &route.0,
                is_shortest,
            )?))
        })
    }
}

impl Level {
    fn run_check(&self, py: Python<'_>, rules: &LevelRules, bar: Bar) -> Fallible<Check<'_>> {
        watched(py, bar, |watch| {
            let options = rules.options(&self.legend)?.on_progress(watch.hook());
            self.contents.level().check(&options).map_err(|error| self.fault(error))
        })
    }

    /// An error of the engine, in the terms of the text and the arguments.
    fn fault(&self, error: Error) -> Fault {
        match error {
            Error::SecondStart { second, .. } => {
                let place = self.contents.place(second);
                let cause = "this is a second start; expected one";
                PyValueError::new_err(located(&self.name, place.as_ref(), cause)).into()
            }
            Error::NoGoal { goal, .. } => {
                let noun = match goal {
                    Goal::Exit => "exit",
                    Goal::Treasure => "treasure",
                    _ => "key",
                };
                Fault::value(
                    "goal",
                    format!("the level has no {noun}; expected one, or another goal"),
                )
            }
            other => Fault::about(&self.name, other),
        }
    }
}
