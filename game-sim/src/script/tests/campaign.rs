//! What a level's header and lumps add to its rules.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::PlayerId;

use super::*;
use crate::content::ghost::tests::recording;
use crate::{RaceNotice, Stage, Viewpoint};

const HERO: PlayerId = PlayerId(0);

/// A room in which Metal Sonic starts his race at once.
fn race_track() -> MapBuilder {
    let mut map = MapBuilder::room(2048);
    map.thing(207, [0, 200]);
    let control = map.control().id();
    map.special(control, 399, &[]);
    map.special(control, 440, &[]);
    map
}

#[test]
fn metal_sonic_follows_his_recording_and_dies_where_it_says() {
    const REPORT: &[u8] = b"addHook('MobjDeath', function(it) print(it.x / FU, it.y / FU) end)";
    let set_off = [[0x69, 0x02].as_slice(), &[0, 0, 10, 0], &[0, 0, 1, 0]].concat();
    let run = recording(17, &[set_off, [0x69, 0].repeat(9), vec![0x44]].concat());
    let modded = Modded::playing(&race_track(), &[("MAP01MS.lmp", &run), ("Lua/a.lua", REPORT)]);

    let modded = modded.run(20);

    assert_eq!((modded.printed(), modded.faults()), ("110 211".into(), String::new()));
}

#[test]
fn a_race_with_a_damaged_recording_says_so() {
    let modded = Modded::playing(&race_track(), &[("MAP01MS.lmp", &recording(17, &[0x69]))]);
    assert!(modded.faults().contains("MAP01MS.lmp: it is cut short"), "{}", modded.faults());
}

#[test]
fn a_level_with_no_reload_gets_its_objects_back_but_not_its_floors() {
    const SCRIPT: &[u8] = b"local lives addHook('PlayerThink', function(player)
        if leveltime ~= 5 then return end
        local rings = 0
        for it in mobjs.iterate() do
            if it.type == MT_RING then rings = $ + 1 P_RemoveMobj(it) end
        end
        print(rings .. ':' .. sectors[0].floorheight / FU)
        sectors[0].floorheight = -8 * FU
        if not lives then lives = true P_KillMobj(player.mo) end
    end)";
    let mut map = MapBuilder::room(1024);
    map.thing(300, [200, 200]);
    let seen = |soc: &str| {
        let files = [("SOC/a.soc", soc.as_bytes()), ("Lua/a.lua", SCRIPT)];
        Modded::playing(&map, &files).run(100).printed()
    };
    assert_eq!(seen("Level 1\nNoReload = False\n"), "1:0 1:0");
    assert_eq!(seen("Level 1\nNoReload = True\n"), "1:0 1:-8");
}

#[test]
fn a_mare_is_graded_by_the_scores_in_the_header() {
    let header = b"Level 1\nTypeOfLevel = NiGHTS\nGrades2 = 100, 200,300,400,500,600\n";
    let mut game = Modded::playing(&MapBuilder::room(1024), &[("SOC/a.soc", header)]).game;
    let mut grade = |number, score| {
        let flight = &mut game[HERO].nights;
        (flight.text, flight.text_tics) = (crate::state::Notice::MARE_ENDED, 1);
        (flight.last_mare.number, flight.last_mare.score) = (number, score);
        match game.sphere_race(HERO).unwrap().notice {
            Some(RaceNotice::MareEnded { grade, .. }) => grade,
            other => panic!("{other:?}"),
        }
    };
    let grades = [grade(1, 99), grade(1, 200), grade(1, 599), grade(1, 600), grade(2, 600)];
    assert_eq!(grades, [Some('F'), Some('D'), Some('A'), Some('S'), None]);
}

#[test]
fn a_quake_is_felt_only_near_its_epicentre() {
    let shake = |epicentre: &str| {
        let script = in_level(&format!("P_StartQuake(64 * FU, 9, {epicentre})"));
        let mut game = Modded::new(&script).game;
        game.quake.tics = 1;
        (game.view(Viewpoint::FirstPerson(HERO), 1.0).eye.z - 41.0).abs().round()
    };
    assert_eq!(
        ["nil", "{x = 256 * FU, z = 41 * FU}", "{0, 600 * FU}"].map(shake),
        [22.0, 11.0, 0.0]
    );
}

#[test]
fn a_skin_is_drawn_at_its_own_scale_only_with_the_flag_for_that() {
    let scale = |skin: &str| {
        let files = [("Skins/S_SKIN", skin.as_bytes())];
        let game = Modded::playing(&MapBuilder::room(1024), &files).game;
        Stage::default().present(&game, Viewpoint::Chase(HERO), 1.0).0.sprites[0].scale.x
    };
    assert_eq!(scale("name = mole\nhighresscale = 0.5\n"), 1.0);
    assert_eq!(scale("name = mole\nhighresscale = 0.5\nflags = SF_HIRES\n"), 0.5);
}

#[test]
fn the_eyes_of_a_running_player_bob_and_turn_over_with_it() {
    let mut game = Modded::playing(&MapBuilder::room(8192), &[]).game;
    let heights = Vec::from_iter((0..40).map(|_| {
        game.parts(HERO).1.momentum = FixedVec3::new(Fixed::from(20), Fixed::ZERO, Fixed::ZERO);
        game.tick(&[]);
        game.view(Viewpoint::FirstPerson(HERO), 1.0).eye.z.round() as i32
    }));
    assert_eq!((heights.iter().min(), heights.iter().max()), (Some(&33), Some(&49)));

    let body = game[HERO].object;
    crate::objects::turn_over(&mut game, body);
    let is_flipped = |viewpoint| Stage::default().present(&game, viewpoint, 1.0).0.effects.flipped;
    assert_eq!(
        [Viewpoint::FirstPerson(HERO), Viewpoint::Chase(HERO)].map(is_flipped),
        [true, false]
    );
}
