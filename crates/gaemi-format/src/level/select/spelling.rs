//! Names that are nearly the same.

use crate::level::selector::matches_pattern;

/// Comparing two names takes the product of their lengths, and a longer text is no name.
pub(super) const MAX_NAME_BYTES: usize = 200;
/// No more names of an attribute, or of one thing's properties, are looked at.
pub(super) const MAX_NAMES: usize = 1000;

/// Returns the Damerau-Levenshtein distance, ignoring case, if at most half of the letters differ.
pub(super) fn distance(wanted: &str, name: &str) -> Option<usize> {
    // Numbers that are spelled alike have nothing to do with each other.
    if wanted.len() > MAX_NAME_BYTES || wanted.parse::<f64>().is_ok() {
        return None;
    }
    let [wanted, name] = [wanted, name].map(str::to_lowercase);
    if matches_pattern(&wanted, &name) {
        return Some(0);
    }
    let distance = strsim::damerau_levenshtein(&wanted, &name);
    (2 * distance <= wanted.chars().count().max(name.chars().count())).then_some(distance)
}

/// Whether they differ only in their digits, as the names of a series do.
pub(super) fn are_numbered_alike(one: &str, other: &str) -> bool {
    let is_letter = |symbol: &char| !symbol.is_ascii_digit();
    one.chars().filter(is_letter).eq(other.chars().filter(is_letter))
}
