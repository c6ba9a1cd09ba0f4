//! The hardware renderer, with floors moving.
//!
//! `WGPU_BACKEND` chooses the interface. Only a real GPU says anything about whole frames.

use std::time::{Duration, Instant};

use benches::{Tour, generated};
use criterion::{Criterion, criterion_group, criterion_main};
use engine_core::level::SectorId;
use engine_core::math::Fixed;
use engine_core::render::{Renderer, Size};
use render_gl::HardwareRenderer;

const MOVERS: u32 = 8;

/// Moves some floors, and draws. Returns the time up to submission.
fn draw(tour: &mut Tour, renderer: &mut HardwareRenderer, frame: usize) -> Duration {
    for sector in (1..=MOVERS).map(SectorId) {
        tour.game.world.level.sectors[sector].floor.height = Fixed::from(frame as i32 % 64);
    }
    let start = Instant::now();
    tour.submit(renderer, frame).expect("the frame is drawn");
    let submitted = start.elapsed();
    renderer.finish().expect("the frame is finished");
    submitted
}

fn time(criterion: &mut Criterion, renderer: &mut HardwareRenderer, tour: Tour) {
    let (mut tour, mut frame) = (tour.at_size(Size::new(640, 400)), 0);
    let mut group = criterion.benchmark_group(format!("hw/{}", tour.name));
    let mut next = |tour: &mut Tour| {
        frame += 1;
        draw(tour, renderer, frame)
    };
    group.bench_function("frame", |bencher| bencher.iter(|| next(&mut tour)));
    group.bench_function("cpu", |bencher| {
        bencher.iter_custom(|frames| (0..frames).map(|_| next(&mut tour)).sum());
    });
    group.bench_function("first_frame", |bencher| {
        bencher.iter(|| {
            // A copy is another level, so all of it is uploaded.
            tour.game.world.level = tour.game.world.level.clone();
            next(&mut tour)
        });
    });
}

fn drawing(criterion: &mut Criterion) {
    let mut renderer = HardwareRenderer::offscreen().expect("there is a graphics adapter");
    eprintln!("adapter: {}", renderer.adapter());
    time(criterion, &mut renderer, Tour::built_in().expect("the built-in level loads"));
    let mut baked = Tour::built_in().and_then(Tour::baked).expect("the built-in level bakes");
    baked.name += "_baked";
    time(criterion, &mut renderer, baked);
    for scale in generated::SCALES {
        let game = benches::start_built(&generated::town(scale)).expect("the map loads");
        time(criterion, &mut renderer, Tour::around_start(format!("town_{scale}"), game));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = drawing
}
criterion_main!(benches);
