//! The entries that mods add, from SOC or from Lua.

use std::rc::Rc;

use engine_core::table::Id;

use super::{Outcome, Soc};
use crate::content::pack::{FIRST_ADDED_GAME_TYPE, GameType, MAX_GAME_TYPES};
use crate::definitions::{Colour, Definitions, Registry, Sound, animations};

/// How many entries of each kind there can be, the stock ones included.
pub(crate) const MAX_TYPES: usize = STOCK_TYPES + 1024;
pub(crate) const MAX_STATES: usize = STOCK_STATES + 8192;
const MAX_COLOURS: usize = STOCK_COLOURS + 1024;
pub(crate) const MAX_SPRITES: usize = 401 + 1024;
/// SRB2 keeps the last of these for skins, but lets mods run on into them.
pub(crate) const MAX_SOUNDS: usize = 736 + 1600 + 128 * 21;
const MAX_ANIMATIONS: usize = 256;

const STOCK_TYPES: usize = 660;
const STOCK_STATES: usize = 2654;
const STOCK_COLOURS: usize = 158;
const FIRST_ADDED_ANIMATION: u8 = animations::XTRA + 1;

/// The bit of the first level type that a mod adds, and how many it can.
pub(super) const FIRST_FREE_LEVEL_TYPE: usize = 13;
const MAX_LEVEL_TYPES: usize = 31 - FIRST_FREE_LEVEL_TYPE;

const LONGEST_SPRITE_NAME: usize = 64;
const SOUND_PRIORITY: i32 = 60;

impl Soc<'_> {
    pub(super) fn free_slots(&mut self) {
        while let Some(line) = self.next_line() {
            let name =
                line.uncommented().split(' ').next().unwrap_or_default().to_ascii_uppercase();
            if line.text.starts_with(' ') {
                continue;
            }
            let Some((prefix, name)) = Definitions::split_slot_name(&name) else {
                return self
                    .warn(format!("'{name:.40}' has no prefix such as MT_, so it ends its block"));
            };
            self.definitions.free_slot(prefix, name).map(drop).unwrap_or_else(|it| self.warn(it));
        }
    }
}

fn add<I: Id, T: Clone + Default>(all: &mut Registry<I, T>, name: &str, most: usize) -> Option<I> {
    (all.named_count() < most).then(|| all.add(name))
}

/// The name passes to the new entry if it was a stock one's.
fn add_over_stock<I: Id, T: Clone + Default>(
    all: &mut Registry<I, T>,
    name: &str,
    [stock, most]: [usize; 2],
) -> Option<I> {
    let id = add(all, name, most)?;
    if all.find(name).is_some_and(|first| first.index() < stock) {
        all.give_name_to(id);
    }
    Some(id)
}

impl Definitions {
    /// The two parts of a name such as `MT_LAMP`.
    pub(crate) fn split_slot_name(name: &str) -> Option<(&str, &str)> {
        name.trim_start_matches('_').split_once('_').filter(|(_, name)| !name.is_empty())
    }

    /// Adds a blank entry, and returns its number. An animation or a level type that is there
    /// already gives nothing. Only a sound's name keeps its letter case.
    pub(crate) fn free_slot(&mut self, prefix: &str, given: &str) -> Outcome<Option<i32>> {
        let (prefix, name) = (prefix.to_ascii_uppercase(), &given.to_ascii_uppercase());
        let number = match prefix.as_str() {
            "MT" => add_over_stock(&mut self.types, name, [STOCK_TYPES, MAX_TYPES]).map(Id::index),
            "S" => {
                add_over_stock(&mut self.states, name, [STOCK_STATES, MAX_STATES]).map(Id::index)
            }
            "SPR" if name.len() > LONGEST_SPRITE_NAME => {
                return Err(format!(
                    "a sprite's name has at most {LONGEST_SPRITE_NAME} characters"
                ));
            }
            "SPR" => add(&mut self.sprites, name, MAX_SPRITES).map(Id::index),
            "SPR2" if self.animation(name).is_some_and(|id| id >= FIRST_ADDED_ANIMATION) => {
                return Ok(None);
            }
            "SPR2" => {
                add(&mut self.animations, &format!("{name:_<4.4}"), MAX_ANIMATIONS).map(Id::index)
            }
            "SFX" => add(&mut self.sounds, &format!("{given:.6}"), MAX_SOUNDS).map(|id| {
                self.sounds[id] = Sound { priority: SOUND_PRIORITY, ..Sound::default() };
                id.index()
            }),
            "SKINCOLOR" => add_over_stock(&mut self.colours, name, [STOCK_COLOURS, MAX_COLOURS])
                .map(|id| {
                    self.colours[id] = Colour::unused();
                    id.index()
                }),
            "TOL" if self.constant(&format!("TOL_{name}")).is_some() => return Ok(None),
            "TOL" => add(&mut self.level_types, name, MAX_LEVEL_TYPES)
                .map(|id| 1 << FIRST_FREE_LEVEL_TYPE << id),
            _ => return Err(format!("{prefix:.40}_ is no kind of name that has free slots")),
        };
        let number =
            number.ok_or_else(|| format!("there is no free slot left for {prefix}_{name}"))?;
        Ok(Some(number as i32))
    }

    /// The animation that a name starts with.
    pub(crate) fn animation(&self, name: &str) -> Option<u8> {
        self.animations.find(&format!("{name:_<4.4}"))
    }

    /// An animation's number, if a mod has added it.
    pub(crate) fn added_animation(&self, number: i32) -> Outcome<u8> {
        let is_added =
            |&id: &u8| id >= FIRST_ADDED_ANIMATION && id.index() < self.animations.named_count();
        let added = number.try_into().ok().filter(is_added);
        added.ok_or_else(|| format!("animation {number} is not one that freeslot has made"))
    }

    #[doc(alias = "spr2defaults")]
    pub(crate) fn set_animation_default(&mut self, number: i32, stand_in: i32) -> Outcome {
        let id = self.added_animation(number)?;
        let exists = |id: &u8| id.index() < self.animations.named_count();
        let found = stand_in.try_into().ok().filter(exists);
        let stand_in = found.ok_or_else(|| format!("there is no animation {stand_in}"))?;
        Rc::make_mut(&mut self.animation_defaults).insert(id, stand_in);
        Ok(())
    }

    #[doc(alias = "G_AddGametype")]
    pub(crate) fn add_game_type(&mut self, kind: GameType) -> Outcome {
        if FIRST_ADDED_GAME_TYPE + self.pack.game_types.len() == MAX_GAME_TYPES {
            return Err(format!("there is no free slot left for the game type {}", kind.name));
        }
        Rc::make_mut(&mut self.pack).game_types.push(kind);
        Ok(())
    }

    /// Undoes what mods have done to sprites' names (1), states (2), types (4) and colours (8).
    #[doc(alias = "P_ResetData")]
    pub(super) fn reset(&mut self, tables: i32) {
        let stock = Self::stock();
        if tables & 1 != 0 {
            let count = std::mem::replace(&mut self.sprites, stock.sprites).named_count();
            (self.sprites.named_count()..count).for_each(|_| _ = self.sprites.add(""));
        }
        if tables & 2 != 0 {
            self.states.reset_to(&stock.states, Default::default());
        }
        if tables & 4 != 0 {
            self.types.reset_to(&stock.types, Default::default());
        }
        if tables & 8 != 0 {
            self.colours.reset_to(&stock.colours, Colour::unused());
        }
    }
}
