//! The game's sounds: how each is heard from where the listener is, and which gives way to which.

use engine_core::level::Sector;
use engine_core::table::Id;
use game_sim::definitions::{Sound as Definition, SoundId};
use game_sim::{Game, Origin};
use glam::{DVec2, DVec3};

use super::PLAYER;
use super::cache::SoundCache;
use super::mixer::Mixer;
use super::voice::Voice;

pub const CHANNELS: usize = 32;

/// A sound is at its loudest within the first of these distances, and unheard past the second.
const NEAR: f64 = 160.0;
const FAR: f64 = 1536.0;

/// How much of a sound that is straight to one side moves over to that ear.
const SWING: f64 = 0.75;

/// `SF_` flags. An origin plays one of the sounds that are `TOTALLY_SINGLE` at a time.
const TOTALLY_SINGLE: i32 = 1;
const NO_MULTIPLE: i32 = 2;
const NO_INTERRUPT: i32 = 32;
/// The flags that make a sound carry further, and by how many times.
const CARRYING: [(i32, f64); 3] = [(64, 2.0), (8, 4.0), (16, 8.0)];

/// Where the ears are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    /// In map units.
    pub position: DVec3,
    /// The way they face, in degrees anticlockwise from east.
    pub angle: f64,
}

/// What a channel is playing.
pub struct Effect {
    sound: SoundId,
    origin: Origin,
    volume: u8,
    flags: i32,
    priority: i32,
}

impl Effect {
    /// Catches up with its object, and gives its gains for the left and the right.
    fn hear(&mut self, game: &Game, listener: Listener) -> [f32; 2] {
        let offset = match &mut self.origin {
            Origin::Object(id, _) if *id == game[PLAYER].object => DVec3::ZERO,
            Origin::Object(id, position) => {
                *position = game.world.get(*id).map_or(*position, |object| object.position);
                position.to_f64() - listener.position
            }
            Origin::Sector(id) => {
                let level = &game.world.level;
                let Some(&Sector { centre, .. }) = level.sectors.get(id.index()) else {
                    return [0.0; 2];
                };
                // The part of the sector's upright axis that is nearest.
                let [floor, ceiling] = [level.floor_at(*id, centre), level.ceiling_at(*id, centre)];
                let z = listener.position.z.min(ceiling.to_f64()).max(floor.to_f64());
                centre.to_f64().extend(z) - listener.position
            }
            _ => DVec3::ZERO,
        };
        let carries = CARRYING.iter().filter(|(flag, _)| self.flags & flag != 0);
        let distance = offset.length() / carries.map(|(_, times)| times).product::<f64>();
        let loudness =
            ((FAR - distance) / (FAR - NEAR)).clamp(0.0, 1.0) * f64::from(self.volume) / 255.0;
        let ahead = DVec2::from_angle(listener.angle.to_radians());
        let leftness = SWING * ahead.perp_dot(offset.truncate().normalize_or_zero());
        [1.0 + leftness, 1.0 - leftness].map(|share| (loudness * share.min(1.0)) as f32)
    }
}

fn is_same(one: Origin, other: Origin) -> bool {
    match (one, other) {
        (Origin::Object(one, _), Origin::Object(other, _)) => one == other,
        _ => one == other,
    }
}

impl Mixer<Effect> {
    pub fn follow(&mut self, game: &Game, listener: Listener) {
        for (effect, voice) in &mut self.channels {
            voice.gains = effect.hear(game, listener);
        }
    }

    pub fn silence(&mut self, sound: Option<SoundId>, origin: Origin) {
        self.stop(|effect| {
            is_same(effect.origin, origin) && sound.is_none_or(|id| id == effect.sound)
        });
    }

    /// Takes a channel, if the rules let it have one.
    pub fn start(&mut self, Cue { effect: new, voice, is_singular }: Cue) {
        // Sounds from everywhere overlap.
        let is_placed = new.origin != Origin::Everywhere;
        let shares_origin = |old: &Effect| is_placed && is_same(old.origin, new.origin);
        let is_repeat = |old: &Effect| old.sound == new.sound && shares_origin(old);
        let is_blocked = self.channels.iter().any(|(old, _)| {
            new.flags & NO_MULTIPLE != 0 && old.sound == new.sound
                || new.flags & NO_INTERRUPT != 0 && is_repeat(old)
        });
        if is_blocked {
            return;
        }
        self.stop(|old| {
            is_repeat(old)
                || is_singular && old.sound == new.sound
                || old.flags & new.flags & TOTALLY_SINGLE != 0 && shares_origin(old)
        });
        self.channels.push((new, voice));
        if self.channels.len() > CHANNELS {
            // The lowest priority goes: of those the quietest, and of those the oldest.
            let worth = |(effect, voice): &(Effect, Voice)| {
                (effect.priority, (voice.gains[0].max(voice.gains[1]) * 255.0) as u8)
            };
            let worths = self.channels.iter().map(worth).enumerate();
            if let Some((least, _)) = worths.min_by_key(|&(_, worth)| worth) {
                let mut places = 0..;
                self.stop(|_| places.next() == Some(least));
            }
        }
    }
}

/// A sound that is ready to start.
pub struct Cue {
    effect: Effect,
    voice: Voice,
    is_singular: bool,
}

impl Cue {
    /// There is none for a sound that is out of earshot, or that no file has.
    pub fn new(
        game: &Game,
        cache: &mut SoundCache,
        listener: Listener,
        (sound, origin, volume): (SoundId, Origin, u8),
    ) -> Option<Self> {
        let sounds = &game.definitions.sounds;
        let &Definition { is_singular, priority, flags, .. } =
            sounds.entries().get(sound.0 as usize)?;
        let mut effect = Effect { sound, origin, volume, flags, priority };
        let gains = Some(effect.hear(game, listener)).filter(|gains| *gains != [0.0; 2])?;
        let voice = cache.sound(game.assets().files(), sounds.name(sound), gains)?;
        Some(Self { effect, voice, is_singular })
    }
}
