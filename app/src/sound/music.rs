//! Which music plays: the game's, or a screen's in its place.

use engine_core::tick::TICS_PER_SECOND;
use game_sim::{Game, Music};

use super::Sound;
use super::mixer::Layer;
use super::voice::Voice;

/// One of these plays in a level whose own music no file has.
const STAND_INS: [&str; 3] = ["RUINS", "CAVERN", "TOWER"];

const TIC: f64 = 1.0 / TICS_PER_SECOND as f64;

/// A piece of music, and how to play it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tune {
    /// The lump's name without its `O_` or `D_`; empty for silence.
    pub name: String,
    pub loops: bool,
    /// The millisecond at which it starts.
    pub position: u32,
    /// Which song of a tracker module, from 0.
    pub track: u16,
}

impl Tune {
    pub fn looping(name: &str) -> Self {
        Self { loops: true, ..Self::once(name) }
    }

    pub fn once(name: &str) -> Self {
        Self { name: name.to_ascii_uppercase(), ..Self::silence() }
    }

    pub fn silence() -> Self {
        Self::default()
    }

    /// The game's music, from the start of the latest tic.
    fn of(music: &Music) -> Self {
        let position = music.milliseconds().saturating_sub(1000 / TICS_PER_SECOND);
        Self { loops: music.loops, position, track: music.track, ..Self::once(&music.name) }
    }
}

/// What each layer was last asked to play.
#[derive(Default)]
pub struct Programme {
    game: Option<Music>,
    screen: Option<Tune>,
}

impl Programme {
    /// Makes the game's music start again from its position.
    pub fn forget_game(&mut self) {
        self.game = None;
    }
}

impl Sound {
    /// Plays a screen's music in place of the game's, or gives the game's back.
    /// Asking for what is already playing changes nothing.
    pub fn show(&mut self, game: &Game, tune: Option<Tune>) {
        self.notice_files(game);
        if self.programme.screen == tune {
            return;
        }
        let voice = tune.as_ref().and_then(|tune| self.cache.music(game.assets().files(), tune));
        self.programme = Programme { screen: tune, game: None };
        let mut mixer = self.mixer.lock();
        mixer.replace_music(Layer::Screen, voice);
        mixer.replace_music(Layer::Game, None);
    }

    /// Brings what is heard into line with the game's music, unless a screen has its own.
    pub fn follow_music(&mut self, game: &Game) {
        self.notice_files(game);
        if self.programme.screen.is_some() {
            return;
        }
        let (music, before) = (&game.music, self.programme.game.replace(game.music.clone()));
        if before.is_none_or(|before| (&before.name, before.starts) != (&music.name, music.starts))
        {
            let voice = self.game_voice(game);
            self.mixer.lock().replace_music(Layer::Game, voice);
        }
        if let Some(voice) = self.mixer.lock().music_mut(Layer::Game) {
            voice.is_paused = music.is_paused;
            voice.speed = music.speed.to_f64();
            voice.loop_start = music.loop_point.map(|time| f64::from(time) / 1000.0);
            // A fade moves once a tic, and the voice fills in between.
            voice.glide_to(f32::from(music.volume) / 100.0, TIC);
        }
    }

    fn game_voice(&mut self, game: &Game) -> Option<Voice> {
        let (tune, level, files) =
            (Tune::of(&game.music), &game.world.level, game.assets().files());
        self.cache.music(files, &tune).or_else(|| {
            let choice = tune.name.bytes().map(usize::from).sum::<usize>() % STAND_INS.len();
            let own = level.header.music(&level.name);
            let is_own = !tune.name.is_empty() && tune.name == format!("{own:.6}");
            is_own.then(|| {
                self.cache.music(files, &Tune { name: STAND_INS[choice].into(), ..tune })
            })?
        })
    }
}
