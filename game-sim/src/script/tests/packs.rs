//! Packs of several maps: their route, their secrets, and what scripts see of them.

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::world::PlayerId;

use super::*;
use crate::{Award, Destination, Event, GamePhase, Progress, SavedGame, Visit};

const HERO: PlayerId = PlayerId(0);
const GAME_DATA: &str = "MainCfg\nGameData = test.dat\n\n";

fn map(number: u16) -> MapName {
    MapName::from_number(number).unwrap()
}

/// A game on the first of maps 1 to 4 and 20, which are empty rooms.
fn pack(soc: &str, lua: &str, options: &Options) -> Game {
    let room = MapBuilder::room(1024).wad();
    let maps = [1, 2, 3, 4, 20].map(|number| (format!("Maps/{}.wad", map(number)), room.clone()));
    let texts = [("SOC/a.soc", format!("{GAME_DATA}{soc}")), ("Lua/a.lua", lua.into())];
    let mut files = Files::new();
    files.add_folder("pack", maps.into_iter().chain(texts.map(|it| (it.0.into(), it.1.into()))));
    let mut game = Game::new(Assets::new(files).unwrap(), options).unwrap();
    game.load_scripts(ScriptOptions::new(|message| {
        if let Message::Error(fault) | Message::Warning(fault) = message {
            panic!("{fault}");
        }
    }));
    game.start_map(map(options.saved_game.as_ref().map_or(1, |saved| saved.map))).unwrap();
    game
}

fn finish(game: &mut Game) -> Destination {
    (0..5).for_each(|_| game.tick(&[]));
    crate::progress::start_exit(game, HERO, true);
    while game.phase() != GamePhase::Results {
        game.tick(&[]);
    }
    game.destination()
}

fn awards(game: &Game) -> Vec<Award> {
    let award = |event: &Event| if let Event::Earned(award) = *event { Some(award) } else { None };
    game.events().iter().filter_map(award).collect()
}

fn lose_last_life(game: &mut Game) {
    game[HERO].lives = 1;
    game.kill(game[HERO].object, engine_core::tick::Damage::of(Default::default()));
    while game.phase() != GamePhase::GameOver {
        game.tick(&[]);
    }
}

fn printed(soc: &str, statements: &str) -> String {
    let files = [("SOC/a.soc", soc.as_bytes()), ("Lua/a.lua", statements.as_bytes())];
    let modded = Modded::playing(&MapBuilder::room(1024), &files);
    assert_eq!(modded.faults(), "");
    modded.printed()
}

#[test]
fn a_finished_game_is_saved_at_a_level_that_is_loaded() {
    let soc = "MainCfg\nSpStage_Start = 9\n\nLevel 1\nNextLevel = Credits\n\n\
        Level 3\nLevelName = First\nTypeOfLevel = Solo\n";
    let mut game = pack(soc, "", &Options::default());

    assert_eq!(finish(&mut game), Destination::Credits);
    assert_eq!((game.first_level(), game.saved_game().unwrap().map), (Some(map(3)), 3));
}

#[test]
fn the_route_passes_over_other_game_types_and_returns_from_a_special_stage() {
    let soc = "MainCfg\nSStage_Start = 20\n\nLevel 2\nTypeOfLevel = Match\n\n\
        Level 3\nTypeOfLevel = Solo\nNextLevel = Credits\n";
    let mut game = pack(soc, "", &Options::default());
    game[HERO].tokens = 1;

    assert_eq!(finish(&mut game), Destination::Map(map(20)));
    game.start_map(map(20)).unwrap();
    assert_eq!((game.is_special_stage(), game.saved_game().unwrap().map), (true, 3));
    assert_eq!(finish(&mut game), Destination::Map(map(3)));
    game.start_map(map(3)).unwrap();
    assert_eq!((finish(&mut game), game.progress.times_beaten), (Destination::Credits, 1));

    let saved = game.saved_game().unwrap();
    assert_eq!((saved.map, saved.is_complete), (1, true));
    assert!(
        game.progress.has_visited(3, Visit::BEATEN)
            && !game.progress.has_visited(20, Visit::BEATEN)
    );
}

const SECRETS: &str = "Level 1\nRecordAttack = true\n\nLevel 4\nUnlockable = 1\n\n\
    Emblem 1\nType = Time\nMapNum = 1\nVar = 10*TICRATE\n\n\
    Emblem 2\nType = Map\nMapNum = 1\nVar = ME_ALLEMERALDS\n\n\
    Emblem 3\nType = Map\nMapNum = 1\n\n\
    ConditionSet 1\nCondition1 = GameClear\nCondition2 = MapBeaten 1\nCondition2 = Emblem 1\n\n\
    ExtraEmblem 1\nConditionSet = 1\n\n\
    ConditionSet 2\nCondition1 = TotalEmblems 3\n\nUnlockable 1\nConditionSet = 2\n";

#[test]
fn a_fast_run_earns_emblems_which_open_a_map_in_later_games_too() {
    let mut game = pack(SECRETS, "", &Options::default());
    assert!(game.map_is_locked(4));

    finish(&mut game);

    let earned = [Award::Emblem(1), Award::Emblem(3), Award::ExtraEmblem(1), Award::Unlockable(1)];
    assert_eq!((awards(&game), game.emblem_count()), (earned.to_vec(), (3, 4)));
    let mut later = pack(SECRETS, "", &Options::default());
    later.set_progress(Progress { maps: game.progress.maps.clone(), ..Progress::default() });
    assert!(!later.map_is_locked(4));
}

#[test]
fn merging_progress_keeps_the_best_of_each_record() {
    let runs = [(0, 0), (400, 9)].map(|(wait, rings)| {
        let mut game = pack("", "", &Options::default());
        (0..wait).for_each(|_| game.tick(&[]));
        game.give_rings(HERO, rings);
        finish(&mut game);
        game.progress.clone()
    });
    let [quick, slow] = runs.each_ref().map(|it| it.maps[&1].record.unwrap());
    let mut merged = runs[1].clone();
    merged.merge(&runs[0]);
    let best = merged.maps[&1].record.unwrap();
    assert!(quick.tics < slow.tics);
    assert_eq!((best.tics, best.rings), (quick.tics, 9));
}

#[test]
fn a_continue_gives_more_lives_and_keeps_the_emeralds() {
    let mut game = pack("", "", &Options::default());
    game.emeralds = 3;

    lose_last_life(&mut game);
    game.tick(&[]);
    assert_eq!((game[HERO].lives, game.continues(), game.emeralds), (5, Some(0), 3));

    lose_last_life(&mut game);
    assert!(!game.can_continue());
    game.tick(&[]);
    assert_eq!((game[HERO].lives, game.continues(), game.emeralds), (3, Some(1), 0));
}

#[test]
fn a_saved_game_brings_back_its_banks() {
    let lua = "local banks = reserveLuabanks() banks[2] = 100
        addHook('MapLoad', do banks[2] = $ + 1 end)";
    let mut first = pack("", lua, &Options::default());
    finish(&mut first);
    let saved = first.saved_game().unwrap();
    assert_eq!((saved.map, saved.score, saved.banks[2]), (2, 50_000, 1));

    let options = Options { saved_game: Some(saved.clone()), is_saved: true, ..Options::default() };
    let second = pack("", lua, &options);

    let mut banks = saved.banks;
    banks[2] = 2;
    assert_eq!(
        (second.saved_game(), second.continues()),
        (Some(SavedGame { banks, ..saved }), None)
    );
}

#[test]
fn a_title_map_has_no_player_and_counts_as_no_visit() {
    let mut game = pack("MainCfg\nTitleScrollSpeed = 64\n", "", &Options::default());
    game.start_title_map(map(2)).unwrap();
    (0..30).for_each(|_| game.tick(&[]));
    assert_eq!(
        (game.player_ids().count(), game.progress.has_visited(2, Visit::ENTERED)),
        (0, false)
    );
    assert_eq!(game.progress.play_tics, 0);
    assert_eq!(game.title_view(0.0).angle - game.title_view(1.0).angle, -1.0);
}

#[test]
fn the_main_configurations_timers_drive_the_rules() {
    let hurt =
        in_level("P_DoPlayerPain(me.player) print(me.player.powers[pw_flashing], flashingtics)");
    assert_eq!(printed("MainCfg\nFlashingTics = 20\n", &hurt), "20 20");
    let rich = in_level("P_GivePlayerRings(me.player, 500) print(me.player.lives)");
    assert_eq!(printed("MainCfg\nMaxXtraLife = 4\n", &rich), "7");
}

#[test]
fn a_script_sees_headers_only_once_they_have_been_read() {
    let lua = "local it = mapheaderinfo[2] print(it)
        addHook('AddonLoaded', do if it then return end it = mapheaderinfo[2]
        print(it.lvlttl:byte(), it.typeoflevel == TOL_MINE, it.unlockrequired, it.note) end)
        freeslot('TOL_MINE')";
    let soc = "Level 2\nLevelName = ^2Mill\nTypeOfLevel = Mine\nLua.Note = One\nLua.Note = Two\n";
    assert_eq!(printed(soc, lua), "nil 130 true -1 One");
}

#[test]
fn a_map_is_found_by_the_start_of_its_title_then_by_a_part_then_by_words() {
    let soc = "Level 2\nLevelName = Old Mill\n\nLevel 3\nLevelName = Mill Pond\nKeywords = wet\n";
    let find =
        |query: &str| printed(soc, &in_level(&format!("print(G_FindMapByNameOrCode('{query}'))")));
    let found = ["mill", "ld m", "zone wet", "MAP01", "02", "lake"].map(find);
    assert_eq!(
        found,
        ["3 Mill Pond Zone", "2 Old Mill Zone", "3 Mill Pond Zone", "1 nil", "0", "0"]
    );
    let details =
        "local _, _, all = G_FindMap('mill') print(#all, all[1].mapnum, all[1].matchd[1].pos)";
    assert_eq!(printed(soc, &in_level(details)), "2 2 4");
}

#[test]
fn a_header_can_name_a_lump_of_soc() {
    let lua = in_level("print(mobjinfo[MT_RING].mass)");
    let files: [(&str, &[u8]); 3] = [
        ("SOC/a.soc", b"Level 1\nRunSOC = extra\n"),
        ("EXTRA", b"Object MT_RING\nMass = 7\n"),
        ("Lua/a.lua", lua.as_bytes()),
    ];
    assert_eq!(Modded::playing(&MapBuilder::room(1024), &files).printed(), "7");
}

#[test]
fn scripts_add_game_types_and_animations() {
    let lua = "G_AddGametype{name = 'Tag 2', Identifier = 'chase', rules = GTR_TAG}
        print(GT_CHASE, freeslot('SPR2_HOP_'), select('#', freeslot('SPR2_HOP_', 'TOL_RACE')))
        spr2defaults.HOP_ = 'FALL'
        print(spr2defaults[SPR2_HOP_] == SPR2_FALL, (pcall(do spr2defaults[SPR2_WALK] = 0 end)))
        print(sfxinfo[sfx_jump].priority, S_sfx[sfx_jump].skinsound == SKSJUMP)";
    assert_eq!(printed("", lua), "8 70 0 true false 140 true");
}
