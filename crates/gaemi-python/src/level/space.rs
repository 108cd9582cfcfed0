//! A level with its legend, and the questions that it answers.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use gaemi::Error;
use gaemi::format::ErrorKind;
use gaemi::format::level::{Contents, Legend, LockNames, UnknownLock, Unmatched};
use gaemi::level::{Goal, Moves, Options, Start};
use gaemi_draw::level::NamedLevel;
use gaemi_draw::text::{listed, printable};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::answers::{CheckedLevel, LevelCheck, LevelRoute};
use super::files::{LegendFile, Opener, ReferredFiles, read_legend};
use crate::errors::{Fallible, Fault, located, warning_texts};
use crate::watch::{Bar, watched};

#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct Level {
    named: Arc<NamedLevel>,
    /// As the user gave it. The level's own has the kinds of each lock too.
    legend: Legend,
    referred_files: ReferredFiles,
    /// The warnings about the files and the legend.
    #[pyo3(get)]
    warnings: Vec<String>,
}

/// The rules of one check or route, for one level.
#[pyclass(frozen, module = "gaemi._core")]
pub(crate) struct LevelRules {
    options: Options,
    /// The argument and the name of each lock that is named, but that is not in the level.
    #[pyo3(get)]
    absent_locks: Vec<(&'static str, String)>,
}

#[pymethods]
impl Level {
    /// `text` is the file at `path`, unless maps are `joined`: then `path` is only their name. With
    /// `referred_files`, nothing is looked for on the disk.
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        text: &[u8],
        legend: Option<LegendFile>,
        level: Option<String>,
        joined: Vec<PathBuf>,
        referred_files: Option<ReferredFiles>,
    ) -> Fallible<Self> {
        let name = path.to_string_lossy().into_owned();
        watched(py, None, |watch| {
            let (legend_name, legend) = read_legend(legend)?;
            let uses_disk = referred_files.is_none();
            let referred = referred_files.unwrap_or_default();
            let mut opener = Opener { path: &path, text, referred, uses_disk, watch };
            let levels = opener.read(&legend, level.as_deref(), &joined);
            let contents = only_level(levels.map_err(|error| match error.kind() {
                ErrorKind::NoSuchLevel => Fault::value("level", error),
                _ => Fault::reading(&name, &error),
            })?)?;
            let mut unmatched = Unmatched::new(&legend);
            unmatched.add(&contents);
            unmatched.check().map_err(|error| Fault::reading(&legend_name, &error))?;

            let mut warnings = warning_texts(&name, contents.warnings());
            warnings.extend(warning_texts(&legend_name, &unmatched.warnings()));
            let named = Arc::new(NamedLevel { file: name, contents });
            Ok(Self { named, legend, referred_files: opener.referred, warnings })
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

    /// Takes the keyword arguments of the same names. The package has checked `goal`, `moves` and
    /// `start`.
    #[expect(clippy::too_many_arguments)]
    fn rules(
        &self,
        py: Python<'_>,
        goal: &str,
        spent: Vec<String>,
        holding: Vec<String>,
        moves: u8,
        start: &str,
        max_states: Option<usize>,
    ) -> Fallible<LevelRules> {
        let goal = match goal {
            "treasure" => Goal::Treasure,
            "keys" => Goal::Keys,
            _ => Goal::Exit,
        };
        let mut options = Options::new()
            .goal(goal)
            .moves(if moves == 8 { Moves::Eight } else { Moves::Four })
            .start(if start == "outside" { Start::Outside } else { Start::Tile });
        if let Some(states) = max_states {
            options = options.max_states(states);
        }
        let refuse = |unknown: UnknownLock| Fault::value(unknown.option, printable(&unknown.cause));
        let mut locks = LockNames::new(&self.legend, &holding, &spent).map_err(refuse)?;
        let options = locks.apply(options, &self.named.contents);

        py.detach(|| locks.remove_present(&self.named.contents));
        locks.refuse_absent(&self.legend).map_err(refuse)?;
        let absent = locks.with_options().into_iter();
        let absent_locks = absent.map(|(argument, name)| (argument, name.to_owned())).collect();
        Ok(LevelRules { options, absent_locks })
    }

    fn check(&self, py: Python<'_>, rules: &LevelRules, bar: Bar) -> Fallible<LevelCheck> {
        watched(py, bar, |watch| {
            let options = rules.options.clone().on_progress(watch.hook());
            let level = Arc::clone(&self.named);
            let checked = CheckedLevel::try_new(level, |level| level.contents.check(&options));
            checked.map(LevelCheck).map_err(|error| self.fault(error))
        })
    }

    fn route(&self, py: Python<'_>, rules: &LevelRules, bar: Bar) -> Fallible<LevelRoute> {
        watched(py, bar, |watch| {
            let options = rules.options.clone().on_progress(watch.hook());
            let answer = self.named.contents.route(&options).map_err(|error| self.fault(error))?;
            Ok(LevelRoute { level: Arc::clone(&self.named), answer })
        })
    }
}

fn only_level(mut levels: Vec<Contents>) -> Fallible<Contents> {
    const MOST_NAMES: usize = 20;
    if levels.len() == 1 {
        return Ok(levels.remove(0));
    }
    let names = levels.iter().filter_map(Contents::name).map(|name| format!("`{name}`"));
    let names = printable(&listed(names, "or", MOST_NAMES));
    Err(Fault::value("level", format!("the file has {} levels; expected {names}", levels.len())))
}

impl Level {
    /// An error of the engine, in the terms of the file and the arguments.
    fn fault(&self, error: Error) -> Fault {
        let explained = self.named.explain(&error, "goal");
        match error {
            Error::Memory { .. } | Error::Cancelled => error.into(),
            Error::NoGoal { .. } => Fault::value("goal", explained.message),
            _ => {
                let message =
                    located(&self.named.file, explained.place.as_ref(), &explained.message);
                PyValueError::new_err(message).into()
            }
        }
    }
}
