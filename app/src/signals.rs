//! Ctrl-C, SIGTERM and a terminal that closes, for commands that have something to save before they end.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{fs, io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// How long the program has to save its work. After that it is taken to be stuck, and ends.
const GRACE: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal only sets [`is_interrupted`], and calls `wake` on another thread.
pub fn defer(wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up().filter(|_| cfg!(unix))) {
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

/// SIGHUP, if it is known that `nohup` has not asked for it to be ignored.
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u64::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored & 1 << (SIGHUP - 1) == 0).then_some(SIGHUP)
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
