//! What every reader must do with any bytes: end without a panic, say nothing that a terminal would
//! act on, and give the same answer however the bytes arrive.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use gaemi::Progress;
use gaemi::format::level::{self, Contents, Legend, Unmatched};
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

/// Checks all that is said about levels that were read with `legend`.
pub fn check_levels(levels: Result<Vec<Contents>, Error>, legend: &Legend) {
    let mut unmatched = Unmatched::new(legend);
    for contents in checked(levels).unwrap_or_default() {
        unmatched.add(&contents);
        checked(unmatched.check_alone(&contents));
        check_warnings(contents.warnings());
        let last_cell = contents.level().shape().map(|side| side - 1);
        if let Some(words) = contents.describe(last_cell, None) {
            check_message(&words, contents.locate(last_cell, None).1.as_ref());
        }
    }
    checked(unmatched.check());
    check_warnings(&unmatched.warnings());
}

/// Reads the editor's file `name` as it is, joined, and as its one `part`. `open` gives its files.
pub fn check_editor_file<R: Read>(name: &str, part: &str, open: impl Fn(&Path) -> io::Result<R>) {
    static LEGENDS: LazyLock<[Legend; 2]> = LazyLock::new(|| {
        let with_locks = &include_bytes!("../../crates/gaemi/tests/data/tiled/legend.toml")[..];
        let with_shapes = &include_bytes!("../seeds/legend/selectors.toml")[..];
        [with_locks, with_shapes].map(|file| Legend::read(file).expect("the legend is valid"))
    });
    for legend in LEGENDS.iter() {
        check_levels(level::read_with(name, legend, &open), legend);
    }
    let [with_locks, with_shapes] = &*LEGENDS;
    checked(level::read_level(name, part, with_locks, &open));
    checked(level::read_joined(&[name], with_shapes, &open));
    checked(level::sketch::sketch(&[name.as_ref()], 0, with_shapes, &open));
}

/// Reads `bytes` in the place of each file of a Tiled game in turn. The reader tells XML from JSON by
/// the contents.
pub fn check_tiled(bytes: &[u8]) {
    macro_rules! saved {
        ($name:literal) => {
            include_bytes!(concat!("../../crates/gaemi/tests/data/tiled/", $name))
        };
    }
    // Each has its name, its usual contents, and the file that is read to get to it.
    let files: [(&str, &[u8], &str); 10] = [
        ("csv.tmx", saved!("csv.tmx"), "csv.tmx"),
        ("stone.tsx", saved!("stone.tsx"), "csv.tmx"),
        ("props.tsj", saved!("props.tsj"), "csv.tmx"),
        ("key.tx", saved!("key.tx"), "csv.tmx"),
        ("start.tj", saved!("start.tj"), "csv.tmx"),
        ("game.tiled-project", include_bytes!("../seeds/tmj/game.tiled-project"), "csv.tmx"),
        ("types.xml", include_bytes!("../seeds/tmx/types.xml"), "csv.tmx"),
        ("game.world", include_bytes!("../seeds/tmj/game.world"), "game.world"),
        ("turned.tmx", saved!("turned-orthogonal.tmx"), "game.world"),
        ("room1_0.json", saved!("turned-orthogonal.tmj"), "room1_0.json"),
    ];
    for (replaced, _, main) in files {
        let mut game = BTreeMap::from(files.map(|(name, contents, _)| (name.into(), contents)));
        game.insert(replaced.into(), bytes);
        check_editor_file(main, "csv.tmx", |path| level::open_in_memory(&game, path));
    }
}
