//! The API's types, written as the Lua language server writes them.

use super::binding::Binding;
use super::handles::{Class, Field};
use crate::content::hooks::Hook;

/// A type's name without what the server would take for an array or a field.
pub(super) fn identifier(lua_type: &str) -> String {
    lua_type.replace("[]", "_entry")
}

/// Each parameter's name and type. The last may be `...`, and an optional one ends in `?`.
pub(super) fn parameters(binding: &Binding) -> Vec<(String, String)> {
    let all = binding.parameters.iter();
    let required = all.clone().rposition(|it| !it.is_optional).map_or(0, |last| last + 1);
    let describe = all.enumerate().map(|(place, parameter)| {
        let (name, lua_type) =
            (parameter.name.trim_start_matches('_'), identifier(&(parameter.lua_type)()));
        match lua_type.strip_suffix("...") {
            Some(element) => ("...".to_owned(), element.to_owned()),
            None if place >= required => (format!("{name}?"), lua_type),
            None if parameter.is_optional && lua_type != "any" => (name.to_owned(), lua_type + "?"),
            None => (name.to_owned(), lua_type),
        }
    });
    describe.collect()
}

pub(super) fn results(binding: &Binding) -> Vec<String> {
    (binding.results)().iter().map(|lua_type| identifier(lua_type)).collect()
}

/// As in `(mobj: mobj_t, speed?: fixed_t): boolean`.
pub(super) fn signature(binding: &Binding) -> String {
    let list =
        parameters(binding).into_iter().map(|(name, lua_type)| format!("{name}: {lua_type}"));
    let results = results(binding).join(", ").replace("...", " ...");
    format!(
        "({}){}{results}",
        Vec::from_iter(list).join(", "),
        if results.is_empty() { "" } else { ": " }
    )
}

/// Each name of each field, with that field. `[]` is any element, and `#` the length.
pub(super) fn fields(class: &Class) -> impl Iterator<Item = (&'static str, &'static Field)> {
    class.fields.iter().flat_map(|field| field.names.split(' ').map(move |name| (name, field)))
}

impl Hook {
    /// What its functions are given, and what they may return.
    pub(super) fn signature(self) -> &'static str {
        use Hook::*;
        match self {
            MobjSpawn | MobjThinker | BossThinker | BossDeath | MobjFuse => {
                "(mobj: mobj_t): boolean?"
            }
            MobjRemoved => "(mobj: mobj_t)",
            MapThingSpawn => "(mobj: mobj_t, thing: mapthing_t): boolean?",
            MobjCollide | MobjMoveCollide | TouchSpecial => {
                "(mobj: mobj_t, other: mobj_t): boolean?"
            }
            MobjLineCollide => "(mobj: mobj_t, line: line_t): boolean?",
            MobjMoveBlocked => "(mobj: mobj_t, other: mobj_t?, line: line_t?): boolean?",
            ShouldDamage | MobjDamage => {
                "(target: mobj_t, inflictor: mobj_t?, source: mobj_t?, damage: integer, damagetype: integer): boolean?"
            }
            MobjDeath => {
                "(target: mobj_t, inflictor: mobj_t?, source: mobj_t?, damagetype: integer): boolean?"
            }
            FollowMobj | PlayerCanDamage => "(player: player_t, mobj: mobj_t): boolean?",
            AddonLoaded | PreThinkFrame | ThinkFrame | PostThinkFrame => "()",
            MapChange | MapLoad => "(map: integer)",
            PlayerJoin => "(number: integer)",
            PlayerQuit => "(player: player_t, reason: integer)",
            PlayerSpawn | PlayerThink => "(player: player_t)",
            PlayerCmd | BotTiccmd => "(player: player_t, cmd: ticcmd_t): boolean?",
            BotAi => "(leader: mobj_t, bot: mobj_t): any ...",
            BotRespawn => "(leader: mobj_t, bot: mobj_t): boolean?",
            SpinSpecial
            | JumpSpinSpecial
            | JumpSpecial
            | AbilitySpecial
            | ShieldSpecial
            | ShieldSpawn
            | PlayerCanEnterSpinGaps => "(player: player_t): boolean?",
            PlayerHeight => "(player: player_t): fixed_t?",
            LinedefExecute => "(line: line_t, mobj: mobj_t?, sector: sector_t?)",
            IntermissionThinker => "(failed: boolean)",
            MusicChange => {
                "(old: string, new: string, flags: integer, loops: boolean, position: integer, prefade: integer, fadein: integer): any ..."
            }
            ShouldJingleContinue => "(player: player_t, name: string): boolean?",
            KeyDown | KeyUp => "(key: keyevent_t): boolean?",
            GameQuit => "(quitting: boolean)",
            Hud => "(v: drawer, ...: any): boolean?",
        }
    }
}
