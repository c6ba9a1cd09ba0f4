//! One tic: with growing crowds of objects, and on the busiest real maps if the corpus is at hand.
//! Real time is 28.6 ms a tic.

use std::env;
use std::path::Path;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::load::MapBuilder;
use engine_core::math::Angle;
use engine_core::world::PlayerId;
use game_sim::player::PlayerFlags;
use game_sim::{Buttons, Game, Input, Options};

/// The corpus maps on which a tic takes longest.
const REAL_MAPS: [&str; 3] = ["tp-MAPZZ", "tp-MAPOI", "tp-MAPAD"];

/// Rings, flowers, springs, monitors, gargoyles and walking enemies, by editor number.
const CROWD: [i32; 8] = [300, 300, 300, 800, 550, 400, 1000, 100];

/// A square field with this many objects, equally dense whatever their number.
fn crowd(count: i32) -> Game {
    const SPACING: i32 = 160;
    let side = (count - 1).isqrt() + 1;
    let mut map = MapBuilder::room((side + 2) * SPACING);
    for (n, &kind) in (0..count).zip(CROWD.iter().cycle()) {
        let place = [n % side, n / side].map(|step| (step - side / 2) * SPACING + SPACING / 2);
        map.thing(kind, place).angle(n * 45 % 360);
    }
    let (assets, level) = map.build();
    let mut game = Game::new(assets, &Options::default()).expect("the first skin needs no name");
    game.start_level(level);
    game
}

/// Gives a function that runs one tic, in which the player runs and jumps in a wide circle.
fn runner(mut game: Game) -> impl FnMut() {
    game[PlayerId(0)].flags.insert(PlayerFlags::GOD_MODE);
    move || {
        let time = game.world.time;
        let mut input =
            Input { forward: Input::FULL, ..Input::facing(Angle::from_raw(time << 24)) };
        input.buttons.set(Buttons::JUMP, time % 70 < 20);
        game.tick(&[input]);
    }
}

fn crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tick/objects");
    for count in [1000, 2000, 5000, 10_000] {
        let mut tic = runner(crowd(count));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| bencher.iter(&mut tic));
    }
}

fn real_maps(criterion: &mut Criterion) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let shared = root.join(env::var_os("OVERHANG_SHARED").unwrap_or("../shared".into()));
    for name in REAL_MAPS {
        let mut files = Files::new();
        if let Err(error) = files.open(shared.join(format!("corpus/maps/{name}.wad"))) {
            eprintln!("skipped: {error}");
            continue;
        }
        let map = files.default_map().expect("the file holds a map");
        let assets = Assets::new(files).expect("the graphics are sound");
        let (game, _) = Game::start(assets, map, &Options::default()).expect("the map loads");
        let mut tic = runner(game);
        criterion.bench_function(&format!("tick/{name}"), |bencher| bencher.iter(&mut tic));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = crowds, real_maps
}
criterion_main!(benches);
