//! The engine's console commands, and the variables that change how the game is played.

use engine_core::math::{Angle, Fixed};
use engine_core::world::PlayerId;

use super::*;
use crate::definitions::types;
use crate::objects;
use crate::state::{Buttons, ControlStyle, Input, PlayerFlags};

const PLAYER: PlayerId = PlayerId(0);

impl Modded {
    fn typing(mut self, line: &str) -> Self {
        run_command(&mut self.game, line).unwrap();
        self
    }

    fn holding(mut self, buttons: Buttons, forward: i8, tics: u32) -> Self {
        for _ in 0..tics {
            let angle = self.game[PLAYER].camera.heading;
            self.game.tick(&[Input { buttons, forward, ..Input::facing(angle) }]);
        }
        self
    }

    fn count(&self, kind: engine_core::world::TypeId) -> usize {
        objects::of_type(&self.game, kind).count()
    }
}

#[test]
fn every_built_in_command_takes_odd_arguments() {
    for name in built_in_commands() {
        let mut modded = Modded::new("").typing("devmode 1");
        for arguments in ["", "0", "-1 x", "300", "2147483647 2147483647", "../a.soc", "\"\""] {
            _ = run_command(&mut modded.game, &format!("{name} {arguments}"));
            modded = modded.holding(Buttons::ATTACK, 50, 2);
        }
        assert!(!modded.faults().contains("not supported"), "{name}");
    }
}

#[test]
fn ringslinger_needs_devmode_and_then_each_press_throws_a_ring() {
    let modded =
        Modded::new("").typing("setrings 2; ringslinger on").holding(Buttons::ATTACK, 0, 2);
    assert_eq!(modded.count(types::REDRING), 0);

    let modded = modded.typing("devmode 1; ringslinger on").holding(Buttons::ATTACK, 0, 3);
    assert_eq!((modded.count(types::REDRING), modded.game[PLAYER].rings), (1, 1));
    assert!(!modded.typing("cheats off").game.throws_rings());
}

#[test]
fn a_weapon_costs_a_second_round_when_there_is_no_ring_to_throw() {
    let armed = in_level(
        "me.player.powers[pw_scatterring] = 5 me.player.ringweapons = RW_SCATTER me.player.currentweapon = WEP_SCATTER",
    );
    let modded =
        Modded::new(&armed).typing("devmode 1; ringslinger on").holding(Buttons::ATTACK, 0, 1);
    assert_eq!((modded.count(types::THROWNSCATTER), modded.game[PLAYER].powers.ammo[3]), (5, 3));
}

#[test]
fn objectplace_stops_the_level_and_adds_things_that_writethings_saves() {
    let modded = Modded::new("").run(5).typing("objectplace 300").holding(Buttons::JUMP, 50, 4);
    let mut modded = modded.holding(Buttons::ATTACK, 0, 3).typing("writethings new; objectplace");

    let ring = objects::of_type(&modded.game, types::RING).next().unwrap();
    assert_eq!(modded.game[ring].position.z, Fixed::from_int(64));
    assert_eq!((modded.count(types::RING), modded.game.world.time), (1, 5));
    let (name, text) = take_written_files(&mut modded.game).remove(0);
    let last = "thing\n{\nx = 64.0;\ny = 0.0;\ntype = 300;\nheight = 64;\narg0 = 1;\n}\n\n";
    assert_eq!(name, "new.txt");
    assert!(text.ends_with(last.as_bytes()), "{}", String::from_utf8_lossy(&text));
    assert_eq!(modded.run(30).game[PLAYER].rings, 1);
}

#[test]
fn writethings_stays_in_the_scripts_folder() {
    assert!(take_written_files(&mut Modded::new("").typing("writethings ../out").game).is_empty());
}

#[test]
fn a_saved_checkpoint_is_where_the_player_comes_back() {
    let modded = Modded::new("")
        .run(5)
        .typing("devmode 1; teleport -x 200; savecheckpoint; hurtme 1")
        .run(400);
    assert_eq!(
        (modded.game[PLAYER].lives, modded.game.body(PLAYER).position.x),
        (2, Fixed::from_int(200))
    );
}

#[test]
fn scripts_see_the_input_on_the_results_screen() {
    let script = "addHook('MapLoad', do G_ExitLevel() end)
        addHook('IntermissionThinker', do print(players[0].cmd.buttons == BT_JUMP) end)";
    assert_eq!(Modded::new(script).run(2).holding(Buttons::JUMP, 0, 1).printed(), "false true");
}

/// A player with automatic control, who has a monitor 30 degrees to the left.
fn near_a_monitor(settings: &str) -> Modded {
    let mut modded = Modded::new(&in_level("P_SpawnMobj(346 * FU, 200 * FU, 0, MT_RING_BOX)"));
    modded.game[PLAYER].flags |= ControlStyle::Automatic.flags();
    modded.typing(settings)
}

fn tap_centre(mut modded: Modded, tics: u32) -> Modded {
    modded.game[PLAYER].camera.set_centre_button(true);
    modded = modded.holding(Buttons::empty(), 0, tics);
    modded.game[PLAYER].camera.set_centre_button(false);
    modded
}

#[test]
fn centring_the_view_strafes_and_turns_to_a_target_until_it_is_let_go() {
    let modded = tap_centre(near_a_monitor(""), 40);
    assert!((modded.game[PLAYER].camera.heading - Angle::degrees(30)).abs() < Angle::degrees(1));
    assert!(!modded.game[PLAYER].is(PlayerFlags::ANALOG) && modded.count(types::LOCKON) > 0);
    assert!(modded.holding(Buttons::empty(), 0, 1).game[PLAYER].is(PlayerFlags::ANALOG));
}

#[test]
fn three_variables_say_what_centring_does() {
    let after_a_tap = |settings| {
        let game = tap_centre(near_a_monitor(settings), 2).holding(Buttons::empty(), 0, 2).game;
        let lock = &game[PLAYER].camera.lock;
        (lock.is_on, lock.target.is_some(), game.strafing_turns(PLAYER))
    };
    assert_eq!(after_a_tap("cam_centertoggle 2"), (true, true, false));
    assert_eq!(after_a_tap("cam_centertoggle 2; cam_lockaimassist enemies"), (false, false, false));
    assert_eq!(
        after_a_tap("cam_centertoggle toggle; cam_lockaimassist off; cam_lockedinput turn"),
        (true, false, true)
    );
}

#[test]
fn an_automatic_camera_does_not_come_round_behind_a_player_who_must_strafe() {
    let turns = |flags| {
        let mut modded = near_a_monitor("");
        modded.game[PLAYER].flags |= flags;
        modded.game[PLAYER].draw_angle = Angle::degrees(45);
        modded.run(5).game[PLAYER].camera.heading != Angle::ZERO
    };
    assert_eq!([PlayerFlags::empty(), PlayerFlags::FORCE_STRAFE].map(turns), [true, false]);
}

#[test]
fn a_level_can_end_while_things_are_being_placed() {
    let game = Modded::new("").typing("devmode 1; objectplace; exitlevel").run(1).game;
    assert_eq!(game.phase(), crate::GamePhase::Results);
}
