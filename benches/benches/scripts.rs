//! Lua: the two speed cases if the answers are at hand, and the cost of one hook call.

use benches::outside;
use benches::simulation::{SPEED_CASES, play_scripts, speed_case};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::load::MapBuilder;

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

/// Each time includes loading, which SRB2's does not.
fn speed_cases(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scripts");
    group.sampling_mode(SamplingMode::Flat);
    for (name, tics, _) in SPEED_CASES {
        let play = || play_scripts(speed_case(name)?, tics);
        for _ in outside::if_present(play().map(|game| vec![game])) {
            group.bench_function(name, |bencher| bencher.iter(|| play().expect("it runs")));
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
        let mut files = Files::new();
        files.add_bytes("room.wad", MapBuilder::room(1024).wad()).expect("it is a map");
        files.add_bytes("crowd.lua", script).expect("it is a script");
        let mut game = play_scripts(Assets::new(files).expect("it loads"), 1).expect("it runs");
        group.bench_function(name, |bencher| bencher.iter(|| game.tick(&[])));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = speed_cases, hook_calls
}
criterion_main!(benches);
