//! Numbers in plain output.

use clap::Args;

const SIGNIFICANT: usize = 12;

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Digits {
    /// Print exactly this many decimals [default: 12 significant digits]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    digits: Option<u8>,
}

impl Digits {
    /// `value` without an exponent.
    pub(crate) fn format(self, value: f64) -> String {
        if let Some(decimals) = self.digits {
            return format!("{value:.*}", usize::from(decimals));
        }
        // Rounded to its digits, the shortest text that reads back as the value has no more of them.
        let rounded: f64 = format!("{value:.*e}", SIGNIFICANT - 1).parse().unwrap_or(value);
        if rounded.fract() == 0.0 { format!("{rounded}.0") } else { rounded.to_string() }
    }

    /// A point as it is typed.
    pub(crate) fn point(self, point: [f64; 3]) -> String {
        // What lies below the digits of the largest coordinate is rounding.
        let least = point.iter().fold(0.0, |most, value| value.abs().max(most)) * 1e-14;
        point.map(|value| self.format(if value.abs() <= least { 0.0 } else { value })).join(",")
    }
}

/// `1 cell` or `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ex") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ices"),
        None => format!("{count} {noun}s"),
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
