//! OBJ meshes. They have no signature, so this also covers how a mesh's format is told.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gaemi_fuzz::check_mesh(bytes));
