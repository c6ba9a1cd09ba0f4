//! Ctrl-C and SIGTERM, for commands that have something to save before they end.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// How long the program has to save its work. After that it is taken to be stuck, and ends.
const GRACE: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal only sets [`is_interrupted`], and calls `wake` on another thread.
pub fn defer(wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
    }
    let watch = || {
        while !is_interrupted() {
            thread::sleep(POLL_INTERVAL);
        }
        wake();
        thread::sleep(GRACE);
        resume();
    };
    thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}

pub fn is_interrupted() -> bool {
    RECEIVED.load(Ordering::Relaxed) != 0
}

/// Lets a deferred signal end the program, so that a shell can tell how it ended.
pub fn resume() {
    if let signal @ 1.. = RECEIVED.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}
