//! Short plays with no window.

mod packs;

use std::fs;
use std::time::Duration;

use clap::Parser;
use engine_core::load::MapBuilder;
use engine_core::render::{Frame, Size};
use glam::{DVec2, vec2};
use tempfile::TempDir;

use super::*;
use crate::backend::Backend;
use crate::commands::Bake;
use crate::game::PLAYER;
use crate::play::Play;
use crate::play::library::UserDirs;
use crate::play::menu::Page;
use crate::replay::Replay;
use crate::variables::{Key, LightingMode};

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    play: Play,
}

#[derive(Parser)]
struct BakeLine {
    #[command(flatten)]
    bake: Bake,
}

/// A shell that plays a folder with two rooms, and keeps its settings beside that.
struct Sitting {
    shell: Shell,
    desk: TempDir,
}

impl Sitting {
    fn new(script: &str, options: &str) -> Self {
        let desk = tempfile::tempdir().unwrap();
        for folder in ["mod/Maps", "mod/Lua", "mod/Textures", "mod/Lightmaps"] {
            fs::create_dir_all(desk.path().join(folder)).unwrap();
        }
        fs::write(desk.path().join("mod/Maps/MAP01.wad"), room("MAP01")).unwrap();
        fs::write(desk.path().join("mod/Maps/MAP02.wad"), room("MAP02")).unwrap();
        fs::write(desk.path().join("mod/Lua/a.lua"), script).unwrap();
        Self { shell: launch(&desk, options), desk }
    }

    /// Taps each key, and lets a second go by after each.
    fn tap(&mut self, names: &str) {
        for key in names.split(' ').map(|name| Key::named(name).unwrap()) {
            self.shell.press(Some(key), "", false);
            self.shell.release(key);
            self.wait(1);
        }
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * TICS_PER_SECOND).for_each(|_| self.shell.advance(1, 1.0));
    }

    fn page(&self) -> Option<Page> {
        self.shell.menus.last().map(|menu| menu.it.page)
    }

    fn picture(&mut self) -> Frame {
        let mut renderer = Backend::Soft.offscreen(None).unwrap();
        self.shell.draw(&mut *renderer, Size::new(320, 200), 1.0, 0.0).unwrap();
        renderer.read_frame().unwrap()
    }

    fn save(&mut self, path: &str, content: impl AsRef<[u8]>) {
        fs::write(self.desk.path().join(path), content).unwrap();
        self.tap("f5");
    }
}

fn launch(desk: &TempDir, options: &str) -> Shell {
    let words = format!("overhang @mod {options}");
    let place =
        |word: &str| word.strip_prefix('@').map_or(word.into(), |name| desk.path().join(name));
    let line = Line::parse_from(words.split_whitespace().map(place));
    let home =
        UserDirs { settings: desk.path().join("settings.cfg"), data: desk.path().join("data") };
    Shell::new(line.play, Some(home)).unwrap()
}

fn room(name: &str) -> Vec<u8> {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::ROOM).set("texturefloor", "OWN");
    let text = map.text();
    engine_core::archive::write_wad([(name, ""), ("TEXTMAP", &text), ("ENDMAP", "")])
}

#[test]
fn a_game_goes_through_its_results_and_its_ending_to_the_title() {
    let script = "addHook('PlayerThink', function(p) if leveltime == 9 then p.rings = 7 P_DoPlayerExit(p, true) end end)";
    let mut sitting = Sitting::new(script, "");
    // The time bonus, the ring bonus, and the perfect bonus of a level with no rings to find.
    for (map, score) in [(1, 100_700), (2, 201_400)] {
        sitting.wait(4);
        assert!(matches!(sitting.shell.screen.it, Screen::Results));
        let session = &sitting.shell.session;
        assert_eq!((session.setup.map.number(), session.game[PLAYER].score), (map, score));
        sitting.picture();
        sitting.tap("enter");
    }
    assert!(matches!(sitting.shell.screen.it, Screen::Ending));
    sitting.tap("pad_a");
    assert_eq!(sitting.page(), Some(Page::Title));
    sitting.tap("enter");
    assert!(sitting.shell.wants_mouse() && sitting.shell.session.game[PLAYER].score == 0);
}

#[test]
fn the_last_life_ends_the_game_until_the_player_continues_with_more() {
    let script = "COM_AddCommand('doom', function(p) p.lives = 1 P_KillMobj(p.mo) end)";
    let mut sitting = Sitting::new(script, "");
    sitting.shell.execute("doom");
    sitting.wait(12);
    assert_eq!(sitting.page(), Some(Page::GameOver));
    sitting.tap("enter");
    assert!(sitting.shell.wants_mouse() && sitting.shell.session.game[PLAYER].lives == 5);
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let mut sitting = Sitting::new("", "");
    let start = sitting.shell.session.game.body(PLAYER).position;
    sitting.shell.press(Key::named("w"), "w", false);
    sitting.shell.lose_focus();
    let before = sitting.shell.session.game.hash();
    sitting.wait(1);
    assert_eq!((sitting.page(), sitting.shell.session.game.hash()), (Some(Page::Pause), before));
    sitting.tap("escape");
    assert_eq!((sitting.page(), sitting.shell.session.game.body(PLAYER).position), (None, start));
}

#[test]
fn keys_pad_and_mouse_all_change_options_which_outlast_the_command_lines() {
    let mut sitting = Sitting::new("", "--set music_volume=5");
    sitting.tap("pad_start pad_down down pad_a down down left");
    sitting.shell.move_sticks([DVec2::NEG_Y, DVec2::ZERO]);
    sitting.shell.advance(0, 1.0);
    sitting.shell.move_sticks([DVec2::ZERO; 2]);
    sitting.tap("pad_right");
    sitting.picture();
    // The far end of the field of view's slider, and then the way to the controls.
    for place in [vec2(0.8, 0.53), vec2(0.5, 0.94)] {
        sitting.shell.move_pointer(place);
        sitting.tap("mouse1");
    }
    sitting.tap("enter k escape escape escape");
    assert_eq!(sitting.page(), None);

    let settings = launch(&sitting.desk, "").settings;
    assert_eq!(
        (settings.resolution_scale, settings.full_screen, settings.fov),
        (95.0, true, 130.0)
    );
    assert_eq!(settings.bindings.spell(crate::variables::Action::Forward), "k, pad_up");
    assert_eq!(settings.music_volume, Settings::default().music_volume);
}

#[test]
fn the_console_edits_a_lamp_and_leaves_the_one_behind_the_wall() {
    const MINE: &str = "// Mine\n{ \"classname\" \"light\" \"origin\" \"9000 0 41\" }\n";
    let mut sitting = Sitting::new("", "");
    sitting.save("mod/Lightmaps/MAP01.ent", MINE);
    sitting.tap("backquote");
    let mut after = |line| {
        sitting.shell.press(None, line, false);
        sitting.tap("enter");
        fs::read_to_string(sitting.desk.path().join("mod/Lightmaps/MAP01.ent")).unwrap()
    };
    let added = after("lamp add 250");
    assert!(added.starts_with(MINE) && added.contains("\"light\" \"250\""), "{added}");
    assert_eq!(after("lamp tint red"), added);
    assert_eq!(after("lamp move"), added);
    assert!(after("lamp tint 255 0 9").contains("\"_color\" \"255 0 9\""));
    assert_eq!(after("lamp delete"), MINE);
}

#[test]
fn the_console_reaches_scripts_and_offers_what_was_meant() {
    let script = "CV_RegisterVar{'pace', '1', 0, CV_Natural}
        COM_AddCommand('Greet', function(p, who) print('hello '..who) end)";
    let mut sitting = Sitting::new(script, "");
    sitting.tap("backquote");
    for line in
        ["pace 7", "reload", "PACE", "greet \"you two\"", "fov=1", "fvo", "help vsync", "map 3"]
    {
        sitting.shell.press(None, line, false);
        sitting.tap("enter");
    }
    let said = sitting.shell.console.transcript();
    assert_eq!(said.matches("pace is 7").count(), 2, "{said}");
    for clue in
        ["hello you two", "from 60 to 179", "mean fov?", "than the display [on]", "mean MAP0"]
    {
        assert!(said.contains(clue), "{clue}: {said}");
    }
}

#[test]
fn a_script_and_the_camera_key_both_choose_first_person() {
    let mut sitting = Sitting::new("addHook('PlayerSpawn', do camera.chase = false end)", "");
    let views = |sitting: &mut Sitting| {
        let session = &mut sitting.shell.session;
        let eye = session.view(&sitting.shell.controls).eye.truncate();
        let is_inside = eye == session.game.body(PLAYER).xy().to_f64();
        [is_inside, session.game[PLAYER].is_in_first_person()]
    };
    sitting.wait(1);
    assert_eq!(views(&mut sitting), [true; 2]);
    sitting.tap("c c");
    assert_eq!(views(&mut sitting), [false; 2]);
    sitting.tap("c");
    assert_eq!(views(&mut sitting), [true; 2]);
}

#[test]
fn a_script_can_hide_each_part_of_the_hud() {
    let picture = |script: &str| {
        let mut sitting = Sitting::new(script, "");
        (0..TICS_PER_SECOND).for_each(|_| sitting.shell.session.game.tick(&[]));
        sitting.shell.screen.age = 1.0;
        sitting.picture()
    };
    let whole = picture("");
    for item in ["score", "time", "rings", "lives", "stagetitle"] {
        assert_ne!(picture(&format!("hud.disable('{item}')")), whole, "{item}");
    }
    assert_eq!(picture("hud.disable('weaponrings')"), whole);
}

#[test]
fn a_reload_keeps_the_player_in_place_and_a_broken_save_keeps_the_last_good_game() {
    let mut sitting = Sitting::new("", "--warp 100,-200,0");
    let mut identity = sitting.shell.session.game.assets().identity();
    for (path, broken, cause) in [
        ("mod/Lua/a.lua", "\nif", "a.lua:2"),
        ("mod/Textures/OWN.png", "\u{89}PNG", "OWN.png"),
        ("mod/Lightmaps/MAP01.ent", "{ \"classname\"", "MAP01.ent"),
        ("mod/Maps/MAP01.wad", "PWAD", "MAP01.wad"),
    ] {
        let good = fs::read(sitting.desk.path().join(path));
        sitting.save(path, broken);
        let (_, problem) = sitting.shell.problem.as_ref().expect(path);
        assert!(problem.contains(cause), "{problem}");
        assert_eq!(sitting.shell.session.game.assets().identity(), identity, "{path}");

        fs::remove_file(sitting.desk.path().join(path)).unwrap();
        good.iter().for_each(|good| fs::write(sitting.desk.path().join(path), good).unwrap());
        sitting.tap("f5");
        let game = &sitting.shell.session.game;
        assert_ne!(std::mem::replace(&mut identity, game.assets().identity()), identity);
        assert_eq!(game.body(PLAYER).xy().to_f64(), DVec2::new(100.0, -200.0));
        assert_eq!(sitting.shell.problem, None);
    }
}

#[test]
fn what_is_recorded_plays_back_exactly() {
    let mut sitting = Sitting::new("", "--record @a.replay");
    sitting.shell.move_mouse(DVec2::new(123.4, 56.7));
    sitting.tap("w space escape escape c c w c d");
    let (end, _) = (sitting.shell.session.game.hash(), sitting.shell.close().unwrap());

    sitting.shell = launch(&sitting.desk, "--replay @a.replay");
    sitting.tap("a space");
    sitting.wait(8);
    assert_eq!((sitting.page(), sitting.shell.session.game.hash()), (Some(Page::Pause), end));
    assert_eq!(sitting.shell.problem, None);
}

#[test]
fn what_hooks_for_input_and_the_hud_send_to_the_game_is_in_the_replay() {
    let script = "local calls = 0
        local bonus = CV_RegisterVar{'bonus', '1', CV_CALL|CV_NOINIT, CV_Natural, do calls = $ + 1 end}
        COM_AddCommand('give', function(p, count) p.rings = $ + count * bonus.value + 100 * calls end)
        addHook('PlayerCmd', function(p)
            if leveltime == 10 then COM_BufInsertText(p, 'give 1') end
            if leveltime == 20 then CV_Set(bonus, 3) CV_Set(bonus, 4) CV_StealthSet(bonus, 10) end
        end)
        hud.add(function(v, p) COM_BufAddText(p, 'give 2') end)";
    let mut sitting = Sitting::new(script, "--record @a.replay");
    let play = |sitting: &mut Sitting| {
        sitting.wait(1);
        sitting.picture();
        sitting.wait(1);
        sitting.shell.close().unwrap();
        (sitting.shell.session.game[PLAYER].rings, sitting.shell.session.game.hash_of_play())
    };
    let recorded = play(&mut sitting);

    sitting.shell = launch(&sitting.desk, "--replay @a.replay");
    assert_eq!((recorded.0, play(&mut sitting)), (221, recorded));
}

#[test]
fn a_recording_is_saved_even_by_a_panic() {
    let mut sitting = Sitting::new("", "--record @a.replay");
    sitting.wait(2);
    let Sitting { shell, desk } = sitting;
    engine_core::panics::catch::<()>(move || panic!("{}", shell.caption())).unwrap_err();
    assert_eq!(Replay::open(&desk.path().join("a.replay")).unwrap().tics(), 70);
}

#[test]
fn a_lasting_fault_steps_down_from_baked_to_classic_to_soft_for_one_launch() {
    let mut sitting = Sitting::new("", "--renderer hw --lighting baked");
    let shell = &mut sitting.shell;
    // A lightmap in the mod, so that nothing is baked into the user's cache.
    let line = ["bake".into(), "--lmscale=16".into(), sitting.desk.path().join("mod")];
    BakeLine::parse_from(line).bake.run().unwrap();
    shell.lighting.follow(&shell.session.game, shell.session.setup.map, None).unwrap();
    let fail = |shell: &mut Shell, times| {
        (0..times).for_each(|_| shell.frame_failed("out of\n  buffers").unwrap());
        (shell.settings.renderer, shell.settings.lighting)
    };

    // Faults that are far apart only restart the renderer.
    for _ in 0..3 {
        assert_eq!((fail(shell, 2), &shell.problem), ((Backend::Hw, LightingMode::Baked), &None));
        (0..31).for_each(|_| shell.frame_shown(Duration::from_secs(1)));
    }
    assert_eq!(fail(shell, 3), (Backend::Hw, LightingMode::Classic));
    assert_eq!(shell.problem.as_ref().unwrap().1, "out of buffers");
    assert_eq!(fail(shell, 5), (Backend::Soft, LightingMode::Classic));
    assert!(shell.frame_failed("no window").is_err());

    shell.close().unwrap();
    assert_eq!(launch(&sitting.desk, "").settings.lighting, LightingMode::Auto);
}

#[test]
fn hw_is_saved_as_the_renderer_only_once_it_has_drawn_for_a_while() {
    let mut sitting = Sitting::new("", "");
    let mut saved_after = |keys: &str, seconds: u32, fails: bool| {
        sitting.tap(keys);
        (0..10 * seconds).for_each(|_| sitting.shell.frame_shown(Duration::from_millis(100)));
        if fails {
            sitting.shell.frame_failed("lost").unwrap();
        }
        sitting.wait(1);
        launch(&sitting.desk, "").settings.renderer
    };
    assert_eq!(saved_after("tab", 4, true), Backend::Soft);
    assert_eq!(saved_after("w", 4, false), Backend::Soft);
    assert_eq!(saved_after("w", 2, false), Backend::Hw);
    assert_eq!(saved_after("tab", 0, false), Backend::Soft);

    sitting.tap("tab");
    sitting.shell.execute("lighting baked");
    for saved in [LightingMode::Auto, LightingMode::Baked] {
        (0..3).for_each(|_| sitting.shell.frame_shown(Duration::from_secs(1)));
        sitting.wait(1);
        assert_eq!(launch(&sitting.desk, "").settings.lighting, saved);
    }
}

#[test]
fn scripts_think_and_draw_over_the_results() {
    let script = "local tics = 0
        addHook('PlayerThink', function(p) if leveltime == 9 then P_DoPlayerExit(p) end end)
        addHook('IntermissionThinker', function() tics = tics + 1 end)
        hud.disable('intermissiontally')
        hud.add(function(v) if tics > 0 then v.drawFill(0, 0, 320, 200, 35) end end, 'intermission')";
    let mut sitting = Sitting::new(script, "");
    sitting.wait(5);
    let picture = sitting.picture();
    assert!((0..200).all(|y| picture.pixel(100, y) == picture.pixel(0, 0)));
}

/// It keeps state in Lua, hears keys, has a command, and leaves each level after 100 tics.
const RESTLESS: &str = "local count = 0
    COM_AddCommand('give', function(p, rings) p.rings = $ + rings end)
    addHook('KeyDown', function(key) count = $ + key.num end)
    addHook('PlayerThink', function(p)
        count = $ + P_RandomByte()
        p.score = count
        if leveltime == 100 then G_ExitLevel() end
    end)";

impl Sitting {
    fn now(&self) -> (u32, u64) {
        (self.shell.session.timeline().now(), self.shell.session.game.hash())
    }

    fn hold_rewind(&mut self, seconds: u32) {
        self.shell.press(Key::named("r"), "r", false);
        self.wait(seconds);
        self.shell.release(Key::named("r").unwrap());
    }
}

#[test]
fn a_held_key_runs_time_backwards_out_of_a_level_and_its_results() {
    let mut sitting = Sitting::new(RESTLESS, "");
    sitting.tap("w");
    let (before, picture) = (sitting.now(), sitting.picture());
    sitting.wait(3);
    sitting.tap("enter");
    assert_eq!(sitting.shell.session.setup.map.number(), 2);

    sitting.hold_rewind(4);
    assert_eq!((sitting.now(), sitting.shell.session.setup.map.number()), (before, 1));
    assert!(sitting.shell.wants_mouse());
    assert_eq!(sitting.picture().pixel(160, 120), picture.pixel(160, 120));
    sitting.hold_rewind(2);
    assert_eq!(sitting.now().0, 0);
}

#[test]
fn a_reload_does_not_bring_back_a_variable_that_was_rewound() {
    let mut sitting = Sitting::new("CV_RegisterVar{'pace', '1', 0, CV_Natural}", "");
    for line in ["pace 3", "pace 7"] {
        sitting.wait(2);
        sitting.shell.execute(line);
    }
    sitting.wait(1);
    sitting.hold_rewind(2);
    sitting.tap("f5");
    assert_eq!(game_sim::script::variables(&sitting.shell.session.game)[0].value, "3");
}

#[test]
fn a_rewind_takes_back_a_game_over() {
    let script = "COM_AddCommand('doom', function(p) p.lives = 1 P_KillMobj(p.mo) end)";
    let mut sitting = Sitting::new(script, "");
    sitting.wait(5);
    sitting.shell.execute("doom");
    sitting.wait(12);
    assert_eq!(sitting.page(), Some(Page::GameOver));
    sitting.hold_rewind(13);
    sitting.wait(14);
    assert!(sitting.shell.wants_mouse() && sitting.shell.session.game[PLAYER].lives == 3);
}

#[test]
fn a_recording_spans_levels_commands_rewinds_and_quick_loads() {
    let mut sitting = Sitting::new(RESTLESS, "--record @a.replay");
    sitting.tap("w");
    sitting.shell.execute("give 5");
    sitting.tap("d");
    sitting.shell.execute("quicksave");
    let saved = sitting.now();
    sitting.hold_rewind(2);
    sitting.tap("a space");
    sitting.shell.execute("quickload");
    assert_eq!(sitting.now(), saved);
    sitting.wait(2);
    sitting.tap("enter s");
    sitting.hold_rewind(1);
    sitting.shell.execute("warp 10,20,30");
    let (end, _) = (sitting.now(), sitting.shell.close().unwrap());

    sitting.shell = launch(&sitting.desk, "--replay @a.replay");
    sitting.wait(8);
    assert_eq!((sitting.page(), sitting.now()), (Some(Page::Pause), end));
    let replay = Replay::open(&sitting.desk.path().join("a.replay")).unwrap();
    assert_eq!(replay.compare_outcome(&sitting.shell.session.game), None);

    sitting.shell.execute(&format!("seek {}", saved.0));
    assert_eq!(sitting.now(), saved);
    sitting.tap("comma comma period");
    assert_eq!(sitting.now().0, saved.0 - 1);
    sitting.tap("bracketright");
    assert_eq!(sitting.now(), end);
}

#[test]
fn what_a_hud_hook_sends_just_before_a_restart_or_during_the_results_is_recorded_once() {
    let script = "COM_AddCommand('pay', function(p) p.score = $ + 1 end)
        COM_AddCommand('leave', do G_ExitLevel() end)
        for _, screen in ipairs{'game', 'intermission'} hud.add(do COM_BufAddText(nil, 'pay') end, screen) end";
    let mut sitting = Sitting::new(script, "--record @a.replay");
    for line in ["restart", "leave", ""] {
        sitting.picture();
        sitting.shell.execute(line);
        sitting.wait(1);
    }
    sitting.shell.close().unwrap();
    let path = sitting.desk.path().join("a.replay");
    assert_eq!(fs::read_to_string(&path).unwrap().matches("pay").count(), 3);

    sitting.shell = launch(&sitting.desk, "--replay @a.replay");
    (0..3 * TICS_PER_SECOND).for_each(|_| sitting.shell.advance(1, 1.0));
    assert_eq!(Replay::open(&path).unwrap().compare_outcome(&sitting.shell.session.game), None);
}
