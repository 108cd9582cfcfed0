//! The buildings of the escape problem.

#![no_main]

use gaemi::format::escape::{self, Case};
use gaemi_fuzz::{check_stream, summaries};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let summarise = |case: Case| (case.volume().clone(), case.start(), case.exit());
    check_stream(bytes, |input| summaries(escape::read(input), summarise));
});
