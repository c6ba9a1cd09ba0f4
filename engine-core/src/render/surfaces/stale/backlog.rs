//! Work that waits until it can be seen.

use crate::math::Bounds;
use crate::table::Id;

/// The sectors, lines or polyobjects that are out of date.
#[derive(Debug, Default)]
pub struct Backlog<I> {
    /// Where each of them is, out of date or not.
    pub places: Vec<Bounds>,
    states: Vec<State>,
    waiting: Vec<I>,
    due: Vec<I>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Fresh,
    Waiting,
    /// It is to be worked out whether or not it can be seen.
    Needed,
}

impl<I: Id> Backlog<I> {
    /// At first everything is due.
    pub fn new(places: impl Iterator<Item = Bounds>) -> Self {
        let places = Vec::from_iter(places);
        let due = (0..places.len()).map(I::from_index).collect();
        Self { states: vec![State::Fresh; places.len()], places, waiting: Vec::new(), due }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline]
    pub fn has(&self, id: I) -> bool {
        self.states[id.index()] != State::Fresh
    }

    #[inline]
    pub fn add(&mut self, id: I) {
        if !self.has(id) {
            self.states[id.index()] = State::Waiting;
            self.waiting.push(id);
        }
    }

    /// Makes `id` part of the next choice, if it is waiting.
    pub fn need(&mut self, id: I) {
        if self.has(id) {
            self.states[id.index()] = State::Needed;
        }
    }

    /// Takes out what is needed or may be seen, and makes that alone due.
    pub fn choose(&mut self, may_show: impl Fn(Bounds) -> bool) {
        self.due.clear();
        self.waiting.retain(|&id| {
            let state = &mut self.states[id.index()];
            let waits = *state == State::Waiting && !may_show(self.places[id.index()]);
            if !waits {
                *state = State::Fresh;
                self.due.push(id);
            }
            waits
        });
    }

    pub fn due(&self) -> &[I] {
        &self.due
    }
}
