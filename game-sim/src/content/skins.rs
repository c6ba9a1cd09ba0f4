//! What the engine knows of every skin's art and settings.

use engine_core::graphics::{Skin, SpriteId};
use engine_core::load::soc::is_on;
use engine_core::world::TypeId;

use crate::definitions::animations::*;
use crate::definitions::{Definitions, SoundId, colours, sounds};

/// The first palette index that an object's colour replaces, unless its skin says otherwise.
pub(crate) const FIRST_RECOLOURED: u8 = 96;

/// A mod can make stand-ins go round in a circle.
const MAX_STAND_INS: usize = 32;

/// One of a skin's animations (`SPR2_`), in its usual or its super form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Animation {
    pub number: u8,
    pub is_super: bool,
}

impl Animation {
    /// The bit that stands for the super form in a script's number (`SPR2F_SUPER`).
    const SUPER: u16 = 1 << 10;

    pub fn from_bits(bits: u16) -> Self {
        Self { number: bits as u8, is_super: bits & Self::SUPER != 0 }
    }

    pub fn bits(self) -> u16 {
        u16::from(self.number) | if self.is_super { Self::SUPER } else { 0 }
    }

    /// Its sprite, if the skin itself has it.
    pub fn sprite(self, skin: &Skin, definitions: &Definitions) -> Option<SpriteId> {
        let name = definitions.animations.name(self.number);
        if self.is_super { skin.super_animation(name) } else { skin.animation(name) }
    }

    /// The nearest one that a skin has. `stand_in` names what replaces a missing one.
    #[doc(alias = "P_GetSkinSprite2")]
    pub fn nearest(self, skin: &Skin, names: &Definitions, stand_in: impl Fn(u8) -> u8) -> Self {
        let next = |&number: &u8| (number != STND).then(|| stand_in(number));
        let forms = &[true, false][usize::from(!self.is_super)..];
        std::iter::successors(Some(self.number), next)
            .take(MAX_STAND_INS)
            .flat_map(|number| forms.iter().map(move |&is_super| Self { number, is_super }))
            .find(|animation| animation.sprite(skin, names).is_some())
            .unwrap_or_default()
    }
}

/// The animation that most skins show when they lack another. Standing is the last resort.
#[doc(alias = "spr2defaults")]
pub(crate) fn stand_in(names: &Definitions, missing: u8) -> u8 {
    match missing {
        SKID | RUN_ | FALL | FLT_ => WALK,
        DASH => FRUN,
        FRUN => RUN_,
        STUN | DEAD => PAIN,
        DRWN => DEAD,
        GASP | FLY_ | CNT3 => SPNG,
        SPNG | RIDE | BNCE | NFLT | CNT2 => FALL,
        JUMP | SPIN | LAND | CLMB | TWIN | NATK => ROLL,
        SWIM | TIRE | GLID => FLY_,
        CLNG => CLMB,
        MLEE => TWIN,
        NDRL => NFLY,
        NSTN => STUN,
        NPUL => NSTN,
        TAL1 | TAL6 | TAL9 | TALB => TAL0,
        TAL2 | TAL4 => TAL1,
        TAL3 => TAL2,
        TAL5 => TAL4,
        TAL7 => TAL3,
        TAL8 => TAL7,
        TALA => TAL9,
        TALC => TAL6,
        CNT1 => WAIT,
        CNT4 => CNT1,
        _ => names.animation_defaults.get(&missing).copied().unwrap_or(STND),
    }
}

/// The sprite that a skin shows for an animation, which may be a stand-in's.
pub(crate) fn animation(skin: &Skin, names: &Definitions, wanted: Animation) -> Option<SpriteId> {
    wanted.nearest(skin, names, |missing| stand_in(names, missing)).sprite(skin, names)
}

/// One of a skin's names as SRB2's fonts show it.
pub(crate) fn with_raised_dots(name: &str) -> String {
    name.replace('.', "\x1E")
}

/// The value of one of a skin's further keys.
pub(crate) fn setting<'a>(skin: &'a Skin, key: &str) -> Option<&'a str> {
    skin.other_settings.iter().rfind(|(known, _)| known == key).map(|(_, value)| value.as_str())
}

/// A skin's further keys, each read as on or off.
pub(crate) fn switches(skin: &Skin) -> impl Iterator<Item = (&str, bool)> {
    skin.other_settings.iter().map(move |(key, value)| (key.as_str(), is_on(value)))
}

/// The name of the sound that a skin has in place of one of the player's stock sounds.
pub(crate) fn own_sound<'a>(
    skin: &'a Skin,
    names: &Definitions,
    sound: SoundId,
) -> Option<&'a str> {
    if !(sounds::ALTDI1.0..=sounds::SKID.0).contains(&sound.0) {
        return None;
    }
    let is_key = |key: &str| sound_name(key) == Some(names.sounds.name(sound));
    sound_name(&skin.other_settings.iter().rfind(|(key, _)| is_key(key))?.1)
}

/// A sound's name without its `DS` or `sfx_`.
fn sound_name(text: &str) -> Option<&str> {
    text.get(if text.get(..2)?.eq_ignore_ascii_case("ds") { 2 } else { 4 }..)
}

/// The type of the object that follows a skin's wearer about.
pub(crate) fn follow_item(skin: &Skin, definitions: &Definitions) -> Option<TypeId> {
    let kind = definitions.evaluate(setting(skin, "followitem")?)?;
    (kind > 0).then_some(TypeId(kind as u32))
}

/// The first of the five colours that a skin's super form flashes through.
pub(crate) fn super_colour(skin: &Skin, definitions: &Definitions) -> u16 {
    let named = |name: &str| definitions.colour(&format!("SUPER{name}1"));
    let numbered = |text: &str| text.parse().ok().filter(|&number| number != 0);
    (setting(skin, "supercolor").and_then(|text| numbered(text).or_else(|| named(text))))
        .unwrap_or(colours::SUPERGOLD1)
}
