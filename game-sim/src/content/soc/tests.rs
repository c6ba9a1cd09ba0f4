use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::content::pack::{Condition, EmblemKind, Measure, UnlockableKind};
use crate::definitions::{animations, colours, sounds, states, types};

thread_local!(static STOCK: Definitions = Definitions::stock());

fn read(text: &str) -> (Definitions, Vec<(usize, String)>) {
    let mut definitions = STOCK.with(Clone::clone);
    let mut faults = Vec::new();
    apply(&mut definitions, text, Author::Mod, &mut |line, fault| faults.push((line, fault)));
    (definitions, faults)
}

#[test]
fn a_new_type_takes_names_and_expressions() {
    let text = "Freeslot\r\nmt_lamp\r\nS_LAMP\r\n\r\nObject LAMP\r\nSpawnState = S_LAMP\r\n\
        Radius = 2*FU+1 # wide\r\nFlags = MF_SOLID|mf_special\r\nDeathSound = sfx_pop";
    let (all, faults) = read(text);
    let lamp = &all.types[all.types.find("LAMP").unwrap()];
    assert_eq!(faults, []);
    assert_eq!((lamp.radius.raw(), lamp.flags.bits()), (131_073, 3));
    assert_eq!(
        (all.states.name(lamp.spawn_state), all.sounds.name(lamp.death_sound)),
        ("LAMP", "pop")
    );
}

#[test]
fn a_sprite_takes_its_light_from_a_block_before_or_after_it() {
    let (all, faults) = read(
        "Sprite RING\nLightType = 2\n\nSprite SPRK\nLightType = 3\n\n\
        Light 2\nType = 2\nDynamicColor = 0x00FF8001\nDynamicRadius = 96.5\nCoronaRadius = 8",
    );
    let ring = &all.types[all.types.find("RING").unwrap()];
    let glow = all.glow_of(ring, all.states[ring.spawn_state].sprite).unwrap();
    assert_eq!((glow.colour, glow.radius, glow.corona_radius), ([1, 128, 255], 96.5, 0.0));
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| fault.0)), [5]);
}

fn lines_of(faults: &[(usize, String)]) -> Vec<usize> {
    faults.iter().map(|fault| fault.0).collect()
}

#[test]
fn each_fault_is_a_warning_with_its_line() {
    let (all, faults) =
        read("Object MT_RING\nMass = LOTS\nColour = 1\nSpeed=2\n\nUnlockable 1\nType = 1");
    assert_eq!(lines_of(&faults), [2, 3, 4, 6]);
    assert!(faults[3].1.contains("needs a MainCfg with GameData"), "{faults:?}");
    assert_eq!((all.types[types::RING].mass, all.pack.unlockables.len()), (0, 0));
}

#[test]
fn a_text_hides_its_own_lines_but_no_other_block() {
    let text = "Widget 1\nSize = 2\nWeight = 3\n\n\
        Cutscene 1\nScene 1\nSceneText = One\n\nObject lesson.\n#\n\n\
        Character\nPlayerText = Fast.\n\nState of the art.#\n\n\
        Objct MT_RING\nMass = 1\nObject MT_RING\nSpeed = 7\n";
    let (all, faults) = read(text);
    assert_eq!(lines_of(&faults), [1, 17]);
    assert_eq!(faults[1].1, "'Objct MT_RING' starts no known block");
    assert_eq!(all.pack.characters[&0].text, "Fast.\n\nState of the art.");
    assert_eq!(all.types[types::RING].speed, 7);
}

#[test]
fn an_expression_has_the_value_that_srb2_gives_it() {
    let cases = [
        ("2*ticrate", 70),
        ("2 * TICRATE", 2),
        ("6^^3", 5),
        ("6^3", 0),
        ("1,7", 7),
        ("7;", 7),
        ("10.25", 0),
        ("0x10", 16),
        ("ANGLE_22h", 0),
        ("RING", 0),
        ("S_RING+1", states::RING.0 as i32 + 1),
        ("dsjump", sounds::JUMP.0 as i32),
    ];
    for (text, value) in cases {
        let (all, _) = read(&format!("Object MT_RING\nSeeState = {text}"));
        assert_eq!(all.types[types::RING].see_state.0 as i32, value, "{text}");
    }
}

#[test]
fn a_free_slot_can_be_written_by_number_before_it_has_a_name() {
    let (all, faults) = read("Object 661\nMass = 5\n\nFreeslot\nMT_FIRST\nMT_RING\nsfx_LongName");
    assert_eq!((faults, all.constant("MT_RING")), (vec![], Some(661)));
    assert_eq!(all.types[all.types.find("RING").unwrap()].mass, 5);
    assert_eq!(all.sounds[all.sounds.find("LONGNA").unwrap()].priority, 60);
}

#[test]
fn a_skin_colour_keeps_clear_of_the_names_of_others() {
    let (all, faults) = read(
        "Freeslot\nSKINCOLOR_MOSS\n\nColor MOSS\nName = red\nRamp = 96+1,300\nInvColor = 9999\n\
        InvShade = 23\nAccessible = True",
    );
    let moss = &all.colours[158];
    assert_eq!((moss.title.as_deref(), &moss.ramp[..3]), (Some("red0"), &[97, 44, 0][..]));
    assert_eq!((moss.opposite, moss.opposite_shade, moss.is_hidden), (colours::GREEN, 7, false));
    assert_eq!(lines_of(&faults), [5]);
}

#[test]
fn only_an_added_animation_takes_a_default() {
    let (all, faults) = read(
        "Freeslot\nSPR2_HOP_\n\nSprite2 HOP_\nDefault = SPR2_FALL\n\nSprite2 WALK\nDefault = 1",
    );
    let hop = all.animation("HOP").unwrap();
    assert_eq!(crate::content::skins::stand_in(&all, hop), animations::FALL);
    assert_eq!(lines_of(&faults), [7]);
}

#[test]
fn a_character_takes_the_next_slot_unless_it_disables_its_own_first() {
    let (all, faults) = read(
        "Character 0\nSkinName = Ann\n\nCharacter 0\nSkinName = ben&Ann\nDisplayName = Ben#& Ann\n\n\
        Character 0\nStatus = 0\nSkinName = cy\n",
    );
    let slots = all.pack.characters.values();
    let skins = Vec::from_iter(slots.map(|it| (it.skin.as_str(), it.bot_skin.as_deref())));
    assert_eq!((skins, faults), (vec![("cy", None), ("ben", Some("ann"))], vec![]));
    assert_eq!(all.pack.characters[&1].display_name, "Ben\n& Ann");
}

#[test]
fn a_cutscene_has_as_many_scenes_as_it_says() {
    let (all, faults) = read(
        "Cutscene 2\nNumScenes 2\nScene 1\nPic2Name = dawn\nPic2Duration = 70\nMusic = intro\n\
        SceneText = ^2Hello\\B4\nthere#\nScene 3\nTextXPos = 8\n",
    );
    let [first, second] = all.pack.cutscenes[&2].scenes() else { panic!("not two scenes") };
    assert_eq!((first.pictures[1].name.as_str(), first.pictures[1].tics), ("DAWN", 70));
    assert_eq!(
        (&first.text[..], first.song.name.as_str()),
        (&b"\x82Hello\xB4\nthere"[..], "INTRO")
    );
    assert_eq!((second.text.len(), faults), (0, vec![]));
}

#[test]
fn the_main_configuration_takes_maps_by_code_or_by_number() {
    let (all, faults) = read(
        "MainCfg\nGameData = My-Pack.dat\nSPStage_Start = A1\nSStage_Start = 20+1\n\
        FlashingTics = 2*TICRATE\nTitlePicsMode = None\nGameData = ../up.dat\n\n\
        Menu MAIN\nFadeStrength = 16\n\nWipes\nLevel_Final = -1\nIntermission_ToBlack = -1",
    );
    let config = &all.pack.config;
    assert_eq!((config.game_data.as_deref(), config.start_map), (Some("my-pack"), Some(101)));
    assert_eq!((config.special_stages.clone(), config.timers.flashing), (21..=28, 70));
    assert_eq!((config.title.are_hidden, all.pack.menus[&1].fade), (Some(true), Some(15)));
    assert_eq!((lines_of(&faults), all.pack.wipes.len()), (vec![7, 13], 1));
}

#[test]
fn secrets_follow_a_game_data_name() {
    let (all, faults) = read(
        "Level 2\nAct = 1\n\nMainCfg\nGameData = a.dat\n\nClear Levels\n\
        Emblem 4\nType = Time\nVar = 30*TICRATE\n\nEmblem\nMapNum = A0\nSprite = 2\n\n\
        Unlockable 1\nType = Warp\nVar = B0\n\nConditionSet 3\nCondition1 = GameClear\n\
        Condition2 = NightsGrade 5 2 GRADE_A\nCondition2 = Emblem 4\nCondition1 = Trigger 1",
    );
    let pack = &all.pack;
    let [timed, next] = [4, 5].map(|number| &pack.emblems[&number]);
    assert_eq!((timed.kind, timed.value, timed.picture), (EmblemKind::Time, 1050, 'T'));
    assert_eq!((next.map, next.picture, next.colour), (100, 'B', colours::BLUE));
    assert_eq!(
        (pack.unlockables[&1].kind, pack.unlockables[&1].value),
        (UnlockableKind::Warp, 136)
    );
    let second_way = [Condition::Mare(5, 2, Measure::Grade, 5), Condition::Emblem(4)];
    assert_eq!(pack.condition_sets[&3].ways[&2], second_way);
    assert_eq!((pack.headers.contains_key(&2), lines_of(&faults)), (false, vec![24]));
}

#[test]
fn a_misspelt_type_of_secret_is_not_read_as_0_in_silence() {
    let (all, faults) = read(
        "MainCfg\nGameData = a.dat\n\nEmblem 1\nType = Tiem\n\nUnlockable 1\nType = Skinn\n\n\
        Unlockable 2\nType = 0",
    );
    assert_eq!(lines_of(&faults), [5, 8]);
    assert_eq!(all.pack.emblems[&1].kind, EmblemKind::Global);
    assert_eq!(all.pack.unlockables[&1].kind, UnlockableKind::Header);
}

#[test]
fn a_game_type_gets_a_constant_from_its_name() {
    let (all, faults) =
        read("Gametype Hide & Run!\nRules = GTR_RACE\nLives = True\nTypeOfLevel = Race");
    assert_eq!((all.constant("GT_HIDERUN"), faults), (Some(8), vec![]));
    assert_eq!(all.pack.game_types[0].rules, 1 << 12 | 1 << 3);
}

#[test]
fn resetting_data_keeps_the_names_of_free_slots() {
    let (all, _) = read(
        "Freeslot\nMT_LAMP\n\nObject LAMP\nMass = 1\n\nObject RING\nMass = 1\n\nMainCfg\nResetData = 4",
    );
    let mass = |name| all.types[all.types.find(name).unwrap()].mass;
    assert_eq!([mass("RING"), mass("LAMP")], [100, 0]);
}

const PIECES: &[&str] = &[
    "\nMainCfg\nGameData = a.dat\n",
    "\nCharacter ",
    "\nCutscene 1\nScene ",
    "\nPrompt 1\nPage ",
    "\nSkincolor ",
    "\nEmblem ",
    "\nConditionSet 1\nCondition1 = ",
    "\nGametype ",
    "\nMenu ",
    "\nPic",
    "\nSceneText = ",
    "\nGrades",
    "\\",
    "\nFreeslot\n",
    "\nObject ",
    "\nState ",
    "\nSound ",
    "\nLevel ",
    "\n",
    "\n",
    "\r",
    " ",
    "=",
    "#",
    "MT_RING",
    "S_",
    "sfx_",
    "TOL_A",
    "SPR2_",
    "99999",
    "1",
    "-",
    "(",
    "/0",
    "<<",
    "^",
    "é",
    "\nNext = ",
    "\nVar1 = ",
    "\nAction = ",
    "A_Look",
    "\nMapThingNum = ",
    "\nSpriteName ",
    "\nFlags = ",
    "\nSeeSound ",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_at_worst_warnings_on_its_own_lines(
        pieces in prop::collection::vec(select(PIECES), 0..200),
        noise in ".*",
    ) {
        let text = pieces.concat() + &noise;
        let (_, faults) = read(&text);
        prop_assert!(faults.iter().all(|(line, _)| (1..=text.lines().count()).contains(line)));
    }
}

#[test]
fn a_comparison_counts_as_zero_and_spoils_no_list() {
    let all = Definitions::stock();
    let values = ["1==1", "(2>1),7-1", "(1==1)+1", "NOTHING==1,6"].map(|text| all.evaluate(text));
    assert_eq!(values, [Some(0), Some(6), None, None]);
}
