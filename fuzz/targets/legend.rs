//! Legends, each then used to read a text, a Tiled map and an LDtk project.

#![no_main]

use gaemi::format::level::{self, Legend};
use gaemi_fuzz::{check_levels, checked};

const FILES: [(&str, &[u8]); 3] = [
    ("tower.txt", include_bytes!("../../examples/tower.txt")),
    ("map.tmx", include_bytes!("../../crates/gaemi/tests/data/tiled/resolved.tmx")),
    ("world.ldtk", include_bytes!("../seeds/ldtk/free.ldtk")),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(legend) = checked(Legend::read(bytes)) {
        for (name, file) in FILES {
            check_levels(level::read_with(name, &legend, |_| Ok(file)), &legend);
        }
    }
});
