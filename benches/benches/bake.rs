//! The light compiler, on one thread, so that its times are processor time.

use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use engine_core::load::MapBuilder;
use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};

const LAMP: i32 = 9876;

/// A courtyard with a pillar and a platform in each of 36 bays, and with or without their lamps.
fn courtyard(has_lamps: bool) -> MapBuilder {
    let mut map = MapBuilder::room(3072);
    map.edit(MapBuilder::ROOM).sky();
    for [x, y] in (0..36).map(|bay| [bay % 6, bay / 6].map(|place| 512 * place - 1500)) {
        map.rectangle([x + 32, y + 32], [x + 96, y + 96]).floor(384).sky();
        let under = map.rectangle([x + 192, y + 192], [x + 384, y + 384]).sky().id();
        map.solid_fof(under, 128..160);
        if has_lamps {
            map.thing(LAMP, [x + 288, y + 96]).height(96).set("delay", 5 * ((x / 512) & 1));
        }
    }
    map
}

fn bake(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    let mut group = criterion.benchmark_group("bake");
    group.sample_size(10);
    for (name, has_lamps, key) in [
        ("automatic", false, None),
        ("lamps", true, None),
        ("extra", true, Some(("_extra", "2"))),
        ("dirt", true, Some(("_dirt", "1"))),
        ("bounce", true, Some(("_bounce", "1"))),
    ] {
        let (assets, level) = courtyard(has_lamps).build();
        let mut lights = Lights::of_level(&level);
        key.into_iter().for_each(|(key, value)| lights.set(name, key, value));
        let whole = || {
            let (survey, rig) = (Arc::new(Survey::new(&level, &assets)), Rig::new(&lights)?);
            Lightmap::bake(survey, rig, &Progress::default())
        };
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(whole).expect("it bakes"))
        });
    }
}

criterion_group!(benches, bake);
criterion_main!(benches);
