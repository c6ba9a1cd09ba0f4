//! Changing the music.

use crate::Game;
use crate::game::Event;
use crate::state::Music;

/// Starts a piece, and says whether it did. One that is playing goes on, unless it `restarts`.
#[doc(alias = "S_ChangeMusic")]
pub(crate) fn change_music(game: &mut Game, name: &str, loops: bool, restarts: bool) -> bool {
    let starts = (restarts || !game.music.name.eq_ignore_ascii_case(name))
        && !game.hook(|hooks, game| hooks.music_change(game, name, loops));
    if starts {
        game.music = Music::new(name, loops);
        game.announce(Event::MusicChanged);
    }
    starts
}
