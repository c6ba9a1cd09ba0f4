//! Sounds. Calls become events for the app, and what they read follows from tics alone.

use super::definitions::sound_number;
use super::players::LOCAL;
use super::prelude::*;
use crate::audio;
use crate::definitions::{SoundId, sounds};
use crate::game::Origin;
use crate::player::{one_of_four, ring_loss_sound};

/// The player whom a call is for. Anything that is not userdata means everyone.
#[derive(Clone, Copy)]
pub(super) struct Audience(pub Option<PlayerId>);

impl Audience {
    pub fn is_here(self) -> bool {
        self.0.is_none_or(|player| player == LOCAL)
    }

    /// Does something if the call is for this machine. Scripts get nil if it is not.
    pub fn then<T>(self, act: impl FnOnce() -> T) -> Option<T> {
        self.is_here().then(act)
    }
}

impl FromScript for Audience {
    const IS_OPTIONAL: bool = true;

    fn lua_type() -> String {
        "player_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        value.as_handle().map(|_| read(game, value)).transpose().map(Self)
    }
}

/// An object or a sector.
struct Source(Origin);

impl FromScript for Source {
    fn lua_type() -> String {
        "mobj_t|sector_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        Ok(Self(match value.as_handle().map(ClassId::of) {
            Some(ClassId::Sector) => Origin::Sector(read(game, value)?),
            _ => audio::origin_of(game, Some(read(game, value)?)),
        }))
    }
}

/// A sound that exists.
struct Sfx(SoundId);

impl FromScript for Sfx {
    fn lua_type() -> String {
        "integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        sound_number(game, value).map(Self)
    }
}

fn start(game: &mut Game, source: Option<Source>, sound: SoundId, volume: i32) {
    let origin = source.map_or(Origin::Everywhere, |source| source.0);
    audio::play_from(game, sound, origin, volume.clamp(0, 255) as u8);
}

pub(super) const SOUNDS: &[Binding] = functions! { |game| Always;
    S_StartSound(origin: Option<Source>, sound: Sfx, player: Audience) => if player.is_here() {
        // What a HUD or input hook plays belongs to no place.
        let origin = origin.filter(|_| !game.scratch.calls.are_local);
        start(game, origin, audio::in_level_style(game, sound.0), u8::MAX.into());
    };
    S_StartSoundAtVolume(origin: Option<Source>, sound: Sfx, volume: i32, player: Audience) =>
        if player.is_here() { start(game, origin, sound.0, volume) };
    S_StopSound(origin: Source) => audio::stop_sound(game, None, origin.0);
    S_StopSoundByID(origin: Option<Source>, sound: Sfx) =>
        if let Some(Source(origin)) = origin { audio::stop_sound(game, Some(sound.0), origin) };
    S_IdPlaying(sound: Sfx) => audio::is_sounding(game, |playing, _| playing == sound.0);
    P_PlayLivesJingle(player: Audience) =>
        if player.is_here() { crate::progress::play_life_jingle(game, player.0) };
};

pub(super) const QUESTIONS: &[Binding] = functions! { |game| Reads;
    S_SoundPlaying(origin: Source, sound: Sfx) =>
        audio::is_sounding(game, |playing, from| playing == sound.0 && from == origin.0.source());
    S_OriginPlaying(origin: Source) => audio::is_sounding(game, |_, from| from == origin.0.source());
};

fn speak(game: &mut Game, id: ObjectId, player: Audience, choose: fn(&mut Game) -> SoundId) {
    if player.is_here() {
        let sound = choose(game);
        audio::play_sound(game, sound, Some(id));
    }
}

/// Each draws a random number.
pub(super) const VOICES: &[Binding] = functions! { |game| Changes;
    P_PlayRinglossSound(mobj: ObjectId, player: Audience) => speak(game, mobj, player, ring_loss_sound);
    P_PlayDeathSound(mobj: ObjectId, player: Audience) =>
        speak(game, mobj, player, |game| one_of_four(game, sounds::ALTDI1));
    P_PlayVictorySound(mobj: ObjectId, player: Audience) =>
        speak(game, mobj, player, |game| one_of_four(game, sounds::VICTR1));
};
