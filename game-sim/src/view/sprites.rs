//! An object's look, as a renderer's sprite.

use std::collections::HashMap;

use engine_core::graphics::{BlendMode, SpriteId};
use engine_core::level::SectorId;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::render::{Brightness, Sprite, SpriteFlags, SpriteShape};
use engine_core::table::Id;
use engine_core::world::{Look, Modes, Object, ObjectFlags, ObjectId};
use glam::DVec3;

use super::lights::Lights;
use super::pose_between;
use super::recolouring::recolouring;
use super::shadow_sprites::as_shadow;
use crate::content::skins::{Animation, animation};
use crate::definitions::{Frame, PivotOwner, sprites};
use crate::state::{SkinFlags, SpriteSlope};
use crate::{Game, objects};

/// Remembers which pictures each name has led to.
#[derive(Debug, Default)]
pub(super) struct SpriteCache {
    assets: u64,
    sprites: Vec<Option<SpriteId>>,
    animations: HashMap<(u8, Animation), Option<SpriteId>>,
    skin_scales: HashMap<u8, Fixed>,
    lights: Lights,
}

impl SpriteCache {
    /// The sprite for an object, if it is visible.
    pub(super) fn sprite_of(&mut self, game: &Game, id: ObjectId, fraction: f64) -> Option<Sprite> {
        let (object, look) = (&game[id], &game[id].look);
        let leader = leader(game, id);
        let has_size = [object.scale, look.scale.x, look.scale.y].iter().all(|it| it.is_positive());
        let is_shown = is_visible(object) && is_visible(&game[leader]);
        if !has_size || !is_shown || object.flags.contains(ObjectFlags::NO_SECTOR) {
            return None;
        }
        let frame = Frame::from_bits_retain(look.frame);
        let (pictures, number) = self.pictures(game, look, frame.field(Frame::NUMBER));
        let (position, sector, angle) = placement(game, object, fraction);

        let mut sprite = Sprite::new(position, sector, pictures, number);
        (sprite.radius, sprite.height) = (object.radius.to_f64(), object.height.to_f64());
        let scale = object.scale * look.skin.map_or(Fixed::ONE, |it| self.skin_scale(game, it));
        sprite.scale = look.scale.to_f64() * scale.to_f64();
        (sprite.priority, sprite.roll, sprite.offset) =
            (look.priority, look.roll, look.offset.to_f64());
        sprite.angle =
            object.player.map_or(angle, |player| game[player].draw_angle_between(fraction));
        sprite.shadow_scale = look.shadow_scale.to_f64();
        sprite.recolour = recolouring(game, id, leader);
        if look.roll != Angle::ZERO {
            sprite.pivot = pivot(game, look, &sprite);
        }
        sprite.identity = u64::from(id.serial()) + 1;
        apply_frame_options(&mut sprite, object, &game[leader], frame);
        self.lights.add_lights(&mut sprite, game, id);
        if sprite.shape == SpriteShape::Floor {
            floor_slope(game, id).into_iter().for_each(|slope| slope.tilt(&mut sprite));
        }
        as_shadow(game, id, sprite)
    }

    /// A skin's `highresscale` counts only if it has the flag for that.
    fn skin_scale(&mut self, game: &Game, number: u8) -> Fixed {
        *self.skin_scales.entry(number).or_insert_with(|| {
            let skin = game.assets().skins().get(usize::from(number));
            skin.filter(|skin| SkinFlags::of(skin, &game.definitions).contains(SkinFlags::HI_RES))
                .map_or(Fixed::ONE, |skin| skin.sprite_scale)
        })
    }

    fn pictures(&mut self, game: &Game, look: &Look, number: u8) -> (SpriteId, u8) {
        let (assets, names) = (game.assets(), &game.definitions);
        if self.assets != assets.identity() {
            *self = Self { assets: assets.identity(), ..Self::default() };
        }
        if look.sprite == sprites::PLAY {
            let key @ (skin, pose) =
                (look.skin.unwrap_or_default(), objects::shown_animation(look));
            let found = *self
                .animations
                .entry(key)
                .or_insert_with(|| animation(assets.skins().get(usize::from(skin))?, names, pose));
            return match found {
                Some(id) => (id, (usize::from(number) % assets.frame_count(id).max(1)) as u8),
                None => (assets.sprite_or_stand_in("PLAY"), 0),
            };
        }
        // A number that names no sprite shares the slot after the last.
        let count = names.sprites.entries().len();
        self.sprites.resize(count + 1, None);
        let slot = &mut self.sprites[look.sprite.index().min(count)];
        let find = || assets.sprite_or_stand_in(names.sprites.name(look.sprite));
        (*slot.get_or_insert_with(find), number)
    }
}

fn is_visible(object: &Object) -> bool {
    object.look.sprite != sprites::NULL && !object.modes.contains(Modes::HIDDEN)
}

/// The object whose visibility, opacity and colours one shares: its tracer if it is linked to
/// that, and otherwise itself.
fn leader(game: &Game, id: ObjectId) -> ObjectId {
    let is_linked = game[id].modes.contains(Modes::LINK_DRAW);
    game[id].tracer.filter(|&tracer| is_linked && game.world.contains(tracer)).unwrap_or(id)
}

/// The plane that a floor sprite's `RF_` bits put it in.
fn floor_slope(game: &Game, id: ObjectId) -> Option<SpriteSlope> {
    const OWN_SLOPE: u32 = 1 << 4;
    const GROUND_SLOPE: u32 = 1 << 5;
    let has = |bit: u32| game[id].look.render_flags & bit != 0;
    let ground = game[id].slope.filter(|_| has(GROUND_SLOPE)).map(|slope| {
        let slope = &game.world.level.slopes[slope];
        let (heading, pitch) =
            (slope.direction.angle(), FixedVec2::new(Fixed::ONE, slope.gradient).angle());
        SpriteSlope { origin: slope.origin, pitch, heading }
    });
    ground.or_else(|| game.overrides.get(&id).filter(|_| has(OWN_SLOPE))?.floor_slope)
}

fn pivot(game: &Game, look: &Look, sprite: &Sprite) -> Option<[i16; 2]> {
    let skin = look.skin.and_then(|skin| game.assets().skins().get(usize::from(skin)));
    let owner = match skin.filter(|_| look.sprite == sprites::PLAY) {
        Some(skin) => PivotOwner::Animation(skin.name.clone(), look.animation),
        None => PivotOwner::Sprite(look.sprite.0),
    };
    let art = game.assets().sprite_frame(sprite.sprite, sprite.frame);
    Some(game.definitions.pivots.get(&owner, sprite.frame, Some(art))?.map(|it| it as i16))
}

/// Where an object is, in which sector, and the way it faces, at a `fraction` of the last tic.
pub(super) fn placement(game: &Game, object: &Object, fraction: f64) -> (DVec3, SectorId, Angle) {
    let (position, angle) = pose_between(object, fraction);
    let sector = if position.truncate() == object.xy().to_f64() {
        object.sector()
    } else {
        let [x, y] = [position.x, position.y].map(Fixed::from_f64);
        game.world.level.sector_at(FixedVec2::new(x, y))
    };
    (position, sector, angle)
}

/// The `RF_` bits that stand for an option of a frame, and those that only a sprite has.
const FRAME_RENDER_FLAGS: [(u32, Frame); 6] = [
    (1, Frame::FLIP_X),
    (1 << 1, Frame::FLIP_Y),
    (1 << 8, Frame::BRIGHT),
    (1 << 9, Frame::DARK),
    (1 << 12, Frame::PAPER),
    (1 << 13, Frame::FLOOR),
];
const SPRITE_RENDER_FLAGS: [(u32, SpriteFlags); 4] = [
    (1 << 2, SpriteFlags::ABSOLUTE_OFFSET),
    (1 << 3, SpriteFlags::FLIP_OFFSET),
    (1 << 6, SpriteFlags::FIXED_ANGLE),
    (1 << 10, SpriteFlags::NO_COLORMAP),
];

fn apply_frame_options(sprite: &mut Sprite, object: &Object, leader: &Object, mut frame: Frame) {
    let has = |bit: u32| object.look.render_flags & bit != 0;
    frame.extend(FRAME_RENDER_FLAGS.iter().filter(|row| has(row.0)).map(|row| row.1));
    sprite.flags.extend(SPRITE_RENDER_FLAGS.iter().filter(|row| has(row.0)).map(|row| row.1));
    sprite.flags.set(SpriteFlags::MIRRORED, object.look.is_mirrored);
    let is_shadow = (object.modes | leader.modes).contains(Modes::SHADOW);
    if object.modes.contains(Modes::SPLAT) {
        frame.insert(Frame::FLOOR);
    }
    apply_frame(sprite, frame, object.is_flipped());
    if is_shadow {
        sprite.brightness = Brightness::Full;
    }

    sprite.blend.mode = BlendMode::from_frame_number(match frame.field(Frame::BLEND) {
        0 => object.look.blend_style.saturating_sub(1),
        number => number,
    });
    let tenths = if is_shadow { 8 } else { frame.field(Frame::TRANSPARENCY) };
    let opacity = leader.look.alpha.to_f64() * (10.0 - f64::from(tenths));
    sprite.blend.level = (10.0 - opacity.round()) as u8;
}

/// Gives a sprite the shape, the flips and the brightness of a frame.
#[inline]
pub(super) fn apply_frame(sprite: &mut Sprite, frame: Frame, is_flipped: bool) {
    if frame.contains(Frame::FLOOR) {
        sprite.shape = SpriteShape::Floor;
    } else if frame.contains(Frame::PAPER) {
        sprite.shape = SpriteShape::Paper;
    }
    sprite.flags.set(SpriteFlags::FLIP_X, frame.contains(Frame::FLIP_X));
    sprite.flags.set(SpriteFlags::FLIP_Y, frame.contains(Frame::FLIP_Y) != is_flipped);
    sprite.brightness = match frame & Frame::SEMI_BRIGHT {
        Frame::BRIGHT => Brightness::Full,
        Frame::DARK => Brightness::Dark,
        Frame::SEMI_BRIGHT => Brightness::Semi,
        _ => Brightness::Lit,
    };
}
