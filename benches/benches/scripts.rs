//! Lua: the two speed cases if the answers are at hand, and the cost of one hook call.

use std::path::PathBuf;

use anyhow::Result;
use benches::outside;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use engine_core::load::MapBuilder;
use game_sim::script::{Message, ScriptOptions};
use game_sim::{Game, Options};

/// Each case, its tics, and SRB2's CPU time for it in seconds.
const SPEED_CASES: [(&str, u32, f64); 2] = [("speed-arith", 0, 1.6), ("speed-thinker", 350, 1.85)];

const CROWD: u64 = 1000;

/// Thinkers that do nothing, read fields, and call the engine.
const THINKERS: [(&str, &str); 3] = [
    ("empty", ""),
    (
        "ten fields",
        "mo.momx = mo.x + mo.y + mo.z + mo.angle + mo.tics + mo.fuse + mo.health + mo.scale + mo.momy",
    ),
    ("one function", "P_InstaThrust(mo, 0, 0)"),
];

fn load(assets: engine_core::graphics::Assets) -> Result<Game> {
    let mut game = Game::new(assets, &Options::default())?;
    game.load_scripts(ScriptOptions::new(|message| {
        assert!(!matches!(message, Message::Error(_)), "{message:?}");
    }));
    Ok(game)
}

fn play(files: &[PathBuf], tics: u32) -> Result<()> {
    let mut game = load(app::files::open(files)?)?;
    game.start_map("MAP01".parse()?)?;
    (0..tics).for_each(|_| game.tick(&[]));
    Ok(())
}

/// Each time includes loading, which SRB2's does not.
fn speed_cases(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scripts");
    group.sampling_mode(SamplingMode::Flat);
    for (name, tics, reference) in SPEED_CASES {
        let files = ["base.pk3", "scripts/rooms.pk3", &format!("scripts/{name}.lua")];
        let files = files.map(|file| outside::shared(&format!("conformance/{file}")));
        for () in outside::if_present(play(&files, 0).map(|()| vec![()])) {
            println!("{name}: SRB2 takes {reference} s");
            group.bench_function(name, |bencher| {
                bencher.iter(|| play(&files, tics).expect("it runs"))
            });
        }
    }
}

fn hook_calls(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scripts/thinker");
    group.throughput(Throughput::Elements(CROWD));
    for (name, body) in THINKERS {
        let script = format!(
            "addHook('MapLoad', do for _ = 1, {CROWD} P_SpawnMobj(0, 0, 0, MT_THOK) end end)
            addHook('MobjThinker', function(mo) {body} return true end, MT_THOK)"
        );
        let mut files = engine_core::archive::Files::new();
        files.add_bytes("crowd.lua", script).expect("it is a script");
        let (assets, loaded) = MapBuilder::room(1024).load(files).expect("it loads");
        let mut game = load(assets).expect("it starts");
        game.start_level(loaded.level);
        group.bench_function(name, |bencher| bencher.iter(|| game.tick(&[])));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = speed_cases, hook_calls
}
criterion_main!(benches);
