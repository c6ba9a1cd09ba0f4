//! Starting levels, starting them again, and going on to the next.

use engine_core::archive::MapName;
use engine_core::level::Level;
use engine_core::world::{Host, PlayerId};
use engine_core::{load, tick};

use super::{Event, Game, GameError, Music, Quake};
use crate::player::{Life, unsupported_abilities};
use crate::specials::Specials;

impl Game {
    /// Loads a map and starts it, and returns the warnings from loading.
    pub fn start_map(&mut self, map: MapName) -> Result<Vec<String>, GameError> {
        let loaded = load::level(&mut self.assets, map)?;
        self.start_level(loaded.level);
        let skin =
            self.players.first().and_then(|first| self.assets.skins().get(usize::from(first.skin)));
        Ok(loaded
            .warnings
            .into_iter()
            .chain(skin.into_iter().flat_map(unsupported_abilities))
            .collect())
    }

    /// Starts a level that was loaded with this game's assets. It is then ready for its first tic.
    pub fn start_level(&mut self, level: Level) {
        self.pristine = level;
        self.players.iter_mut().for_each(|player| player.checkpoint = None);
        self.restart_level();
    }

    /// Spawns a level's things and starts its machinery, but adds no player and runs nothing.
    /// [`Game::run_thinkers`] steps it from there.
    pub fn set_up_level(&mut self, level: Level) {
        self.hook(|hooks, game| hooks.map_change(game, &level.name));
        self.weather = level.header.weather;
        self.music = Music::new(&level.header.music(&level.name), true);
        self.thing_objects.clear();
        self.sounding.clear();
        self.sprite_slopes.clear();
        self.guises.clear();
        self.world.enter(level);
        (self.specials, self.quake) = (Specials::default(), Quake::default());
        (self.next_map, self.finished, self.prompt) = (None, false, None);
        self.waiting_spawn_actions = Some(Vec::new());
        self.spawn_things();
        self.start_specials();
    }

    /// Runs the machinery and the objects once, without the rest of a tic or the clock.
    pub fn run_thinkers(&mut self) {
        self.run_waiting_spawn_actions();
        tick::run_thinkers(self);
    }

    /// The present level as it was before anything in it moved.
    pub fn level_as_loaded(&self) -> &Level {
        &self.pristine
    }

    /// Whether the players have left by an exit. The level then waits for the app to move on.
    pub fn has_exited(&self) -> bool {
        self.finished
    }

    /// The map that follows this one, if the files have it.
    pub fn next_map(&self) -> Option<MapName> {
        let level = &self.world.level;
        let maps = self.assets.files().maps();
        let Some(number) = self.next_map.or(level.header.next_map) else {
            let current = level.name.parse::<MapName>().ok()?;
            return maps.into_iter().find(|map| map.number() == current.number() + 1);
        };
        maps.into_iter().find(|map| map.number() == number)
    }

    fn restart_level(&mut self) {
        self.set_up_level(self.pristine.clone());
        let checkpoint = self.players.first().and_then(|player| player.checkpoint);
        self.world.time = checkpoint.map_or(0, |checkpoint| checkpoint.time);
        (0..self.players.len() as u32).for_each(|player| self.spawn_player(PlayerId(player)));
        self.run_waiting_spawn_actions();
        tick::warm_up(self);
        self.announce(Event::LevelStarted);
    }

    /// A lone player gets the whole level back. One of several returns to it as it is.
    pub(super) fn respawn_players(&mut self) {
        for player in self.player_ids() {
            if self[player].life != Life::Reborn {
                continue;
            }
            if self[player].lives <= 0 {
                self[player].start_new_game();
                self.announce(Event::GameOver);
            }
            if self.players.len() == 1 {
                self.restart_level();
            } else {
                self.world.remove(self[player].object);
                self.spawn_player(player);
            }
        }
    }
}
