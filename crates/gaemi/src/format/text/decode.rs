//! From bytes in any usual encoding to tidy text.
//!
//! UTF-16 is recognised from the first bytes and converted as a stream. Every other encoding that
//! we meet agrees with ASCII, so those are told apart line by line, and only on a line that needs it.

use std::borrow::Cow;
use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{EUC_KR, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The first bytes of a stream, and the rest.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;

/// A stream with UTF-16 turned into UTF-8.
pub(in crate::format) struct Decoded<R> {
    /// The input, until its first bytes have been looked at.
    fresh: Option<R>,
    stream: Option<DecodeReaderBytes<Rejoined<R>, Vec<u8>>>,
}

impl<R> Decoded<R> {
    pub(super) fn new(input: R) -> Self {
        Self { fresh: Some(input), stream: None }
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(mut input) = self.fresh.take() {
            let mut head = Vec::new();
            input.by_ref().take(4).read_to_end(&mut head)?;
            let unmarked = match head[..] {
                [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => Some(UTF_16LE),
                [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => Some(UTF_16BE),
                _ => None,
            };
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
            self.stream = Some(builder.build(Cursor::new(head).chain(input)));
        }
        self.stream.as_mut().map_or(Ok(0), |stream| stream.read(buffer))
    }
}

/// Whether a byte has no place in text. Escape and Ctrl-Z turn up in pasted and in old files.
pub(super) fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=0x08 | 0x0e..=0x19 | 0x1c..=0x1f)
}

/// Appends `line` to `text`, with what editors and web pages do to plain characters undone.
/// Returns the place of the first space that was a tab.
pub(super) fn tidy(line: &[u8], text: &mut String) -> Option<usize> {
    let mut first_tab = None;
    for c in decode(line).chars() {
        first_tab = first_tab.or((c == '\t').then_some(text.len()));
        match c {
            '\u{1a}' => text.push(' '),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            // These pick the style of the emoji before them.
            '\u{fe0e}' | '\u{fe0f}' => {}
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            '\u{2212}' | '\u{2013}' => text.push('-'),
            '\u{2026}' => text.push_str("..."),
            // The full-width forms of East Asian keyboards.
            '\u{ff01}'..='\u{ff5e}' => text.push(char::from((u32::from(c) - 0xfee0) as u8)),
            _ if c.is_whitespace() => text.push(' '),
            _ => text.push(c),
        }
    }
    first_tab
}

fn decode(line: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(line) {
        return text.into();
    }
    // A run of Windows-1252's no-break spaces or ellipses would pass for Korean syllables.
    let only_marks = line.iter().all(|&byte| byte.is_ascii() || matches!(byte, 0x85 | 0xa0));
    let korean = EUC_KR.decode_without_bom_handling_and_without_replacement(line);
    korean
        .filter(|_| !only_marks)
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
}
