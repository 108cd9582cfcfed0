//! The `gaemi` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    exit_instead_of_aborting();
    ExitCode::from(gaemi_cli::run(std::env::args_os()))
}

/// Ends the process with status 2 where it would abort.
///
/// Allocations that grow with the input give an error, but the one that finds memory used up may be
/// a small one. Rust then prints "memory allocation of N bytes failed" and raises `SIGABRT`. This is
/// not in the library, whose host may have its own use for that signal.
#[cfg(unix)]
fn exit_instead_of_aborting() {
    use std::sync::atomic::AtomicBool;

    const STATUS: i32 = 2;
    static ALWAYS: AtomicBool = AtomicBool::new(true);
    // Without the handler, the command still works.
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        STATUS,
        &ALWAYS,
    );
}
