//! Everything that the program prints goes through here, since much of it is text from mods.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};

/// A mistake on the command line that only shows after parsing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadUsage(pub String);

/// Remarks beyond this many that a listener has not yet taken are lost to it.
const BACKLOG: usize = 1024;

static LISTENERS: Mutex<Vec<SyncSender<String>>> = Mutex::new(Vec::new());

static IS_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// Drops this thread's remarks during `work`, which repeats something that has made them already.
pub fn muted<T>(work: impl FnOnce() -> T) -> T {
    let was_muted = IS_MUTED.replace(true);
    let result = work();
    IS_MUTED.set(was_muted);
    result
}

/// Sends results to standard error from now on, because a file is going to standard output.
pub fn give_up_standard_output() {
    IS_OUTPUT_TAKEN.store(true, Ordering::Relaxed);
}

/// Prints a result on standard output. A reader that has gone away, as `head` does, is no error.
pub fn print(text: impl Display) -> io::Result<()> {
    if IS_OUTPUT_TAKEN.load(Ordering::Relaxed) {
        note(text);
        return Ok(());
    }
    match writeln!(io::stdout(), "{}", escape_controls(text)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints a remark on standard error.
pub fn note(text: impl Display) {
    if IS_MUTED.get() {
        return;
    }
    let text = text.to_string();
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", escape_controls(&text));
    for listener in LISTENERS.lock().iter().flat_map(|listeners| listeners.iter()) {
        let _ = listener.try_send(text.clone());
    }
}

/// Gives a copy of every remark from now on, from whichever thread.
pub fn listen() -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    if let Ok(mut listeners) = LISTENERS.lock() {
        listeners.push(sender);
    }
    receiver
}

/// Prints warnings on standard error.
pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// The text with its control codes, other than line breaks and tabs, spelt as JSON spells them.
fn escape_controls(text: impl Display) -> String {
    let mut safe = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}
