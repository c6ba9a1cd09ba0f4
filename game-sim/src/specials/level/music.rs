//! The executor that changes or fades the music.

use engine_core::tick::MusicRequest;
use engine_core::world::PlayerId;

use crate::game::Special;
use crate::specials::special::Source;
use crate::state::thinkers::executors::Cause;
use crate::{Game, audio};

#[derive(Debug)]
pub(super) struct ChangeMusic {
    request: MusicRequest,
    /// Whether it names no piece, which to a fade means the one that is playing.
    is_unnamed: bool,
    /// Whether anything may set it off, and not only the player who listens.
    is_for_everyone: bool,
    /// Whether the position counts from where the music is.
    is_relative: bool,
    fade: Option<VolumeFade>,
}

/// The volumes are in percent.
#[derive(Clone, Copy, Debug)]
struct VolumeFade {
    /// It is negative for the present volume.
    from: i32,
    to: u8,
    milliseconds: u32,
}

impl ChangeMusic {
    pub fn read(source: &Source) -> Self {
        let number = |place: usize| source.args[place].max(0) as u32;
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        let name = source.strings[0].as_deref().unwrap_or_default();
        let sets_volume = source.has(0, 4);
        let [fade_out, fade_in] = if sets_volume { [0; 2] } else { [number(2), number(3)] };
        let fade =
            VolumeFade { from: source.args[5], to: number(4) as u8, milliseconds: number(3) };
        Self {
            request: MusicRequest {
                flags: number(6) as u16 & MusicRequest::TRACK
                    | flag(!source.has(0, 8), MusicRequest::ENDS_WITH_LIFE)
                    | flag(source.has(0, 16), MusicRequest::RESTARTS),
                position: number(1),
                fade_out,
                fade_in,
                ..MusicRequest::new(if name == "-" { "" } else { name }, !source.has(0, 32))
            },
            is_unnamed: name.is_empty(),
            is_for_everyone: source.has(0, 1),
            is_relative: source.has(0, 2),
            fade: (sets_volume && fade.to > 0).then_some(fade),
        }
    }
}

impl Special for ChangeMusic {
    fn run(&self, game: &mut Game, cause: Cause) {
        let player = cause.object.and_then(|id| game.world.get(id)?.player);
        if !self.is_for_everyone && player != Some(PlayerId(0)) {
            return;
        }
        let start = if self.is_relative { audio::music_position(game) } else { 0 };
        let position = start.saturating_add(self.request.position);
        let is_playing = self.is_unnamed || self.request.is_for(&game.music.name);
        if let Some(fade) = self.fade.filter(|_| is_playing) {
            // Here a source of 0 also means the present volume.
            VolumeFade { from: if fade.from == 0 { -1 } else { fade.from }, ..fade }.start(game);
            if position > 0 {
                audio::seek_music(game, position);
            }
            return;
        }
        let request = MusicRequest { position, ..self.request.clone() };
        game.music_stack.level =
            MusicRequest { loops: true, fade_out: 0, fade_in: 0, ..request.clone() };
        audio::change_music(game, request);
        self.fade.into_iter().for_each(|fade| fade.start(game));
    }
}

impl VolumeFade {
    fn start(self, game: &mut Game) {
        if self.from >= 0 {
            audio::set_music_volume(game, self.from);
        }
        audio::fade_music(game, self.to, self.milliseconds, None);
    }
}
