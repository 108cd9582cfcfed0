//! Tables of queries, and Moving AI scenarios.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use gaemi::format::{surface, volume};
use gaemi_fuzz::{check_stream, summaries};

/// A table's rows depend on the number of axes, and on the world that its points may be in.
static VOLUMES: LazyLock<[volume::Contents; 4]> = LazyLock::new(|| {
    let maps = ["height 2\nwidth 4\nmap\n..WW\n.@WW\n", "voxel 4 4 4\n1 1 1\n"];
    let placed = [
        &include_bytes!("../../crates/gaemi/tests/data/frames/scan.nii")[..],
        include_bytes!("../../crates/gaemi/tests/data/frames/degrees.tif"),
    ];
    let read =
        |file: &[u8], options| volume::read(Cursor::new(file), &options).expect("it is valid");
    let [flat, solid] = maps.map(|map| read(map.as_bytes(), volume::Options::new()));
    let [scan, map] = placed.map(|file| read(file, volume::Options::new().costs(true).world(true)));
    [flat, solid, scan, map]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for contents in VOLUMES.iter() {
        let ends = |query: volume::Query| [query.start(), query.goal()];
        check_stream(bytes, |input| summaries(volume::queries(input, contents), ends));
    }
    let ends = |query: surface::Query| [query.start(), query.goal()];
    check_stream(bytes, |input| summaries(surface::queries(input), ends));
});
