//! The first word at which a program's output parts from the right answer, and how to show it.

use unicode_width::UnicodeWidthStr;

use crate::report::plain;

/// The characters shown on each side of the difference, so that a line fits in 100 columns.
const CONTEXT: usize = 40;

/// A side that has no word has ended early.
pub(super) struct Difference<'a> {
    expected: Option<Word<'a>>,
    got: Option<Word<'a>>,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: &'a str,
    /// Counted from 0.
    line_index: usize,
    /// Where the word begins in its line, in bytes.
    start: usize,
}

impl<'a> Difference<'a> {
    /// `is_right` judges a word that the program wrote, given the expected one.
    pub(super) fn first(
        got: &'a str,
        expected: &'a str,
        is_right: impl Fn(&str, &str) -> bool,
    ) -> Option<Self> {
        let mut got = words(got);
        let mut expected = words(expected);
        loop {
            match (got.next(), expected.next()) {
                (None, None) => return None,
                (Some(got), Some(expected)) if is_right(got.text, expected.text) => {}
                (got, expected) => return Some(Self { expected, got }),
            }
        }
    }

    /// The index of the case whose answer it lies in. Surplus output belongs to none.
    pub(super) fn case(&self) -> Option<usize> {
        self.expected.map(|word| word.line_index)
    }

    /// The two lines, and a mark under the first character that differs.
    pub(super) fn marked(&self) -> String {
        let common = match (self.expected, self.got) {
            (Some(expected), Some(got)) => common_prefix(expected.text, got.text),
            _ => 0,
        };
        let (expected, _) = excerpt(self.expected, common);
        let (got, column) = excerpt(self.got, common);
        let indent = " ".repeat(column);
        format!("expected  {expected}\ngot       {got}\n          {indent}^\n")
    }
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    text.lines().enumerate().flat_map(|(line_index, line)| {
        line.split_ascii_whitespace().map(move |text| {
            let start = text.as_ptr().addr() - line.as_ptr().addr();
            Word { text, line, line_index, start }
        })
    })
}

/// The length in bytes of the characters with which both words begin.
fn common_prefix(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

/// The line around the byte at `offset` in `word`, and the column of that byte in it.
fn excerpt(word: Option<Word>, offset: usize) -> (String, usize) {
    let Some(word) = word else { return ("(nothing more)".into(), 0) };
    let (before, after) = word.line.split_at(word.start + offset);
    let mut text = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", visible(&before[cut..])),
        None => visible(before),
    };
    let column = text.width();
    text += &match after.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}...", visible(&after[..cut])),
        None => visible(after),
    };
    (text, column)
}

/// A line of the program's, made safe for a terminal.
pub(super) fn visible(line: &str) -> String {
    // A byte-order mark is invisible, and would make a wrong line look like the right one.
    plain(&line.replace('\t', " ").replace('\u{feff}', "(byte-order mark)"))
}

#[cfg(test)]
mod tests {
    use super::Difference;

    fn marked(got: &str, expected: &str) -> String {
        Difference::first(got, expected, |got, expected| got == expected).unwrap().marked()
    }

    #[test]
    fn the_mark_is_under_the_first_character_that_differs() {
        assert_eq!(
            marked("1\nin  2 minutes.\n", "1\nin 2 minute(s).\n"),
            "expected  in 2 minute(s).\ngot       in  2 minutes.\n                      ^\n"
        );
    }

    #[test]
    fn missing_and_surplus_output_are_named() {
        assert!(marked("1", "1\n2\n").starts_with("expected  2\ngot       (nothing more)\n"));
        assert!(marked("1\n개\n", "1\n").starts_with("expected  (nothing more)\ngot       개\n"));
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference() {
        let ones = "1 ".repeat(500);
        let text = marked(&format!("{ones}7 {ones}"), &"1\n".repeat(1001));
        let lines: Vec<_> = text.lines().collect();
        assert!(lines[1].len() <= 100);
        assert_eq!(lines[1].find('7'), lines[2].find('^'));
    }
}
