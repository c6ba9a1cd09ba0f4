//! What a second press of jump does.

use game_sim::player::{Ability, PlayerFlags, Shield, SkinFlags};

use super::*;

#[rustfmt::skip]
pub const ALL: [Ability; 15] = [
    Ability::Thok, Ability::Fly, Ability::Glide, Ability::HomingThok, Ability::Swim,
    Ability::DoubleJump, Ability::Float, Ability::SlowFall, Ability::Telekinesis,
    Ability::FallSwitch, Ability::JumpBoost, Ability::AirDrill, Ability::JumpThok, Ability::Bounce,
    Ability::TwinSpin,
];

fn use_at_top_of_jump(map: &MapBuilder, ability: Ability) -> Play {
    let mut play = Play::on(map);
    play.player().stats.ability = ability;
    play.hold(JUMP, 19);
    play.hold(IDLE, 1);
    play.hold(JUMP, 1);
    play
}

#[test]
fn a_thok_works_once_in_each_jump() {
    let mut play = use_at_top_of_jump(&MapBuilder::room(8192), Ability::Thok);
    assert_eq!(play.hero().momentum.x, Fixed::from(30));

    play.hold(IDLE, 1);
    play.hold(Input { angle: Angle::DEG_180, ..JUMP }, 1);
    assert_eq!(play.hero().momentum.x, Fixed::from(30));
}

#[test]
fn a_flier_climbs_by_flapping_until_it_tires() {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::ROOM).ceiling(4096);
    let mut play = use_at_top_of_jump(&map, Ability::Fly);
    play.player().stats.action_speed = Fixed::from(100);
    let flap_for = |play: &mut Play, seconds| {
        for _ in 0..seconds * 5 {
            play.hold(IDLE, 6);
            play.hold(JUMP, 1);
        }
    };

    flap_for(&mut play, 8);
    assert!(play.place()[2] > 1000);
    flap_for(&mut play, 2);
    assert!(play.hero().momentum.z.is_negative());
}

#[test]
fn a_glider_sinks_slowly_and_drops_when_jump_is_let_go() {
    let mut play = use_at_top_of_jump(&MapBuilder::room(8192), Ability::Glide);
    play.hold(JUMP, 30);
    let momentum = play.hero().momentum;
    assert!(momentum.x >= Fixed::from(30) && momentum.z > Fixed::from(-3));

    // The glide goes by the buttons of the tic before.
    play.hold(IDLE, 2);
    assert!(!play[HERO].is(PlayerFlags::GLIDING) && play.hero().momentum.x < Fixed::from(16));
}

#[test]
fn a_glider_catches_a_wall_and_climbs_on_to_its_top() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([200, -512], [512, 512]).floor(300);
    let mut play = use_at_top_of_jump(&map, Ability::Glide);
    play.hold(JUMP, 20);
    let caught = play.place();
    play.hold(IDLE, 30);
    assert_eq!(play.place(), caught);

    play.hold_until(RUN, |play| play.hero().is_grounded());
    assert_eq!(play.place()[2], 300);
}

#[test]
fn a_wall_marked_no_climb_is_not_caught() {
    let mut map = MapBuilder::room(512);
    map.line_at([256, 0]).set("noclimb", true);
    let mut play = use_at_top_of_jump(&map, Ability::Glide);
    play.hold(JUMP, 90);
    assert_eq!(play.place()[2], 0);
}

#[test]
fn a_homing_thok_beats_the_enemy_ahead() {
    let mut map = MapBuilder::room(2048);
    map.thing(100, [300, 100]);
    let mut play = use_at_top_of_jump(&map, Ability::HomingThok);
    play.hold(IDLE, 25);
    assert_eq!(play[HERO].score, 100);
}

#[test]
fn a_bounce_goes_higher_than_a_jump() {
    let mut play = use_at_top_of_jump(&MapBuilder::room(1024), Ability::Bounce);
    let jump = play.place()[2];
    play.hold_until(JUMP, |play| play.place()[2] > 2 * jump);
    assert!(play[HERO].is(PlayerFlags::BOUNCING));
}

#[test]
fn three_seconds_of_running_raise_the_top_speed_in_dash_mode() {
    let mut play = Play::on(&MapBuilder::room(30_000));
    play.player().stats.flags = SkinFlags::DASH_MODE;
    play.hold(RUN, 250);
    assert!(play[HERO].speed > Fixed::from(40));

    play.hold(IDLE, 35);
    assert_eq!(play[HERO].stats.normal_speed, Fixed::from(36));
}

#[test]
fn a_whirlwind_shield_gives_a_second_jump() {
    let mut play = Play::on(&MapBuilder::room(512));
    play.player().shield = Shield::WHIRLWIND;
    play.hold(JUMP, 20);
    play.hold(Input { buttons: Buttons::JUMP | Buttons::SPIN, ..IDLE }, 20);
    assert_eq!(play.place()[2], 200);
}

#[test]
fn each_shield_has_its_own_move_in_mid_air() {
    let momentum_with = |shield| {
        let mut play = Play::on(&MapBuilder::room(2048));
        play.add("BLUECRAWLA", [0, 300, 0]);
        play.player().shield = shield;
        play.hold(Input { forward: Input::FULL, ..JUMP }, 20);
        play.hold(
            Input { buttons: Buttons::JUMP | Buttons::SPIN, angle: Angle::DEG_90, ..IDLE },
            1,
        );
        let FixedVec3 { y, z, .. } = play.hero().momentum;
        [y, z].map(|speed| speed.to_f64().round() as i32)
    };
    // Gravity has had its tic too, and counts twice on a player who hangs still.
    assert_eq!(momentum_with(Shield::FORCE), [0, -1]);
    assert_eq!(momentum_with(Shield::ELEMENTAL), [0, -25]);
    assert_eq!(momentum_with(Shield::FLAME), [28, -1]);
    let [towards, rise] = momentum_with(Shield::ATTRACTION);
    assert!(towards > 0 && rise < 0, "it dives at the enemy, at {towards} and {rise}");
}
