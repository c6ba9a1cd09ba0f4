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
fn a_ball_circles_until_its_owners_charge_ends() {
    let printed = output_of(
        "mobjinfo[MT_THOK].damage = 8*FU
        local owner, ball = P_SpawnMobj(200*FU, 0, 0, MT_GARGOYLE), P_SpawnMobj(0, 0, 0, MT_THOK)
        ball.target, ball.threshold, ball.movedir, owner.flags2 = owner, 50*FU, 0, MF2_SKULLFLY
        A_UnidusBall(ball, 2)
        print(ball.x/FU, ball.momx)
        owner.flags2 = 0
        A_UnidusBall(ball, 2)
        print(ball.momx/FU)",
    );
    assert_eq!(printed, "250 0 8");
}

#[test]
fn objects_copy_themselves_explode_and_drift_to_a_magnet() {
    let printed = output_of(
        "local function count(kind)
            local n = 0
            for mo in mobjs.iterate() if mo.type == kind and mo.health n = $ + 1 end end
            return n
        end
        local crawla = P_SpawnMobj(me.x + 400*FU, me.y, me.z, MT_BLUECRAWLA)
        A_SpawnFreshCopy(crawla)
        print(count(MT_BLUECRAWLA))
        A_TNTExplode(P_SpawnMobj(crawla.x, crawla.y, crawla.z, MT_THOK), MT_TNTDUST)
        print(count(MT_BLUECRAWLA), count(MT_TNTDUST), me.health)
        local coin = P_SpawnMobj(me.x - 128*FU, me.y, me.z, MT_THOK)
        me.player.powers[pw_shield] = SH_ATTRACT
        A_AttractChase(coin)
        print(coin.momx/FU)",
    );
    assert_eq!(printed, "2 0 8 1 16");
}

#[test]
fn the_sign_and_the_life_monitor_show_the_players_face() {
    let picture = include_bytes!("../../../../app/game/Skins/Tokay/frames/LIFEA0.png");
    let script = "local sign, box
        addHook('MapLoad', do
            sign, box = P_SpawnMobj(200*FU, 0, 0, MT_SIGN), P_SpawnMobj(-200*FU, 0, 0, MT_1UP_BOX)
            print(sign.frame, sign.tracer)
            P_DoPlayerFinish(players[0])
        end)
        addHook('ThinkFrame', do if leveltime == 80
            print(sign.state == S_SIGNSTOP, sign.frame, sign.tracer.skin, sign.tracer.z/FU)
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
    let modded = Modded::playing(&MapBuilder::room(1024), &files).run(85);
    assert_eq!(modded.printed(), "1 nil true 2 newt 29 newt false", "{}", modded.faults());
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
