//! The name of a type and a list of open values, a line each, and then raw samples.

#![no_main]

use gaemi::format::volume::Options;
use gaemi_fuzz::{check_volume, checked};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let mut next_line = || String::from_utf8_lossy(parts.next().unwrap_or_default());
    let dtype = checked(next_line().parse());
    let open = checked(next_line().parse());
    if let (Some(dtype), Some(open), Some(samples)) = (dtype, open, parts.next()) {
        check_volume(samples, Options::new().shape(&[2, 2]).dtype(dtype).open(open));
    }
});
