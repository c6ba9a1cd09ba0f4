//! Music and jingles, as scripts drive them.

use super::*;

/// A Doom sound that lasts some seconds.
fn piece(seconds: u32, tags: &str) -> Vec<u8> {
    [&[3, 0, 0xE8, 3], &(seconds * 1000).to_le_bytes()[..], tags.as_bytes()].concat()
}

/// What is printed when each step runs at its tic, in a level whose music lasts ten seconds.
#[track_caller]
fn output(hooks: &str, steps: &[(u32, &str)]) -> String {
    let step = |(tic, step): &(u32, &str)| format!("if tic == {tic} {step} end\n");
    let script = format!(
        "{hooks} local tic = 0
        local function show() print(S_MusicName()..':'..S_GetMusicPosition()..':'..S_GetInternalMusicVolume()) end
        addHook('PostThinkFrame', do local me = players[0] if leveltime tic = $ + 1 end {} end)",
        String::from_iter(steps.iter().map(step))
    );
    let (level, jingle) = (piece(10, "LOOPMS=4000"), piece(2, ""));
    let jingles = ["Music/O_A", "Music/O_B", "Music/O__INV", "Music/O__1UP"];
    let mut files = Vec::from(jingles.map(|name| (name, &*jingle)));
    files.extend([("Music/O_MAP01M", &*level), ("Lua/a.lua", script.as_bytes())]);
    let last = steps.last().map_or(0, |step| step.0);
    let modded = Modded::playing(&MapBuilder::room(1024), &files).run(last + 1);
    assert_eq!(modded.faults(), "");
    modded.printed()
}

#[test]
fn a_change_fades_out_and_then_in_at_its_position() {
    let change = "S_ChangeMusic('A', true, nil, 0, 250, 2000, 1000)";
    let steps = [(1, change), (36, "show()"), (71, "show()"), (78, "show()")];
    assert_eq!(output("", &steps), "MAP01M:1028:50 A:250:0 A:450:20");
}

#[test]
fn a_fade_takes_its_source_and_its_player_in_either_place() {
    let steps = [
        (1, "print(S_FadeMusic(20, 1000, me))"),
        (36, "show() S_FadeMusic(100, 0, 2000, me)"),
        (71, "show() S_StopFadingMusic() S_FadeOutStopMusic(200)"),
        (78, "print(S_MusicPlaying(), S_MusicName() == '', S_MusicType())"),
    ];
    assert_eq!(output("", &steps), "true MAP01M:1028:20 MAP01M:2028:50 false true 0");
}

#[test]
fn the_position_goes_round_the_loop() {
    let script = "S_SetMusicPosition(17000) show()
        print(S_GetMusicLength(), S_GetMusicLoopPoint(), S_SetMusicLoopPoint(11000), S_GetMusicLoopPoint())
        S_SetMusicPosition(10500) show()";
    assert_eq!(output("", &[(1, script)]), "MAP01M:5000:100 10000 4000 true 1000 MAP01M:1500:100");
}

#[test]
fn the_music_runs_on_behind_a_jingle_and_fades_back_in() {
    let steps = [
        (35, "P_PlayJingle(me, JT_INV) me.powers[pw_invulnerability] = 500 show()"),
        (70, "P_PlayJingle(me, JT_1UP) show()"),
        (77, "P_RestoreMusic(me) show()"),
        (105, "me.powers[pw_invulnerability] = 0 P_RestoreMusic(me) show()"),
        (140, "show()"),
    ];
    assert_eq!(
        output("", &steps),
        "_inv:0:100 _1up:0:100 _inv:1200:0 MAP01M:3000:0 MAP01M:4000:100"
    );
}

#[test]
fn a_scripts_jingle_goes_on_while_its_hook_wants_it() {
    let hooks = "addHook('ShouldJingleContinue', function(player) return player.rings end, 'A')
        addHook('ShouldJingleContinue', do return true end, 'b')";
    let script = "P_PlayJingleMusic(me, 'A') mapmusname = 'B'
        for rings = 1, 0, -1 me.rings = rings P_RestoreMusic(me) show() end";
    assert_eq!(output(hooks, &[(1, script)]), "a:0:100 B:0:100");
}

#[test]
fn each_hook_may_edit_a_change_or_refuse_it() {
    let hooks = "addHook('MusicChange', function(old, new, flags, loops, position)
            if new == 'X' return 'A', nil, false, position + 5 end
            return new == 'B'
        end)
        addHook('MusicChange', function(...) if leveltime print(...) end end)";
    let script = "S_ChangeMusic('X', true, me, 2, 700) S_ChangeMusic('B') show()";
    let expected = "MAP01M A 2 false 705 0 0 A B 0 true 0 0 0 A:705:100";
    assert_eq!(output(hooks, &[(1, script)]), expected);
}

#[test]
fn a_sound_from_an_input_hook_is_heard_once_in_the_next_tic() {
    let mut game =
        Modded::new("addHook('PlayerCmd', function(me) S_StartSound(me.mo, sfx_jump) end)").game;
    (0..2).for_each(|_| _ = edit_input(&mut game, crate::Input::default()));
    game.tick(&[]);
    assert!(matches!(game.events(), [crate::Event::Sound(_, crate::Origin::Everywhere, 255)]));
}
