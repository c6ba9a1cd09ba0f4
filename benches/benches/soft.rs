//! The software renderer on one thread: whole frames, their conversion, and each inner loop.

use std::num::NonZeroUsize;

use benches::{Tour, generated, outside};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use engine_core::render::Renderer;
use render_soft::SoftRenderer;

fn renderer() -> SoftRenderer {
    SoftRenderer::new(Some(NonZeroUsize::MIN)).expect("one thread needs no pool")
}

/// Times a whole tour, so that every sample holds the same views.
fn time(criterion: &mut Criterion, group: &str, mut tour: Tour) {
    let (mut group, mut renderer) = (criterion.benchmark_group(group), renderer());
    group.throughput(Throughput::Elements(tour.views.len() as u64));
    group.bench_function(tour.name.clone(), |bencher| {
        bencher.iter(|| tour.draw_all(&mut renderer).expect("the views are drawn"));
    });
}

fn frames(criterion: &mut Criterion) {
    let made = |name, map| Tour::around_start(name, benches::start_built(&map).expect("it loads"));
    time(criterion, "soft", Tour::built_in().expect("the built-in level loads"));
    for scale in generated::SCALES {
        time(criterion, "soft/town", made(scale.to_string(), generated::town(scale)));
    }
    for count in [0, 5000] {
        let mut tour = made(count.to_string(), generated::rings_behind_a_wall(count));
        tour.views.truncate(1);
        time(criterion, "soft/hidden_rings", tour);
    }
    for tour in outside::if_present(outside::pans()) {
        time(criterion, "soft/pan", tour);
    }
    for (tour, _) in outside::if_present(outside::real_views()) {
        time(criterion, "soft/real", tour);
    }
}

fn conversion(criterion: &mut Criterion) {
    let (mut tour, mut renderer) = (Tour::built_in().expect("the level loads"), renderer());
    tour.draw(&mut renderer, 0).expect("the view is drawn");
    criterion.bench_function("soft/conversion", |bencher| {
        bencher.iter(|| renderer.present().expect("there is a picture"));
    });
}

fn inner_loops(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("soft/loop");
    group.throughput(Throughput::Elements(render_soft::bench_kernels::ROWS as u64));
    render_soft::bench_kernels::each(|name, kernel| {
        group.bench_function(name, |bencher| bencher.iter(&mut *kernel));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = frames, conversion, inner_loops
}
criterion_main!(benches);
