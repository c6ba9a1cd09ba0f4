//! The named numbers that Lua and SOC share.

use std::collections::HashMap;
use std::sync::LazyLock;

use engine_core::table::Id;

use crate::definitions::Definitions;
use crate::definitions::registry::Registry;
use crate::lua;

static FIXED: LazyLock<HashMap<String, i32>> = LazyLock::new(|| {
    let mut constants = HashMap::new();
    let text = include_str!("constants.txt").replace("\n  ", " ");
    let families = text.lines().filter(|line| !line.starts_with('#'));
    for (heading, names) in families.filter_map(|line| line.split_once(':')) {
        let (prefix, step) = heading.split_once(' ').unwrap_or(("", heading));
        read_family(&mut constants, prefix, step == "bits", names);
    }
    constants
});

fn read_family(constants: &mut HashMap<String, i32>, prefix: &str, is_bits: bool, names: &str) {
    let mut place = 0;
    for word in names.split_whitespace() {
        if let Some(number) = word.strip_prefix('@') {
            place = number.parse().expect("a place is a number");
        } else if let Some((name, expression)) = word.split_once('=') {
            let earlier = |name: &str| {
                constants.get(&format!("{prefix}{name}")).or(constants.get(name)).copied()
            };
            let value = lua::evaluate(expression, &earlier).expect("names come before uses");
            constants.insert(format!("{prefix}{name}"), value);
        } else {
            if word != "-" {
                constants
                    .insert(format!("{prefix}{word}"), if is_bits { 1 << place } else { place });
            }
            place += 1;
        }
    }
}

/// How many entries of each kind there can be, the stock ones included.
pub(crate) const MAX_TYPES: usize = 660 + 1024;
pub(crate) const MAX_STATES: usize = 2654 + 8192;
pub(crate) const MAX_COLOURS: usize = 158 + 1024;
const MAX_SPRITES: usize = 401 + 1024;
const MAX_SOUNDS: usize = 736 + 1600;
const MAX_ANIMATIONS: usize = 256;

/// The bit of the first level type that a mod adds.
const FIRST_FREE_LEVEL_TYPE: usize = 13;

/// The frame that a one-character name stands for.
pub(crate) fn frame_letter(letter: u8) -> Option<i32> {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
    LETTERS.iter().position(|&known| known == letter).map(|frame| frame as i32)
}

/// The number of an entry whose name has exactly this letter case.
fn exact<I: Id, T: Clone + Default>(registry: &Registry<I, T>, name: &str) -> Option<i32> {
    registry.find(name).filter(|&id| registry.name(id) == name).map(|id| id.index() as i32)
}

fn add<I: Id, T: Clone + Default>(
    registry: &mut Registry<I, T>,
    name: &str,
    most: usize,
) -> Option<i32> {
    (registry.entries().len() < most).then(|| registry.add(name).index() as i32)
}

impl Definitions {
    /// The value of a constant as Lua spells it, such as `MF_SOLID`, `MT_RING` or `sfx_jump`.
    pub fn constant(&self, name: &str) -> Option<i32> {
        if let [letter] = name.as_bytes() {
            return frame_letter(*letter);
        }
        FIXED.get(name).copied().or_else(|| match name.split_once('_')? {
            ("MT", name) => exact(&self.types, name),
            ("S", name) => exact(&self.states, name),
            ("SPR", name) => exact(&self.sprites, name),
            ("SPR2", name) => exact(&self.animations, &format!("{name:_<4}")),
            ("sfx", name) => exact(&self.sounds, name),
            ("SKINCOLOR", name) => exact(&self.colours, name),
            ("TOL", name) => Some(1 << FIRST_FREE_LEVEL_TYPE << exact(&self.level_types, name)?),
            ("pw", name) => FIXED.get(&format!("pw_{}", name.to_ascii_lowercase())).copied(),
            _ => None,
        })
    }

    /// The value of an expression over constants as SOC and maps write it, in any letter case.
    pub(crate) fn evaluate(&self, text: &str) -> Option<i32> {
        let constant = |name: &str| {
            let sound = name.strip_prefix("SFX_").or(name.strip_prefix("DS"));
            (sound.and_then(|sound| self.sounds.find(sound)).map(|sound| sound.0 as i32))
                .or_else(|| self.constant(&name.replacen("PW_", "pw_", 1)))
        };
        // There is no power: a single `^` is also exclusive or.
        let text = text.to_ascii_uppercase().replace("^^", "^").replace('^', "^^");
        lua::evaluate(&text, &constant)
    }

    /// Adds a blank entry for a name such as `MT_LAMP`, and returns its number. A prefix that has
    /// no free slots gives nothing. A sound's name keeps its letter case.
    pub(crate) fn free_slot(&mut self, full_name: &str) -> Result<Option<i32>, String> {
        let (prefix, given) = (full_name.split_once('_'))
            .ok_or_else(|| format!("'{full_name}' has no prefix such as MT_ or S_"))?;
        let name = &given.to_ascii_uppercase();
        let number = match prefix.to_ascii_uppercase().as_str() {
            "MT" => add(&mut self.types, name, MAX_TYPES),
            "S" => add(&mut self.states, name, MAX_STATES),
            "SPR" => add(&mut self.sprites, name, MAX_SPRITES),
            "SPR2" => add(&mut self.animations, &format!("{name:_<4}"), MAX_ANIMATIONS),
            "SFX" => add(&mut self.sounds, given, MAX_SOUNDS),
            "SKINCOLOR" => add(&mut self.colours, name, MAX_COLOURS),
            "TOL" => add(&mut self.level_types, name, 32 - FIRST_FREE_LEVEL_TYPE)
                .map(|index| 1 << FIRST_FREE_LEVEL_TYPE << index),
            _ => return Ok(None),
        };
        number.map(Some).ok_or_else(|| format!("there is no free slot left for {full_name}"))
    }
}
