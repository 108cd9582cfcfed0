//! Numbers in plain output.

use clap::Args;
use gaemi_draw::text;
pub(crate) use gaemi_draw::text::counted;

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Digits {
    /// Print exactly this many decimals [default: 12 significant digits]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    digits: Option<u8>,
}

impl Digits {
    /// These digits if they were given, and else so many `decimals`.
    pub(crate) fn or(self, decimals: u8) -> Self {
        Self { digits: self.digits.or(Some(decimals)) }
    }

    /// `value` without an exponent.
    pub(crate) fn format(self, value: f64) -> String {
        match self.digits {
            Some(decimals) => format!("{value:.*}", usize::from(decimals)),
            None => text::decimal(value),
        }
    }

    /// A point as it is typed.
    pub(crate) fn point(self, point: [f64; 3]) -> String {
        self.coordinates(point, 3)
    }

    /// The first so many coordinates of a point, as they are typed.
    pub(crate) fn coordinates(self, point: [f64; 3], count: usize) -> String {
        text::without_noise(point).map(|value| self.format(value))[..count].join(",")
    }
}

#[cfg(test)]
mod tests {
    use super::Digits;

    #[test]
    fn numbers_have_twelve_digits_and_at_least_one_decimal() {
        for (value, text) in [
            (0.0, "0.0"),
            (5.0, "5.0"),
            (4.999_999_999_999_999, "5.0"),
            (27.586_228_448_267_445, "27.5862284483"),
            (1.234_567_890_123_4e-9, "0.00000000123456789012"),
            (1.234_567_890_123_4e23, "123456789012000000000000.0"),
            (f64::INFINITY, "inf"),
        ] {
            assert_eq!(Digits { digits: None }.format(value), text);
        }
    }

    #[test]
    fn digits_fixes_the_decimals() {
        assert_eq!(Digits { digits: Some(3) }.format(5.0), "5.000");
        assert_eq!(Digits { digits: Some(0) }.format(27.6), "28");
    }
}
