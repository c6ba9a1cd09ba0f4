//! Hands a target to libFuzzer.

use std::cell::RefCell;
use std::{env, fs, panic};

use crate::home;

/// If this is set a panic does not end the run, and an input is kept for each place that panics.
const KEEP_GOING: &str = "OVERHANG_FUZZ_KEEP_GOING";

thread_local! {
    static PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes a target of a function that gives seeds, and one that runs an input.
#[macro_export]
macro_rules! target {
    ($seeds:ident, $run:ident) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::harness::start(env!("CARGO_BIN_NAME"), $seeds()),
            |input: &[u8]| -> libfuzzer_sys::Corpus {
                match $crate::harness::survives(env!("CARGO_BIN_NAME"), $run, input) {
                    true => libfuzzer_sys::Corpus::Keep,
                    false => libfuzzer_sys::Corpus::Reject,
                }
            }
        );
    };
}

/// Writes the seeds into the target's corpus, so that none need be kept in the repository.
pub fn start(target: &str, seeds: Vec<Vec<u8>>) {
    let corpus = home().join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
    if env::var_os(KEEP_GOING).is_some() {
        panic::set_hook(Box::new(|panic| PLACE.set(panic.location().unwrap().to_string())));
    }
}

/// Runs one input. Unless the run is to keep going, libFuzzer's hook aborts before a panic unwinds.
pub fn survives(target: &str, run: fn(&[u8]), input: &[u8]) -> bool {
    if panic::catch_unwind(|| run(input)).is_ok() {
        return true;
    }
    let (place, folder) = (PLACE.take(), home().join("artifacts").join(target));
    let path = folder.join(format!("panic{}", place.replace(['/', '\\', ':'], "-")));
    if !path.exists() {
        eprintln!("panic at {place}");
        fs::create_dir_all(folder).and_then(|()| fs::write(path, input)).unwrap();
    }
    false
}
