//! TIFF stacks, with their descriptions.

#![no_main]

use gaemi_fuzz::{check_mask_and_scan, if_format};
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let is_tiff = bytes.starts_with(b"II") || bytes.starts_with(b"MM");
    if_format(is_tiff, || check_mask_and_scan(bytes))
});
