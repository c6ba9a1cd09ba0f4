//! What the bindings do to the game.

use engine_core::render::Ink;
use glam::{IVec2, UVec2};

use super::*;
use crate::{Event, Input};

#[test]
fn a_function_that_the_engine_lacks_says_so() {
    assert!(
        Modded::new("G_AddPlayer()").faults().starts_with("1.lua:1: G_AddPlayer is not supported")
    );
    let faults = Modded::new(&in_level("A_Boss1Chase(me)")).faults();
    assert!(faults.contains("A_BOSS1CHASE is not supported"), "{faults}");
}

#[test]
fn nothing_is_both_bound_and_listed_as_missing() {
    let bound = Vec::from_iter(api::LIBRARIES.iter().flat_map(|library| {
        let path = |binding: &binding::Binding| format!("{}.{}", library.table, binding.name);
        library.functions.iter().copied().flatten().map(path)
    }));
    let is_bound = |name: &&str| bound.iter().any(|path| path.trim_start_matches('.') == *name);
    assert_eq!(api::missing_functions().find(is_bound), None);
}

#[test]
fn a_missile_flies_at_its_target_and_a_ghost_fades() {
    let script = "local shot, ghost
        addHook('MapLoad', do
            local me = players[0].mo
            local gun = P_SpawnMobj(me.x - 400*FU, me.y, me.z, MT_GARGOYLE)
            shot, ghost = P_SpawnMissile(gun, me, MT_ROCKET), P_SpawnGhostMobj(gun)
            print(shot.target == gun, shot.momx == shot.info.speed, ghost.sprite == gun.sprite)
        end)
        addHook('MobjDeath', function(_, inflictor) print(inflictor == shot, ghost.valid) end, MT_PLAYER)";
    let modded = Modded::new(script).run(35);
    assert_eq!(
        (modded.printed(), modded.faults()),
        ("true true true true false".into(), "".into())
    );
}

#[test]
fn sound_and_music_become_events() {
    let script =
        "addHook('ThinkFrame', do S_StartSound(nil, sfx_jump) S_ChangeMusic('BOSS', false) end)";
    let modded = Modded::new(script).run(1);
    assert!(matches!(
        modded.game.events(),
        [Event::Sound(_, crate::Origin::Everywhere, 255), Event::MusicChanged]
    ));
    assert_eq!((modded.game.music.name.as_str(), modded.game.music.loops), ("BOSS", false));
}

#[test]
fn a_hud_hook_draws_once_a_tic_on_an_enlarged_screen() {
    let mut modded = Modded::new(
        "hud.add(function(v, player)
            v.drawFill(10, 20, 30, 40, 35|V_SNAPTORIGHT)
            print(v.width(), (v.dupx()), (pcall(do player.rings = 1 end)), (pcall(P_RandomByte)))
        end)",
    );
    let mut overlay = Overlay::default();
    (0..2).for_each(|_| {
        modded.scripts.draw_hud(&mut modded.game, Size::new(1000, 420), &mut overlay)
    });
    let [quad, again] = overlay.quads() else { panic!("{overlay:?}") };
    assert_eq!((quad.corner, quad.size), (IVec2::new(380, 50), UVec2::new(60, 80)));
    assert_eq!((quad.ink, again), (Ink::Colour(35), quad));
    assert_eq!(modded.printed(), "1000 2 false false");
}

#[test]
fn input_hooks_see_keys_and_change_only_the_input() {
    let mut modded = Modded::new(
        "addHook('KeyDown', function(key) return key.num == input.keyNameToNum('q') end)
        addHook('PlayerCmd', function(player, cmd) cmd.forwardmove = -$ player.rings = 5 end)",
    );
    let Modded { game, scripts, .. } = &mut modded;
    assert_eq!(["q", "w"].map(|key| scripts.key(game, key, true, false)), [true, false]);
    assert_eq!(scripts.edit_input(game, Input { forward: 9, ..Input::default() }).forward, -9);
    assert!(modded.faults().contains("must not change the game"));
}

#[test]
fn the_trace_nests_the_hooks_that_a_hook_sets_off() {
    let script = "addHook('ThinkFrame', do if leveltime P_SpawnMobj(0, 0, 0, MT_THOK) end end)
        addHook('MobjSpawn', do return true end, MT_THOK)";
    let modded =
        Modded::with(&[script], |options| options.trace = Some(TraceFilter::default())).run(2);
    let trace = modded.said.take().trace;
    let expected = [
        "tic 4, leveltime 1",
        "  ThinkFrame()  1.lua:1",
        "    MobjSpawn(MT_THOK #2)  1.lua:2",
        "      -> true",
    ];
    assert_eq!(trace[trace.len() - 4..], expected);
}
