//! LDtk projects. What follows the first zero byte is the file of each external level.

#![no_main]

use std::path::Path;

use gaemi_fuzz::check_editor_file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let project = parts.next().unwrap_or_default();
    let level = parts.next().unwrap_or_default();
    let open = |path: &Path| Ok(if path == "world.ldtk" { project } else { level });
    check_editor_file("world.ldtk", "a", open);
});
