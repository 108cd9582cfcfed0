//! `--input`: tries the program on one saved input, as it is.

use std::io::Read;
use std::path::Path;

use super::cases::Case;
use super::judge::{Judge, Verdict};
use super::program::MAX_OUTPUT;
use super::search::{Coverage, Findings};
use crate::failure::Failure;
use crate::input::Input;

/// An input is held in memory. This is a hundred times the largest that `stress` makes of buildings.
const MAX_BYTES: u64 = 64 << 20;

pub(crate) fn try_input<C: Case>(judge: &Judge, path: &Path) -> Result<Findings, Failure> {
    let Input { name, source, .. } = Input::open(Some(path))?;
    let mut bytes = Vec::new();
    let read = source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::about(&name, format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > MAX_BYTES {
        let message = format!("the input is too long; expected at most {} MiB", MAX_BYTES >> 20);
        return Err(Failure::about(name, message));
    }
    let Ok(input) = String::from_utf8(bytes) else {
        return Err(Failure::about(name, "this is not plain text; expected ASCII or UTF-8"));
    };

    let expected = C::answers(&name, &input)?;
    // Half, since a right answer may have more digits or longer line ends than ours.
    if expected.len() as u64 > MAX_OUTPUT / 2 {
        let message = "its answers are more than a program may print; expected fewer cases";
        return Err(Failure::about(name, message));
    }
    let mut coverage = Coverage { runs: 1, saved_input: Some(name), ..Coverage::default() };
    match judge.test_input(input, expected)? {
        Verdict::Passed(pass) => {
            coverage.add(&pass);
            Ok(Findings { coverage, counterexample: None })
        }
        Verdict::Failed(found) => Ok(Findings { coverage, counterexample: Some(found) }),
    }
}
