//! Legends, each then used to read a level.

#![no_main]

use gaemi::format::level::{self, Legend};
use gaemi_fuzz::checked;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(legend) = checked(Legend::read(bytes)) {
        checked(level::read(&include_bytes!("../../examples/tower.txt")[..], &legend));
    }
});
