//! What the terminal that shows a drawing is like: its width, and whether it takes colour.

use std::io;

use anstream::{AutoStream, ColorChoice};
use gaemi_draw::Terminal;
use terminal_size::terminal_size_of;

/// The width for a file or a pipe, unless `COLUMNS` gives one.
const DEFAULT_WIDTH: usize = 100;

/// The terminal behind standard error, or behind standard output.
pub(crate) fn detect(is_stderr: bool) -> Terminal {
    let colour = if is_stderr {
        AutoStream::choice(&io::stderr())
    } else {
        AutoStream::choice(&io::stdout())
    };
    let size =
        if is_stderr { terminal_size_of(io::stderr()) } else { terminal_size_of(io::stdout()) };
    let width = match size {
        Some((width, _)) => usize::from(width.0),
        None => columns_variable().unwrap_or(DEFAULT_WIDTH),
    };
    Terminal::new(width, colour != ColorChoice::Never)
}

fn columns_variable() -> Option<usize> {
    std::env::var("COLUMNS").ok()?.parse().ok()
}
