//! Ticking and drawing a game.

use std::cell::Cell;
use std::num::NonZeroUsize;

use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::math::Angle;
use engine_core::render::{Renderer, Size, View};
use engine_core::world::{PlayerId, Random};
use game_sim::definitions::Definitions;
use game_sim::{Buttons, Game, Input, Options, Stage, Viewpoint};
use glam::DVec3;
use render_soft::SoftRenderer;

/// Files that hold colour tables and a sky, which take too long to generate for every case.
pub fn ready_made() -> Files {
    let mut lumps = vec![("COLORMAP".to_owned(), vec![7; 32 * 256])];
    lumps.extend((1..10).map(|level| (format!("TRANS{level}0"), vec![level; 256 * 256])));
    for name in ["SKY1", "F_SKY1", "FLOOR", "CEILING", "WALL", "BLOCK"] {
        lumps.push((format!("Flats/{name}"), Vec::from_iter((0..=255).rev())));
    }
    let mut files = Files::new();
    files.add_folder("art", lumps);
    files
}

thread_local! {
    static STOCK: Definitions = Definitions::stock();
    static SPARE: Cell<Option<Game>> = const { Cell::new(None) };
}

/// Lends a game with these assets. A new one would take several times as long as the case itself,
/// so it is kept for the next, as if that were the next level.
pub fn with_game(assets: Assets, work: impl FnOnce(&mut Game)) {
    let mut game = match SPARE.take() {
        Some(mut game) => {
            (*game.assets_mut(), game.world.random) = (assets, Random::new(0));
            game
        }
        None => Game::new(assets, &Options::default()).unwrap(),
    };
    work(&mut game);
    SPARE.set(Some(game));
}

/// Undoes whatever an earlier case has defined.
pub fn restock(game: &mut Game) {
    game.definitions = STOCK.with(Definitions::clone);
}

/// Holds the input that each byte stands for, for a few tics each.
pub fn steer(game: &mut Game, moves: &[u8]) {
    const TICS_PER_MOVE: usize = 6;

    for &byte in moves {
        let mut input = Input::facing(Angle::from_raw(u32::from(byte) << 28));
        input.forward = if byte & 0x30 == 0 { 0 } else { Input::FULL };
        input.buttons.set(Buttons::JUMP, byte & 0x40 != 0);
        input.buttons.set(Buttons::SPIN, byte & 0x80 != 0);
        (0..TICS_PER_MOVE).for_each(|_| game.tick(&[input]));
    }
}

/// Draws the game from behind the player, and from the place and direction that `eye` stands for.
pub fn look(game: &Game, eye: [u8; 5]) {
    let [x, y, z, angle, pitch] = eye.map(|byte| f64::from(byte as i8));
    let view = View::new(DVec3::new(4.0 * x, 4.0 * y, 4.0 * z + 64.0), angle * 45.0 / 32.0);
    let mut renderer = SoftRenderer::new(Some(NonZeroUsize::MIN)).unwrap();
    let mut stage = Stage::default();
    for viewpoint in [Viewpoint::Chase(PlayerId(0)), Viewpoint::Free(view.with_pitch(pitch / 2.0))]
    {
        let (scene, view) = stage.present(game, viewpoint, 0.5);
        renderer.draw(&scene, &view.with_size(Size::new(24, 18))).unwrap();
    }
}
