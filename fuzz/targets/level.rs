//! Levels drawn as text, in the usual alphabet and in one beyond ASCII.

#![no_main]

use std::sync::LazyLock;

use gaemi::format::level::{self, Legend};
use gaemi_fuzz::{check_stream, check_warnings, checked};

static LEGENDS: LazyLock<[Legend; 2]> = LazyLock::new(|| {
    let wide = Legend::read(&include_bytes!("../seeds/legend/wide.toml")[..]);
    [Legend::default(), wide.expect("the legend is valid")]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for legend in LEGENDS.iter() {
        checked(level::sketch::sketch(&["level.txt".as_ref()], 0, legend, |_| Ok(bytes)));
        check_stream(bytes, |input| {
            let contents = checked(level::read(input, legend))?;
            check_warnings(contents.warnings());
            let last_cell = contents.level().shape().map(|side| side - 1);
            Some((contents.place(last_cell), contents.into_level()))
        });
    }
});
