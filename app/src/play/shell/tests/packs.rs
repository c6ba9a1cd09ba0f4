//! A small pack, played from its intro to its ending.

use game_sim::GamePhase;

use super::*;

const SOC: &str = "MainCfg
SpStage_Start = 2
TitleMap = 1
IntroToPlay = 1
CreditsCutscene = 1
GameData = trial.dat

Level 2
LevelName = First
TypeOfLevel = Singleplayer
NextLevel = 3

Level 3
LevelName = Second
TypeOfLevel = Singleplayer
PreCutsceneNum = 1
NextLevel = Credits

Character
SkinName = tokay
DisplayName = Alone

Character
SkinName = tokay&tokay
DisplayName = Together

ConditionSet 1
Condition1 = MapBeaten 2

Unlockable 1
Name = Shortcut
Type = Warp
Var = 3
ConditionSet = 1

Cutscene 1
NumScenes 2
Scene 1
Pic1Duration = 70
SceneText = One#

Scene 2
SceneText = Two#

";

const SCRIPT: &str = "
    COM_AddCommand('win', function(p) p.lives = 7 P_DoPlayerExit(p, true) end)
    COM_AddCommand('doom', function(p) p.lives = 1 P_KillMobj(p.mo) end)
    hud.add(function(v) v.drawFill(0, 0, 320, 20, 35) end, 'title')";

impl Sitting {
    fn pack() -> Self {
        let mut sitting = Self::new(SCRIPT, "");
        fs::create_dir(sitting.desk.path().join("mod/SOC")).unwrap();
        fs::write(sitting.desk.path().join("mod/SOC/main.soc"), SOC).unwrap();
        fs::write(sitting.desk.path().join("mod/Maps/MAP03.wad"), room("MAP03")).unwrap();
        sitting.relaunch("");
        sitting
    }

    /// The old shell is dropped without being closed, as by a kill.
    fn relaunch(&mut self, options: &str) {
        self.shell = launch(&self.desk, options);
        self.wait(1);
    }

    fn win(&mut self) {
        self.shell.execute("win");
        self.wait(5);
    }

    fn map(&self) -> u16 {
        self.shell.session.setup.map.number()
    }

    fn is_in_cutscene(&self) -> bool {
        matches!(self.shell.screen.it, Screen::Cutscene(..))
    }

    fn saved(&self) -> String {
        fs::read_to_string(self.desk.path().join("data/saves/pack-trial.json")).unwrap_or_default()
    }
}

#[test]
fn a_pack_goes_from_its_intro_through_its_title_and_levels_to_its_credits() {
    let mut sitting = Sitting::pack();
    sitting.wait(6);
    assert!(sitting.is_in_cutscene());
    sitting.wait(2);
    assert!(matches!(sitting.shell.screen.it, Screen::Title));
    assert!(sitting.shell.session.game.is_title_map() && sitting.page().is_none());
    let title = sitting.picture();
    assert!((0..320).all(|x| title.pixel(x, 10) == title.pixel(0, 0)));

    sitting.tap("enter enter");
    assert_eq!(sitting.page(), Some(Page::Characters(None)));
    sitting.picture();
    sitting.tap("right enter");
    assert_eq!((sitting.map(), sitting.shell.session.game.players().len()), (2, 2));
    for _ in 0..2 {
        sitting.win();
        sitting.tap("enter");
        assert!(sitting.is_in_cutscene() && sitting.map() == 3);
        sitting.picture();
        sitting.tap("escape");
    }
    assert!(matches!(sitting.shell.screen.it, Screen::Ending));
    sitting.tap("enter");
    assert_eq!(sitting.shell.session.game.progress.times_beaten, 1);
}

#[test]
fn the_first_level_counts_as_reached_in_a_game_that_is_killed() {
    let mut sitting = Sitting::pack();
    sitting.tap("escape enter enter enter");

    sitting.relaunch("");
    assert!(sitting.shell.session.game.progress.maps.contains_key(&2));
    assert!(sitting.shell.campaign.saves.games().is_empty());
}

#[test]
fn continue_takes_up_a_killed_game_with_its_lives_and_its_unlocks() {
    let mut sitting = Sitting::pack();
    sitting.tap("escape enter enter enter");
    sitting.win();
    let score = sitting.shell.session.game[PLAYER].score;
    let lives = sitting.shell.session.game[PLAYER].lives;

    sitting.relaunch("");
    sitting.tap("escape enter down down down enter");
    assert_eq!(sitting.page(), Some(Page::Extras));
    sitting.picture();
    sitting.tap("escape up up up enter escape");
    let game = &sitting.shell.session.game;
    assert_eq!((sitting.map(), game[PLAYER].lives, game[PLAYER].score), (3, lives, score));
    assert!(lives >= 7 && game.progress.unlocked.contains(&1));

    sitting.shell.execute("doom");
    sitting.wait(13);
    assert_eq!(sitting.shell.session.game.phase(), GamePhase::GameOver);
    sitting.picture();
    sitting.tap("enter");
    assert_eq!((sitting.map(), sitting.shell.campaign.saves.games().len()), (3, 1));
}

#[test]
fn a_replay_holds_the_saved_game_that_it_began_with_and_leaves_the_saves_alone() {
    let mut sitting = Sitting::pack();
    sitting.tap("escape enter enter enter");
    sitting.win();
    sitting.relaunch("--continue --record @a.replay");
    sitting.tap("escape");
    sitting.win();
    let (end, _) = (sitting.shell.session.game.hash(), sitting.shell.close().unwrap());
    assert!(sitting.saved().contains("\"unlocked\":[1]"));
    fs::remove_dir_all(sitting.desk.path().join("data/saves")).unwrap();

    sitting.relaunch("--replay @a.replay");
    while !sitting.shell.session.is_at_end_of_replay() {
        sitting.shell.advance(1, 1.0);
    }
    assert_eq!((sitting.map(), sitting.shell.session.game.hash()), (3, end));
    sitting.wait(1);
    sitting.shell.close().unwrap();
    assert_eq!(sitting.saved(), "");
}

#[test]
fn the_add_ons_menu_loads_and_unloads_and_explains_a_file_that_it_cannot() {
    let mut sitting = Sitting::new("", "");
    let folder = sitting.desk.path().join("data/addons");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("a.lua"), "COM_AddCommand('added', do end)").unwrap();
    fs::write(folder.join("b.pk3"), "rubbish").unwrap();
    let is_loaded = |it: &Sitting| game_sim::script::commands(&it.shell.session.game) == ["added"];

    sitting.shell.execute("title");
    sitting.tap("up up enter enter");
    assert!(is_loaded(&sitting) && sitting.page() == Some(Page::AddOns));
    sitting.tap("down enter");
    assert_eq!(sitting.page(), Some(Page::Warnings));
    assert!(is_loaded(&sitting) && sitting.shell.problem.as_ref().unwrap().1.contains("b.pk3"));
    sitting.tap("enter up enter");
    assert!(!is_loaded(&sitting) && sitting.shell.problem.is_none());
}

#[test]
fn a_dropped_script_joins_the_level_and_a_dropped_map_is_started() {
    let mut sitting = Sitting::new("", "--warp 100,-200,0");
    let mut drop = |name: &str, content: &[u8]| {
        fs::write(sitting.desk.path().join(name), content).unwrap();
        sitting.shell.drop_file(sitting.desk.path().join(name));
        sitting.wait(1);
        let game = &sitting.shell.session.game;
        (sitting.map(), game.body(PLAYER).xy().to_f64().x, game[PLAYER].rings)
    };
    assert_eq!(
        drop("a.lua", b"addHook('PlayerThink', function(p) p.rings = 9 end)"),
        (1, 100.0, 9)
    );
    assert_eq!(drop("b.txt", b"no add-on"), (1, 100.0, 9));
    assert_eq!(drop("c.wad", &room("MAP07")), (7, 0.0, 9));
}

#[test]
fn a_warning_covers_no_menu() {
    let mut sitting = Sitting::new("", "");
    sitting.tap("escape down down enter");
    let clear = sitting.picture();
    sitting.shell.problem = Some(("Trouble", "line\n".repeat(20)));
    let warned = sitting.picture();
    let differs = |y| (0..320).any(|x| clear.pixel(x, y) != warned.pixel(x, y));
    assert!(differs(3) && !(10..200).any(differs));
}

#[test]
fn srb2s_folder_is_remembered_until_it_is_refused() {
    let mut sitting = Sitting::new("", "");
    fs::create_dir(sitting.desk.path().join("SRB2#1")).unwrap();
    fs::write(sitting.desk.path().join("SRB2#1/srb2.pk3"), room("MAP09")).unwrap();
    for (options, maps) in [("--srb2 @SRB2#1", 3), ("", 3), ("--no-srb2", 2), ("", 3)] {
        sitting.relaunch(options);
        assert_eq!(sitting.shell.session.game.assets().files().maps().len(), maps, "{options}");
    }
}

#[test]
fn the_cameras_distance_reaches_the_game_and_its_replay() {
    let mut sitting = Sitting::new("", "--set camera_distance=50 --record @a.replay");
    let distance = |sitting: &mut Sitting| {
        sitting.wait(3);
        let eye = sitting.shell.session.view(&sitting.shell.controls).eye;
        eye.truncate().distance(sitting.shell.session.game.body(PLAYER).xy().to_f64())
    };
    let near = distance(&mut sitting);
    sitting.shell.execute("camera_distance 150");
    let far = distance(&mut sitting);
    assert!((2.8..3.2).contains(&(far / near)), "{near} {far}");
    sitting.shell.close().unwrap();

    sitting.shell = launch(&sitting.desk, "--replay @a.replay");
    assert_eq!([distance(&mut sitting), distance(&mut sitting)], [near, far]);
}

/// The pack, with more SOC and with a mask of two frames that is bright on the left and then all over.
fn pack_with_mask(number: u8, soc: &str) -> Sitting {
    let mut sitting = Sitting::pack();
    let (folder, [white, black]) = (sitting.desk.path().join("mod"), [0, 31]);
    let half = Vec::from_iter((0..4000).map(|place| if place % 80 < 40 { white } else { black }));
    fs::write(folder.join(format!("FADE{number:02}00")), half).unwrap();
    fs::write(folder.join(format!("FADE{number:02}01")), [white; 4000]).unwrap();
    fs::write(folder.join("SOC/more.soc"), soc).unwrap();
    sitting.relaunch("");
    sitting
}

impl Sitting {
    /// Whether the left and the right of the picture are black, near its foot.
    fn black_halves(&mut self) -> [bool; 2] {
        let picture = self.picture();
        [150, 170].map(|x| picture.pixel(x, 197) == [0; 3])
    }
}

#[test]
fn the_wipes_block_chooses_the_masks_that_lead_into_a_level() {
    let mut sitting = pack_with_mask(
        7,
        "Wipes\nLevel_ToBlack = 7\nLevel_Final = 7\n\nMenu MAIN\nBackgroundColor = 35\n\n",
    );
    sitting.tap("escape");
    sitting.shell.dispatch(UiCommand::NewGame(None));
    assert!(matches!(sitting.shell.screen.it, Screen::Title));
    assert_eq!(sitting.black_halves(), [true, false]);

    sitting.shell.advance(2, 2.0);
    assert!(matches!(sitting.shell.screen.it, Screen::Level));
    assert_eq!((sitting.black_halves(), sitting.shell.session.game.world.time), ([false, true], 0));
    sitting.wait(1);
    assert_eq!(sitting.black_halves(), [false; 2]);
}

#[test]
fn a_cutscene_fades_in_the_shape_of_its_mask() {
    let soc = "Cutscene 1\nNumScenes 2\nScene 1\nFadeColor = 35\nFadeInId = 7\nSceneText = One#\n\nScene 2\nSceneText = Two#\n\n";
    let mut sitting = pack_with_mask(7, soc);
    while sitting.is_in_cutscene() && sitting.black_halves() == [true; 2] {
        sitting.shell.advance(1, 1.0);
    }
    assert_eq!((sitting.is_in_cutscene(), sitting.black_halves()), (true, [false, true]));
}

#[test]
fn a_page_takes_its_look_and_its_wipe_from_the_menus_above_it() {
    let soc = "Menu OP_MAIN\nBackgroundColor = 35\n\nMenu OP_CHANGECONTROLS\nEnterWipe = 7\n\n";
    let mut sitting = pack_with_mask(7, soc);
    sitting.tap("escape enter");
    sitting.shell.dispatch(UiCommand::Open(Page::Controls));
    sitting.shell.advance(0, 0.0);
    assert_eq!(sitting.shell.wipes.len(), 2);
    sitting.wait(1);
    let red = sitting.shell.session.game.assets().colours(None).palette(0)[35];
    assert_eq!(sitting.picture().pixel(1, 197), red);
}

#[test]
fn addfile_loads_only_what_is_beside_the_loaded_files_or_among_the_add_ons() {
    let mut sitting = Sitting::new("", "");
    fs::write(sitting.desk.path().join("more.lua"), "COM_AddCommand('more', print)").unwrap();
    let outside = format!("addfile \"{}\"", sitting.desk.path().join("more.lua").display());
    for (line, count) in [
        (&*outside, 1),
        ("addfile mod/../more.lua", 1),
        ("addfile mod/Lua/a.lua", 1),
        ("addfile more.lua", 2),
    ] {
        sitting.shell.execute(line);
        sitting.wait(1);
        assert_eq!(sitting.shell.library.add_ons.len(), count, "{line}");
    }
    assert_eq!(game_sim::script::commands(&sitting.shell.session.game), ["more"]);
}

#[test]
fn a_cheat_is_remembered_when_the_files_are_loaded_again() {
    let mut sitting = Sitting::new("", "");
    sitting.shell.execute("setlives 77");
    sitting.tap("f5");
    assert!(sitting.shell.session.game.has_cheated());
}

#[test]
fn a_warp_is_a_cheat() {
    let mut warped = Sitting::new("", "--warp 0,0,0");
    warped.tap("f5");
    assert!(warped.shell.session.has_cheated());
    let mut sitting = Sitting::new("", "");
    assert!(!sitting.shell.session.has_cheated());
    sitting.shell.execute("warp 0,0,0");
    assert!(sitting.shell.session.has_cheated());
}

#[test]
fn the_key_that_ends_the_results_does_nothing_in_the_next_level() {
    let mut sitting = Sitting::new(SCRIPT, "");
    sitting.win();
    sitting.shell.press(Key::named("space"), "", false);
    sitting.shell.advance(1, 1.0);
    assert_eq!(sitting.map(), 2);
    assert!(sitting.shell.session.game[PLAYER].input.buttons.is_empty());
}
