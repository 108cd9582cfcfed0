//! Units of length, as files spell them.

/// Each unit's size in metres, and its spellings in lower case. The first is its symbol.
const UNITS: [(f64, &[&str]); 12] = [
    (1e-12, &["pm"]),
    // The letter, and ImageJ's escape of it.
    (1e-10, &["Å", "å", "\\u00c5", "angstrom"]),
    (1e-9, &["nm", "nanometer", "nanometre"]),
    // The micro sign, the Greek letter, and ImageJ's escape of the first.
    (1e-6, &["\u{b5}m", "\u{3bc}m", "\\u00b5m", "um", "micron", "micrometer", "micrometre"]),
    (1e-3, &["mm", "millimeter", "millimetre"]),
    (1e-2, &["cm", "centimeter", "centimetre"]),
    (0.0254, &["inch", "in", "inches"]),
    (0.1, &["dm", "decimeter", "decimetre"]),
    (0.3048, &["ft", "foot", "feet"]),
    (1200.0 / 3937.0, &["ftUS", "ftus", "us survey foot", "foot_us", "us-ft"]),
    (1.0, &["m", "meter", "metre"]),
    (1e3, &["km", "kilometer", "kilometre"]),
];

fn find(spelled: &str) -> Option<(f64, &'static [&'static str])> {
    let spelled = spelled.trim().to_lowercase();
    // `ms` is no plural of `m`.
    let singular = spelled.strip_suffix('s').filter(|word| word.len() > 3).unwrap_or(&spelled);
    UNITS.into_iter().find(|(_, names)| names.contains(&&*spelled) || names.contains(&singular))
}

/// Returns the symbol of a unit, if it is known.
pub fn symbol(spelled: &str) -> Option<&'static str> {
    find(spelled).map(|(_, names)| names[0])
}

/// Converts `size` from one unit to another. Returns `None` if they differ and one is not known.
pub fn convert(size: f64, from: &str, to: &str) -> Option<f64> {
    if from == to {
        return Some(size);
    }
    // Whole picometres keep the ratios of metric units exact.
    let picometres = |unit| Some((find(unit)?.0 * 1e12).round());
    Some(size * picometres(from)? / picometres(to)?)
}
