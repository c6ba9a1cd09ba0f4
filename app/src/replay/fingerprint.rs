//! Telling whether two sets of files are the same, as far as a replay cares.

use std::hash::Hasher;
use std::path::Path;

use engine_core::archive::{File, Files, Lump, MapName, Section};
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

const MAP_LUMPS: [&str; 6] = ["TEXTMAP", "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"];

/// A name and a hash for the map, and for each file in load order.
///
/// The map, scripts and skin settings count by content, and a user's other lumps by name and size.
/// The built-in game's art does not count, and nor does any replay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(Vec<(String, String)>);

impl Fingerprint {
    pub fn of(files: &Files, map: MapName) -> Self {
        let lumps = files.map(map).ok();
        let lumps = MAP_LUMPS.iter().filter_map(|name| lumps.as_ref()?.find(name));
        let map = (map.to_string(), digest(lumps.map(|lump| hash(lump, true))));
        Self([map].into_iter().chain(files.iter().map(describe)).collect())
    }

    /// What has changed from this to `now`, in words. A file's name makes no difference.
    pub fn difference(&self, now: &Self) -> Option<String> {
        let names = |print: &Self| {
            Vec::from_iter(print.0.iter().skip(1).map(|(name, _)| name.as_str())).join(", ")
        };
        if self.0.len() != now.0.len() {
            return Some(format!("it was recorded with {}, and not {}", names(self), names(now)));
        }
        let (_, (name, _)) = self.0.iter().zip(&now.0).find(|(then, now)| then.1 != now.1)?;
        Some(format!("{name} is not as it was"))
    }
}

fn describe(file: File) -> (String, String) {
    let is_replay = |lump: &Lump| lump.path().to_ascii_lowercase().ends_with(".replay");
    let hashes = file.lumps().filter(|lump| !is_replay(lump)).filter_map(|lump| {
        let is_rules = matches!(lump.section(), Section::Lua | Section::Soc)
            || lump.name().to_ascii_uppercase().starts_with("S_SKIN");
        (is_rules || !file.is_fallback()).then(|| hash(lump, is_rules))
    });
    // The folders above it are the recorder's own business.
    let name = Path::new(file.name()).file_name().unwrap_or(file.name().as_ref());
    (name.to_string_lossy().into_owned(), digest(hashes))
}

fn hash(lump: Lump, by_content: bool) -> u64 {
    let mut hasher = FnvHasher::default();
    if by_content {
        // Version control changes line endings.
        let content = lump.read().unwrap_or_default();
        content.split(|&byte| byte == b'\r').for_each(|part| hasher.write(part));
    } else {
        hasher.write(lump.path().to_ascii_lowercase().as_bytes());
        hasher.write(&lump.size().to_le_bytes());
    }
    hasher.finish()
}

/// The order makes no difference, so that a folder is the same as a PK3 of it.
fn digest(hashes: impl Iterator<Item = u64>) -> String {
    format!("{:016x}", hashes.fold(0, u64::wrapping_add))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn print(built_in: &[(&str, &str)], own: &[(&str, &str)]) -> Fingerprint {
        let mut files = Files::new();
        files.add_folder("/home/me/mod", own.iter().copied());
        files.add_fallback("the built-in game", built_in.iter().copied());
        Fingerprint::of(&files, "MAP01".parse().unwrap())
    }

    #[test]
    fn rules_and_a_users_art_count_but_built_in_art_and_replays_do_not() {
        let (script, sprite) = (("Lua/a.lua", "x = 1\n"), ("Sprites/RINGA0.png", "old"));
        let (redrawn, replay) = ((sprite.0, "redrawn"), ("Replays/MAP01.replay", "{}"));
        let then = print(&[script, sprite], &[script, sprite]);
        let difference = |built_in: &[_], own: &[_]| then.difference(&print(built_in, own));

        let resaved = (script.0, "x = 1\r\n");
        assert_eq!(difference(&[script, redrawn, replay], &[sprite, resaved, replay]), None);
        let edited = difference(&[(script.0, "x = 2\n"), sprite], &[script, sprite]);
        assert_eq!(edited.unwrap(), "the built-in game is not as it was");
        assert_eq!(difference(&[script], &[script, redrawn]).unwrap(), "mod is not as it was");
    }
}
