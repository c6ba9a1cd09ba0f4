//! Runs the cases of one subject, and holds them against the list of known failures.

use std::collections::BTreeSet;
use std::env;
use std::fmt::Debug;
use std::io::{Write, stderr};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Result, anyhow, ensure};
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use serde::de::DeserializeOwned;

/// A folder of answers and of the files that they were measured on: the project's or the outside one.
pub struct Shared(PathBuf);

impl Shared {
    /// The full path of a file in the folder.
    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    /// The rows of a CSV file.
    pub fn rows<T: DeserializeOwned>(&self, file: &str) -> Vec<T> {
        let rows =
            csv::Reader::from_path(self.path(file)).and_then(|mut csv| csv.deserialize().collect());
        rows.unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    /// Runs one of the program's commands on a map. `files` has spaces between its paths.
    pub fn overhang(&self, name: &str, files: &str, map: &str, options: &[&str]) -> Result<Output> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overhang"));
        command.arg(name).args(files.split(' ').map(|file| self.path(file)));
        Ok(command.args(["--map", map]).args(options).output()?)
    }

    /// The stand-in for SRB2's base data, and then these files.
    pub fn assets(&self, files: &[&str]) -> Result<Assets> {
        let mut loaded = Files::new();
        for file in ["conformance/base.pk3"].iter().chain(files) {
            loaded.open(self.path(file))?;
        }
        Ok(Assets::new(loaded)?)
    }
}

/// The cases of one subject.
pub struct Suite {
    subject: &'static str,
    filter: String,
    /// The known failures that have not been met yet.
    known: BTreeSet<&'static str>,
    run: usize,
    passed: usize,
    surprises: Vec<String>,
}

impl Suite {
    /// Runs the case that is listed as `subject/name`. A panic is a failure like any other.
    pub fn case(&mut self, name: &str, check: impl FnOnce() -> Result<()>) {
        let name = format!("{}/{name}", self.subject);
        let is_known = self.known.remove(name.as_str());
        if !name.contains(&self.filter) {
            return;
        }
        let outcome = catch_unwind(AssertUnwindSafe(check)).unwrap_or(Err(anyhow!("panicked")));
        self.run += 1;
        self.passed += usize::from(outcome.is_ok());
        match (outcome, is_known) {
            (Ok(()), false) => {}
            (Ok(()), true) => self.surprises.push(format!("{name} passes: take it off the list")),
            (Err(error), false) => self.surprises.push(format!("{name} # {error:#}")),
            (Err(error), true) => println!("known failure: {name} # {error:#}"),
        }
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Runs a subject's cases on the outside data, or says that it cannot.
pub fn run(subject: &'static str, cases: impl FnOnce(&Shared, &mut Suite)) {
    let shared = root().join(env::var_os("OVERHANG_SHARED").unwrap_or("../shared".into()));
    if is_present(subject, &shared) {
        run_in(Shared(shared), subject, cases);
    }
}

/// Runs a subject's cases on the project's own data, which is laid out as the outside data is.
pub fn run_own(subject: &'static str, cases: impl FnOnce(&Shared, &mut Suite)) {
    run_in(Shared(root()), subject, cases);
}

fn run_in(shared: Shared, subject: &'static str, cases: impl FnOnce(&Shared, &mut Suite)) {
    let names =
        include_str!("known-failures.txt").lines().filter_map(|line| line.split('#').next());
    let is_ours =
        |name: &&str| name.strip_prefix(subject).is_some_and(|rest| rest.starts_with('/'));
    let known = names.map(str::trim).filter(is_ours).collect();
    let filter = env::var("OVERHANG_CASE").unwrap_or_default();
    let mut suite = Suite { subject, filter, known, run: 0, passed: 0, surprises: Vec::new() };

    cases(&shared, &mut suite);

    say(&format!("{subject}: {} of {} cases pass", suite.passed, suite.run));
    suite
        .surprises
        .extend(suite.known.iter().map(|name| format!("{name} is listed, but is no case")));
    assert!(suite.surprises.is_empty(), "\n{}", suite.surprises.join("\n"));
}

/// Whether outside data is there. If not, the subject is skipped aloud, or fails if it is required.
pub fn is_present(subject: &str, path: &Path) -> bool {
    if !path.exists() {
        let absence = format!("{} is absent", path.display());
        assert!(env::var_os("OVERHANG_REQUIRE_SHARED").is_none(), "{absence}");
        say(&format!("{subject}: skipped, because {absence}"));
    }
    path.exists()
}

/// Unlike `eprintln!`, this is not hidden when the test passes.
fn say(message: &str) {
    writeln!(stderr(), "{message}").expect("standard error is open");
}

/// Fails unless the two are equal. `place` says what was compared.
pub fn same<T: PartialEq + Debug>(place: impl Debug, found: T, expected: T) -> Result<()> {
    ensure!(found == expected, "{place:?}: found {found:?}, expected {expected:?}");
    Ok(())
}
