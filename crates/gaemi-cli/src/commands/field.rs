//! The flow of `volume field` and `surface field`: the distances go to `-o`, and a summary to the
//! terminal.

use gaemi::format::write;
use serde::Serialize;

use crate::args::Common;
use crate::easel::{DrawArgs, Easel};
use crate::failure::Failure;
use crate::lines::{json_line, plain_line};
use crate::number::Digits;
use crate::output::{self, FileKind, Output};
use crate::progress::ProgressWriter;
use crate::status::Status;

/// The kinds of file that `--picture` takes.
pub(super) const PICTURES: &[FileKind] = &[FileKind::Png];

/// A finished field, together with its space.
pub(super) trait FieldAnswer {
    /// The kinds of file that `-o` takes.
    const FILES: &[FileKind];

    fn json_summary(&self) -> impl Serialize;

    /// The summary for people, without a last line end.
    fn plain_summary(&self, digits: Digits) -> String;

    /// `kind` is one of [`Self::FILES`].
    fn save(&self, file: &mut Output, kind: FileKind) -> Result<(), Failure>;

    /// Returns the picture's file, as the easel does.
    fn draw(&self, easel: Easel) -> Result<Option<Output>, Failure>;
}

/// `solve` reads the space and finds the field. It returns `None` if the search was stopped.
pub(super) fn run<A: FieldAnswer>(
    common: &Common,
    digits: Digits,
    draw: &DrawArgs,
    solve: impl FnOnce() -> Result<Option<A>, Failure>,
) -> Result<Status, Failure> {
    let mut file = None;
    if let Some(path) = common.output.as_deref() {
        let kind = FileKind::of(path, A::FILES)?;
        file = Some((Output::open(Some(path))?, kind));
    }
    let mut report = Output::beside(file.as_ref().map(|(file, _)| file));
    let easel = draw.open(PICTURES, common)?;
    let Some(answer) = solve()? else { return Ok(Status::Budget) };

    if let Some((file, kind)) = &mut file {
        answer.save(file, *kind)?;
    }
    let mut summary = Vec::new();
    if common.json {
        json_line(&mut summary, &answer.json_summary())?;
    } else {
        plain_line(&mut summary, answer.plain_summary(digits))?;
    }
    report.write(&summary)?;

    // Even to prepare an image can take a search.
    let picture = if easel.is_wanted() { answer.draw(easel)? } else { None };
    output::finish_all([picture, file.map(|(file, _)| file)])?;
    Ok(Status::Answered)
}

/// The first line of a plain summary. `things` is what `total` counts.
pub(super) fn reached_line(reached: usize, total: usize, things: &str) -> String {
    let percent = 100.0 * reached as f64 / total as f64;
    format!("reached   {reached} of {total} {things} ({percent:.1}%)")
}

/// An array can run to gigabytes, so writing it moves the bar.
pub(super) fn save_npy<T: write::Element>(
    file: &mut Output,
    shape: &[usize],
    values: &[T],
) -> Result<(), Failure> {
    let bytes = size_of_val(values) as u64;
    file.stream(|sink| write::npy(ProgressWriter::new(sink, bytes), shape, values))
}
