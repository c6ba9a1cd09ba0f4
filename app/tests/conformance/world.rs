//! Every object, the player and the random numbers, tic for tic.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use crate::suite::{self, Shared};

const CASES: &str = "conformance/world/cases.csv";
/// An answer has a running checksum after each so many tics, and one at its end.
const TICS_PER_CHECKSUM: usize = 35;

#[derive(Deserialize)]
struct Case {
    id: String,
    group: String,
    files: String,
    map: String,
    skin: String,
    tics: u32,
    /// A Lua expression for the table that `probe.lua` reads.
    case: String,
}

impl Case {
    /// The probe's lines, each with its line feed.
    fn play(&self, shared: &Shared) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        let script = folder.path().join("case.lua");
        fs::write(&script, format!("rawset(_G, 'CASE', {})", self.case))?;
        let probe = shared.path("conformance/world/probe.lua");
        let [script, probe] = [&script, &probe].map(|path| path.to_string_lossy());
        let options =
            [&script, &probe, "--skin", &self.skin, "--tics", &(self.tics + 5).to_string()];
        let output = shared.overhang("run", &self.files, &self.map, &options)?;
        let printed = String::from_utf8(output.stdout)?;
        let Some(end) = printed.find("@END\n") else {
            bail!("it did not end:\n{}", String::from_utf8_lossy(&output.stderr));
        };
        let lines = printed[..end + "@END\n".len()].split_inclusive('\n');
        Ok(lines.filter(|line| line.starts_with('@')).map(String::from).collect())
    }
}

fn checksums(lines: &[String]) -> Vec<String> {
    let (mut sum, mut sums, mut tics) = (crc32fast::Hasher::new(), Vec::new(), 0);
    for line in lines {
        sum.update(line.as_bytes());
        let ends_tic = line.starts_with("@T");
        tics += usize::from(ends_tic);
        if ends_tic && tics % TICS_PER_CHECKSUM == 0 || line == "@END\n" {
            sums.push(format!("{:08x}", sum.clone().finalize()));
        }
    }
    sums
}

fn check_group(group: &'static str) {
    suite::run_own(group, |shared, suite| {
        let answers: HashMap<String, String> =
            shared.rows("conformance/world/answers.csv").into_iter().collect();
        for case in shared.rows::<Case>(CASES).iter().filter(|case| case.group == group) {
            suite.case(&case.id, || {
                let (ours, theirs) = (checksums(&case.play(shared)?), &answers[&case.id]);
                let agreed = ours.iter().zip(theirs.split(' ')).take_while(|(a, b)| a == b).count();
                let tic = agreed * TICS_PER_CHECKSUM;
                ensure!(ours.join(" ") == *theirs, "it differs within a second of tic {tic}");
                Ok(())
            });
        }
    });
}

#[test]
fn things_are_exact() {
    check_group("thing");
}

#[test]
fn actions_are_exact() {
    check_group("action");
}

#[test]
fn players_are_exact() {
    check_group("player");
}

#[test]
#[ignore = "takes minutes"]
fn real_maps_are_exact() {
    suite::run("map", |shared, suite| {
        for case in shared.rows::<Case>(CASES).iter().filter(|case| case.group == "map") {
            suite.case(&case.id, || {
                let mut tool = Command::new(shared.path("tools/world-case"));
                let output =
                    tool.args(["--binary", env!("CARGO_BIN_EXE_overhang"), &case.id]).output()?;
                ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
                Ok(())
            });
        }
    });
}
