//! Finding the patches of graphics, sprites and skins.

use engine_core::graphics::{Font, PatchId, PatchRoll, SpriteId};
use engine_core::world::SpriteNumber;

use super::super::prelude::*;
use crate::content::skins::Animation;
use crate::definitions::{PivotOwner, Registry, sprites};

/// The number of SRB2's own sprites, which scripts can count on being there.
const STOCK_SPRITES: usize = 401;

const MAX_SKINS: usize = 256;

handles!(PatchId => Patch);

pub(in crate::script) static PATCH: Class = Class {
    name: "patch_t",
    fields: fields! { |game, id: PatchId|
        "width" => game.assets().patch(id).width();
        "height" => game.assets().patch(id).height();
        "leftoffset" => game.assets().patch(id).origin()[0];
        "topoffset" => game.assets().patch(id).origin()[1];
    },
    ..Class::LASTING
};

/// A patch, whether to mirror it, and `true` if it has been rolled.
type Found = (Option<PatchId>, Option<bool>, Option<bool>);

/// Which picture of a sprite is wanted.
struct Pose {
    frame: u8,
    /// From 1, though 0 is the front too.
    rotation: u8,
    roll: Angle,
}

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Draws;
    patchExists(name: String) => {
        let mut namesakes = game.assets().files().iter().flat_map(|file| file.named(&name));
        namesakes.any(|lump| lump.long_name() == name)
    };
    cachePatch(name: String) => {
        let found = game.assets().graphic_by_long_name(&name).or_else(|| built_in_letter(game, &name));
        found.unwrap_or_else(|| game.assets().missing_graphic(&name))
    };
    getSpritePatch(sprite: Value, frame: Value, rotation: Value, rollangle: Value) => {
        let pose = Pose::read(game, &[frame, rotation, rollangle])?;
        sprite_patch(game, sprite, &pose).unwrap_or_default()
    };
    getSprite2Patch(skin: Value, sprite2: Value, super_frame_rotation_rollangle: Vec<Value>) =>
        skin_patch(game, skin, sprite2, &super_frame_rotation_rollangle)?.unwrap_or_default();
};

impl Pose {
    fn read(game: &Game, values: &[Value]) -> Result<Self> {
        let value = |place: usize| Value::from(values.get(place).copied());
        Ok(Self {
            frame: read::<Option<u8>>(game, value(0))?.unwrap_or_default(),
            rotation: read::<Option<u8>>(game, value(1))?.unwrap_or_default(),
            roll: read(game, value(2)).unwrap_or_default(),
        })
    }

    fn find(&self, game: &Game, sprite: SpriteId, owner: &PivotOwner) -> Option<Found> {
        let frame = game.assets().sprite_frame(sprite, self.frame);
        let (patch, is_mirrored) = frame.rotation(self.rotation.saturating_sub(1))?;
        let pivot = game.definitions.pivots.get(owner, self.frame, Some(frame));
        let roll = PatchRoll::new(self.roll, pivot.map(|it| it.map(|it| it as i16)), is_mirrored);
        Some(match roll {
            Some(roll) => (Some(game.assets().rolled(patch, roll)), Some(false), Some(true)),
            None => (Some(patch), Some(is_mirrored), None),
        })
    }

    fn is_in(&self, game: &Game, sprite: SpriteId) -> bool {
        usize::from(self.frame) < game.assets().frame_count(sprite)
    }
}

/// The entry that has this number, or this name in this letter case.
fn entry<I: Id, T: Clone + Default>(game: &Game, all: &Registry<I, T>, which: Value) -> Option<I> {
    match read::<usize>(game, which) {
        Ok(number) => (number < all.entries().len()).then(|| I::from_index(number)),
        Err(_) => {
            let name: String = read(game, which).ok()?;
            all.find(&name).filter(|&id| all.name(id) == name)
        }
    }
}

/// One of SRB2's own sprites that no file has gets a stand-in, as it does in the level.
fn sprite_patch(game: &Game, which: Value, pose: &Pose) -> Option<Found> {
    let names = &game.definitions.sprites;
    let number: SpriteNumber = entry(game, names, which).filter(|&it| it != sprites::PLAY)?;
    let sprite = match game.assets().sprite(names.name(number)) {
        Some(sprite) => pose.is_in(game, sprite).then_some(sprite)?,
        None if (1..STOCK_SPRITES).contains(&number.index()) => {
            game.assets().sprite_or_stand_in(names.name(number))
        }
        None => return None,
    };
    pose.find(game, sprite, &PivotOwner::Sprite(number.0))
}

/// The super form falls back on the usual one, but no other animation stands in.
fn skin_patch(game: &Game, skin: Value, which: Value, rest: &[Value]) -> Result<Option<Found>> {
    let flag = rest.first().filter(|value| value.type_name() == "boolean");
    let pose = Pose::read(game, &rest[usize::from(flag.is_some())..])?;
    let (skins, names) = (&game.assets().skins()[..game.skin_count()], &game.definitions);
    let skin = match read::<i32>(game, skin) {
        Ok(_) => skins.get(within(game, skin, MAX_SKINS)?),
        Err(_) => read::<String>(game, skin).map(|name| skins.iter().find(|it| it.name == name))?,
    };
    let Some(skin) = skin else { return Ok(None) };
    let named = || Some(entry(game, &names.animations, which)?.into());
    let Some(bits) = read::<u16>(game, which).ok().or_else(named) else { return Ok(None) };
    let Animation { number, is_super } = Animation::from_bits(bits);
    let sprite = |is_super| Animation { number, is_super }.sprite(skin, names);
    let found = sprite(flag.map_or(is_super, |it| it.is_true())).or(sprite(false));
    let owner = PivotOwner::Animation(skin.name.clone(), number);
    Ok(found.filter(|&it| pose.is_in(game, it)).and_then(|it| pose.find(game, it, &owner)))
}

/// Many HUDs write with the patches of SRB2's own letters and digits.
fn built_in_letter(game: &Game, name: &str) -> Option<PatchId> {
    let (font, letter) = match name.strip_prefix("STCFN") {
        Some(code) => (Font::Normal, code.parse().ok()?),
        None if name.starts_with("STT") => {
            let is_named = |&letter: &u8| Font::Digits.lump_name(letter).as_deref() == Some(name);
            (Font::Digits, (b'-'..=b':').find(is_named)?)
        }
        None => return None,
    };
    game.assets().glyph(font, letter).map(|glyph| glyph.patch)
}
