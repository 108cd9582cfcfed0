//! The values of the command's flags: cells, regions, points, lists and views. Nothing is run.

#![no_main]

use std::sync::{LazyLock, Mutex};

libfuzzer_sys::fuzz_target!(|line: &str| {
    let words = ["gaemi"].into_iter().chain(line.split(' '));
    // Building the definition takes far longer than parsing a line.
    static DEFINITION: LazyLock<Mutex<clap::Command>> =
        LazyLock::new(|| Mutex::new(gaemi_cli::definition()));
    // A refusal is as good as a match.
    let _ = DEFINITION.lock().expect("no run has panicked").try_get_matches_from_mut(words);
});
