//! What every reader must do with any bytes: end without a panic, say nothing that a terminal would
//! act on, and give the same answer however the bytes arrive.

use std::fmt::Debug;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use gaemi::Progress;
use gaemi::format::level::{self, Legend};
use gaemi::format::{self, Cases, Error, Place, Warning};
use libfuzzer_sys::Corpus;

/// A few bytes may rightly describe a volume of gigabytes. Its reading is cancelled after so many
/// progress reports, so that only work which cannot be cancelled meets the limits of time and memory.
const MAX_REPORTS: u32 = 20;
/// Building a larger mesh would take the fuzzer's time from the readers.
const MAX_FACES_BUILT: usize = 50;

/// A stream that hands over its bytes a few at a time, as a slow pipe does. No row then fits in one
/// read, so the readers take other paths than for a whole file.
pub struct Pieces<'a> {
    bytes: &'a [u8],
    piece_len: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.piece_len);
        self.bytes.read(&mut buffer[..len])
    }
}

/// Asserts that `read` finds the same in `bytes`, whether they come at once or in pieces.
pub fn check_stream<T: PartialEq + Debug>(bytes: &[u8], read: impl Fn(Pieces) -> T) {
    let at_once = read(Pieces { bytes, piece_len: usize::MAX });
    let in_pieces = read(Pieces { bytes, piece_len: 7 });
    assert_eq!(at_once, in_pieces);
}

/// What `summarise` makes of each case, with `None` for an error. The messages are checked.
pub fn summaries<R: Read, T, S>(
    mut cases: Cases<R, T>,
    summarise: impl Fn(T) -> S,
) -> Vec<Option<S>> {
    let found = cases.by_ref().map(|case| checked(case).map(&summarise)).collect();
    check_warnings(&cases.take_warnings());
    found
}

/// The value, or `None` once the error's message is checked.
pub fn checked<T>(result: Result<T, Error>) -> Option<T> {
    if let Err(error) = &result {
        check_message(error.message(), error.place());
    }
    result.ok()
}

/// Checks the message of each warning.
pub fn check_warnings(warnings: &[Warning]) {
    for warning in warnings {
        check_message(warning.message(), warning.place());
    }
}

fn check_message(message: &str, place: Option<&Place>) {
    assert!(!message.is_empty());
    assert!(!message.contains(char::is_control), "{message:?}");
    if let Some(place) = place {
        assert!(!place.excerpt().contains(char::is_control), "{place:?}");
        assert!(place.excerpt().get(place.span()).is_some(), "{place:?}");
    }
}

/// Keeps a target to its own format, which the readers tell from the contents.
pub fn if_format(is_format: bool, check: impl FnOnce()) -> Corpus {
    if !is_format {
        return Corpus::Reject;
    }
    check();
    Corpus::Keep
}

/// A progress hook that cancels after [`MAX_REPORTS`].
pub fn impatient_hook() -> impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static {
    let reports = AtomicU32::new(0);
    move |_| {
        if reports.fetch_add(1, Ordering::Relaxed) < MAX_REPORTS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

/// Reads a volume with `options`.
pub fn check_volume(bytes: &[u8], options: format::volume::Options) {
    let options = options.on_progress(impatient_hook());
    if let Some(contents) = checked(format::volume::read(Cursor::new(bytes), &options)) {
        check_warnings(contents.warnings());
        let shape = contents.volume().shape();
        assert!(contents.axes() == 3 || (contents.axes() == 2 && shape[0] == 1));
        // A map's CRS and transform go from the file into a search and an answer.
        let _ = gaemi::volume::Solver::new(contents.volume(), &contents.search_options());
        let _ = format::write::tiff(std::io::sink(), &[1, 1, 1], &[0], contents.placement());
    }
}

/// Reads a volume as a mask, as a scan with chosen values, and with a frame that lifts its doubts.
pub fn check_mask_and_scan(bytes: &[u8]) {
    let mask = format::volume::Options::new();
    let scan = mask.clone().open("1:100,200".parse().expect("the values are valid"));
    check_volume(bytes, mask);
    check_volume(bytes, scan.clone());
    check_volume(bytes, scan.clone().band(2));
    check_volume(bytes, scan.axes("zyx").spacing([1.0]));
}

/// Reads a mesh, and builds it if it is small.
pub fn check_mesh(bytes: &[u8]) {
    let Some(contents) = checked(format::surface::read(Cursor::new(bytes))) else { return };
    check_warnings(contents.warnings());
    let builder = contents.into_builder();
    if builder.face_count() <= MAX_FACES_BUILT
        && let Ok(mesh) = builder.finish()
    {
        assert!(mesh.faces().flatten().all(|corner| corner < mesh.vertices().len()));
        assert!(mesh.bounds().as_flattened().iter().all(|bound| bound.is_finite()));
    }
}

/// Reads the editor's file `name`, and gets the bytes of each file that is needed from `open`.
pub fn check_editor_file<'a>(name: &str, open: impl Fn(&Path) -> &'a [u8]) {
    static LEGEND: LazyLock<Legend> = LazyLock::new(|| {
        let legend = include_bytes!("../../crates/gaemi/tests/data/tiled/legend.toml");
        Legend::read(&legend[..]).expect("the legend is valid")
    });
    let levels = checked(level::read_with(name, &LEGEND, |path| Ok(open(path))));
    for contents in levels.unwrap_or_default() {
        check_warnings(contents.warnings());
        let last_cell = contents.level().shape().map(|side| side - 1);
        if let Some(words) = contents.describe(last_cell, None) {
            check_message(&words, contents.place(last_cell).as_ref());
        }
    }
}

/// Reads `bytes` in the place of each file of a Tiled map in turn: the map, its tilesets and its
/// templates. The reader tells XML from JSON by the contents.
pub fn check_tiled(bytes: &[u8]) {
    macro_rules! saved {
        ($name:literal) => {
            ($name, include_bytes!(concat!("../../crates/gaemi/tests/data/tiled/", $name)))
        };
    }
    let files: [(&str, &[u8]); 5] = [
        saved!("csv.tmx"),
        saved!("stone.tsx"),
        saved!("props.tsj"),
        saved!("key.tx"),
        saved!("start.tj"),
    ];
    for (replaced, _) in files {
        check_editor_file("csv.tmx", |path| {
            let saved = files.iter().find(|&&(name, _)| name != replaced && path == name);
            saved.map_or(bytes, |&(_, contents)| contents)
        });
    }
}
