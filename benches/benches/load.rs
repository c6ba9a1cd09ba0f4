//! Loading maps: generated ones, and the biggest real ones if the corpus is at hand.

use benches::{Tour, generated, outside};
use criterion::{Criterion, criterion_group, criterion_main};
use engine_core::load;
use engine_core::render::{Camera, Scene, Surfaces};

fn time(criterion: &mut Criterion, tour: Tour) {
    let Tour { name, mut game, views, .. } = tour;
    let map = game.assets().files().default_map().expect("the files hold a map");
    let mut group = criterion.benchmark_group(format!("load/{name}"));
    group.bench_function("level", |bencher| {
        bencher.iter_with_large_drop(|| load::level(game.assets_mut(), map).expect("it loads"));
    });
    group.bench_function("level_with_new_nodes", |bencher| {
        bencher.iter_with_large_drop(|| {
            load::level_with_new_nodes(game.assets_mut(), map).expect("it loads")
        });
    });
    group.bench_function("level_and_things", |bencher| {
        bencher.iter(|| game.start_map(map).expect("it loads"));
    });
    group.bench_function("surfaces", |bencher| {
        bencher.iter_with_large_drop(|| {
            let mut surfaces = Surfaces::default();
            surfaces.update(&Scene::new(&game.world.level, game.assets()), &Camera::new(&views[0]));
            surfaces
        });
    });
}

fn loading(criterion: &mut Criterion) {
    for scale in generated::SCALES {
        let game = benches::start_built(&generated::town(scale)).expect("the map loads");
        time(criterion, Tour::around_start(format!("town_{scale}"), game));
    }
    for (name, _) in outside::if_present(outside::biggest_maps()) {
        let game = outside::corpus_game(&name).expect("the map loads");
        time(criterion, Tour::around_start(name, game));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = loading
}
criterion_main!(benches);
