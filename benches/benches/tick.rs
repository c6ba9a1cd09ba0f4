//! One tic: with growing crowds of objects, and on the busiest real maps if the corpus is at hand.
//! Real time is 28.6 ms a tic.

use benches::{PLAYER, generated, outside};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use engine_core::math::Angle;
use game_sim::player::PlayerFlags;
use game_sim::{Buttons, Game, Input};

/// The corpus maps on which a tic takes longest.
const REAL_MAPS: [&str; 3] = ["mm-MAP34", "tp-MAPCE", "tp-MAPE8"];

/// Gives a function that runs one tic, in which the player runs and jumps in a wide circle.
fn runner(mut game: Game) -> impl FnMut() {
    game[PLAYER].flags.insert(PlayerFlags::GOD_MODE);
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
        let mut tic = runner(benches::start_built(&generated::crowd(count)).expect("it loads"));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| bencher.iter(&mut tic));
    }
}

fn real_maps(criterion: &mut Criterion) {
    let games = outside::if_present(REAL_MAPS.into_iter().map(outside::corpus_game).collect());
    for (name, game) in REAL_MAPS.into_iter().zip(games) {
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
