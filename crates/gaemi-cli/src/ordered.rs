//! Answers a stream of questions on many threads, and writes the answers in order.
//!
//! Each thread takes a batch from the stream, answers it, and hands in the text, which is written
//! once all earlier batches are. A thread waits instead of running far ahead of the writing, so
//! memory does not grow with the stream.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::failure::Failure;
use crate::output::Output;

/// A batch is full when the weights of its questions add up to this.
pub(crate) const BATCH_WEIGHT: usize = 1 << 18;
/// A thread takes no new batch while this many bytes of answers wait for their turn.
const MAX_WAITING_BYTES: usize = 8 << 20;

/// Each question comes with its weight: about its cost in cells.
///
/// Every thread calls `new_worker` once. The worker gets a question's number, from 1, and the
/// question, and appends the answer. The first failure, in the order of the questions, ends the
/// run after the answers before it are written.
pub(crate) fn answer_all<Q, W>(
    questions: impl Iterator<Item = Result<(Q, usize), Failure>> + Send,
    threads: usize,
    output: &mut Output,
    new_worker: impl Fn() -> W + Sync,
) -> Result<(), Failure>
where
    W: FnMut(usize, Q, &mut Vec<u8>) -> Result<(), Failure>,
{
    let reader = Mutex::new(Reader { questions: Some(questions), batches: 0, taken: 0 });
    let writer = Writer { output, next: 0, waiting: BTreeMap::new(), bytes: 0, failure: None };
    let (writer, written) = (Mutex::new(writer), Condvar::new());
    let work = || {
        let (mut worker, mut batch) = (new_worker(), Vec::new());
        loop {
            let mut text = Vec::new();
            let taken = lock(&reader).take_batch(|number, question| match threads {
                // No one waits for the reader, so answer while the question is in the cache.
                1 => worker(number, question, &mut text),
                _ => {
                    batch.push((number, question));
                    Ok(())
                }
            });
            let Some((ticket, unread)) = taken else { return };
            let answered =
                batch.drain(..).try_for_each(|(number, item)| worker(number, item, &mut text));

            let mut writer = lock(&writer);
            writer.hand_in(ticket, text, answered.and(unread));
            written.notify_all();
            let is_ahead =
                |writer: &mut Writer| writer.failure.is_none() && writer.bytes > MAX_WAITING_BYTES;
            let writer = written.wait_while(writer, is_ahead);
            if writer.map_or(true, |writer| writer.failure.is_some()) {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that it gave do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    lock(&writer).failure.take().map_or(Ok(()), Err)
}

/// A thread that panicked makes the scope panic, so a poisoned lock needs no handling of its own.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Reader<I> {
    /// `None` after the last question or a failure.
    questions: Option<I>,
    batches: usize,
    taken: usize,
}

impl<Q, I: Iterator<Item = Result<(Q, usize), Failure>>> Reader<I> {
    /// Gives `take` the next questions with their numbers. Returns the batch's ticket, and the
    /// failure that cut it short.
    fn take_batch(
        &mut self,
        mut take: impl FnMut(usize, Q) -> Result<(), Failure>,
    ) -> Option<(usize, Result<(), Failure>)> {
        let mut questions = self.questions.take()?;
        let mut weight = 0;
        let result = loop {
            let Some(next) = questions.next() else { break Ok(()) };
            self.taken += 1;
            let taken = next.and_then(|(question, its_weight)| {
                weight += its_weight;
                take(self.taken, question)
            });
            if taken.is_err() {
                break taken;
            } else if weight >= BATCH_WEIGHT {
                self.questions = Some(questions);
                break taken;
            }
        };
        self.batches += 1;
        Some((self.batches - 1, result))
    }
}

struct Writer<'a> {
    output: &'a mut Output,
    /// The ticket of the batch to write next.
    next: usize,
    waiting: BTreeMap<usize, (Vec<u8>, Result<(), Failure>)>,
    /// The size of the text that is waiting.
    bytes: usize,
    failure: Option<Failure>,
}

impl Writer<'_> {
    fn hand_in(&mut self, ticket: usize, text: Vec<u8>, result: Result<(), Failure>) {
        self.bytes += text.len();
        self.waiting.insert(ticket, (text, result));
        while self.failure.is_none()
            && let Some((text, result)) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.bytes -= text.len();
            self.failure = self.output.write(&text).and(result).err();
        }
    }
}
