//! Scripts, run with no game.

mod compiling;
mod memory;
mod operators;
mod programs;
mod tables;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;

/// A host that only prints.
#[derive(Clone, Default)]
struct Printer {
    lua: Lua,
    lines: Vec<String>,
}

impl Host for Printer {
    fn lua(&mut self) -> &mut Lua {
        &mut self.lua
    }

    fn call(&mut self, _: u32) -> Result<Values> {
        unreachable!("it has no functions")
    }

    fn get(&mut self, _: Handle, _: Value) -> Result<Value> {
        unreachable!("it has no handles")
    }

    fn set(&mut self, _: Handle, _: Value, _: Value) -> Result<()> {
        unreachable!("it has no handles")
    }

    fn exists(&self, _: Handle) -> bool {
        unreachable!("it has no handles")
    }

    fn roots(&self) -> Vec<Value> {
        Vec::new()
    }

    fn print(&mut self, line: &[u8]) {
        self.lines.push(String::from_utf8_lossy(line).into());
    }
}

impl Printer {
    /// What a script prints, with spaces between the lines, and then any error's first line.
    #[track_caller]
    fn run(&mut self, source: &str) -> String {
        let script = self.lua.load("a.lua", source.as_bytes()).unwrap();
        if let Err(error) = call(self, script, &[]) {
            self.lines.extend(self.lua.report(&error).lines().next().map(String::from));
        }
        std::mem::take(&mut self.lines).join(" ")
    }
}

#[track_caller]
fn output_of(source: &str) -> String {
    Printer::default().run(source)
}

fn config(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { usual.cases } else { cases };
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..usual }
}

fn samples<T: std::fmt::Debug>(strategy: impl Strategy<Value = T>, count: usize) -> Vec<T> {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let mut runner = TestRunner::new(config);
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn integer() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -40..40, select(vec![i32::MIN, i32::MAX, -1, 0, 1 << 16])]
}
