//! The terminal that text is for, and the ways to lay text out on it.

use anstyle::Style;

use super::xterm;
use crate::palette::Colour;
use crate::text::wrapped;

const LEAST_WIDTH: usize = 20;
const MOST_WIDTH: usize = 1000;
/// Between panels, and between the entries of a legend.
pub(super) const GAP: &str = "   ";

/// The width and the colours of a terminal, as its caller found them. It draws into strings.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    pub(super) width: usize,
    pub(super) has_colour: bool,
}

/// A rectangle of text.
pub(super) struct Panel {
    /// The columns that each line takes, which its colour codes do not count towards.
    pub(super) width: usize,
    pub(super) lines: Vec<String>,
}

impl Terminal {
    /// A terminal that is `width` columns wide. A width below 20 or above 1000 is brought within those.
    pub fn new(width: usize, has_colour: bool) -> Self {
        Self { width: width.clamp(LEAST_WIDTH, MOST_WIDTH), has_colour }
    }

    /// `text` in lines that fit, with its control characters spelled out.
    pub fn paragraph(self, text: &str) -> String {
        wrapped(text, self.width).join("\n") + "\n"
    }

    /// Both colours are set, so that the terminal's own play no part.
    pub(super) fn painted(self, text: &str, foreground: Colour, background: Colour) -> String {
        if !self.has_colour {
            return text.into();
        }
        let style = Style::new()
            .fg_color(Some(xterm::nearest(foreground).into()))
            .bg_color(Some(xterm::nearest(background).into()));
        format!("{style}{text}{style:#}")
    }

    /// `panels` side by side, as many in a row as fit, with a blank line after each row.
    pub(super) fn side_by_side(self, panels: &[Panel]) -> String {
        let mut text = String::new();
        let mut rest = panels;
        while !rest.is_empty() {
            let (row, later) = rest.split_at(self.count_that_fit(rest));
            let height = row.iter().map(|panel| panel.lines.len()).max().unwrap_or(0);
            for index in 0..height {
                let part = |panel: &Panel| match panel.lines.get(index) {
                    Some(line) => line.clone(),
                    None => " ".repeat(panel.width),
                };
                let parts: Vec<_> = row.iter().map(part).collect();
                text.push_str(parts.join(GAP).trim_end());
                text.push('\n');
            }
            text.push('\n');
            rest = later;
        }
        text
    }

    /// How many of the first `panels` fit in a row. One always does.
    fn count_that_fit(self, panels: &[Panel]) -> usize {
        let mut left = 0;
        for (index, panel) in panels.iter().enumerate() {
            if left + panel.width > self.width {
                return index.max(1);
            }
            left += panel.width + GAP.len();
        }
        panels.len()
    }
}

#[cfg(test)]
mod tests {
    use super::{Panel, Terminal};

    #[test]
    fn a_panel_that_does_not_fit_begins_a_new_row() {
        let panel = |letter: &str, width, height| Panel {
            width,
            lines: vec![letter.repeat(width); height],
        };
        let panels = [panel("a", 8, 1), panel("b", 9, 2), panel("c", 1, 1)];
        let text = Terminal::new(20, false).side_by_side(&panels);
        assert_eq!(text, "aaaaaaaa   bbbbbbbbb\n           bbbbbbbbb\n\nc\n\n");
    }

    #[test]
    fn a_paragraph_breaks_at_spaces_and_cuts_only_what_is_too_long() {
        let text =
            Terminal::new(20, false).paragraph(&format!("one two {} \u{7}", "개".repeat(11)));
        assert_eq!(text, format!("one two\n{}\n개 \\u{{7}}\n", "개".repeat(10)));
    }
}
