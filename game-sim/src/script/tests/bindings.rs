//! What the bindings do to the game.

use engine_core::render::{Ink, View};
use glam::{IVec2, UVec2};

use super::*;
use crate::{Event, Input};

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
    let script = "addHook('ThinkFrame', do if leveltime S_StartSound(nil, sfx_jump) S_ChangeMusic('BOSS', false) end end)";
    let modded = Modded::new(script).run(2);
    assert!(matches!(
        modded.game.events(),
        [Event::Sound(_, crate::Origin::Everywhere, 255), Event::MusicChanged]
    ));
    assert_eq!((modded.game.music.name.as_str(), modded.game.music.loops), ("BOSS", false));
    assert_eq!(modded.run(5).game.music.tics, 5, "asking for it again does not restart it");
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
    (0..2).for_each(|_| draw_hud(&mut modded.game, Size::new(1000, 420), &mut overlay));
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
    let game = &mut modded.game;
    assert_eq!(["q", "w"].map(|name| key(game, name, true, false)), [true, false]);
    assert_eq!(edit_input(game, Input { forward: 9, ..Input::default() }).forward, -9);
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

#[test]
fn hooks_can_make_the_player_short() {
    let script = "addHook('PlayerHeight', do return 10*FU end)
        addHook('PlayerCanEnterSpinGaps', do return true end)";
    let printing = in_level("print(me.height/FU, P_PlayerCanEnterSpinGaps(me.player))");
    assert_eq!(Modded::new(&format!("{script} {printing}")).printed(), "10 true");
}

#[test]
fn an_object_can_be_coloured_all_over_and_lie_on_a_slope() {
    let modded = Modded::new(&in_level(
        "local mat = P_SpawnMobj(100*FU, 0, 0, MT_GARGOYLE)
        mat.color, mat.colorized, mat.renderflags = SKINCOLOR_RED, true, RF_FLOORSPRITE|RF_SLOPESPLAT
        P_CreateFloorSpriteSlope(mat).o = {x = 60*FU, z = 2*FU}
        mat.floorspriteslope.zangle = ANGLE_45",
    ));
    let (mut stage, eye) = (crate::Stage::default(), View::new(Default::default(), 0.0));
    let [sprite] = stage.present(&modded.game, crate::Viewpoint::Eye(eye), 1.0).0.sprites else {
        panic!("{}", modded.faults())
    };
    assert_eq!((sprite.tilt.x, sprite.position.z), (1.0, 42.0));
    let red = modded.game.definitions.colours[crate::definitions::colours::RED].ramp;
    assert!(red.contains(&modded.game.assets().remap(sprite.recolour.unwrap())[150]));
}

#[test]
fn dates_count_from_1970() {
    let printed =
        output_of("print(os.date(), os.date('%d/%m/%Y 1%%', 951782400), os.date('*t').wday)");
    assert_eq!(printed, "Thu Jan  1 00:00:00 1970 29/02/2000 1% 5");
    let named = output_of("print(os.date('!%A %b %y %I%p %x %j %Q', 951832800))");
    assert_eq!(named, "Tuesday Feb 00 02PM 02/29/00 060 %Q");
}

#[test]
fn a_sprite_that_is_drawn_as_a_shadow_lies_flat_and_fades_as_its_target_rises() {
    let drawn = |height: i32| {
        let modded = Modded::new(&in_level(&format!(
            "local shade = P_SpawnMobj(100*FU, 0, 0, MT_GARGOYLE)
            shade.renderflags, shade.target = RF_DROPSHADOW, me
            me.z = {height}*FU"
        )));
        let (mut stage, eye) = (crate::Stage::default(), View::new(Default::default(), 0.0));
        let sprites = stage.present(&modded.game, crate::Viewpoint::Eye(eye), 1.0).0.sprites;
        sprites.first().map(|it| (it.shape, it.blend.level, it.scale.x))
    };
    let [low, high] = [0, 320].map(|height| drawn(height).unwrap());
    assert_eq!((low.0, low.1, high.1), (engine_core::render::SpriteShape::Floor, 2, 5));
    assert_eq!((high.2 / low.2, drawn(640)), (0.5, None));
}

/// Every action is run with arguments of every size.
#[test]
fn no_argument_makes_an_action_panic() {
    let stock = crate::definitions::Definitions::stock().actions;
    let ids = (0..stock.entries().len() as u32).map(crate::definitions::ActionId);
    for name in ids.map(|id| stock.name(id)) {
        // One call may fill the level, so the subjects are all spawned first.
        let script = format!(
            "local numbers, calls = {{0, 1, -1, MT_ROCKET, 0x10001, INT32_MIN, INT32_MAX}}, {{}}
            for _, a in ipairs(numbers) for _, b in ipairs(numbers)
                table.insert(calls, {{P_SpawnMobj(300*FU, 0, 0, MT_BLUECRAWLA), a, b}})
            end end
            for _, call in ipairs(calls) if call[1].valid
                call[1].target, call[1].tracer = me, me
                A_{name}(unpack(call))
            end end
            print('survived')"
        );
        let modded = Modded::new(&in_level(&script));
        assert_eq!(modded.printed(), "survived", "A_{name}: {}", modded.faults());
    }
}

#[test]
fn each_screen_has_its_own_hud_hooks() {
    let mut modded = Modded::new(
        "for _, screen in ipairs{'game', 'scores', 'title', 'titlecard', 'intermission'}
            hud.add(function(v, ...) print(screen .. select('#', ...)) end, screen)
        end
        addHook('IntermissionThinker', function(failed) print(failed, gamestate == GS_INTERMISSION) end)",
    );
    let game = &mut modded.game;
    let draw = |game: &mut Game, screen| {
        draw_screen(game, screen, Size::new(320, 200), &mut Overlay::default())
    };
    use HudScreen::{Intermission, Scores, Title, TitleCard};
    for screen in [Scores, Title, TitleCard(1, 9), Intermission, Scores, Intermission] {
        draw(game, screen);
    }
    game.campaign.phase = crate::GamePhase::Results;
    game.tick(&[]);
    draw(game, Intermission);
    assert_eq!(
        modded.printed(),
        "scores0 title0 titlecard3 intermission1 false true intermission1"
    );
}

#[test]
fn an_object_can_be_translated_and_hidden_from_one_view() {
    let modded = Modded::new(&in_level(
        "local statue = P_SpawnMobj(100*FU, 0, 0, MT_GARGOYLE)
        statue.translation, statue.dontdrawforviewmobj = 'AllBlack', me",
    ));
    let mut stage = crate::Stage::default();
    let mut seen_from = |viewpoint| stage.present(&modded.game, viewpoint, 1.0).0.sprites.to_vec();
    let seen = seen_from(crate::Viewpoint::Eye(View::new(Default::default(), 0.0)));
    assert_eq!(modded.game.assets().remap(seen[0].recolour.unwrap()), &[31; 256]);
    assert_eq!(seen_from(crate::Viewpoint::FirstPerson(engine_core::world::PlayerId(0))), []);
}

#[test]
fn scripts_reach_held_keys_walls_and_colormaps() {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::ROOM).set("lightcolor", 0x0010_2030);
    let script = "addHook('KeyDown', function(key)
            local tint, player = sectors[0].colormap, players[0]
            print(gamekeydown[key.num], gamekeydown[key.num + 1], sneakertics, player.lastlinehit)
            tint.red, player.lastlinehit = $ + 1, 2
            print(sectors[0].colormap.red, tint.blue, player.lastlinehit)
        end)";
    let mut modded = Modded::playing(&map, &[("Lua/a.lua", script.as_bytes())]);
    key(&mut modded.game, "q", true, false);
    assert_eq!(modded.printed(), "true false 700 -1 17 48 2", "{}", modded.faults());
}

#[test]
fn an_error_has_its_line_its_culprit_and_a_traceback() {
    let script =
        "local function grow(mo)\n return mo.size*2\nend\naddHook('MapLoad', do\n grow({})\nend)";
    let expected = "1.lua:2: attempt to perform arithmetic on field 'size' (a nil value)
  at 1.lua:2 in grow
  at 1.lua:5";
    assert_eq!(Modded::new(script).faults(), expected);
}

#[test]
fn the_engines_errors_are_strings_that_name_the_argument() {
    let message = output_of("print((select(2, pcall(do return P_Thrust(me, 0) end))))");
    assert_eq!(message, "1.lua:1: P_Thrust: bad argument 'speed' (number expected, got nil)");
}
