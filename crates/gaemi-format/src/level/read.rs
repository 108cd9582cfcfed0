//! The ways to read a level.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::contents::{Contents, Source};
use super::drawing::Drawing;
use super::editor::scene::Map;
use super::editor::{self, Document};
use super::legend::Legend;
use super::open::open_on_disk;
use super::role::Role;
use super::select::build::{Built, build};
use super::select::pick::select;
use super::select::raster::CellBudget;
use super::select::vocabulary::{Matches, inventory, listed};
use super::text;
use crate::message::{Message, quoted};
use crate::text::Scanner;
use crate::{Error, ErrorKind};
use gaemi_core::level::Tile;
use gaemi_core::memory;

/// Reads a level that is drawn as text. The [module's page](super) has an example.
///
/// A line of only spaces is an empty line, unless the legend makes a row of it: spaces are ground, or
/// they are wall and either fill the level's width or are in a level without stairs.
///
/// # Errors
/// If the file is empty or not text, has a symbol that the legend lacks, has several floors but
/// neither stairs nor a link between them, has a link with too few or too many ends, or is nearly
/// all padding. If the legend has only an editor's selectors for a role, or an `at` outside the level.
pub fn read(input: impl Read, legend: &Legend) -> Result<Contents, Error> {
    if let Some(role) = &legend.role_without_symbols {
        let fault = format!(
            " has only selectors for {role}, but this level is text; \
             expected symbols, or a map of Tiled or LDtk"
        );
        return Err(Error::bad_option(Message::from("the ").option("legend").text(fault)));
    }
    let drawing = Drawing::read(&mut Scanner::new(input), legend)?;
    let level = text::build(&drawing, legend)?;
    let warnings = text::warnings(&drawing, &level);
    Ok(Contents { level, legend: legend.clone(), source: Source::Text(drawing), warnings })
}

/// Reads the levels of a file: Tiled's `.tmx`, `.tmj`, `.json` or `.world`, LDtk's `.ldtk`, or else
/// text.
///
/// There is one level, unless an LDtk project has several worlds, a linear layout, or several levels
/// with a start. Before you trust a verdict, ask [`Unmatched`](super::Unmatched) whether the legend
/// fits.
///
/// ```no_run
/// use gaemi::format::level::{self, Legend};
///
/// let legend = Legend::default();
/// for contents in level::read_path("levels/cellar.txt", &legend)? {
///     println!("{:?}", contents.level().shape());
/// }
/// # Ok::<(), gaemi::format::Error>(())
/// ```
///
/// # Errors
/// For a text, as for [`read`]. For an editor's file:
///
/// - if it is broken, or a file that it refers to is missing or not a regular one;
/// - if the legend has only symbols for a role other than floor;
/// - if the selected tiles have different cell sizes, or an item lies outside the maps;
/// - if a door lacks its `kind`, or a switch or a link its target;
/// - if one thing is no wall, door, one-way cell or link only because of letter case or space;
/// - if a cell gets two doors, keys, links or directions, or a link too few or too many ends;
/// - if a level has more than 64 kinds of lock, or the file more than 2^26 cells.
pub fn read_path(path: impl AsRef<Path>, legend: &Legend) -> Result<Vec<Contents>, Error> {
    let path = path.as_ref();
    // The caller's own choice may be a pipe.
    read_with(path, legend, |wanted| {
        if wanted == path { Ok(Box::new(File::open(path)?) as _) } else { open_on_disk(wanted) }
    })
}

/// As [`read_path`], but `open` gives the bytes of each file: first of `path`, then of the maps,
/// tilesets, templates and projects that belong to it. The [module's page](super) has an example.
///
/// `open` is also asked what a folder holds. For a path such as `maps/*.tiled-project`, it gives the
/// names of the files in `maps` with that ending, one a line; `NotFound` means none.
/// [`open_on_disk`] and [`open_in_memory`](super::open_in_memory) do both.
///
/// # Errors
/// As for [`read_path`].
pub fn read_with<R: Read>(
    path: impl AsRef<Path>,
    legend: &Legend,
    mut open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<Vec<Contents>, Error> {
    let path = path.as_ref();
    if editor::is_editors_file(path) {
        levels_of(&editor::read(path, open)?, legend, None)
    } else {
        Ok(vec![read(open(path)?, legend)?])
    }
}

/// As [`read_with`], but reads one `level` alone: a level or a world of LDtk, or a map of a `.world`.
///
/// # Errors
/// As for [`read_path`], or [`ErrorKind::NoSuchLevel`].
pub fn read_level<R: Read>(
    path: impl AsRef<Path>,
    level: &str,
    legend: &Legend,
    open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<Contents, Error> {
    let path = path.as_ref();
    if !editor::is_editors_file(path) {
        return Err(no_such_level(level, &[]));
    }
    let document = editor::read(path, open)?;
    levels_of(&document, legend, Some(level))?.pop().ok_or_else(|| {
        let maps = document.scenes.iter().flat_map(|scene| &scene.maps).map(|map| &map.name);
        let worlds = document.scenes.iter().map(|scene| &scene.name);
        no_such_level(level, &Vec::from_iter(worlds.chain(maps).flatten()))
    })
}

/// As [`read_with`], but all the maps are one level. Each is a floor, in the order of the `paths`,
/// and only links lead from one to another. The maps of a world stay at their positions.
///
/// # Errors
/// As for [`read_path`], or if a file is text.
pub fn read_joined<R: Read>(
    paths: &[impl AsRef<Path>],
    legend: &Legend,
    open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<Contents, Error> {
    let paths: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
    let document = editor::read_joined(&paths, floors_between_maps(legend), open)?;
    Ok(levels_of(&document, legend, None)?.swap_remove(0))
}

/// An empty floor between two joined maps keeps their stairs apart.
pub(super) fn floors_between_maps(legend: &Legend) -> i64 {
    legend.selectors.iter().any(|it| it.role == Role::Tile(Tile::Stairs)).into()
}

fn no_such_level(wanted: &str, names: &[&String]) -> Error {
    let message = if names.is_empty() {
        "the file is one level, which has no name; expected an LDtk project or a `.world`".into()
    } else {
        let names = names.iter().copied().cloned().collect();
        format!("the file has no level {}; expected one of {}", quoted(wanted), listed(&names))
    };
    Error::new(message).with_kind(ErrorKind::NoSuchLevel)
}

/// Builds all the levels of a document, or those of the `wanted` name.
fn levels_of(
    document: &Document,
    legend: &Legend,
    wanted: Option<&str>,
) -> Result<Vec<Contents>, Error> {
    refuse_symbols(document, legend)?;
    let selectors = &legend.selectors;
    // A selector is not wrong for matching only in a level that is not wanted.
    let mut matches = Matches::new(selectors, &document.described_tiles);
    let mut selections = Vec::new();
    for scene in &document.scenes {
        let selection = select(&scene.maps, selectors)?;
        matches.add(&selection);
        memory::push(&mut selections, selection)?;
    }
    // Where the whole file disagrees with a selector, `Unmatched` reports it, and names the legend.
    let is_misspelled = Vec::from_iter(
        selectors.iter().map(|it| it.role.bars() && matches.misspelling(it, selectors).is_some()),
    );

    let mut budget = CellBudget::for_one_file();
    let mut built = Vec::new();
    for (scene, mut selection) in document.scenes.iter().zip(selections) {
        selection.drop_near_misses(&is_misspelled);
        let is_whole = match wanted {
            Some(_) => scene.name.as_deref() == wanted,
            None => !selection.splits(scene, selectors),
        };
        if is_whole {
            memory::push(&mut built, build(&scene.name, &selection, legend, &mut budget)?)?;
            continue;
        }
        let is_wanted = |map: &&Map| wanted.is_none() || map.name.as_deref() == wanted;
        for map in scene.maps.iter().filter(is_wanted) {
            let mut selection = select(std::slice::from_ref(map), selectors)?;
            selection.drop_near_misses(&is_misspelled);
            memory::push(&mut built, build(&map.name, &selection, legend, &mut budget)?)?;
        }
    }

    let matches = Arc::new(matches);
    Ok(memory::collect(built.into_iter().map(|Built { level, legend, source_map, warnings }| {
        let source = Source::Editor { source_map, matches: matches.clone() };
        Contents { level, legend, source, warnings }
    }))?)
}

/// Refuses a legend that was written for text, and lists what selectors could name.
fn refuse_symbols(document: &Document, legend: &Legend) -> Result<(), Error> {
    let fault = if let Some(role) = &legend.role_without_selectors {
        Message::from("the ")
            .option("legend")
            .text(format!(" has only symbols for {role}, but an editor's file has none"))
    } else if legend.selectors.is_empty() {
        Message::from("an editor's file needs a ").option("legend")
    } else {
        return Ok(());
    };
    Err(Error::bad_option(fault.text(format!(
        "; expected selectors, as in `wall = {{ layer = \"walls\" }}`. The file has {}",
        inventory(&document.scenes)
    ))))
}
