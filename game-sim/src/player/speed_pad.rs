//! Floors that launch a player along a line.

use engine_core::level::{Line, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::PlayerId;

use super::sound;
use crate::definitions::{SoundId, sounds, states};
use crate::physics::Contact;
use crate::state::PlayerFlags;
use crate::{Game, objects, physics};

/// The line special that holds a pad's settings, and the bits of its second argument.
const SETTINGS_LINE: i16 = 4;
const STAYS_PUT: i32 = 1;
const ROLLS: i32 = 2;

/// A pad sets the flashing timer to this, and ignores a player whose timer is running below the
/// second figure.
const FLASHING_TICS: u16 = 11;
const REST_TICS: u16 = 17;

struct SpeedPad {
    /// Where the run starts, unless that is wherever the player is.
    start: Option<FixedVec2>,
    angle: Angle,
    speed: Fixed,
    rolls: bool,
    sound: SoundId,
}

pub(super) fn use_speed_pad(game: &mut Game, id: PlayerId, contact: Contact) {
    let is_ready = !(1..REST_TICS).contains(&game[id].powers.flashing);
    if let Some(pad) = SpeedPad::at(game, contact).filter(|_| is_ready) {
        pad.launch(game, id);
    }
}

/// An untagged line of the sector itself goes before one that tags it.
fn settings_line(game: &Game, sector: SectorId) -> Option<&Line> {
    let level = &game.world.level;
    let is_own = |line: &&Line| {
        line.special.number == SETTINGS_LINE && line.front_sector == sector && line.tags.first == 0
    };
    let mut lines = level.sectors[sector].lines.iter().map(|&id| &level.lines[id]);
    lines.find(is_own).or_else(|| physics::settings_line(game, sector, SETTINGS_LINE))
}

impl SpeedPad {
    fn at(game: &Game, contact: Contact) -> Option<Self> {
        let Line { special, delta, .. } = settings_line(game, contact.sector)?;
        let [speed, options, ..] = special.args;
        let named = special.strings[0].as_deref().and_then(|name| game.definitions.sound(name));
        let centre = game.world.level.sectors[contact.place].centre;
        (speed != 0).then(|| Self {
            start: (options & STAYS_PUT == 0).then_some(centre),
            angle: delta.angle(),
            speed: Fixed::from_int(speed),
            rolls: options & ROLLS != 0,
            sound: named.unwrap_or(sounds::SPDPAD),
        })
    }

    fn launch(&self, game: &mut Game, id: PlayerId) {
        let body = game[id].object;
        self.start.inspect(|&start| game.world.place(body, start));
        physics::launch(game, body, self.angle, self.speed);
        objects::turn_player(game, id, self.angle);
        game[id].draw_angle = self.angle;
        if self.rolls {
            game[id].flags.insert(PlayerFlags::SPINNING);
            objects::set_player_state(game, id, states::PLAY_ROLL);
        }
        game[id].powers.flashing = FLASHING_TICS;
        sound(game, id, self.sound);
    }
}
