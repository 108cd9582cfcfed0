//! Reads the levels of a run, after making sure that the legend and the named locks fit them.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gaemi::batch;
use gaemi::format::ErrorKind;
use gaemi::format::level::{self as reader, Contents, LockNames, Unmatched};
use gaemi_draw::Framing::Cropped;
use gaemi_draw::level::{NamedLevel, plain_figure};

use super::folders;
use super::rules::Rules;
use crate::args::Common;
use crate::drawings::{DrawArgs, Drawings};
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::output::{Files, Output};
use crate::report;

type Levels = Result<Vec<NamedLevel>, Failure>;

/// Several threads may read with it at once.
pub(super) struct Loader<'a> {
    /// What there is to [`read`](Self::read). With `--join`, that is one name for all the maps.
    pub(super) files: Vec<PathBuf>,
    /// The maps of `--join`.
    joined: Vec<PathBuf>,
    rules: &'a Rules,
    selectors: Unmatched,
    output: Option<&'a Path>,
    picture: Option<&'a Path>,
    /// What [`survey`](Self::survey) has read of the first file, and of any that cannot be read twice.
    kept: Mutex<HashMap<PathBuf, Levels>>,
    /// Every map asks for the projects in its folder, which may have thousands of files.
    projects: Mutex<HashMap<PathBuf, Vec<u8>>>,
}

impl<'a> Loader<'a> {
    /// `paths` are files and folders. `-`, or none, is standard input.
    pub(super) fn new(
        paths: &[PathBuf],
        rules: &'a Rules,
        common: &'a Common,
        draw: &'a DrawArgs,
    ) -> Result<Self, Failure> {
        let mut loader = Self {
            files: folders::expand(paths, rules)?,
            joined: Vec::new(),
            rules,
            selectors: Unmatched::new(&rules.legend),
            output: common.output.as_deref(),
            picture: draw.picture(),
            kept: Mutex::default(),
            projects: Mutex::default(),
        };
        if loader.files != paths {
            loader.protect(loader.files.clone())?;
        }
        if rules.is_joined {
            let mut name = paths.first().unwrap_or(&loader.files[0]).clone();
            if paths.len() > 1 {
                name.as_mut_os_string().push(format!(" and {} more", paths.len() - 1));
            }
            loader.joined = std::mem::replace(&mut loader.files, vec![name]);
        }
        Ok(loader)
    }

    /// Refuses a run that would write over one of these `inputs`, which no argument names.
    fn protect(&self, inputs: Vec<PathBuf>) -> Result<(), Failure> {
        if inputs.is_empty() {
            return Ok(());
        }
        let output = self.output.map(Path::to_owned);
        let picture = self.picture.map(Path::to_owned);
        Files { inputs, output, picture, nearest: None }.check_no_overlap()
    }

    /// Reads files until every selector and every named lock has turned up. Refuses those that do
    /// not, or warns of them, and returns the number of warnings. This comes before any verdict,
    /// since a typo could make a level look safe.
    pub(super) fn survey(&self, threads: usize) -> Result<usize, Failure> {
        let unseen = Mutex::new((self.selectors.clone(), self.rules.locks.clone()));
        let look_at = |path: &PathBuf, unread: &mut Vec<Failure>| -> Result<(), Failure> {
            let is_settled = |(selectors, locks): &(Unmatched, LockNames)| {
                selectors.is_settled() && locks.with_options().is_empty()
            };
            if is_settled(&locked(&unseen)) {
                return Ok(());
            }
            let levels = self.read_unchecked(path);
            unread.extend(levels.as_ref().err().cloned());
            for level in levels.iter().flatten() {
                let (selectors, locks) = &mut *locked(&unseen);
                selectors.add(&level.contents);
                locks.remove_present(&level.contents);
            }
            if *path == self.files[0] || path == "-" || !path.is_file() {
                locked(&self.kept).insert(path.clone(), levels);
            }
            Ok(())
        };
        let mut unread = Vec::new();
        let collect = |errors: &[Failure]| {
            unread.extend_from_slice(errors);
            Ok(())
        };
        batch::in_order(&self.files, threads, || Ok(&look_at), collect)?;

        let (selectors, locks) = &*locked(&unseen);
        let legend_name = self.rules.legend_name.as_deref().unwrap_or_default();
        let fit = selectors.check().map_err(|error| Failure::reading(legend_name, &error));
        if let Err(error) = fit.and(locks.refuse_absent(&self.rules.legend).map_err(Failure::from))
        {
            // What is missing may be in one of these.
            unread.iter().for_each(report::error);
            return Err(error);
        }
        if !unread.is_empty() {
            return Ok(0);
        }
        let warnings = selectors.warnings();
        report::warnings(legend_name, &warnings);
        let locks = locks.with_options();
        for (option, name) in &locks {
            let message = "no level of this run has a key or a door of that lock";
            report::warning(&format!("--{option} {name}"), None, message);
        }
        Ok(warnings.len() + locks.len())
    }

    /// The levels of one of the `files`, or the one that `--level` names. If this file lacks that
    /// one, it is an error only if it is the only file.
    pub(super) fn read(&self, path: &Path) -> Levels {
        let levels = self.read_unchecked(path)?;
        if let Some(NamedLevel { file, contents }) = levels.first() {
            self.selectors.check_alone(contents).map_err(|error| Failure::reading(file, &error))?;
        }
        Ok(levels)
    }

    fn read_unchecked(&self, path: &Path) -> Levels {
        if let Some(levels) = locked(&self.kept).remove(path) {
            return levels;
        }
        let file = input::name_of(path);
        let levels = self.read_contents(path, &file)?;
        Ok(levels.into_iter().map(|contents| NamedLevel { file: file.clone(), contents }).collect())
    }

    /// Reads a file, with all that it refers to.
    fn read_contents(&self, path: &Path, name: &str) -> Result<Vec<Contents>, Failure> {
        let Rules { legend, level_name, is_joined, .. } = self.rules;
        let mut source = if *is_joined { None } else { Some(Input::open(Some(path))?.source) };
        let mut referred_to = Vec::new();
        let open = |wanted: &Path| -> io::Result<Box<dyn Read>> {
            if let Some(source) = source.take_if(|_| wanted == path) {
                return Ok(Box::new(source));
            }
            if wanted.ends_with("*.tiled-project") {
                return Ok(Box::new(Cursor::new(self.list_projects(wanted)?)));
            }
            referred_to.push(wanted.to_owned());
            reader::open_on_disk(wanted)
        };
        let levels = match level_name {
            Some(level) => reader::read_level(path, level, legend, open).map(|one| vec![one]),
            None if *is_joined => {
                reader::read_joined(&self.joined, legend, open).map(|one| vec![one])
            }
            None => reader::read_with(path, legend, open),
        };
        self.protect(referred_to)?;
        levels.or_else(|error| match error.kind() {
            ErrorKind::NoSuchLevel if self.files.len() > 1 => Ok(Vec::new()),
            ErrorKind::NoSuchLevel => Err(Failure::about(name, format!("--level: {error}"))),
            _ => Err(Failure::reading(name, &error)),
        })
    }

    fn list_projects(&self, pattern: &Path) -> io::Result<Vec<u8>> {
        let mut projects = locked(&self.projects);
        if !projects.contains_key(pattern) {
            let names = io::read_to_string(reader::open_on_disk(pattern)?)?;
            projects.insert(pattern.to_owned(), names.into());
        }
        Ok(projects[pattern].clone())
    }

    /// Draws the first file as it was read, and returns the `error` that the survey found.
    pub(super) fn draw_first(&self, drawings: Drawings, error: Failure) -> Failure {
        match self.read_unchecked(&self.files[0]) {
            Ok(levels) if !levels.is_empty() => draw_as_read(&levels, drawings, error),
            _ => error,
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Draws `levels` without an answer, which shows what is wrong with a legend. Returns `error`.
pub(super) fn draw_as_read(levels: &[NamedLevel], drawings: Drawings, error: Failure) -> Failure {
    let offer = |(number, level)| drawings.offer(number, || Ok(plain_figure(level, Cropped)));
    match (1..).zip(levels).try_for_each(offer) {
        Ok(()) => draw_offered(drawings, error),
        Err(_) => error,
    }
}

/// Finishes the drawings of a run that ends with `error`, and returns that. The file of `-o` stays
/// as it was.
pub(super) fn draw_offered(drawings: Drawings, error: Failure) -> Failure {
    if let Err(other) = drawings.finish_figures(Output::stdout()) {
        report::error(&other);
    }
    error
}

/// An error of the engine, in the terms of the file and the flags.
pub(super) fn failure(level: &NamedLevel, error: &gaemi::Error) -> Failure {
    let error = level.explain(error, "--goal");
    Failure::at(&level.file, error.place.as_ref(), error.message)
}
