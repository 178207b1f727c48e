//! Spreads the parts of one stream over the threads, and keeps their order.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Mutex, PoisonError};

/// How far reading may run ahead, so that a thread that is held up does not stop the others.
const BYTES_AHEAD_PER_THREAD: usize = 1 << 20;
const MOST_BYTES_AHEAD: usize = 32 << 20;

/// Does `work` on each part, which comes with its size in bytes, and hands the results to `take` in
/// order. `parts` and `take` run on this thread, which works too whenever it would have to wait. It
/// waits only for work that has begun, so no size of pool can deadlock.
pub fn in_order<P: Send, R: Send>(
    mut parts: impl Iterator<Item = (usize, P)>,
    work: impl Fn(P) -> R + Sync,
    mut take: impl FnMut(R),
) {
    let threads = rayon::current_num_threads();
    let most_ahead = (threads * BYTES_AHEAD_PER_THREAD).min(MOST_BYTES_AHEAD);
    let waiting = Mutex::new(VecDeque::<(P, SyncSender<R>)>::new());
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let work_on_next = || {
        let next = waiting().pop_front();
        next.map(|(part, done)| done.send(work(part))).is_some()
    };
    let helpers = AtomicUsize::new(0);
    rayon::in_place_scope(|scope| {
        let (mut results, mut ahead) = (VecDeque::<(Receiver<R>, usize)>::new(), 0);
        loop {
            while ahead < most_ahead
                && let Some((size, part)) = parts.next()
            {
                let (done, result) = mpsc::sync_channel(1);
                waiting().push_back((part, done));
                results.push_back((result, size));
                ahead += size;
                if results.len() > 1 && helpers.load(Relaxed) + 1 < threads {
                    helpers.fetch_add(1, Relaxed);
                    scope.spawn(|_| {
                        while work_on_next() {}
                        helpers.fetch_sub(1, Relaxed);
                    });
                }
            }
            let Some((oldest, size)) = results.pop_front() else { return };
            let result = loop {
                match oldest.try_recv() {
                    Err(TryRecvError::Empty) if work_on_next() => {}
                    ready => break ready.or_else(|_| oldest.recv()),
                }
            };
            // Only a panic loses a result, and the scope passes that on.
            let Ok(result) = result else { return };
            take(result);
            ahead -= size;
        }
    });
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn keeps_the_order_and_bounds_what_is_held_at_any_number_of_threads() {
        const SIZE: usize = BYTES_AHEAD_PER_THREAD / 2;
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let (read, mut taken) = (Cell::new(0), Vec::new());
                let parts = (0..500).inspect(|_| read.update(|count| count + 1));
                let take = |result| {
                    assert!((read.get() - taken.len()) * SIZE <= threads * BYTES_AHEAD_PER_THREAD);
                    taken.push(result);
                };
                in_order(parts.map(|part| (SIZE, part)), |part| part * 2, take);
                assert_eq!(taken, (0..500).map(|part| part * 2).collect::<Vec<_>>());
            });
        }
    }
}
