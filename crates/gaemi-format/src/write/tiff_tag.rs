//! A tag of a TIFF directory, with its values in this machine's byte order.

const ASCII: u16 = 2;
const SHORT: u16 = 3;
const LONG: u16 = 4;
const RATIONAL: u16 = 5;
const DOUBLE: u16 = 12;
const LONG8: u16 = 16;

#[derive(Clone)]
pub(super) struct Tag {
    pub(super) number: u16,
    pub(super) value_type: u16,
    pub(super) count: usize,
    pub(super) bytes: Vec<u8>,
}

impl Tag {
    fn new<T: bytemuck::Pod>(number: u16, value_type: u16, values: &[T]) -> Self {
        Self { number, value_type, count: values.len(), bytes: bytemuck::cast_slice(values).into() }
    }

    pub(super) fn text(number: u16, text: &str) -> Self {
        Self::new(number, ASCII, format!("{text}\0").as_bytes())
    }

    pub(super) fn shorts(number: u16, values: &[u16]) -> Self {
        Self::new(number, SHORT, values)
    }

    /// A value in the width of an offset: 8 bytes if the file `is_big`, and else 4.
    pub(super) fn long(number: u16, value: u64, is_big: bool) -> Self {
        if is_big {
            Self::new(number, LONG8, &[value])
        } else {
            Self::new(number, LONG, &[value as u32])
        }
    }

    /// A numerator and a denominator.
    pub(super) fn rational(number: u16, fraction: [u32; 2]) -> Self {
        Self::new(number, RATIONAL, &[fraction])
    }

    pub(super) fn doubles(number: u16, values: &[f64]) -> Self {
        Self::new(number, DOUBLE, values)
    }
}
