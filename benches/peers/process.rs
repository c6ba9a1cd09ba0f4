//! Running other programs, and work that is done in a fresh process so that its memory is its own.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use benches::Tour;
use serde::{Deserialize, Serialize};

/// What `command` prints. It must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{command:?} failed, and printed:\n{printed}");
    Ok(printed)
}

/// The files that another program needs to show a tour's map, in load order.
pub fn map_files(tour: &Tour) -> impl Iterator<Item = &str> {
    tour.game.assets().files().iter().filter(|file| !file.is_fallback()).map(|file| file.name())
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Cost {
    pub ms: f64,
    /// The most that the process has had resident.
    pub peak_megabytes: f64,
}

impl Cost {
    /// Runs this program again with `flag` before each file, and reads its report.
    pub fn in_fresh_process(flag: &str, files: &[PathBuf]) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(files.iter().flat_map(|file| [OsStr::new(flag), file.as_ref()]));
        Ok(serde_json::from_str(&output(&mut command)?)?)
    }

    /// Prints `time` and this process's peak memory, for the one that started it.
    pub fn report(time: Duration) -> Result<()> {
        let status = fs::read_to_string("/proc/self/status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        let kibibytes: f64 = peak.context("the kernel reports no peak memory")?.trim().parse()?;
        let cost =
            Self { ms: 1000.0 * time.as_secs_f64(), peak_megabytes: kibibytes * 1024.0 / 1e6 };
        println!("{}", serde_json::to_string(&cost)?);
        Ok(())
    }
}
