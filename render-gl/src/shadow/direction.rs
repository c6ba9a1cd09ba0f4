//! Which way a caster's shadow falls, as it passes from one lamp to the next.

use glam::Vec3;

use crate::lighting::ShadowSettings;

/// The place of "no light" is this many units back along the default direction.
const NO_LIGHT_DISTANCE: f32 = 200.0;
/// Lights closer together than this many units are the same light.
const SAME_LIGHT: f32 = 1.0;

/// What one caster remembers of the lights that it is between.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShadowSwing(Option<Swing>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Swing {
    old: Option<Vec3>,
    new: Option<Vec3>,
    progress: f32,
}

impl ShadowSwing {
    /// Moves on by `seconds`, and gives the unit vector along which the shadow falls.
    ///
    /// `default` is the unit direction under no lamp. `brightest` gives the position and the
    /// brightness of the brightest lamp in sight. It is not asked during a swing, which nothing
    /// interrupts.
    pub fn update(
        &mut self,
        settings: &ShadowSettings,
        seconds: f32,
        feet: Vec3,
        default: Vec3,
        brightest: impl FnOnce() -> Option<(Vec3, f32)>,
    ) -> Vec3 {
        if !settings.from_lamps {
            self.0 = None;
            return default;
        }
        let ask =
            || brightest().filter(|lamp| lamp.1 >= settings.least_brightness).map(|lamp| lamp.0);
        self.0 = Some(match self.0 {
            None => Swing::at_rest(ask()),
            Some(swing) if swing.progress < 1.0 => swing.advanced(seconds, settings.swing_time),
            Some(swing) => swing.towards(ask()),
        });
        let away = feet - self.light(feet, default);
        away.with_z(away.z * settings.shortening).normalize_or(Vec3::NEG_Z)
    }

    /// How far it is from the old light to the new, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.0.map_or(1.0, |swing| swing.progress)
    }

    /// Where the light that casts the shadow is. Positions are blended, not directions.
    pub(crate) fn light(&self, feet: Vec3, default: Vec3) -> Vec3 {
        let nowhere = feet - default * NO_LIGHT_DISTANCE;
        let Swing { old, new, progress } = self.0.unwrap_or(Swing::at_rest(None));
        old.unwrap_or(nowhere) * (1.0 - progress) + new.unwrap_or(nowhere) * progress
    }
}

impl Swing {
    fn at_rest(light: Option<Vec3>) -> Self {
        Self { old: light, new: light, progress: 1.0 }
    }

    fn advanced(self, seconds: f32, swing_time: f32) -> Self {
        let progress = if swing_time > 0.0 { self.progress + seconds / swing_time } else { 1.0 };
        if progress < 1.0 { Self { progress, ..self } } else { Self::at_rest(self.new) }
    }

    fn towards(self, new: Option<Vec3>) -> Self {
        let is_same = match (self.old, new) {
            (Some(old), Some(new)) => old.distance(new) <= SAME_LIGHT,
            (old, new) => old == new,
        };
        if is_same { self } else { Self { new, progress: 0.0, ..self } }
    }
}
