//! The hardware renderer, on generated maps of three sizes with platforms moving.
//!
//! `WGPU_BACKEND` chooses the interface. Only a real GPU says anything about whole frames.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use engine_core::graphics::Assets;
use engine_core::level::{Level, SectorId};
use engine_core::load::MapBuilder;
use engine_core::math::Fixed;
use engine_core::render::{Renderer, Scene, Size, View};
use glam::DVec3;
use render_gl::HardwareRenderer;

/// The platforms along each side of a field.
const FIELDS: [i32; 3] = [5, 16, 50];
const SPACING: i32 = 256;
const MOVERS: usize = 8;

/// A square field of platforms and pools under the sky, seen from its middle.
struct Field {
    assets: Assets,
    level: Level,
    movers: Vec<SectorId>,
    frame: i32,
}

impl Field {
    fn new(side: i32) -> Self {
        let mut map = MapBuilder::room((side + 1) * SPACING);
        map.edit(SectorId(0)).sky();
        let mut movers = Vec::new();
        for n in 0..side * side {
            let [x, y] = [n % side, n / side].map(|place| (2 * place - side) * SPACING / 2 + 32);
            let under = map.rectangle([x, y], [x + 96, y + 96]).id();
            let block =
                if n % 4 == 0 { map.water(under, 0..48) } else { map.solid_fof(under, 96..128) };
            movers.push(block.id());
        }
        movers.truncate(MOVERS);
        let (assets, level) = map.build();
        Self { assets, level, movers, frame: 0 }
    }

    /// Moves the platforms, turns the view and draws. Returns the time up to submission.
    fn draw(&mut self, renderer: &mut HardwareRenderer) -> Duration {
        self.frame += 1;
        for &mover in &self.movers {
            self.level.sectors[mover].ceiling.height = Fixed::from(128 + self.frame % 64);
        }
        let view = View::new(DVec3::new(0.0, 0.0, 220.0), f64::from(self.frame * 7 % 360));
        let (scene, start) = (Scene::new(&self.level, &self.assets), Instant::now());
        renderer.draw(&scene, &view.with_size(Size::new(640, 400))).expect("the frame is drawn");
        let submitted = start.elapsed();
        renderer.finish().expect("the frame is finished");
        submitted
    }
}

fn drawing(criterion: &mut Criterion) {
    let mut renderer = HardwareRenderer::offscreen().expect("there is a graphics adapter");
    eprintln!("adapter: {}", renderer.adapter());
    let mut group = criterion.benchmark_group("hw");
    for side in FIELDS {
        let (mut field, id) = (Field::new(side), |name| BenchmarkId::new(name, side * side));
        group.bench_function(id("frame"), |bencher| bencher.iter(|| field.draw(&mut renderer)));
        group.bench_function(id("cpu"), |bencher| {
            bencher.iter_custom(|frames| (0..frames).map(|_| field.draw(&mut renderer)).sum());
        });
        group.bench_function(id("first_frame"), |bencher| {
            bencher.iter(|| {
                // A copy is another level, so all of it is uploaded.
                field.level = field.level.clone();
                field.draw(&mut renderer)
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = drawing
}
criterion_main!(benches);
