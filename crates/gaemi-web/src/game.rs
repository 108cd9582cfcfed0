//! The files of a game, and its levels under a legend.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use gaemi::format::level::{self, Legend, Unmatched};
use gaemi::level::{Goal, Moves, Options};
use gaemi_draw::level::NamedLevel;
use serde::Deserialize;

use crate::message::Message;

#[derive(Default)]
pub(crate) struct Files {
    contents: BTreeMap<PathBuf, Vec<u8>>,
    /// Those that are levels whatever the legend says.
    named: BTreeSet<PathBuf>,
}

impl Files {
    pub(crate) fn add(&mut self, path: PathBuf, bytes: Vec<u8>, is_level: bool) {
        if is_level {
            self.named.insert(path.clone());
        }
        self.contents.insert(path, bytes);
    }

    /// Returns what opens the files of one level.
    ///
    /// A file that was dropped by itself has lost its folder, so it is also found by its name. But it
    /// cannot stand for files of that name in two folders.
    #[expect(clippy::needless_lifetimes, reason = "elided, it would be that of the path")]
    pub(crate) fn opener<'a>(&'a self) -> impl FnMut(&Path) -> io::Result<Box<dyn Read + 'a>> {
        let mut stood_for = BTreeMap::new();
        move |path| {
            level::open_in_memory(&self.contents, path).or_else(|_| {
                let name = PathBuf::from(path.file_name().unwrap_or_default());
                let missing = |_| io::Error::new(ErrorKind::NotFound, "no such file was dropped");
                let file = level::open_in_memory(&self.contents, &name).map_err(missing)?;
                if stood_for.entry(name).or_insert_with(|| path.to_owned()) != path {
                    let cause = "two files have this name; expected the game's whole folder";
                    return Err(io::Error::other(cause));
                }
                Ok(file)
            })
        }
    }

    /// Returns the files that are levels, in the order of their names.
    pub(crate) fn levels(&self, legend: &Legend, is_joined: bool) -> Vec<PathBuf> {
        let all = self.contents.keys().cloned().collect();
        let found = level::levels_among(Path::new(""), all, legend, is_joined, self.opener());
        BTreeSet::from_iter(found.into_iter().chain(self.named.clone())).into_iter().collect()
    }
}

/// Which level is meant, and under which rules.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    /// One file, or all that are joined.
    pub(crate) paths: Vec<PathBuf>,
    /// Among the levels of that file.
    pub(crate) index: usize,
    /// If it is blank, there is none.
    pub(crate) legend: String,
    pub(crate) legend_name: String,
    pub(crate) is_joined: bool,
    goal: GoalName,
    has_diagonals: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum GoalName {
    Exit,
    Treasure,
    Keys,
}

impl Question {
    pub(crate) fn legend(&self) -> Result<Legend, Message> {
        if self.legend.trim().is_empty() {
            return Ok(Legend::default());
        }
        let legend = Legend::read(self.legend.as_bytes());
        legend.map_err(|error| Message::reading(&self.legend_name, &error))
    }

    pub(crate) fn options_for(&self, level: &NamedLevel) -> Options {
        let goal = match self.goal {
            GoalName::Exit => Goal::Exit,
            GoalName::Treasure => Goal::Treasure,
            GoalName::Keys => Goal::Keys,
        };
        let moves = if self.has_diagonals { Moves::Eight } else { Moves::Four };
        let options = Options::new().goal(goal).moves(moves);
        options.spent(level.contents.legend().spent())
    }
}

/// Returns what messages call these files, as the command does.
pub(crate) fn name_of(paths: &[PathBuf]) -> String {
    let first = paths.first().map(|path| path.display().to_string()).unwrap_or_default();
    if paths.len() > 1 { format!("{first} and {} more", paths.len() - 1) } else { first }
}

/// Reads the levels of one file, or joins several.
pub(crate) fn read(
    files: &Files,
    paths: &[PathBuf],
    legend: &Legend,
) -> Result<Vec<NamedLevel>, Message> {
    let file = name_of(paths);
    let open = files.opener();
    let levels = match paths {
        [path] => level::read_with(path, legend, open),
        _ => level::read_joined(paths, legend, open).map(|joined| vec![joined]),
    };
    let levels = levels.map_err(|error| Message::reading(&file, &error))?;
    Ok(levels.into_iter().map(|contents| NamedLevel { file: file.clone(), contents }).collect())
}

/// Refuses `levels` whose own file misspells what bars the way.
pub(crate) fn check_alone(legend: &Legend, levels: &[NamedLevel]) -> Result<(), Message> {
    let unmatched = Unmatched::new(legend);
    levels.iter().try_for_each(|NamedLevel { file, contents }| {
        unmatched.check_alone(contents).map_err(|error| Message::reading(file, &error))
    })
}

/// Refuses a legend that does not fit the game, of which the `levels` are already read. Returns the
/// warnings about it.
pub(crate) fn check_fit(
    files: &Files,
    question: &Question,
    legend: &Legend,
    levels: &[NamedLevel],
) -> Result<Vec<Message>, Message> {
    let mut unmatched = Unmatched::new(legend);
    levels.iter().for_each(|level| unmatched.add(&level.contents));
    if !unmatched.is_settled() {
        // What one level lacks may be in another.
        for path in files.levels(legend, question.is_joined) {
            if !unmatched.is_settled() && !question.paths.contains(&path) {
                let others = read(files, &[path], legend).into_iter().flatten();
                others.for_each(|level| unmatched.add(&level.contents));
            }
        }
    }
    let name = &question.legend_name;
    unmatched.check().map_err(|error| Message::reading(name, &error))?;
    check_alone(legend, levels)?;
    Ok(unmatched.warnings().iter().map(|warning| Message::warning(name, warning)).collect())
}
