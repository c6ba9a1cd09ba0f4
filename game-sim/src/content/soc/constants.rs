//! The named numbers that Lua and SOC share.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use engine_core::table::Id;

use super::free_slots::FIRST_FREE_LEVEL_TYPE;
use crate::content::pack::FIRST_ADDED_GAME_TYPE;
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

/// The frame that a one-character name stands for.
fn frame_letter(letter: u8) -> Option<i32> {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
    LETTERS.iter().position(|&known| known == letter).map(|frame| frame as i32)
}

/// The number of an entry whose name has exactly this letter case.
fn exact<I: Id, T: Clone + Default>(registry: &Registry<I, T>, name: &str) -> Option<i32> {
    registry.find(name).filter(|&id| registry.name(id) == name).map(|id| id.index() as i32)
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
            ("SPR2", name) => {
                self.animation(name).filter(|_| !name.contains(char::is_lowercase)).map(i32::from)
            }
            ("sfx", name) => exact(&self.sounds, name),
            ("SKINCOLOR", name) => exact(&self.colours, name),
            ("TOL", name) => Some(1 << FIRST_FREE_LEVEL_TYPE << exact(&self.level_types, name)?),
            ("pw", name) => FIXED.get(&format!("pw_{}", name.to_ascii_lowercase())).copied(),
            ("GT", name) => {
                let added = self.pack.game_types.iter().position(|kind| kind.constant() == name);
                Some((FIRST_ADDED_GAME_TYPE + added?) as i32)
            }
            ("GRADE", name) => FIXED.get(&format!("GRADE_{name:.1}")).copied(),
            _ => None,
        })
    }

    /// Every constant, by the name that Lua gives it.
    pub(crate) fn constants(&self) -> BTreeMap<String, i32> {
        fn names<I: Id, T: Clone + Default>(prefix: &str, all: &Registry<I, T>) -> Vec<String> {
            (0..all.named_count())
                .map(|index| format!("{prefix}_{}", all.name(I::from_index(index))))
                .collect()
        }
        let named = [
            names("MT", &self.types),
            names("S", &self.states),
            names("SPR", &self.sprites),
            names("SPR2", &self.animations)
                .iter()
                .map(|name| name.trim_end_matches('_').into())
                .collect(),
            names("sfx", &self.sounds),
            names("SKINCOLOR", &self.colours),
            names("TOL", &self.level_types),
            self.pack.game_types.iter().map(|kind| format!("GT_{}", kind.constant())).collect(),
            ('A'..='Z').map(String::from).collect(),
        ];
        let is_identifier =
            |name: &String| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        let all = named.into_iter().flatten().chain(FIXED.keys().cloned()).filter(is_identifier);
        all.filter_map(|name| self.constant(&name).map(|value| (name, value))).collect()
    }

    /// The value of an expression over constants as SOC and maps write it, in any letter case.
    pub(crate) fn evaluate(&self, text: &str) -> Option<i32> {
        self.evaluate_as_written(&text.to_ascii_uppercase().replace("^^", "^"))
    }

    /// Likewise, with the letter case as it is. Of several between commas, the last counts.
    #[doc(alias = "LUA_EvalMath")]
    pub(super) fn evaluate_as_written(&self, text: &str) -> Option<i32> {
        // There is no power: `^` is exclusive or.
        let text = text.replace('^', "^^");
        let text = text.trim_end();
        let mut expressions = text.strip_suffix(';').unwrap_or(text).split(',');
        let evaluate = |text| lua::evaluate(text, &|name| self.constant_in_expression(name));
        expressions.try_fold(0, |_, text| evaluate(text))
    }

    /// Sounds and powers have their prefixes in upper case here.
    fn constant_in_expression(&self, name: &str) -> Option<i32> {
        if let Some(sound) = name.strip_prefix("SFX_").or(name.strip_prefix("DS")) {
            return self.sounds.find(sound).map(|sound| sound.0 as i32);
        }
        if let Some(name) = name.strip_prefix("TRANSLATION_").filter(|name| !name.is_empty()) {
            let number = self.translations.iter().position(|it| it.eq_ignore_ascii_case(name));
            return number.map(|number| number as i32);
        }
        let is_for_scripts = name.starts_with("sfx_") || name.starts_with("pw_");
        self.constant(&name.replacen("PW_", "pw_", 1)).filter(|_| !is_for_scripts)
    }
}
