//! The library's threads, which are all the standard library's scoped threads.
//!
//! Each has ended when the call that started it returns. So a process may fork between two calls,
//! and no idle thread receives its signals. If the system refuses a thread, the others do its
//! share.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use crate::Error;
use crate::kernel::Backend;

/// Each thread has a solver's buffers, so a mistyped count must not start a million.
const MAX_THREADS: usize = 256;

/// Returns the number of threads to use when `wanted` are asked for. 0 stands for all cores.
pub(crate) fn thread_count(wanted: usize) -> usize {
    let count = match wanted {
        0 => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        count => count,
    };
    count.min(MAX_THREADS)
}

/// Locks `mutex`, even if it is poisoned: the scope passes the panic on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread that uses the caller's vector back end. Returns false if the system refuses it.
fn spawn<'scope>(scope: &'scope Scope<'scope, '_>, work: impl FnOnce() + Send + 'scope) -> bool {
    let backend = Backend::current();
    let work = move || {
        backend.use_on_this_thread();
        work();
    };
    thread::Builder::new().spawn_scoped(scope, work).is_ok()
}

/// Runs `own_work` on the calling thread and `work` on up to `threads - 1` more, and waits for all.
pub(super) fn run(threads: usize, work: impl Fn() + Sync, own_work: impl FnOnce()) {
    thread::scope(|scope| {
        for _ in 1..threads {
            if !spawn(scope, &work) {
                break;
            }
        }
        own_work();
    });
}

/// Does `jobs` on up to `threads` threads, and returns the error of the first job that fails.
///
/// The calling thread uses `own_work`, which may call the progress hook. The others use `work`.
pub(crate) fn try_for_each<Job>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Result<(), Error> + Sync,
    mut own_work: impl FnMut(Job) -> Result<(), Error>,
) -> Result<(), Error> {
    let jobs = Mutex::new(jobs.enumerate());
    let errors = Mutex::new(Vec::new());
    let take_jobs = |work: &mut dyn FnMut(Job) -> Result<(), Error>| {
        while lock(&errors).is_empty() {
            let Some((number, job)) = lock(&jobs).next() else { return };
            if let Err(error) = work(job) {
                lock(&errors).push((number, error));
            }
        }
    };
    run(threads, || take_jobs(&mut &work), || take_jobs(&mut own_work));
    let first = lock(&errors).drain(..).min_by_key(|&(number, _)| number);
    first.map_or(Ok(()), |(_, error)| Err(error))
}

/// A thread pool for many short rounds of work within one call. Its threads end when it is dropped.
///
/// New threads for each round would not do: a scheduler may keep a new thread on its parent's core
/// for several milliseconds, which is a whole round.
pub(crate) struct Pool<'env, Job, Work> {
    /// The channels to and from each thread.
    threads: Vec<(Sender<Job>, Receiver<Job>)>,
    work: &'env Work,
}

impl<'env, Job: Send + 'env, Work: Fn(&mut Job) + Sync> Pool<'env, Job, Work> {
    /// Starts up to `count` threads.
    pub(crate) fn start<'scope>(
        scope: &'scope Scope<'scope, 'env>,
        count: usize,
        work: &'env Work,
    ) -> Self {
        let start_thread = |_| {
            let (job_sender, jobs) = channel();
            let (done_sender, done) = channel();
            let take_jobs = move || {
                while let Some(mut job) = receive(&jobs) {
                    work(&mut job);
                    // This fails only if the pool is dropped, which also ends the loop.
                    let _ = done_sender.send(job);
                }
            };
            spawn(scope, take_jobs).then_some((job_sender, done))
        };
        Self { threads: (0..count).map_while(start_thread).collect(), work }
    }

    /// Does all `jobs`, and keeps their order. Each thread gets one, and the caller does the rest.
    pub(crate) fn run(&self, jobs: &mut Vec<Job>) {
        let own_count = jobs.len().saturating_sub(self.threads.len());
        let sent_count = jobs.len() - own_count;
        for (job, (job_sender, _)) in jobs.drain(own_count..).zip(&self.threads) {
            job_sender.send(job).expect("a thread ends early only by a panic");
        }
        jobs.iter_mut().for_each(self.work);
        for (_, done) in &self.threads[..sent_count] {
            jobs.push(receive(done).expect("a thread ends early only by a panic"));
        }
    }
}

/// Waits for a job. Returns `None` if the sender has gone.
///
/// Waking a thread can take as long as a short round, so it stays awake for a while first.
fn receive<Job>(jobs: &Receiver<Job>) -> Option<Job> {
    /// They take some hundred microseconds.
    const POLLS: usize = 1000;
    for _ in 0..POLLS {
        match jobs.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            received => return received.ok(),
        }
    }
    jobs.recv().ok()
}
