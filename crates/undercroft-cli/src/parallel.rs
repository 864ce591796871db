//! An ordered parallel map over seeds, with a bound on the memory of results awaiting their turn.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex};
use std::thread;

use undercroft::Recipe;
use undercroft::survey::{SeedRange, limit_worker_count};

use crate::error::CliError;

/// No seed is started while the reorder buffer holds more than this.
const MAX_BUFFERED_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Parallelism {
    /// The most threads to use; very large maps use fewer [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

struct State<T, Consume> {
    unclaimed_seeds: RangeInclusive<u64>,
    next_seed_to_consume: u64,
    /// Finished results and their sizes in bytes, by seed.
    reorder_buffer: BTreeMap<u64, (thread::Result<T>, usize)>,
    buffered_bytes: usize,
    consume: Consume,
    /// Set by the first failure or panic, which ends the run.
    early_result: Option<thread::Result<Result<(), CliError>>>,
}

impl<T, Consume: FnMut(T) -> Result<(), CliError>> State<T, Consume> {
    fn consume_ready_results(&mut self) {
        while self.early_result.is_none()
            && let Some((result, byte_count)) = self.reorder_buffer.remove(&self.next_seed_to_consume)
        {
            self.buffered_bytes -= byte_count;
            self.next_seed_to_consume += 1;
            let result = result.and_then(|value| panic::catch_unwind(AssertUnwindSafe(|| (self.consume)(value))));
            if !matches!(result, Ok(Ok(()))) {
                self.early_result = Some(result);
            }
        }
    }
}

impl Parallelism {
    /// Runs `produce` for each seed in parallel and passes the results to `consume` in seed order,
    /// until `consume` fails. Memory holds one result per thread plus `MAX_BUFFERED_BYTES`.
    pub fn map_seeds<T: Send>(
        &self,
        recipe: &Recipe,
        seeds: SeedRange,
        produce: impl Fn(u64) -> T + Sync,
        get_heap_size: impl Fn(&T) -> usize + Sync,
        consume: impl FnMut(T) -> Result<(), CliError> + Send,
    ) -> Result<(), CliError> {
        const NOT_POISONED: &str = "panics are caught before they reach the lock";
        let shared_state = Mutex::new(State {
            unclaimed_seeds: seeds.iter_seeds(),
            next_seed_to_consume: *seeds.iter_seeds().start(),
            reorder_buffer: BTreeMap::new(),
            buffered_bytes: 0,
            consume,
            early_result: None,
        });
        let buffer_drained = Condvar::new();
        let is_full =
            |state: &mut State<T, _>| state.buffered_bytes > MAX_BUFFERED_BYTES && state.early_result.is_none();
        let run_worker = || {
            let mut state = shared_state.lock().expect(NOT_POISONED);
            while state.early_result.is_none()
                && let Some(seed) = state.unclaimed_seeds.next()
            {
                drop(state);
                // An uncaught panic would leave the other threads waiting for this seed forever.
                let result = panic::catch_unwind(AssertUnwindSafe(|| produce(seed)));
                let byte_count = size_of::<T>() + result.as_ref().map_or(0, &get_heap_size);

                state = shared_state.lock().expect(NOT_POISONED);
                state.reorder_buffer.insert(seed, (result, byte_count));
                state.buffered_bytes += byte_count;
                let was_full = is_full(&mut state);
                state.consume_ready_results();
                if was_full {
                    buffer_drained.notify_all();
                }
                state = buffer_drained.wait_while(state, is_full).expect(NOT_POISONED);
            }
        };

        let core_count = thread::available_parallelism().map_or(1, NonZero::get);
        let thread_count = limit_worker_count(recipe, self.jobs.map_or(core_count, usize::from));
        thread::scope(|scope| {
            // If the system denies a thread, the others take its share.
            for _ in 1..thread_count {
                let _ = thread::Builder::new().spawn_scoped(scope, run_worker);
            }
            run_worker();
        });
        let early_result = shared_state.into_inner().expect(NOT_POISONED).early_result;
        early_result.unwrap_or(Ok(Ok(()))).unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
