//! Pictures of finished answers.
//!
//! An answer to one of the three problems or about a level becomes a [`Figure`], which `svg` and
//! `terminal` can both draw. Volumes and meshes are rendered to an image by `raster`.

pub(crate) mod ant;
mod board;
mod easel;
pub(crate) mod grids;
mod obj;
pub(crate) mod palette;
pub(crate) mod raster;
mod sketch;
mod svg;
pub(crate) mod terminal;

pub(crate) use easel::{DrawArgs, Easel, ViewArgs};

pub(crate) struct Figure {
    /// Users' text may be in this and the notes.
    pub(crate) title: String,
    body: Body,
    notes: Vec<String>,
    /// The route, in the input's own coordinates.
    line: Vec<[f64; 3]>,
}

enum Body {
    Board(board::Board),
    Sketches(Vec<sketch::Sketch>),
}

/// `text` in lines of at most `width` columns, broken at spaces where it has them.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
    let mut lines = vec![String::new()];
    for word in crate::report::plain(text).split(' ') {
        let last = lines.len() - 1;
        match lines[last].width() {
            0 => {}
            used if used + 1 + word.width() <= width => lines[last].push(' '),
            _ => lines.push(String::new()),
        }
        for c in word.chars() {
            let last = lines.len() - 1;
            match lines[last].width() + c.width().unwrap_or(0) > width {
                true => lines.push(c.into()),
                false => lines[last].push(c),
            }
        }
    }
    lines
}
