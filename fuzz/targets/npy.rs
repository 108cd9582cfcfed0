//! NumPy's arrays, and archives of them.

#![no_main]

use gaemi_fuzz::{check_mask_and_scan, if_format};
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let is_npy = bytes.starts_with(b"\x93NUMPY") || bytes.starts_with(b"PK");
    if_format(is_npy, || check_mask_and_scan(bytes))
});
