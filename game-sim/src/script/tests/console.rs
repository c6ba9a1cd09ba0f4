//! Console variables and commands, keys, and the Lua prompt. The values are SRB2's.

use super::*;

#[test]
fn a_variable_with_a_range_and_words_clamps_refuses_and_goes_round() {
    let modded = Modded::new(
        "local cv = CV_RegisterVar{'tb', '2', 0, {MIN = 1, MAX = 6, two = 99}}
        for _, value in ipairs{'5', 'x', '-3', 'MAX', '99'} CV_Set(cv, value) print(cv.string .. '=' .. cv.value) end
        for _, step in ipairs{-1, 1, 1, 2} CV_AddValue(cv, step) print(cv.value) end",
    );
    let refusal = "'x' is not a possible value of 'tb'";
    assert_eq!(modded.printed(), format!("5=5 {refusal} 5=5 MIN=1 MAX=6 two=99 6 99 1 3"));
}

#[test]
fn a_switch_takes_any_pair_of_words_and_can_change_may_refuse() {
    let modded = Modded::new(
        "local cv = CV_RegisterVar{NAME = 'a', defaultvalue = 'Off', PossibleValue = CV_OnOff,
            flags = CV_CALL|CV_NOINIT, can_change = function(cv, new) return new ~= 'no' end}
        CV_Set(cv, 'yes') print(cv.string) CV_Set(cv, 'no') print(cv.string)
        CV_StealthSet(cv, 'false') print(cv.string)",
    );
    assert_eq!((modded.printed(), modded.faults()), ("On On Off".into(), String::new()));
}

#[test]
fn inserted_text_runs_at_once_and_added_text_in_the_next_tic() {
    let modded = Modded::new(
        "COM_AddCommand('say2', function(_, ...) print(...) end)
        addHook('ThinkFrame', do
            if leveltime ~= 1 return end
            COM_BufAddText(server, 'say2 added')
            COM_BufInsertText(server, 'say2 \"b c\"; quit')
            print('after')
        end)",
    );
    let mut modded = modded.run(2);
    assert_eq!(modded.printed(), "b c after");
    assert_eq!(take_requests(&mut modded.game), [Request::Quit]);
    assert_eq!(modded.run(1).printed(), "b c after added");
}

#[test]
fn srb2s_own_variables_act_and_only_a_player_may_set_some() {
    let mut modded = Modded::new(&in_level(
        "CV_Set(CV_FindVar('gravity'), '0.25') COM_BufInsertText(server, 'cam_simpledist 300')
        print(gravity, CV_FindVar('cam_curdist').value / FU, CV_FindVar('respawnitemtime').value)
        print((pcall(CV_Set, CV_FindVar('chasecam'), 'Off')))",
    ));
    assert_eq!(modded.printed(), "16384 300 30 false");
    assert_eq!(set_variable(&mut modded.game, "chasecam", "off"), Ok(true));
    assert!(modded.game.players()[0].camera.is_first_person);
    assert_eq!(set_variable(&mut modded.game, "scr_width", "640"), Ok(false));
}

#[test]
fn every_key_has_a_name_that_gives_its_number_back() {
    let script = "for key = 1, #gamekeydown - 1 assert(input.keyNameToNum(input.keyNumToName(key)) == key) end
        for _, key in ipairs{96, 187, 256, 264, 296, 368, 481} print(input.keyNumToName(key)) end
        print(input.gameControlToKeyNum(GC_FIRE))";
    assert_eq!(output_of(script), "TILDE f1 mouse1 joy1 hatup sec_mouse2 wheel 1 down 158 256");
}

#[test]
fn the_prompt_works_in_a_game_with_no_lua_and_can_be_rewound() {
    let mut modded = Modded::with(&[], |_| {});
    let (before, hash) = (modded.game.snapshot(), modded.game.hash());
    evaluate(&mut modded.game, "player.rings = 5").unwrap();
    evaluate(&mut modded.game, "player.rings + 1, mo.type == MT_PLAYER").unwrap();
    assert_eq!(modded.printed(), "6, true");
    assert!(evaluate(&mut modded.game, "mo.x = 1").unwrap_err().contains("console:1"));
    modded.game.restore(&before);
    assert_eq!((modded.game.hash(), modded.game.has_hooks()), (hash, false));
}

#[test]
fn an_orbiting_camera_sinks_as_its_player_looks_up() {
    let height = |orbit| {
        let mut modded = Modded::new("");
        set_variable(&mut modded.game, "cam_orbit", orbit).unwrap();
        let pitch = engine_core::math::Angle::from_degrees_f64(10.0);
        (0..70).for_each(|_| modded.game.tick(&[crate::Input { pitch, ..Default::default() }]));
        modded.game.players()[0].camera.now.eye.z.to_int()
    };
    assert!(height("on") < height("off") - 30);
}
