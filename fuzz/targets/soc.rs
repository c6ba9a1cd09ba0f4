//! Applies a SOC, and plays a room that has the objects which it may have defined.

#![no_main]

use std::sync::LazyLock;

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::load::{self, MapBuilder};
use fuzz::play;
use game_sim::definitions::Definitions;
use game_sim::script::ScriptOptions;

const HEADER: &str = "Level 1\nLevelName = A # b\nAct = 2\nTypeOfLevel = Solo,2D\nSkyNum = 1
SkyboxScale = 16\nPalette = 1\nGravity = 0.5\nWeather = PRECIP_SNOW\nNextLevel = A0\nMusic = X\n
Sound sfx_jump\nPriority = 9\nCaption = Hop\n";

static ROOM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut map = MapBuilder::room(512);
    for (kind, place) in [(4000, [24, 0]), (4000, [96, 32]), (300, [48, 0]), (100, [0, 96])] {
        map.thing(kind, place);
    }
    map.wad()
});

/// An object that runs an action in every tic.
fn actor(action: &str) -> String {
    format!(
        "Freeslot\nMT_A\nS_A\n
Object MT_A\nMapThingNum = 4000\nSpawnState = S_A\nSeeState = S_A\nDeathState = S_A\nSpeed = 4
Radius = 8*FRACUNIT\nHeight = 1<<20\nMass = 9\nDamage = 1\nFlags = MF_SHOOTABLE|MF_ENEMY\n
State S_A\nSpriteName = RING\nSpriteFrame = 0\nDuration = 1\nAction = A_{action}
Var1 = MT_A\nVar2 = -1\nNext = S_A\n"
    )
}

fn seeds() -> Vec<Vec<u8>> {
    let actions = Definitions::stock().actions;
    let known = (0..).zip(actions.entries()).filter(|(_, action)| action.is_some());
    let actors =
        known.map(|(index, _)| actor(actions.name(engine_core::table::Id::from_index(index))));
    let mut seeds = fuzz::own_files(&["examples", "app/game"], "soc");
    seeds.extend(actors.chain([HEADER.into()]).map(Vec::from));
    seeds
}

fn run(input: &[u8]) {
    let mut files = play::ready_made();
    files.add_bytes("room.wad", ROOM.clone()).unwrap();
    let Ok(()) = files.add_bytes("a.soc", input) else { return };
    load::headers(&files);
    play::with_game(Assets::new(files).unwrap(), |game| {
        play::restock(game);
        game.load_scripts(ScriptOptions::new(|_| {}));
        if game.start_map(MapName::from_number(1).unwrap()).is_ok() {
            play::steer(game, &[0x90]);
            play::look(game, [0; 5]);
        }
    });
}

fuzz::target!(seeds, run);
