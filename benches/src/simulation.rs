//! Games to tick, with and without scripts.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use engine_core::graphics::Assets;
use engine_core::math::Angle;
use game_sim::player::PlayerFlags;
use game_sim::script::{self, ScriptOptions};
use game_sim::{Buttons, Game, Input, Options};

use crate::{PLAYER, outside};

/// The corpus maps on which a tic takes longest.
pub const HEAVIEST_MAPS: [&str; 3] = ["tp-MAPZZ", "tp-MAPOI", "tp-MAPAD"];

/// Each script of the reference material, its tics, and SRB2's milliseconds of CPU time for it.
pub const SPEED_CASES: [(&str, u32, f64); 2] =
    [("speed-arith", 0, 1600.0), ("speed-thinker", 350, 1850.0)];

/// Gives a function that runs one tic, in which the player runs and jumps in a wide circle.
pub fn runner(mut game: Game) -> impl FnMut() {
    move || {
        let time = game.world.time;
        let mut input =
            Input { forward: Input::FULL, ..Input::facing(Angle::from_raw(time << 24)) };
        input.buttons.set(Buttons::JUMP, time % 70 < 20);
        game[PLAYER].flags.insert(PlayerFlags::GOD_MODE);
        game.tick(&[input]);
    }
}

/// Loads the scripts and the first map, and runs some tics. It fails if a script does.
pub fn play_scripts(assets: Assets, tics: u32) -> Result<Game> {
    let mut game = Game::new(assets, &Options::default())?;
    game.load_scripts(ScriptOptions::new(|_| {}));
    game.start_map("MAP01".parse()?)?;
    (0..tics).for_each(|_| game.tick(&[]));
    ensure!(script::error_count(&game) == 0, "a script has failed");
    Ok(game)
}

/// The files for one of the [`SPEED_CASES`].
pub fn speed_files(name: &str) -> [PathBuf; 3] {
    let files = ["base.pk3", "scripts/rooms.pk3", &format!("scripts/{name}.lua")];
    files.map(|file| outside::shared(&format!("conformance/{file}")))
}

/// Those files, opened.
pub fn speed_case(name: &str) -> Result<Assets> {
    app::files::open(&speed_files(name))
}
