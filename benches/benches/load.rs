//! Loading maps: one made here, and the largest real ones if the corpus is at hand.

use std::env;
use std::path::Path;

use criterion::{Criterion, criterion_group, criterion_main};
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::load::{self, MapBuilder};

/// The maps whose loading was timed in SRB2.
const REAL_MAPS: [&str; 7] =
    ["mm-MAP31", "mm-MAP34", "mm-MAP46", "tp-MAPCE", "tp-MAPE8", "tp-MAPEB", "tp-MAPA2"];

/// A field of 900 slanted pillars, each under a FOF.
fn pillars() -> Files {
    let mut map = MapBuilder::room(8192);
    for [x, y] in (0..900).map(|n| [n % 30 * 256 - 3800, n / 30 * 256 - 3800]) {
        let pillar =
            map.polygon(&[[x, y], [x + 20, y + 90], [x + 110, y + 70], [x + 90, y - 20]]).id();
        map.solid_fof(pillar, 128..160);
    }
    let mut files = Files::new();
    files.add_bytes("pillars.wad", map.wad()).expect("the WAD is sound");
    files
}

fn time(criterion: &mut Criterion, name: &str, files: Files) {
    let map = files.default_map().expect("the files hold a map");
    let mut assets = Assets::new(files).expect("the graphics are sound");
    criterion.bench_function(&format!("load/{name}"), |bencher| {
        bencher.iter_with_large_drop(|| load::level(&mut assets, map).expect("the map loads"));
    });
    criterion.bench_function(&format!("load_with_new_nodes/{name}"), |bencher| {
        bencher.iter_with_large_drop(|| {
            load::level_with_new_nodes(&mut assets, map).expect("the map loads")
        });
    });
}

fn loading(criterion: &mut Criterion) {
    time(criterion, "pillars", pillars());

    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let shared = root.join(env::var_os("OVERHANG_SHARED").unwrap_or("../shared".into()));
    for name in REAL_MAPS {
        let mut files = Files::new();
        match files.open(shared.join(format!("corpus/maps/{name}.wad"))) {
            Ok(()) => time(criterion, name, files),
            Err(error) => eprintln!("skipped: {error}"),
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = loading
}
criterion_main!(benches);
