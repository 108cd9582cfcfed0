//! Round numbers, for the ticks of a scale.

/// A label has at most so many significant digits.
const MOST_DIGITS: usize = 6;

/// The first of 1, 2 or 5 times a power of ten that is not below `least`, but for rounding.
pub(crate) fn step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let multiple = whole_steps(least, power);
    [1.0, 2.0, 5.0].into_iter().find(|&round| round >= multiple).unwrap_or(10.0) * power
}

/// `length / step`, without the rounding error that would take it just past a whole number.
pub(crate) fn whole_steps(length: f64, step: f64) -> f64 {
    const PRECISION: f64 = 1e6;
    (length / step * PRECISION).round() / PRECISION
}

/// A number from `low` to `high` with few significant digits.
pub(crate) fn between(low: f64, high: f64) -> f64 {
    let middle = low.midpoint(high);
    let mut candidates = (1..=MOST_DIGITS).map(|digits| to_digits(middle, digits));
    candidates.find(|value| (low..=high).contains(value)).unwrap_or(middle)
}

/// `value`, rounded to so many significant `digits`.
pub(crate) fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// `value` as a short text, with an exponent only if it is very large or very small.
pub(crate) fn label(value: f64) -> String {
    let value = to_digits(value, MOST_DIGITS);
    let is_plain = value == 0.0 || (1e-4..1e7).contains(&value);
    if is_plain { value.to_string() } else { format!("{value:e}") }
}
