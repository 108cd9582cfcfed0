//! A finished check and a finished route. Each holds its level, for the report and the picture.

use std::collections::HashMap;
use std::sync::Arc;

use gaemi::format::level::{CheckAnswer, Field, List, RouteAnswer};
use gaemi::{Outcome, memory};
use gaemi_draw::Framing::Cropped;
use gaemi_draw::level::{Advice, NamedLevel, check_figure, route_figure, write_report};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::arrays::{Table, cell_table};
use crate::errors::Fallible;
use crate::pictures;

const ADVICE: Advice =
    Advice { budget_option: "max_states", full_lists: "the check's attributes list all" };

self_cell::self_cell! {
    /// A level, and a check that borrows it.
    pub(super) struct CheckedLevel {
        owner: Arc<NamedLevel>,
        #[covariant]
        dependent: CheckAnswer,
    }
}

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct LevelCheck(pub(super) CheckedLevel);

#[pymethods]
impl LevelCheck {
    /// Returns the fields of `gaemi level check --json` as a dict.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = self.0.borrow_dependent().fields(&self.0.borrow_owner().file);
        Converter { py, shared_lists: HashMap::new() }.value(fields)
    }

    /// Returns the plain report.
    fn report(&self, py: Python<'_>) -> Fallible<String> {
        let (level, answer) = (self.0.borrow_owner(), self.0.borrow_dependent());
        let mut report = Vec::new();
        py.detach(|| write_report(&mut report, level, answer, ADVICE))?;
        Ok(String::from_utf8_lossy(&report).into_owned())
    }

    fn svg(&self, py: Python<'_>) -> String {
        let (level, answer) = (self.0.borrow_owner(), self.0.borrow_dependent());
        py.detach(|| pictures::svg(&check_figure(level, answer, Cropped)))
    }
}

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct LevelRoute {
    pub(super) level: Arc<NamedLevel>,
    pub(super) answer: RouteAnswer,
}

#[pymethods]
impl LevelRoute {
    /// Returns the lower bound on the length if the budget ran out, and else `None`.
    fn bound_if_stopped(&self) -> Option<usize> {
        self.answer.lower_bound().filter(|_| matches!(self.answer.outcome, Outcome::Stopped(_)))
    }

    /// Returns the cells of the best walk, if one was found.
    fn points<'py>(&self, py: Python<'py>) -> Fallible<Option<Table<'py, isize>>> {
        let Some(route) = self.answer.best() else { return Ok(None) };
        Ok(Some(cell_table(py, memory::copied(route.points())?, 3)))
    }

    fn svg(&self, py: Python<'_>) -> Fallible<Option<String>> {
        py.detach(|| {
            Ok(route_figure(&self.level, &self.answer, Cropped)?.as_ref().map(pictures::svg))
        })
    }
}

/// Converts the library's fields to lists and dicts. Ctrl-C ends it.
struct Converter<'py> {
    py: Python<'py>,
    /// Each shared list is converted once, since a copy for each use could take gigabytes.
    shared_lists: HashMap<usize, Bound<'py, PyAny>>,
}

impl<'py> Converter<'py> {
    fn value(&mut self, field: Field) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        match field {
            Field::Null => py.None().into_bound_py_any(py),
            Field::Bool(truth) => truth.into_bound_py_any(py),
            Field::Count(count) => count.into_bound_py_any(py),
            Field::Text(text) => text.into_bound_py_any(py),
            Field::Cell(cell) => cell.into_bound_py_any(py),
            Field::Origin(origin) => origin.into_bound_py_any(py),
            Field::List(list) => self.list(&list),
            Field::SharedList { id, list } => {
                if !self.shared_lists.contains_key(&id) {
                    let converted = self.list(&list)?;
                    self.shared_lists.insert(id, converted);
                }
                Ok(self.shared_lists[&id].clone())
            }
            Field::Record(fields) => {
                let dict = PyDict::new(py);
                for (name, field) in fields {
                    dict.set_item(name, self.value(field)?)?;
                }
                Ok(dict.into_any())
            }
        }
    }

    fn list(&mut self, fields: &List) -> PyResult<Bound<'py, PyAny>> {
        let list = PyList::empty(self.py);
        for field in fields() {
            self.py.check_signals()?;
            list.append(self.value(field)?)?;
        }
        Ok(list.into_any())
    }
}
