//! Sources: tables, lists of cells, and label images of any format.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use gaemi::format::volume::{self, Contents, Options, SourceOptions};
use gaemi::volume::Sources;
use gaemi_fuzz::{check_warnings, checked, impatient_hook};

/// An array must have its volume's shape, and these are the shapes of the first inputs.
static VOLUMES: LazyLock<[Contents; 6]> = LazyLock::new(|| {
    let read = |file: &[u8], options: Options| {
        volume::read(Cursor::new(file), &options.costs(true)).expect("it is valid")
    };
    let in_world = || Options::new().world(true);
    [
        read(&[1; 65], Options::new().shape(&[5, 13])),
        read(&[1; 24], Options::new().shape(&[2, 3, 4])),
        read(include_bytes!("../../crates/gaemi/tests/data/frames/scan.nii"), Options::new()),
        read(include_bytes!("../../crates/gaemi/tests/data/frames/north-up.tif"), Options::new()),
        read(include_bytes!("../../crates/gaemi/tests/data/frames/scan.nii"), in_world()),
        read(include_bytes!("../../crates/gaemi/tests/data/frames/degrees.tif"), in_world()),
    ]
});

/// The number of sources, unless the file is refused.
fn count(bytes: &[u8], about: &Contents, wants_labels: bool) -> Option<usize> {
    let options = SourceOptions::new().labels(wants_labels).on_progress(impatient_hook());
    let mut sources = Sources::new();
    let result = volume::read_sources_from(Cursor::new(bytes), about, &mut sources, &options);
    check_warnings(&checked(result)?);
    Some(sources.len())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for about in VOLUMES.iter() {
        assert_ne!(count(bytes, about, false), Some(0));
        assert_ne!(count(bytes, about, true), Some(0));
    }
});
