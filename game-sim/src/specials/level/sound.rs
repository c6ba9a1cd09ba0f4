//! The executor that plays a sound.

use engine_core::level::Tag;
use engine_core::world::PlayerId;

use crate::definitions::SoundId;
use crate::game::Special;
use crate::specials::special::{Source, play_in, sectors_tagged};
use crate::state::thinkers::executors::Cause;
use crate::{Game, audio, physics};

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
            !physics::contacts(game, game[player].object, |sector| sector.tags.contains(tag))
                .is_empty()
        };
        if self.audience.is_some_and(|tag| !game.player_ids().any(|player| is_in(player, tag))) {
            return;
        }
        let sectors = match self.origin {
            Origin::CallingSector if cause.sector.is_some() => Vec::from_iter(cause.sector),
            Origin::Object | Origin::CallingSector => {
                return audio::play_sound(game, self.sound, cause.object);
            }
            Origin::Everywhere => return audio::play_sound(game, self.sound, None),
            Origin::Sectors(tag) => sectors_tagged(game, tag),
        };
        sectors.into_iter().for_each(|sector| play_in(game, Some(self.sound), sector));
    }
}
