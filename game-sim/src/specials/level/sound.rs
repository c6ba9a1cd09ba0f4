//! The executors that play a sound and change the music.

use engine_core::level::Tag;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use crate::definitions::SoundId;
use crate::specials::{Cause, Source, Special};
use crate::{Event, Game, Music};

#[derive(Debug)]
enum Origin {
    Object,
    CallingSector,
    Everywhere,
    Sectors(Tag),
}

#[derive(Debug)]
pub(super) struct Sound {
    sound: SoundId,
    origin: Origin,
    /// It plays only if a player is in a sector or a FOF with this tag.
    audience: Option<Tag>,
}

impl Sound {
    pub fn read(source: &Source) -> Option<Self> {
        let origin = match source.args[0] {
            0 => Origin::Object,
            1 => Origin::CallingSector,
            3 => Origin::Sectors(source.tag(2)),
            _ => Origin::Everywhere,
        };
        Some(Self {
            sound: source.sound()?,
            origin,
            audience: (source.args[1] == 2).then_some(source.tag(2)),
        })
    }
}

impl Special for Sound {
    fn run(&self, game: &mut Game, cause: Cause) {
        let is_in = |player: PlayerId, tag| {
            !game.contacts(game[player].object, |sector| sector.tags.contains(tag)).is_empty()
        };
        if self.audience.is_some_and(|tag| !game.player_ids().any(|player| is_in(player, tag))) {
            return;
        }
        let sectors = match self.origin {
            Origin::CallingSector if cause.sector.is_some() => Vec::from_iter(cause.sector),
            Origin::Object | Origin::CallingSector => return game.play(self.sound, cause.object),
            Origin::Everywhere => return game.play(self.sound, None),
            Origin::Sectors(tag) => game.sectors_tagged(tag),
        };
        sectors.into_iter().for_each(|sector| game.play_in(Some(self.sound), sector));
    }
}

/// A change of music. Its fades take effect at once.
#[derive(Debug)]
pub(super) struct Tune {
    /// With no name, the present music carries on.
    name: Option<String>,
    options: i32,
    tics: i32,
    volume: Option<u8>,
}

impl Tune {
    const RELATIVE: i32 = 2;
    const RESTART: i32 = 16;
    const ONCE: i32 = 32;

    pub fn read(source: &Source) -> Self {
        let name = source.strings[0].as_deref().filter(|name| !name.is_empty());
        Self {
            name: name.map(|name| name.trim_start_matches('-').to_ascii_uppercase()),
            options: source.args[0],
            tics: source.args[1].saturating_mul(TICS_PER_SECOND as i32) / 1000,
            volume: source.is_set(4).then_some(source.args[4].clamp(0, 100) as u8),
        }
    }
}

impl Special for Tune {
    fn run(&self, game: &mut Game, _: Cause) {
        let (has, music) = (|option| self.options & option != 0, &mut game.music);
        let from = if has(Self::RELATIVE) { music.tics } else { 0 };
        let is_new = |name: &&str| has(Self::RESTART) || !name.eq_ignore_ascii_case(&music.name);
        let name = self.name.as_deref().filter(is_new);
        if let Some(name) = name {
            *music = Music::new(name, !has(Self::ONCE));
        }
        if name.is_some() || self.name.is_none() && self.tics != 0 {
            music.tics = from.saturating_add_signed(self.tics);
        }
        music.volume = self.volume.unwrap_or(music.volume);
        game.announce(Event::MusicChanged);
    }
}
