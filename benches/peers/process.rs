//! Work that is done in a fresh process, so that its memory is its own.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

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
        let output = command.stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "{flag} failed on {files:?}");
        Ok(serde_json::from_slice(&output.stdout)?)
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
