//! Where a level's machinery meets SOC, the console and the warnings.

use engine_core::level::SectorId;
use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use super::*;
use crate::{Buttons, Input};

const GIVE_RINGS: i32 = 460;

/// Adds a trigger that the tag runs, and gives its sector for the actions.
fn executor(map: &mut MapBuilder, tag: i32, trigger: i32, args: &[i32]) -> SectorId {
    let control = map.control().id();
    map.special(control, trigger, args).tag(tag);
    control
}

/// A room that runs tag 1 in every tic.
fn restless_room() -> MapBuilder {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::ROOM).set("triggertag", 1);
    map
}

#[test]
fn a_console_script_runs_its_commands_and_waits_where_it_says() {
    let mut map = restless_room();
    let control = executor(&mut map, 1, 300, &[1]);
    map.special(control, 415, &[]).set("stringarg0", "SCRMOON");
    let script = b"gravity 0.125 // light\r\ntunes moon; wait 5\ncecho \"one; step\"\nnonsense";
    let modded = Modded::playing(&map, &[("SCRMOON.txt", script)]).run(3);
    assert_eq!(
        (modded.game.world.gravity, modded.game.music.name.as_str()),
        (Fixed::ONE / 8, "moon")
    );
    assert_eq!(modded.printed(), "");

    let modded = modded.run(4);
    assert_eq!(modded.printed(), "one; step");
    assert_eq!(modded.faults(), "there is no console command or variable called 'nonsense'");
}

#[test]
fn a_prompt_holds_the_player_until_its_pages_are_turned_and_then_runs_a_tag() {
    let mut map = restless_room();
    let (sign, reward) = (executor(&mut map, 1, 300, &[1]), executor(&mut map, 2, 300, &[]));
    map.special(sign, 459, &[3, 1, 2, 2]);
    map.special(reward, GIVE_RINGS, &[5]);
    let soc = b"Prompt 3\nNumPages = 2\nPage 1\nName = Sign\nPageText =\nMind\n\nthe ^2gap\n#\n\
        Page 2\nPageText = Bye#\n\n\nObject MT_RING\nMass = 7";
    let mut modded = Modded::playing(&map, &[("SOC/sign.soc", soc)]);
    let mut overlay = Overlay::default();
    draw_hud(&mut modded.game, Size::new(320, 200), &mut overlay);
    assert_eq!((overlay.quads().len(), modded.faults()), (1 + "Sign".len(), String::new()));

    let game = &mut modded.game;
    let mut hold = |buttons, tics| {
        (0..tics).for_each(|_| game.tick(&[Input { buttons, ..Input::default() }]));
        let typed = game.prompt.zip(crate::specials::page(game));
        let typed = typed.map(|(prompt, page)| prompt.reading.typewriter.typed(&page.text));
        typed.unwrap_or_default().trim_ascii().escape_ascii().to_string()
    };

    assert_eq!(hold(Buttons::empty(), 1), "M");
    assert_eq!(hold(Buttons::JUMP, 6), "Mind\\n\\nthe \\x82gap");
    assert_eq!([hold(Buttons::empty(), 1), hold(Buttons::JUMP, 1)][1], "B");
    assert_eq!([hold(Buttons::empty(), 4), hold(Buttons::SPIN, 1)], ["Bye", ""]);
    assert_eq!((game[PlayerId(0)].rings, game.body(PlayerId(0)).position), (5, Default::default()));
}

#[test]
fn an_unlockables_trigger_fires_once_it_is_unlocked() {
    let mut map = restless_room();
    let control = executor(&mut map, 1, 319, &[1, 3]);
    map.special(control, GIVE_RINGS, &[1]);
    let mut modded = Modded::playing(&map, &[("notes.txt", b"")]).run(3);
    assert_eq!(modded.game[PlayerId(0)].rings, 0);

    assert_eq!(set_variable(&mut modded.game, "unlocked", "1, 3"), Ok(true));

    assert_eq!(modded.run(3).game[PlayerId(0)].rings, 1);
}

#[test]
fn executors_that_run_each_other_for_ever_are_cut_short_with_a_warning() {
    for delay in [0, 1] {
        let mut map = restless_room();
        let control = executor(&mut map, 1, 300, &[]);
        (0..2).for_each(|_| _ = map.special(control, 450, &[1]).set("executordelay", delay));
        let faults = Modded::playing(&map, &[("notes.txt", b"")]).run(3).faults();
        assert!(faults.starts_with("MAP01: executors run each other without end"), "{faults}");
    }
}

/// The warnings from a tic with an object whose state has these fields.
fn faults_of_state(fields: &str) -> String {
    let soc = format!(
        "Freeslot\nMT_ODD\nS_ODD\n\nState S_ODD\nDuration = 1\nNext = S_ODD\n{fields}\n\n\
        Object MT_ODD\nMapThingNum = 4000\nSpawnState = S_ODD\nFlags = MF_NOBLOCKMAP|MF_NOSECTOR|MF_NOCLIP"
    );
    let mut map = MapBuilder::room(1024);
    map.thing(4000, [200, 0]);
    Modded::playing(&map, &[("SOC/odd.soc", soc.as_bytes())]).faults()
}

#[test]
fn states_and_actions_that_never_end_are_cut_short_with_a_warning() {
    assert_eq!(
        faults_of_state("Action = A_DualAction\nVar1 = S_ODD\nVar2 = S_ODD"),
        "actions set each other off without end, through S_ODD"
    );
    assert_eq!(
        faults_of_state("Action = A_SpawnObjectRelative\nVar2 = MT_ODD"),
        "the level has 200000 objects, so no more can be spawned\n\
         too many spawns find no room, so some actions do nothing"
    );
    let cycle = "freeslot('S_A', 'S_B')
        states[S_A] = {tics = 0, nextstate = S_B, action = do print('a') end}
        states[S_B] = {tics = 0, nextstate = S_A, action = do print('b') end}";
    let modded =
        Modded::new(&format!("{cycle} {}", in_level("P_SpawnMobj(0, 0, 0, MT_THOK).state = S_A")));
    assert_eq!(modded.printed(), "a b");
    assert_eq!(modded.faults(), "S_A is in a cycle of states with no duration");
}

#[test]
fn an_enemy_with_too_many_parts_is_not_cut_short_in_silence() {
    let spawn = in_level("P_SpawnMobj(0, 0, 0, MT_POINTY)");
    let modded = Modded::new(&format!("mobjinfo[MT_POINTY].painchance = 400 {spawn}"));
    assert_eq!(modded.faults(), "an enemy gets only 255 of its 400 pieces");
}

#[test]
fn a_sound_plays_for_as_long_as_its_lump_says() {
    let fifth_of_a_second = [3, 0, 100, 0, 20, 0, 0, 0];
    let script = b"addHook('ThinkFrame', do
        local me = players[0].mo
        if not S_SoundPlaying(me, sfx_pop) S_StartSound(me, sfx_pop) print(leveltime) end
    end)";
    let files = [("Sounds/DSPOP.lmp", &fifth_of_a_second[..]), ("Lua/pop.lua", script)];
    assert_eq!(Modded::playing(&MapBuilder::room(256), &files).run(20).printed(), "0 8 16");
}

#[test]
fn a_sound_that_another_has_replaced_is_not_playing() {
    for (definitions, second, is_playing) in [
        ("sfxinfo[sfx_a].singular = false", "other, sfx_a", "true"),
        ("sfxinfo[sfx_a].singular = true", "other, sfx_a", "false"),
        ("for s = sfx_a, sfx_b sfxinfo[s].flags = SF_TOTALLYSINGLE end", "other, sfx_b", "true"),
        ("for s = sfx_a, sfx_b sfxinfo[s].flags = SF_TOTALLYSINGLE end", "me, sfx_b", "false"),
    ] {
        let play = in_level(&format!(
            "local me, other = P_SpawnMobj(0, 0, 0, MT_THOK), P_SpawnMobj(0, 0, 0, MT_THOK)
            S_StartSound(me, sfx_a) S_StartSound({second}) print(S_SoundPlaying(me, sfx_a))"
        ));
        let modded = Modded::new(&format!("freeslot('sfx_a', 'sfx_b') {definitions} {play}"));
        assert_eq!(modded.printed(), is_playing, "{definitions}, {second}");
    }
}

#[test]
fn the_first_player_joins_before_the_first_map_change_and_is_listed_once_it_has_spawned() {
    let modded = Modded::new(
        "local function show(when) print(when, displayplayer != nil, players[0] != nil, gamestate) end
         show('load')
         for _, hook in ipairs{'PlayerJoin', 'MapChange', 'PlayerSpawn'} addHook(hook, do show(hook) end) end",
    );
    assert_eq!(
        modded.printed(),
        "load false false 0 PlayerJoin true false 13 MapChange true false 13 PlayerSpawn true true 1"
    );
}
