//! Choosing the light that casts an object's shadow.

use glam::{Vec3, Vec3A};

use super::ShadowSwing;
use crate::context::FrameContext;
use crate::geometry::Bounds;
use crate::lighting::ShadowSettings;
use crate::lightmap::blocker::Kinds;
use crate::lightmap::rig::Lamp;
use crate::lightmap::sight::Observers;

/// The way that shadows fall in a map with no sun.
const OVERHEAD: Vec3 = Vec3::new(0.1, 0.1, -1.0);
/// A lamp that is still in sight gives way only to one this many times as bright.
const HYSTERESIS: f32 = 1.1;
/// An object that moves further than this many units in a frame has teleported.
const TELEPORT: f32 = 256.0;
/// A caster looks for its light again once it has moved this many units.
const DRIFT: f32 = 8.0;
/// The seconds over which a shadow changes its darkness, or turns into a blob.
const EASING: f32 = 0.15;

/// What is known about an object's shadow from one frame to the next.
#[derive(Clone, Copy, Default)]
pub struct Caster {
    swing: ShadowSwing,
    pub feet: Vec3,
    source: Source,
    /// Where it was when its source was chosen.
    chosen_at: Option<Vec3A>,
    silhouette_share: Option<f32>,
    pub direction: Vec3,
    /// Where its light is.
    pub light: Vec3,
    /// That light's colour here, where 1 leaves a texture as it is.
    pub blocked_light: Vec3,
    /// From 0 in ambient light to 1 in the sun or by a lamp.
    pub directness: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Ambient,
    Sun,
    Lamp(usize),
}

impl Caster {
    /// The caster in this frame, given what it was in the last.
    pub fn follow(
        before: Option<Self>,
        context: FrameContext,
        settings: &ShadowSettings,
        feet: Vec3,
        height: f32,
    ) -> Self {
        let rig = &context.lightmap.rig;
        let before =
            before.filter(|before| before.feet.distance(feet) < TELEPORT).zip(context.elapsed);
        let (mut caster, seconds) = before.unwrap_or_default();
        let middle = Vec3A::from(feet) + Vec3A::Z * height / 2.0;

        // The sun's slope is lessened here, so that once it is shortened it matches baked shadows.
        let shortening =
            Some(settings.shortening).filter(|&factor| settings.from_lamps && factor > 0.0);
        let sun = rig.sun.filter(|_| context.lightmap.survey.has_sky);
        let from_sun =
            sun.map(|sun| -sun.towards / Vec3A::new(1.0, 1.0, shortening.unwrap_or(1.0)));
        let default = rig.shadows.direction.or(from_sun).map_or(OVERHEAD, Vec3::from).normalize();

        let is_settled = rig.switches.is_empty()
            && caster.chosen_at.is_some_and(|it| it.distance(middle) < DRIFT);
        if caster.swing.progress() == 1.0 && !is_settled {
            caster.source = brightest(context, settings, middle, caster.source);
            caster.chosen_at = Some(middle);
        }
        let (position, colour) = match caster.source {
            Source::Ambient => (None, Vec3A::ZERO),
            Source::Sun => {
                (None, sun.map_or(Vec3A::ZERO, |sun| rig.on_screen(sun.colour * sun.intensity)))
            }
            Source::Lamp(index) => {
                (Some(rig.lamps[index].position), lamp_colour(context, &rig.lamps[index], middle))
            }
        };
        let lamp = position.map(|position| (position.into(), colour.length()));
        let direction = caster.swing.update(settings, seconds, feet, default, || lamp);

        let kept = before.map_or(0.0, |_| (-seconds / EASING).exp());
        let directness = f32::from(caster.source != Source::Ambient);
        Self {
            feet,
            direction,
            light: caster.swing.light(feet, default),
            blocked_light: Vec3::from(colour).lerp(caster.blocked_light, kept),
            directness: directness + (caster.directness - directness) * kept,
            ..caster
        }
    }

    /// Whether any of its silhouette still shows.
    pub fn has_silhouette(&self) -> bool {
        self.silhouette_share.is_some_and(|silhouette_share| silhouette_share > 0.0)
    }

    /// Moves towards a silhouette or a blob, and gives the share that is silhouette.
    pub fn ease_silhouette(&mut self, context: FrameContext, is_wanted: bool) -> f32 {
        let (goal, step) = (f32::from(is_wanted), context.elapsed.unwrap_or(0.0) / EASING);
        *self
            .silhouette_share
            .insert(self.silhouette_share.map_or(goal, |now| goal.clamp(now - step, now + step)))
    }
}

/// A lamp's colour at a point, whatever is in the way.
fn lamp_colour(context: FrameContext, lamp: &Lamp, point: Vec3A) -> Vec3A {
    let (outwards, distance) = (point - lamp.position).normalize_and_length();
    context.lightmap.rig.on_screen(lamp.colour * lamp.strength(distance) * lamp.cone(outwards))
}

/// The sun if it is in sight, however bright the lamps are; or else the brightest lamp that is.
fn brightest(
    context: FrameContext,
    settings: &ShadowSettings,
    point: Vec3A,
    present: Source,
) -> Source {
    let (rig, survey) = (&context.lightmap.rig, &context.lightmap.survey);
    let points = [point];
    let sees = |towards| {
        Observers::new(&survey.tracer, &points, Kinds::HULL).see_sky(towards, false)[0] > 0.0
    };
    if survey.has_sky && rig.sun.is_some_and(|sun| sees(sun.towards)) {
        return Source::Sun;
    }
    // The copies over a surface are one broad light, which casts no clear shadow.
    let near = rig.lamps_near(Bounds::around(points));
    let casting = near.filter(|(_, lamp)| lamp.adds() && lamp.surface.is_none());
    let mut candidates = Vec::from_iter(casting.filter_map(|(index, lamp)| {
        let brightness = lamp_colour(context, lamp, point).length();
        let is_on = || rig.switches.pattern_of(context.scene.level, lamp.style).is_some();
        let bonus = if present == Source::Lamp(index) { HYSTERESIS } else { 1.0 };
        (brightness > 0.0 && brightness >= settings.least_brightness && is_on())
            .then_some((index, brightness * bonus))
    }));
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    let in_sight = candidates
        .into_iter()
        .find(|&(index, _)| survey.tracer.is_clear(point, rig.lamps[index].position));
    in_sight.map_or(Source::Ambient, |(index, _)| Source::Lamp(index))
}
