//! The game types that mods add. They are registered, but only single player is played.

use engine_core::level::LevelType;

/// The number that follows those of SRB2's own game types.
pub(crate) const FIRST_ADDED_GAME_TYPE: usize = 8;
pub(crate) const MAX_GAME_TYPES: usize = 128;

/// A way for several players to play.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct GameType {
    /// The name that players see.
    pub name: String,
    /// What its `GT_` constant is made from, if that is not the name.
    pub identifier: Option<String>,
    /// What a menu says about it.
    pub description: String,
    /// Its `GTR_` bits.
    pub rules: u32,
    /// The maps that it is played on.
    pub level_type: LevelType,
    /// The game type whose rankings it uses, if not its own.
    pub rankings: Option<i16>,
    /// Its `int_` kind of results.
    pub intermission: i32,
    /// The points that win, unless the host says otherwise.
    pub point_limit: i32,
    /// Likewise, the minutes that it lasts.
    pub time_limit: i32,
    /// The palette indices of its heading in a menu, left and right.
    pub heading_colours: [u8; 2],
}

impl GameType {
    /// The name of its constant, without `GT_`: in upper case, with no spaces or operators.
    pub(crate) fn constant(&self) -> String {
        let source = self.identifier.as_ref().unwrap_or(&self.name);
        source
            .to_ascii_uppercase()
            .replace(|letter| " @?+-*/%^&!#=~<>(){}[]:;,.".contains(letter), "")
    }
}
