//! Short stories played on small maps.

mod abilities;
mod controls;
mod executors;
mod hazards;
mod history;
mod hooks;
mod movement;
mod movers;
mod objects;
mod powers;
mod progress;
mod sectors;
mod sounds;
mod stage;

use std::ops::{Deref, DerefMut};

use engine_core::load::MapBuilder;
use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{self, Object, ObjectId, PlayerId};
use game_sim::{Buttons, Game, Input, Options, Player};

const HERO: PlayerId = PlayerId(0);

const IDLE: Input = Input {
    forward: 0,
    side: 0,
    angle: Angle::ZERO,
    pitch: Angle::ZERO,
    buttons: Buttons::empty(),
};
const RUN: Input = Input { forward: Input::FULL, ..IDLE };
const JUMP: Input = Input { buttons: Buttons::JUMP, ..IDLE };
const SPIN: Input = Input { buttons: Buttons::SPIN, ..IDLE };

/// A game, with the words that the stories need.
struct Play(Game);

impl Play {
    fn on(map: &MapBuilder) -> Self {
        Self::with(map, &Options::default(), |_| {})
    }

    fn with(map: &MapBuilder, options: &Options, prepare: impl FnOnce(&mut Game)) -> Self {
        let (assets, level) = map.build();
        let mut game = Game::new(assets, options).unwrap();
        prepare(&mut game);
        game.start_level(level);
        Self(game)
    }

    fn hold(&mut self, input: Input, tics: u32) {
        (0..tics).for_each(|_| self.tick(&[input]));
    }

    /// Gives the number of tics that it took.
    #[track_caller]
    fn hold_until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> u32 {
        let took = (1..=2000).find(|_| {
            self.tick(&[input]);
            done(self)
        });
        took.expect("it happens within a minute")
    }

    fn hero(&self) -> &Object {
        self.body(HERO)
    }

    fn player(&mut self) -> &mut Player {
        &mut self.0[HERO]
    }

    /// The hero's position in whole units.
    fn place(&self) -> [i32; 3] {
        let FixedVec3 { x, y, z } = self.hero().position;
        [x, y, z].map(Fixed::to_int)
    }

    fn put_hero(&mut self, [x, y, z]: [i32; 3]) {
        let hero = self[HERO].object;
        self.0.teleport(hero, FixedVec3::from_int(x, y, z));
    }

    fn add(&mut self, kind: &str, [x, y, z]: [i32; 3]) -> ObjectId {
        let kind = self.definitions.types.find(kind).unwrap();
        self.spawn(kind, FixedVec3::from_int(x, y, z)).unwrap()
    }

    fn all(&self, kind: &str) -> Vec<&Object> {
        let kind = self.definitions.types.find(kind).unwrap();
        self.world
            .objects()
            .map(|(_, object)| object)
            .filter(|object| object.kind == kind)
            .collect()
    }
}

impl Deref for Play {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for Play {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}
