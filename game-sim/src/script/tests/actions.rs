//! Built-in actions, as scripts call them.

use super::*;

#[test]
fn jets_bomb_and_shoot_their_prey() {
    let printed = output_of(
        "local jet = P_SpawnMobj(me.x, me.y, me.z + 200*FU, MT_JETTGUNNER)
        jet.target, jet.reactiontime = me, 0
        A_JetbThink(jet)
        print(jet.reactiontime, jet.momz < 0)
        for _ = 1, 300 if jet.state != S_JETGSHOOT1 A_JetgThink(jet) end end
        print(jet.state == S_JETGSHOOT1)",
    );
    assert_eq!(printed, "35 true true");
}

#[test]
fn a_boss_bounces_at_near_prey_and_reels_when_hit() {
    let printed = output_of(
        "local boss = P_SpawnMobj(me.x - 200*FU, me.y, 0, MT_EGGMOBILE2)
        boss.target = me
        A_Boss2PogoSFX(boss, 12*FU, 5*FU)
        A_Boss2TakeDamage(boss, 0)
        print(boss.momx/FU, boss.momz/FU, boss.movecount)",
    );
    assert_eq!(printed, "2 12 35");
}

#[test]
fn enemies_that_are_their_own_parts_spawn_and_die() {
    let printed = output_of(
        "mobjinfo[MT_POINTY].mass = MT_POINTY
        for _, kind in ipairs{MT_POINTY, MT_DRAGONBOMBER, MT_CRUSHSTACEAN, MT_SPINBOBERT}
            local a, b = P_SpawnMobj(300*FU, 0, 0, kind), P_SpawnMobj(300*FU, 0, 0, kind)
            a.tracer, b.tracer, a.hnext, b.hprev = b, a, b, a
            P_KillMobj(a)
            print(a.valid and a.health or 0)
        end",
    );
    assert_eq!(printed, "0 0 0 0");
}

#[test]
fn the_sign_and_the_life_monitor_show_the_players_face() {
    let picture = include_bytes!("../../../../app/game/Skins/Tokay/frames/LIFEA0.png");
    let script = "local sign, box
        addHook('MapLoad', do
            sign, box = P_SpawnMobj(200*FU, 0, 0, MT_SIGN), P_SpawnMobj(-200*FU, 0, 0, MT_1UP_BOX)
            sign.target = players[0].mo
            sign.state = S_SIGNPLAYER
        end)
        addHook('ThinkFrame', do if leveltime == 95
            print(sign.state == S_SIGNSTOP, sign.tracer.tracer.skin)
            local face = box.tracer
            print(face.skin)
            P_KillMobj(box)
            print(face.valid)
        end end)";
    let files: [(&str, &[u8]); 4] = [
        ("Lua/a.lua", script.as_bytes()),
        ("Skins/Newt/S_SKIN", b"name = newt\n"),
        ("Skins/Newt/frames/LIFEA0.png", picture),
        ("Skins/Newt/frames/SIGNA0.png", picture),
    ];
    let modded = Modded::playing(&MapBuilder::room(1024), &files).run(97);
    assert_eq!(modded.printed(), "true newt newt false", "{}", modded.faults());
}

#[test]
fn an_action_that_another_calls_can_be_replaced_and_sees_the_same_arguments() {
    let script = "function A_FaceTarget(mo, var1, var2) print(var1 == MT_ROCKET, var2) end";
    let shot = "local gun = P_SpawnMobj(200*FU, 0, 0, MT_GARGOYLE)
        gun.target = me
        A_FireShot(gun, MT_ROCKET, 7)
        print(gun.angle)";
    assert_eq!(Modded::new(&format!("{script} {}", in_level(shot))).printed(), "true 7 0");
}

#[test]
fn a_state_set_by_a_replacement_runs_the_version_before() {
    let script = "states[freeslot('S_AGAIN')] = {tics = 1, action = 'A_SetTics', var1 = 9}
        function A_SetTics(mo) print('replaced') mo.state = S_AGAIN end";
    let call = "local mo = P_SpawnMobj(200*FU, 0, 0, MT_GARGOYLE) A_SetTics(mo) print(mo.tics)";
    assert_eq!(Modded::new(&format!("{script} {}", in_level(call))).printed(), "replaced 9");
}
