//! Collects what went wrong with the art, from whichever thread finds out.

use std::collections::BTreeSet;
use std::mem;

use parking_lot::Mutex;

/// How many missing names the summary lists.
const EXAMPLES: usize = 8;
/// How many messages are listed at a time.
const LISTED: usize = 50;

#[derive(Debug, Default)]
pub(super) struct Warnings(Mutex<Pending>);

#[derive(Debug, Default)]
struct Pending {
    messages: Vec<String>,
    left_out: usize,
    missing: Vec<String>,
    /// The first few pictures that could not be read. Taking the warnings leaves these.
    damage: BTreeSet<String>,
    /// Everything that has been said, so that nothing is said twice.
    seen: BTreeSet<String>,
}

impl Warnings {
    pub fn add(&self, message: String) {
        let mut pending = self.0.lock();
        if pending.messages.len() == LISTED {
            pending.left_out += usize::from(!pending.seen.contains(&message));
        } else if pending.seen.insert(message.clone()) {
            pending.messages.push(message);
        }
    }

    /// Notes that a picture is there, but cannot be used.
    pub fn damaged(&self, cause: String) {
        self.add(format!("{cause}; a stand-in is drawn"));
        let damage = &mut self.0.lock().damage;
        if damage.len() < LISTED {
            damage.insert(cause);
        }
    }

    pub fn damage(&self) -> Vec<String> {
        self.0.lock().damage.iter().cloned().collect()
    }

    /// Notes that no file has the picture called `name`.
    pub fn missing(&self, name: &str) {
        let mut pending = self.0.lock();
        if !pending.seen.contains(name) {
            pending.seen.insert(name.to_owned());
            pending.missing.push(name.to_owned());
        }
    }

    pub fn take(&self) -> Vec<String> {
        let mut pending = self.0.lock();
        let mut missing = mem::take(&mut pending.missing);
        missing.sort();
        // Threads find damage in no particular order.
        pending.messages.sort();
        if let more @ 1.. = mem::take(&mut pending.left_out) {
            pending.messages.push(format!("{more} more warnings about art are left out"));
        }
        let names = missing[..missing.len().min(EXAMPLES)].join(", ");
        let names = match missing.len().saturating_sub(EXAMPLES) {
            0 => names,
            more => format!("{names} and {more} more"),
        };
        let summary = format!("stand-ins are drawn for art that no loaded file has: {names}");
        pending.messages.drain(..).chain((!missing.is_empty()).then_some(summary)).collect()
    }
}
