//! The options that override a map's keys.

use clap::Args;
use render_gl::lightmap::{Lights, Rig};

use crate::terminal::BadUsage;
use crate::variables;

#[derive(Debug, Args)]
#[command(next_help_heading = "Overriding the map's keys")]
pub struct Overrides {
    /// 1 adds the lights to the automatic rig, and 0 bakes them alone
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    autolight: Option<u8>,
    /// The size of every luxel, from 0.0625 to 16, where 1 is 16 units
    #[arg(long, visible_alias = "lmscale", value_name = "N", value_parser = scale)]
    lightmapscale: Option<f64>,
    /// Takes 2 by 2 samples for each luxel
    #[arg(long)]
    extra: bool,
    /// Takes 4 by 4 samples for each luxel
    #[arg(long)]
    extra4: bool,
    /// Blurs over R samples each way [default: 0, or 1 with --extra and 2 with --extra4]
    #[arg(long, value_name = "R", num_args = 0..=1, require_equals = true, default_missing_value = "-1")]
    soft: Option<i8>,
    /// Darkens corners (ambient occlusion)
    #[arg(long)]
    dirt: bool,
    /// How far dirt reaches
    #[arg(long, value_name = "UNITS")]
    dirtdepth: Option<f64>,
    /// Multiplies dirt
    #[arg(long, value_name = "N")]
    dirtscale: Option<f64>,
    /// The power that dirt is raised to
    #[arg(long, value_name = "N")]
    dirtgain: Option<f64>,
    /// Bakes dirt and nothing else
    #[arg(long)]
    dirtdebug: bool,
    /// Multiplies the result
    #[arg(long, value_name = "N")]
    range: Option<f64>,
    /// Multiplies the distance to every lamp
    #[arg(long, value_name = "N")]
    dist: Option<f64>,
    /// The least light anywhere (minlight)
    #[arg(long, value_name = "N")]
    light: Option<f64>,
    /// Adds minlight to all other light
    #[arg(long)]
    addmin: bool,
    /// Skips a lamp where it gives less than this
    #[arg(long, value_name = "N")]
    gate: Option<f64>,
    /// Lets light bounce N times [default: 1]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    bounce: Option<u8>,
    /// Multiplies bounced light
    #[arg(long, value_name = "N")]
    bouncescale: Option<f64>,
    /// Raises the result to the power of one over this
    #[arg(long, value_name = "N")]
    gamma: Option<f64>,
}

impl Overrides {
    pub fn apply(&self, lights: &mut Lights) {
        let on = |flag: bool, value: f64| flag.then_some(value);
        for (option, key, value) in [
            ("autolight", "_autolight", self.autolight.map(f64::from)),
            ("lightmapscale", "_forcedscale", self.lightmapscale),
            ("extra", "_extra", on(self.extra, 2.0)),
            ("extra4", "_extra", on(self.extra4, 4.0)),
            ("soft", "_soft", self.soft.map(f64::from)),
            ("dirt", "_dirt", on(self.dirt, 1.0)),
            ("dirtdepth", "_dirtdepth", self.dirtdepth),
            ("dirtscale", "_dirtscale", self.dirtscale),
            ("dirtgain", "_dirtgain", self.dirtgain),
            ("dirtdebug", "_dirtdebug", on(self.dirtdebug, 1.0)),
            ("range", "_range", self.range),
            ("dist", "_dist", self.dist),
            ("light", "light", self.light),
            ("addmin", "_addmin", on(self.addmin, 1.0)),
            ("gate", "_gate", self.gate),
            ("bounce", "_bounce", self.bounce.map(f64::from)),
            ("bouncescale", "_bouncescale", self.bouncescale),
            ("gamma", "_gamma", self.gamma),
        ] {
            if let Some(value) = value {
                lights.set(&format!("--{option}"), key, &value.to_string());
            }
        }
    }

    pub fn check(&self) -> Result<(), BadUsage> {
        let mut alone = Lights::default();
        self.apply(&mut alone);
        Rig::new(&alone).map(drop).map_err(|error| BadUsage(error.to_string()))
    }
}

fn scale(text: &str) -> Result<f64, String> {
    variables::number(text, 0.0..=1e6).map(|scale| scale.clamp(1.0 / 16.0, 16.0))
}
