//! The threads that share out a picture.

use std::num::NonZeroUsize;

use engine_core::render::RenderError;
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A number of workers, each with its own state. The calling thread is the first of them.
pub struct WorkerPool<State> {
    pub workers: Vec<State>,
    others: Option<ThreadPool>,
}

impl<State: Default + Send> WorkerPool<State> {
    pub fn new(size: NonZeroUsize) -> Result<Self, RenderError> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(size.get() - 1)
            .thread_name(|n| format!("strips {n}"));
        let others = (size.get() > 1).then(|| pool.build()).transpose();
        let others = others.map_err(|error| {
            RenderError::Backend(format!("cannot start {size} threads: {error}"))
        })?;
        Ok(Self { workers: (0..size.get()).map(|_| State::default()).collect(), others })
    }

    /// Does `work` on every item. Whoever is free takes the next, so the load evens itself out.
    /// `work` is also given the worker's state and number.
    pub fn for_each<Item>(
        &mut self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut State, usize, Item) + Sync,
    ) {
        let items = Mutex::new(items);
        let next = || items.lock().next();
        let run_worker = |number, state: &mut State| {
            std::iter::from_fn(next).for_each(|item| work(state, number, item))
        };
        match (&self.others, &mut self.workers[..]) {
            (Some(pool), [own, others @ ..]) => pool.in_place_scope(|scope| {
                for (number, state) in (1..).zip(others) {
                    scope.spawn(move |_| run_worker(number, state));
                }
                run_worker(0, own);
            }),
            (_, workers) => run_worker(0, &mut workers[0]),
        }
    }
}
