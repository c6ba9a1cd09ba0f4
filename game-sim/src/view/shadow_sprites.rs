//! Objects that scripts have drawn as shadows.

use engine_core::render::{Sprite, SpriteShape};
use engine_core::world::ObjectId;
use glam::DVec2;

use crate::{Game, objects};

/// `RF_SHADOWDRAW` and `RF_SHADOWEFFECTS`.
const LIES_FLAT: u32 = 1 << 14;
const FOLLOWS_TARGET: u32 = 1 << 15;

/// It shrinks to nothing as its target rises this far, in units.
const RANGE: f64 = 640.0;
/// It starts this many tenths clearer, and gains one for each step of that rise.
const CLEARNESS: f64 = 2.0;
const FADE_STEP: f64 = 100.0;

/// Changes an object's sprite as its render flags say. Gives nothing if it has faded away.
pub(super) fn as_shadow(game: &Game, id: ObjectId, mut sprite: Sprite) -> Option<Sprite> {
    let object = &game[id];
    if object.look.render_flags & FOLLOWS_TARGET != 0 {
        let (rise, scale) = objects::target_of(game, id).map_or((0.0, 1.0), |target| {
            let target = &game[target];
            let gap = match object.is_flipped() {
                true => target.top() - object.ceiling,
                false => target.position.z - object.floor,
            };
            (gap.to_f64().abs(), target.scale.to_f64())
        });
        let level = f64::from(sprite.blend.level) + CLEARNESS + (rise / FADE_STEP).floor();
        if level >= 9.0 || rise >= RANGE {
            return None;
        }
        sprite.blend.level = level as u8;
        sprite.scale *= scale * (1.0 - rise / RANGE);
    }
    if object.look.render_flags & LIES_FLAT != 0 && sprite.shape == SpriteShape::Upright {
        let (patch, _) =
            game.assets().sprite_frame(sprite.sprite, sprite.frame).seen_from(Default::default());
        let picture = game.assets().patch(patch);
        let size = DVec2::new(picture.width().into(), picture.height().into()).max(DVec2::ONE);
        sprite.shape = SpriteShape::Floor;
        sprite.scale *= 2.0 * sprite.radius / size;
    }
    Some(sprite)
}
