//! Going on when a renderer fails, and not saving the choice of one until it has shown that it works.

use std::fmt::Display;
use std::time::Duration;

use super::Shell;
use crate::backend::Backend;
use crate::terminal;
use crate::variables::{LightingMode, Variable};

/// How long hw must draw before it, or its baked lighting, is saved as a setting. A driver that
/// crashes the program would otherwise do so at every later launch too.
const TRIAL: Duration = Duration::from_secs(5);
/// A frame counts for at most this long, since the first ones wait for shaders.
const LONGEST_FRAME: Duration = Duration::from_secs(1);
/// A renderer is restarted this many times before its fault counts as lasting.
const MAX_RESTARTS: u32 = 2;
/// After this much drawing, earlier faults no longer count.
const RECOVERY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct RendererHealth {
    /// The renderer of the last frame, and whether that had baked light.
    drawing: (Backend, bool),
    /// How long it has drawn in that way without a fault.
    steady: Duration,
    restarts: u32,
    /// The choices that wait for the trial, and their values.
    unsaved: Vec<(Variable, String)>,
}

impl Shell {
    /// Notes that a frame was shown, `time` after the one before.
    pub fn frame_shown(&mut self, time: Duration) {
        let (drawing, health) = ((self.settings.renderer, self.is_baked()), &mut self.health);
        if std::mem::replace(&mut health.drawing, drawing) != drawing {
            health.steady = Duration::ZERO;
        }
        health.steady += time.min(LONGEST_FRAME);
        if health.steady >= RECOVERY {
            health.restarts = 0;
        }
        // Baked light that is on its way has other shaders, which have not run yet.
        let is_proven = health.steady >= TRIAL && self.lighting.progress().is_none();
        if is_proven && drawing.0 == Backend::Hw {
            for (variable, value) in health.unsaved.drain(..) {
                self.stored.remember(variable, &value);
            }
        }
    }

    /// Answers a frame that has failed. A lasting fault changes the settings, for this launch, from
    /// baked to classic lighting and from hw to soft. Unless nothing is left to try, the caller is
    /// to start the renderer of the settings afresh.
    pub fn frame_failed(&mut self, cause: impl Display) -> anyhow::Result<()> {
        let cause = one_line(cause);
        self.health.steady = Duration::ZERO;
        if self.health.restarts < MAX_RESTARTS {
            self.health.restarts += 1;
            terminal::warn([format!("{cause}; the renderer is started again")]);
            return Ok(());
        }
        self.health.restarts = 0;
        match self.settings.renderer {
            Backend::Hw if self.is_baked() => {
                self.settings.lighting = LightingMode::Classic;
                self.health.unsaved.retain(|(variable, _)| variable.name != "lighting");
                self.lighting.adjust(&self.settings);
                self.explain("Baked lighting failed, so classic is used", cause);
            }
            Backend::Hw => self.renderer_failed(cause),
            Backend::Soft => anyhow::bail!("the soft renderer cannot draw: {cause}"),
        }
        Ok(())
    }

    /// Changes to the other renderer for this launch, and says why.
    pub fn renderer_failed(&mut self, cause: impl Display) {
        self.settings.renderer = self.settings.renderer.other();
        let heading = match self.settings.renderer {
            Backend::Soft => "The hw renderer failed, so soft is used",
            Backend::Hw => "The soft renderer failed, so hw is used",
        };
        self.explain(heading, one_line(cause));
    }

    /// Saves a change that the player has made: now, or when hw has drawn with it for a while.
    pub(super) fn save_when_safe(&mut self, variable: Variable, value: &str) {
        let is_risky = match variable.name {
            "renderer" | "graphics_api" => true,
            "lighting" => self.settings.lighting != LightingMode::Classic,
            _ => false,
        };
        self.health.unsaved.retain(|(earlier, _)| earlier.name != variable.name);
        if is_risky && self.settings.renderer == Backend::Hw {
            self.health.steady = Duration::ZERO;
            self.health.unsaved.push((variable, value.to_owned()));
        } else {
            self.stored.remember(variable, value);
        }
    }

    fn is_baked(&self) -> bool {
        self.settings.renderer == Backend::Hw && self.lighting.is_lit()
    }

    fn explain(&mut self, heading: &'static str, cause: String) {
        terminal::warn([format!("{heading}: {cause}")]);
        self.problem = Some((heading, cause));
    }
}

/// wgpu lays its errors out over several lines.
fn one_line(text: impl Display) -> String {
    Vec::from_iter(format!("{text:#}").split_whitespace()).join(" ")
}
