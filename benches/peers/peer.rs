//! dsda-doom, which is timed here and now, and which SRB2's recorded times are scaled by.

use std::process::Command;

use anyhow::Result;
use benches::outside;
use serde::Deserialize;

use crate::process;

/// dsda-doom's milliseconds a frame on the machine where SRB2's times were recorded.
const RECORDED_MS: f64 = 2.94;

/// The peer's time, measured when it is first wanted.
#[derive(Default)]
pub struct Peer {
    measured_ms: Option<f64>,
}

impl Peer {
    /// dsda-doom's milliseconds a frame on the pans.
    pub fn ms(&mut self) -> Result<f64> {
        let ms = self.measured_ms.map_or_else(run, Ok)?;
        Ok(*self.measured_ms.insert(ms))
    }

    /// The factor on recorded times, if the peer has been run.
    pub fn scale(&self) -> Option<f64> {
        self.measured_ms.map(|ms| ms / RECORDED_MS)
    }

    /// What a recorded time would be on this machine.
    pub fn scaled(&mut self, recorded_ms: f64) -> Result<f64> {
        Ok(recorded_ms * self.ms()? / RECORDED_MS)
    }
}

fn run() -> Result<f64> {
    #[derive(Deserialize)]
    struct Answer {
        geomean_ms: f64,
    }

    let tool = outside::shared("tools/doom-peers");
    let printed = process::output(Command::new("python3").arg(tool))?;
    Ok(serde_json::from_str::<Answer>(&printed)?.geomean_ms)
}
