//! Object types, states and actions: the data that says what each object is and does.
//!
//! The stock set has SRB2's names and numbers. Mods change entries and add their own.

pub mod damage_types;
mod hud;
pub(super) mod ids;
mod light;
mod names;
pub(super) mod object_type;
pub(crate) mod page;
mod pivots;
pub(super) mod registry;
pub(super) mod state;
mod stock;

use std::collections::BTreeMap;
use std::hash::Hash;
use std::rc::Rc;

use engine_core::load::soc::leading_number;
use engine_core::table::Id;
use engine_core::world::{SpriteNumber, StateId, TypeId};

use super::pack::Pack;
pub use hud::HudItem;

pub use ids::{ActionId, CallbackId, SoundId};
pub(crate) use ids::{animations, colours, sounds, sprites, states, types};
pub(crate) use light::{Light, MAX_REACH};
pub use object_type::ObjectType;
pub(crate) use page::{AfterPictures, Backdrop, HiddenHud, Page, PageId, PageStyle, Slides};
pub(crate) use pivots::PivotOwner;
pub use registry::Registry;
pub use state::{Frame, State};

/// Where an action's code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// In the engine's table, at this place.
    BuiltIn(u32),
    /// In a script.
    Script(CallbackId),
}

/// A skin colour.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Colour {
    /// The palette indices that replace a sprite's recolourable ones, light to dark.
    pub ramp: [u8; 16],
    /// The colour that stands out against it.
    pub opposite: u16,
    /// Which shade of that colour.
    pub opposite_shade: u8,
    /// The name that a mod has given it for players to see.
    pub title: Option<String>,
    /// The colour of its wearer's name in chat.
    pub chat_colour: u16,
    /// Whether a player may not choose it.
    pub is_hidden: bool,
}

impl Colour {
    /// What a free slot holds.
    pub(crate) fn unused() -> Self {
        Self { title: Some(String::new()), is_hidden: true, ..Self::default() }
    }
}

/// How a sound is played.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Sound {
    /// Whether only one plays at a time.
    pub is_singular: bool,
    /// When there are too many, the lowest gives way.
    pub priority: i32,
    /// Its `SF_` options.
    pub flags: i32,
    /// The closed caption for the sound.
    pub caption: String,
    /// Its `SKS` number, if a skin can replace it.
    pub skin_sound: Option<u8>,
}

impl Sound {
    pub(crate) const LONGEST_CAPTION: usize = 31;
}

/// Everything that can be named. Names have no prefix: `MT_RING` is `RING`.
#[derive(Clone, Default, Hash)]
#[non_exhaustive]
pub struct Definitions {
    /// Object types.
    pub types: Registry<TypeId, ObjectType>,
    /// States.
    pub states: Registry<StateId, State>,
    /// Actions. One that a mod names and never defines has no function.
    pub actions: Registry<ActionId, Option<Action>>,
    /// Sprite names.
    pub sprites: Registry<SpriteNumber, ()>,
    /// The names of a skin's animations.
    pub animations: Registry<u8, ()>,
    /// Sounds.
    pub sounds: Registry<SoundId, Sound>,
    /// The names of the level types that mods have added.
    pub(crate) level_types: Registry<u8, ()>,
    /// Skin colours.
    pub colours: Registry<u16, Colour>,
    pub(crate) pages: Rc<BTreeMap<PageId, Page>>,
    /// The names of the assets' translations, for SOC's constants.
    pub(crate) translations: Rc<[String]>,
    pub(crate) hud_layout: hud::HudLayout,
    pub(crate) pivots: pivots::Pivots,
    /// What a skin shows when it lacks an animation that a mod has added.
    pub(crate) animation_defaults: Rc<BTreeMap<u8, u8>>,
    pub(crate) pack: Rc<Pack>,
    pub(crate) lights: BTreeMap<u8, Light>,
    /// The number of the light that a SOC has given a sprite, or none if it has taken that away.
    pub(crate) sprite_lights: BTreeMap<u32, Option<u8>>,
}

impl Definitions {
    /// The type that things with this editor number spawn.
    pub(crate) fn type_of_thing(&self, number: u16) -> Option<TypeId> {
        let index = self.types.entries().iter().position(|kind| kind.thing == Some(number));
        index.map(TypeId::from_index)
    }

    /// The skin colour that a skin names: by the name that players see, its constant or its number.
    pub fn colour(&self, name: &str) -> Option<u16> {
        let colours = self.colours.entries();
        let is_titled =
            |it: &Colour| it.title.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let number = name.parse().ok().filter(|&number| number < colours.len());
        let constant =
            || self.colours.find(name.to_ascii_uppercase().trim_start_matches("SKINCOLOR_"));
        number.or_else(|| colours.iter().position(is_titled)).map(|id| id as u16).or_else(constant)
    }

    /// The skin colour that players know by a name, or that it starts with the number of.
    #[doc(alias = "R_GetColorByName")]
    pub(crate) fn colour_called(&self, name: &str) -> Option<u16> {
        let mut all = 1..self.colours.named_count() as u16;
        let number = Some(leading_number(name) as u16).filter(|number| all.contains(number));
        number.or_else(|| all.find(|&id| self.colour_title(id).eq_ignore_ascii_case(name)))
    }

    /// The name that players see: a mod's own, or else one such as `Red` or `Super Red 1`.
    pub(crate) fn colour_title(&self, id: u16) -> String {
        let word = |word: &str| {
            word.split_at_checked(1)
                .map(|(first, rest)| first.to_owned() + &rest.to_ascii_lowercase())
        };
        let name = self.colours.name(id);
        let shade = name
            .strip_prefix("SUPER")
            .and_then(|rest| rest.split_at_checked(rest.len().checked_sub(1)?));
        let stock = || match shade {
            Some((hue, number)) => Some(format!("Super {} {number}", word(hue)?)),
            None => word(name),
        };
        self.colours[id].title.clone().or_else(stock).unwrap_or_default()
    }

    /// The sound that a map names: with or without its prefix, or by an expression.
    pub(crate) fn sound(&self, name: &str) -> Option<SoundId> {
        let named = self.sounds.find(name.split_once('_').map_or(name, |(_prefix, name)| name));
        named.or_else(|| self.numbered(name, &self.sounds))
    }

    /// The object type that a map names, likewise.
    pub(crate) fn object_type(&self, name: &str) -> Option<TypeId> {
        let name = name.trim().to_ascii_uppercase();
        let named = self.types.find(name.strip_prefix("MT_").unwrap_or(&name));
        named.or_else(|| self.numbered(&name, &self.types)).filter(|&id| id != TypeId(0))
    }

    fn numbered<I: Id, T: Clone + Default>(&self, text: &str, all: &Registry<I, T>) -> Option<I> {
        let index = usize::try_from(self.evaluate(text)?).ok();
        index.filter(|&index| index < all.entries().len()).map(I::from_index)
    }
}
