//! PLY: a text header that lists elements and their properties, then those as text or bytes.
//!
//! A mesh is the `x`, `y` and `z` of `vertex`, and the list of corners of `face` or `tristrips`.

use std::io::Read;

use super::fields::{self, Words, announced_line, corner, cut_off};
use crate::format::text::{Scanner, Text};
use crate::format::{Error, Warning};
use crate::surface::Builder;

const MAX_HEADER: usize = 1 << 20;

#[derive(Clone, Copy)]
enum Type {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Axis(usize),
    Corners,
    Other,
}

struct Property {
    /// The type of a list's length.
    length: Option<Type>,
    value: Type,
    role: Role,
}

struct Element {
    name: String,
    count: u64,
    properties: Vec<Property>,
}

#[derive(Default)]
struct Header {
    is_big_endian: bool,
    elements: Vec<Element>,
    vertices: u64,
}

pub(super) fn read_text(text: &mut Text, builder: &mut Builder) -> Result<(), Error> {
    let (header, mut corners) = (Header::read(text)?, Vec::new());
    for element in &header.elements {
        let things = element.plural();
        for done in 0..element.count {
            announced_line(text, done, element.count, &things)?;
            let mut words = Words::of(text);
            let value = |_, is_used| match is_used {
                true => words.real("a value for each property"),
                false => words.word("a value for each property").and(Ok(0.0)),
            };
            let point = element.read(&mut corners, value)?;
            if let Some(word) = words.next() {
                return Err(words.fault(
                    word,
                    "is one value too many",
                    "only the properties of the header",
                ));
            }
            header.keep(element, point, &corners, builder).map_err(|fault| text.error(fault))?;
        }
    }
    fields::skip_rest(text);
    Ok(())
}

pub(super) fn read_binary(
    mut input: impl Read,
    builder: &mut Builder,
) -> Result<Vec<Warning>, Error> {
    let mut bytes = Vec::new();
    while !(bytes.ends_with(b"\n") && bytes.trim_ascii_end().ends_with(b"\nend_header")) {
        let byte = fields::bytes::<1>(&mut input)?.filter(|_| bytes.len() < MAX_HEADER);
        bytes.extend(
            byte.ok_or_else(|| Error::new("the header does not end; expected `end_header`"))?,
        );
    }
    let (header, mut corners) = (Header::read(&mut Scanner::new(&bytes[..]))?, Vec::new());
    for element in &header.elements {
        for done in 0..element.count {
            let value = |kind: Type, _| {
                let value = kind.read(&mut input, header.is_big_endian)?;
                value.ok_or_else(|| Error::new(cut_off(done, element.count, &element.plural())))
            };
            let point = element.read(&mut corners, value)?;
            let fault = |fault| Error::new(format!("{} {done}: {fault}", element.name));
            header.keep(element, point, &corners, builder).map_err(fault)?;
        }
    }
    fields::skip_bytes(input)
}

impl Type {
    fn named(words: &Words, word: &str) -> Result<Self, Error> {
        Ok(match word {
            "char" | "int8" => Self::Signed(1),
            "uchar" | "uint8" => Self::Unsigned(1),
            "short" | "int16" => Self::Signed(2),
            "ushort" | "uint16" => Self::Unsigned(2),
            "int" | "int32" => Self::Signed(4),
            "uint" | "uint32" => Self::Unsigned(4),
            "int64" => Self::Signed(8),
            "uint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => {
                return Err(words.fault(
                    word,
                    "is not a type",
                    "one such as `uchar`, `int` or `float`",
                ));
            }
        })
    }

    fn read(self, input: &mut impl Read, is_big_endian: bool) -> Result<Option<f64>, Error> {
        let (Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        let bits = match size {
            1 => fields::bytes::<1>(input)?.map(|[byte]| u64::from(byte)),
            2 => fields::bytes(input)?.map(|bytes| u16::from_le_bytes(bytes).into()),
            4 => fields::bytes(input)?.map(|bytes| u32::from_le_bytes(bytes).into()),
            _ => fields::bytes(input)?.map(u64::from_le_bytes),
        };
        let unused = 64 - 8 * size;
        let bits = bits.map(|bits| if is_big_endian { bits.swap_bytes() >> unused } else { bits });
        Ok(bits.map(|bits| match self {
            Self::Signed(_) => ((bits << unused) as i64 >> unused) as f64,
            Self::Unsigned(_) => bits as f64,
            Self::Float(4) => f32::from_bits(bits as u32).into(),
            Self::Float(_) => f64::from_bits(bits),
        }))
    }
}

impl Element {
    fn plural(&self) -> String {
        if self.name == "vertex" { "vertices".into() } else { format!("{}s", self.name) }
    }

    /// Reads one of its kind, and returns its coordinates. `value` gets a type, and whether it is used.
    fn read(
        &self,
        corners: &mut Vec<f64>,
        mut value: impl FnMut(Type, bool) -> Result<f64, Error>,
    ) -> Result<[f64; 3], Error> {
        let mut point = [0.0; 3];
        corners.clear();
        for property in &self.properties {
            for _ in 0..property.length.map_or(Ok(1.0), |kind| value(kind, true))? as u64 {
                let value = value(property.value, property.role != Role::Other)?;
                match property.role {
                    Role::Axis(axis) => point[axis] = value,
                    Role::Corners => corners.push(value),
                    Role::Other => {}
                }
            }
        }
        Ok(point)
    }
}

impl Header {
    fn read(text: &mut Text) -> Result<Self, Error> {
        const KEYWORDS: &str = "`element`, `property` or `end_header`";
        let mut header = Self::default();
        loop {
            if !text.next_filled()? {
                return Err(text.error("the file is cut off in its header; expected `end_header`"));
            }
            let mut words = Words::of(text);
            match (words.next().unwrap_or_default(), header.elements.last_mut()) {
                ("end_header", _) => break,
                ("format", _) => {
                    header.is_big_endian = words.word("a format")? == "binary_big_endian"
                }
                ("element", _) => {
                    let (name, count) = (
                        words.word("a name")?.into(),
                        words.whole("the number of these elements")?,
                    );
                    header.elements.push(Element { name, count, properties: Vec::new() });
                }
                ("property", Some(element)) => {
                    let (mut word, mut length) = (words.word("a type")?, None);
                    if word == "list" {
                        let first = words.word("a type")?;
                        (length, word) = (Some(Type::named(&words, first)?), words.word("a type")?);
                    }
                    let role = match (&*element.name, length.is_some(), words.word("a name")?) {
                        ("vertex", false, "x") => Role::Axis(0),
                        ("vertex", false, "y") => Role::Axis(1),
                        ("vertex", false, "z") => Role::Axis(2),
                        ("face" | "tristrips", true, "vertex_indices" | "vertex_index") => {
                            Role::Corners
                        }
                        _ => Role::Other,
                    };
                    element.properties.push(Property {
                        length,
                        value: Type::named(&words, word)?,
                        role,
                    });
                }
                (word, _) if word == "property" || word.parse::<f64>().is_ok() => {
                    return Err(words.fault(word, "is out of place", KEYWORDS));
                }
                // Comments, which not every exporter marks as such.
                _ => {}
            }
        }
        for element in header.elements.iter().filter(|element| element.count > 0) {
            let has = |role| element.properties.iter().any(|property| property.role == role);
            match &*element.name {
                "vertex" if (0..3).all(|axis| has(Role::Axis(axis))) => {
                    header.vertices = header.vertices.saturating_add(element.count)
                }
                "vertex" => {
                    return Err(
                        text.error("the vertices lack a coordinate; expected `x`, `y` and `z`")
                    );
                }
                "face" | "tristrips" if !has(Role::Corners) => {
                    return Err(text.error(
                        "the faces lack their corners; expected the list `vertex_indices`",
                    ));
                }
                _ => {}
            }
        }
        header.elements.retain(|element| !element.properties.is_empty());
        Ok(header)
    }

    fn keep(
        &self,
        element: &Element,
        point: [f64; 3],
        corners: &[f64],
        builder: &mut Builder,
    ) -> Result<(), String> {
        let mut face = |corners: &[f64]| {
            let corners = corners
                .iter()
                .map(|&number| corner(number, self.vertices))
                .collect::<Result<Vec<_>, _>>()?;
            builder.push_face(&corners).map_err(|error| error.to_string())
        };
        match &*element.name {
            "face" => face(corners),
            "tristrips" => corners
                .split(|&number| number == -1.0)
                .flat_map(|strip| strip.windows(3))
                .try_for_each(face),
            "vertex" => builder.push_vertex(point).map_err(|error| error.to_string()),
            _ => Ok(()),
        }
    }
}
