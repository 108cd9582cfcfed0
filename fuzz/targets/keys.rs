//! The maps of the keys problem.

#![no_main]

use gaemi::format::keys::{self, Case};
use gaemi_fuzz::{check_stream, summaries};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let summarise = |case: Case| (case.level().clone(), format!("{:?}", case.options()));
    check_stream(bytes, |input| summaries(keys::read(input), summarise));
});
