//! Moving AI's maps. They have no signature, so this also covers how a volume's format is told.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gaemi_fuzz::check_mask_and_scan(bytes));
