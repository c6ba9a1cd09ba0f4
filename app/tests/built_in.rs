//! The built-in level and its art.

use engine_core::graphics::Assets;
use engine_core::math::Angle;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;
use game_sim::{Buttons, Game, Input, Options};
use glam::DVec3;

const PLAYER: PlayerId = PlayerId(0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Walk,
    Jump,
}
use Move::{Jump, Walk};

/// The intended way, with no spring and no ability: where the feet end up after each move.
const ROUTE: [(Move, [i32; 3]); 21] = [
    (Walk, [0, -670, 0]),
    (Jump, [0, -400, 16]),
    (Jump, [90, -130, 16]),
    (Jump, [0, 150, 16]),
    (Jump, [-130, 400, 16]),
    (Jump, [-350, 580, 16]),
    (Jump, [-580, 700, 16]),
    (Walk, [-760, 720, 0]),
    (Walk, [-1000, 1100, 0]),
    (Walk, [-1152, 1060, 0]),
    (Walk, [-1180, 470, 192]),
    (Walk, [-1180, 310, 192]),
    (Jump, [-1330, 320, 264]),
    (Walk, [-1460, 340, 264]),
    (Jump, [-1470, 180, 336]),
    (Walk, [-1500, 100, 336]),
    (Jump, [-1340, 100, 408]),
    (Walk, [-1100, 128, 408]),
    (Walk, [1000, 128, 408]),
    (Walk, [1100, 128, 408]),
    (Walk, [1310, 128, 440]),
];

fn built_in() -> Assets {
    app::files::open(&[]).unwrap()
}

/// Pushes towards `goal`, and brakes so as to stop there. Jump is held from the first tic.
fn go(game: &mut Game, how: Move, goal: DVec3) {
    for tic in 0..20 * TICS_PER_SECOND {
        let body = game.body(PLAYER);
        let (left, speed) = (goal - body.position.to_f64(), body.momentum.to_f64().truncate());
        if left.length() < 16.0 && speed.length() < 3.0 || game[PLAYER].exiting > 0 {
            return;
        }
        let push = (left.truncate() / 14.0).clamp_length_max(16.0) - speed;
        let mut input = Input::facing(Angle::from_degrees_f64(push.to_angle().to_degrees()));
        input.forward = Input::FULL;
        // A leap on the level needs a run-up, and a leap onto a ledge needs none.
        let take_off = if left.z > 32.0 { 1 } else { 16 };
        input.buttons.set(Buttons::JUMP, how == Jump && (take_off..40).contains(&tic));
        game.tick(&[input]);
    }
    panic!("{how:?} to {goal} ended at {}", game.body(PLAYER).position.to_f64());
}

#[test]
fn the_level_can_be_finished_with_plain_jumps() {
    let (mut game, warnings) =
        Game::start(built_in(), "MAP01".parse().unwrap(), &Options::default()).unwrap();
    assert_eq!(warnings, [""; 0]);

    for (how, goal) in ROUTE {
        go(&mut game, how, goal.map(f64::from).into());
    }
    (0..5 * TICS_PER_SECOND).for_each(|_| game.tick(&[]));

    assert!(game.has_exited());
    assert!(game[PLAYER].rings >= 20, "only {} rings lie on the way", game[PLAYER].rings);
}

#[test]
fn the_hero_has_every_basic_animation_from_every_side() {
    let assets = built_in();
    for name in ["STND", "WALK", "RUN_", "ROLL", "SPNG", "FALL", "PAIN", "DEAD"] {
        let sprite = assets.skins()[0].animation(name).expect(name);
        for number in 0..assets.frame_count(sprite) {
            let frame = assets.sprite_frame(sprite, number as u8);
            let side = |n| frame.seen_from(Angle::from_degrees_f64(45.0 * f64::from(n)));
            let sides = std::collections::HashSet::<_>::from_iter((0..8).map(side));
            assert_eq!(sides.len(), if name == "DEAD" { 1 } else { 8 }, "{name}");
            assert!(sides.iter().all(|&(patch, _)| assets.patch(patch).height() > 40));
        }
    }
    assert_eq!(assets.take_warnings(), [""; 0]);
}
