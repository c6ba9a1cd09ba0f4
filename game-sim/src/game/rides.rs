//! What each kind of carrier does with the player that it holds.

use engine_core::world::{ObjectId, PlayerId};

use super::Game;
use crate::state::Carrier;

/// The parts of a player's tic that a carrier takes over.
#[derive(Clone, Copy)]
pub(crate) struct Ride {
    /// Takes the place of the player's own steering.
    pub steer: Option<fn(&mut Game, PlayerId)>,
    /// Keeps the player with the carrying object, after everything has moved.
    pub after_think: fn(&mut Game, PlayerId, ObjectId),
    /// Takes the place of a jump.
    pub jump: Option<fn(&mut Game, PlayerId, ObjectId)>,
    /// Takes the place of a hit that costs time.
    pub hurt: Option<fn(&mut Game, PlayerId)>,
}

impl Ride {
    pub const NONE: Self = Self { steer: None, after_think: |_, _, _| {}, jump: None, hurt: None };
}

#[derive(Default)]
pub(crate) struct Rides(Vec<(Carrier, Ride)>);

impl Rides {
    pub fn set(&mut self, carrier: Carrier, ride: Ride) {
        assert!(self.0.iter().all(|row| row.0 != carrier), "{carrier:?} has two rides");
        self.0.push((carrier, ride));
    }
}

impl Game {
    /// The rules of whatever has hold of a player.
    pub(crate) fn ride_of(&self, player: PlayerId) -> Ride {
        let Some(carrier) = self[player].carrier else { return Ride::NONE };
        let mut rides = self.content.tables.rules.rides.0.iter();
        rides.find(|row| row.0 == carrier).map_or(Ride::NONE, |row| row.1)
    }
}
