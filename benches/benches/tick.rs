//! One tic: with growing crowds of objects, and on the busiest real maps if the corpus is at hand.
//! Real time is 28.6 ms a tic.

use benches::simulation::{HEAVIEST_MAPS, runner};
use benches::{generated, outside};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};

fn crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tick/objects");
    for count in [1000, 2000, 5000, 10_000] {
        let mut tic = runner(benches::start_built(&generated::crowd(count)).expect("it loads"));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| bencher.iter(&mut tic));
    }
}

fn real_maps(criterion: &mut Criterion) {
    let games = outside::if_present(HEAVIEST_MAPS.into_iter().map(outside::corpus_game).collect());
    for (name, game) in HEAVIEST_MAPS.into_iter().zip(games) {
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
