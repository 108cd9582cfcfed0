//! MagicaVoxel's models and scenes.

#![no_main]

use gaemi_fuzz::{check_mask_and_scan, if_format};
use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let is_vox = bytes.starts_with(b"VOX ");
    if_format(is_vox, || check_mask_and_scan(bytes))
});
