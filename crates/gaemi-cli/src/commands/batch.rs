//! What the `route` commands share: their statuses, and batches of queries.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use gaemi::format::Cases;

use crate::args::Common;
use crate::failure::Failure;
use crate::input::{Input, Source};
use crate::ordered::{self, BATCH_WEIGHT};
use crate::output::Output;
use crate::{progress, report};

/// Reads all the queries of a file before any is answered, so that a bad one is found at once.
/// `check` gets the file's name and each query.
pub(super) fn read_all<T, Q>(
    path: &Path,
    read: impl FnOnce(Source) -> Cases<Source, T>,
    mut check: impl FnMut(&str, T) -> Result<Q, Failure>,
) -> Result<Vec<Q>, Failure> {
    let Input { name, source, .. } = Input::open(Some(path))?;
    let mut cases = read(source);
    let checked =
        |case: Result<T, _>| check(&name, case.map_err(|error| Failure::reading(&name, &error))?);
    let queries = cases.by_ref().map(checked).collect::<Result<Vec<_>, _>>();
    report::warnings(&name, &cases.take_warnings());
    if queries.as_ref().is_ok_and(Vec::is_empty) {
        return Err(Failure::about(name, "the file has no rows; expected at least one"));
    }
    queries
}

/// Answers on all threads, in order. Each thread's worker appends the line for a query.
pub(super) fn answer_all<Q: Sync, W>(
    queries: &[Q],
    common: &Common,
    output: &mut Output,
    new_worker: impl Fn() -> Result<W, Failure> + Sync,
) -> Result<(), Failure>
where
    W: FnMut(&Q, &mut Vec<u8>) -> Result<(), Failure>,
{
    // One query can take a million times as long as another, so batches are small.
    let per_batch = (queries.len() / 256).clamp(1, 16);
    let weighed = queries.iter().map(|query| Ok((query, BATCH_WEIGHT.div_ceil(per_batch))));
    let (done, total, new_worker) = (&AtomicU64::new(0), queries.len() as u64, &new_worker);
    ordered::answer_all(weighed, common.threads().min(queries.len()), output, || {
        let mut worker = None;
        move |_, query, text: &mut Vec<u8>| {
            let ready = worker.take().map_or_else(new_worker, Ok)?;
            worker.insert(ready)(query, text)?;
            progress::show("queries", done.fetch_add(1, Ordering::Relaxed) + 1, total);
            Ok(())
        }
    })
}
