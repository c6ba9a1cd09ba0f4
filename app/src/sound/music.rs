//! Which music plays: the level's, a jingle for the player's state, or a screen's.

use engine_core::tick::TICS_PER_SECOND;
use game_sim::player::Life;
use game_sim::{Event, Game, Music, Player};

use super::cache::Pending;
use super::mixer::Voice;
use super::{PLAYER, Sound};

/// The layers of the mixer's music.
const LEVEL: usize = 0;
const JINGLE: usize = 1;
const SCREEN: usize = 2;

/// One of these plays in a level whose own music no file has.
const STAND_INS: [&str; 3] = ["RUINS", "CAVERN", "TOWER"];

/// The drowning jingle counts down this many tics.
const LAST_AIR: u16 = 11 * TICS_PER_SECOND as u16 + 1;

/// Music that belongs to a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    /// It loops.
    Title,
    /// It plays once.
    Results,
    /// It plays once.
    GameOver,
}

/// What each layer was last asked to play.
#[derive(Default)]
pub struct Programme {
    level: Music,
    jingle: Option<&'static str>,
    screen: Option<Tune>,
}

fn jingle_for(player: &Player) -> Option<&'static str> {
    let powers = &player.powers;
    Some(match player.life {
        Life::Alive if (1..=LAST_AIR).contains(&powers.air) => "_DROWN",
        Life::Alive if powers.invincibility > 0 => "_INV",
        Life::Alive if powers.speed_shoes > 0 => "_SHOES",
        _ => return None,
    })
}

fn voice(clip: Pending, loops: bool) -> Voice {
    let mut voice = Voice::new(clip, [1.0; 2]);
    voice.loops = loops;
    voice
}

impl Sound {
    /// Plays a screen's music in place of the game's, or gives the game's back.
    /// Asking for what is already playing changes nothing.
    pub fn show(&mut self, game: &Game, tune: Option<Tune>) {
        if std::mem::replace(&mut self.programme.screen, tune) == tune {
            return;
        }
        let voice = tune.and_then(|tune| {
            let (name, loops) = match tune {
                Tune::Title => ("_TITLE", true),
                Tune::Results => ("_CLEAR", false),
                Tune::GameOver => ("_GOVER", false),
            };
            Some(voice(self.cache.music(game.assets().files(), name)?, loops))
        });
        let mut mixer = self.mixer.lock();
        mixer.replace_music(SCREEN, voice);
        if tune.is_some() {
            // Another level follows, and no scrap of this one's music should come before it.
            self.programme = Programme { screen: tune, ..Programme::default() };
            mixer.replace_music(LEVEL, None);
            mixer.replace_music(JINGLE, None);
        }
    }

    pub(super) fn follow_music(&mut self, game: &Game, are_files_new: bool) {
        let (music, jingle) = (&game.music, jingle_for(&game[PLAYER]));
        let before = std::mem::replace(&mut self.programme.level, music.clone());
        // The clock also goes back when a level starts again, and the music then plays on.
        let was_moved =
            std::mem::take(&mut self.has_jumped) || game.events().contains(&Event::MusicChanged);
        let has_jumped =
            was_moved && !(before.tics..=before.tics.saturating_add(1)).contains(&music.tics);
        if before.name != music.name || has_jumped || are_files_new {
            let mut voice = self.level_clip(game).map(|clip| voice(clip, music.loops));
            let seconds = f64::from(music.tics.saturating_sub(1)) / f64::from(TICS_PER_SECOND);
            voice.iter_mut().for_each(|voice| voice.seconds = seconds);
            self.mixer.lock().replace_music(LEVEL, voice);
        }
        if let Some(voice) = &mut self.mixer.lock().music[LEVEL] {
            (voice.loops, voice.is_paused) = (music.loops, music.is_paused);
            voice.gains = [f32::from(music.volume) / 100.0; 2];
        }
        if std::mem::replace(&mut self.programme.jingle, jingle) != jingle {
            let clip = jingle.and_then(|name| self.cache.music(game.assets().files(), name));
            let loops = matches!(jingle, Some("_INV" | "_SHOES"));
            self.mixer.lock().replace_music(JINGLE, clip.map(|clip| voice(clip, loops)));
        }
    }

    fn level_clip(&mut self, game: &Game) -> Option<Pending> {
        let (name, level, files) = (&game.music.name, &game.world.level, game.assets().files());
        if name.is_empty() || name.eq_ignore_ascii_case("NONE") {
            return None;
        }
        self.cache.music(files, name).or_else(|| {
            let choice = name.bytes().map(usize::from).sum::<usize>() % STAND_INS.len();
            let is_levels_own = *name == level.header.music(&level.name);
            is_levels_own.then(|| self.cache.music(files, STAND_INS[choice]))?
        })
    }
}
