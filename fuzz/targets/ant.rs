//! The boxes of the ant problem.

#![no_main]

use gaemi::format::ant::{self, Case, Options};
use gaemi_fuzz::{check_stream, summaries};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let summarise = |case: Case| (case.start(), case.goal());
    check_stream(bytes, |input| summaries(ant::read(input, &Options::new()), summarise));
});
