//! A level with its legend, and the questions that it answers.

use std::ffi::OsStr;
use std::path::PathBuf;

use gaemi::format::level::{Legend, Unmatched};
use gaemi::level::{Options, Route};
use gaemi::{Error, Outcome};
use gaemi_draw::level::{
    Advice, Findings, NamedLevel, check_figure, pick_level, route_figure, write_report,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::files::{self, ReferredFiles};
use super::findings::fields;
use super::rules::LevelRules;
use crate::arrays::{Table, cell_table, with_capacity};
use crate::errors::{Fallible, Fault, located, warning_texts};
use crate::pictures;
use crate::watch::{Bar, Watch, watched};

const ADVICE: Advice =
    Advice { budget_option: "max_states", full_lists: "the check's attributes list all" };

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Level {
    named: NamedLevel,
    /// As the user gave it. The level's own has the kinds of each lock too.
    legend: Legend,
    referred_files: ReferredFiles,
    /// What is doubtful in the files and the legend.
    #[pyo3(get)]
    warnings: Vec<String>,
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
    /// `text` is the file at `path`, and `name` what messages call it. `legend` is the name and the
    /// bytes of a TOML file. The `referred_files` are not looked for on the disk.
    #[new]
    fn new(
        py: Python<'_>,
        name: String,
        path: PathBuf,
        text: &[u8],
        legend: Option<(String, Vec<u8>)>,
        level: Option<String>,
        mut referred_files: ReferredFiles,
    ) -> Fallible<Self> {
        watched(py, None, |watch| {
            let (legend_name, legend) = match legend {
                Some((name, toml)) => {
                    let legend =
                        Legend::read(&toml[..]).map_err(|error| Fault::reading(&name, &error))?;
                    (name, legend)
                }
                None => (String::new(), Legend::default()),
            };
            let levels = files::read(&path, text, &legend, &mut referred_files, watch)
                .map_err(|error| Fault::reading(&name, &error))?;
            let mut unmatched = Unmatched::new(&legend);
            for contents in &levels {
                unmatched.add(contents);
            }
            let contents = pick_level(levels, level.as_deref())
                .map_err(|cause| Fault::value("level", cause))?;

            let mut warnings = warning_texts(&name, contents.warnings());
            warnings.extend(warning_texts(&legend_name, &unmatched.warnings()));
            let named = NamedLevel { file: name, contents };
            Ok(Self { named, legend, referred_files, warnings })
        })
    }

    #[getter]
    fn shape(&self) -> [usize; 3] {
        self.named.level().shape()
    }

    /// The path and the bytes of each other file that was read.
    fn referred_files(&self) -> Vec<(&OsStr, &[u8])> {
        self.referred_files.iter().map(|(path, bytes)| (path.as_os_str(), &bytes[..])).collect()
    }

    /// The argument and the name of each lock that `rules` name, but that is not in the level.
    fn absent_locks(
        &self,
        py: Python<'_>,
        rules: &LevelRules,
    ) -> Fallible<Vec<(&'static str, String)>> {
        let mut locks = rules.locks(&self.legend)?;
        py.detach(|| locks.cross_off(&self.named.contents));
        let absent = locks.with_options().into_iter();
        Ok(absent.map(|(argument, name)| (argument, name.to_owned())).collect())
    }

    fn check<'py>(
        &self,
        py: Python<'py>,
        rules: &LevelRules,
        bar: Bar,
    ) -> Fallible<Bound<'py, PyDict>> {
        Ok(fields(py, &self.run_check(py, rules, bar)?, &self.named.contents)?)
    }

    /// The best walk that was found, and a lower bound if that is not known to be the shortest.
    fn route(
        &self,
        py: Python<'_>,
        rules: &LevelRules,
        bar: Bar,
    ) -> Fallible<(Option<LevelRoute>, Option<usize>)> {
        watched(py, bar, |watch| {
            let options = self.options(rules, watch)?;
            Ok(match self.named.level().route(&options).map_err(|error| self.fault(error))? {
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
        let findings = self.run_check(py, rules, None)?;
        Ok(py.detach(|| pictures::svg(&check_figure(&self.named, &findings))))
    }

    /// The plain report. As for [`Self::check_svg`], the check is made again.
    fn check_report(&self, py: Python<'_>, rules: &LevelRules) -> Fallible<String> {
        let findings = self.run_check(py, rules, None)?;
        let mut report = Vec::new();
        py.detach(|| write_report(&mut report, &self.named, &findings, ADVICE))?;
        Ok(String::from_utf8_lossy(&report).into_owned())
    }

    fn route_svg(&self, py: Python<'_>, route: &LevelRoute, is_shortest: bool) -> Fallible<String> {
        py.detach(|| Ok(pictures::svg(&route_figure(&self.named, &route.0, is_shortest)?)))
    }
}

impl Level {
    fn options(&self, rules: &LevelRules, watch: &Watch) -> Fallible<Options> {
        let options = rules.options().on_progress(watch.hook());
        Ok(rules.locks(&self.legend)?.apply(options, &self.named.contents))
    }

    fn run_check(&self, py: Python<'_>, rules: &LevelRules, bar: Bar) -> Fallible<Findings<'_>> {
        watched(py, bar, |watch| {
            let options = self.options(rules, watch)?;
            Findings::search(self.named.level(), &options).map_err(|error| self.fault(error))
        })
    }

    /// An error of the engine, in the terms of the file and the arguments.
    fn fault(&self, error: Error) -> Fault {
        let complaint = self.named.complaint(&error, "goal");
        match error {
            Error::Memory { .. } | Error::Cancelled => error.into(),
            Error::NoGoal { .. } => Fault::value("goal", complaint.message),
            _ => {
                let message =
                    located(&self.named.file, complaint.place.as_ref(), &complaint.message);
                PyValueError::new_err(message).into()
            }
        }
    }
}
