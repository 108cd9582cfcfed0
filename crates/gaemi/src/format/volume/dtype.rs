//! The types of samples.

use std::str::FromStr;

use crate::format::Error;
use crate::format::message::quoted;

/// The type of a raw file's samples, by one of NumPy's names: `bool`, `uint8` to `uint64`, `int8`
/// to `int64`, `float16` to `float64`, or a code such as `u2`. They are little-endian, unless the
/// name starts with `>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dtype {
    pub(super) kind: Kind,
    pub(super) bytes: usize,
    pub(super) is_big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

impl Dtype {
    pub(super) const BYTE: Self = Self { kind: Kind::Unsigned, bytes: 1, is_big_endian: false };

    pub(super) fn new(kind: Kind, bytes: usize, is_big_endian: bool) -> Option<Self> {
        let exists = matches!(bytes, 2 | 4 | 8) || bytes == 1 && kind != Kind::Float;
        exists.then_some(Self { kind, bytes, is_big_endian })
    }
}

impl FromStr for Dtype {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.strip_prefix(['<', '>', '|', '=']).unwrap_or(text).to_ascii_lowercase();
        let (word, size) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let parse = || {
            let (kind, per_byte) = match word {
                _ if name == "bool" || name == "b1" => return Some(Self::BYTE),
                // NumPy's `U` is text.
                "u" if !text.contains('U') => (Kind::Unsigned, 1),
                "i" => (Kind::Signed, 1),
                "f" => (Kind::Float, 1),
                "uint" => (Kind::Unsigned, 8),
                "int" => (Kind::Signed, 8),
                "float" => (Kind::Float, 8),
                _ => return None,
            };
            let size = size.parse::<usize>().ok().filter(|size| size % per_byte == 0)?;
            Self::new(kind, size / per_byte, text.starts_with('>'))
        };
        parse().ok_or_else(|| {
            Error::bad_option(format!(
                "{} is not a type that a volume can have; expected booleans, integers or floats, \
                 such as `uint8`, `>int16` or `float32`",
                quoted(text)
            ))
        })
    }
}
