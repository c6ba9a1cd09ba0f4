//! The built-in level: alike in both renderers, and the same bytes however software draws it.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use engine_core::graphics::{Assets, Colormap};
use engine_core::level::Level;
use engine_core::load;
use engine_core::render::{Frame, Renderer, Scene, Size, View};
use render_soft::SoftRenderer;

use crate::studio::{RED, Studio};

fn built_in_level() -> (Assets, Level) {
    let mut assets = app::files::open(&[]).unwrap();
    let map = app::files::choose_map(&assets, None).unwrap();
    let level = load::level(&mut assets, map).unwrap().level;
    (assets, level)
}

/// Views from over rings all along the course, each in a different direction.
fn tour(level: &Level) -> Vec<View> {
    const RING: u16 = 300;
    let rings = Vec::from_iter(level.things.iter().filter(|thing| thing.kind == RING));
    let stops = rings.iter().step_by(rings.len().div_ceil(12)).zip(0..);
    let views = stops.map(|(thing, stop): (_, i32)| {
        let floor = level.floor_at(level.sector_at(thing.position), thing.position).to_f64();
        let eye = thing.position.to_f64().extend(floor + f64::from(thing.height) + 41.0) + 0.3;
        View::new(eye, f64::from(stop) * 77.0).with_pitch(f64::from(stop % 3 - 1) * 15.0)
    });
    views.map(|view| view.with_size(Size::new(640, 400))).collect()
}

#[test]
fn the_renderers_agree_all_along_the_built_in_level() {
    let (assets, level) = built_in_level();
    let views = tour(&level);
    let mut studio = Studio::of(assets, level);

    for view in views {
        let shots = studio.shoot(&view, &[]);
        assert!(HashSet::<_>::from_iter(shots.frames[0].pixels()).len() > 8, "{}", shots.save());
    }
}

fn draw(threads: usize, switch: &str, scene: &Scene, views: &[View]) -> Vec<Frame> {
    let mut renderer = SoftRenderer::new(NonZeroUsize::new(threads)).unwrap();
    renderer.set_switch(switch, true);
    views.iter().map(|view| renderer.capture(scene, view).unwrap()).collect()
}

#[test]
fn threads_and_vector_instructions_change_no_byte() {
    let (assets, level) = built_in_level();
    let (scene, views) = (Scene::new(&level, &assets), tour(&level));

    let expected = draw(1, "soft_plain", &scene, &views);

    for threads in [1, 2, 7] {
        assert!(draw(threads, "", &scene, &views) == expected, "{threads} threads");
    }
}

/// A renderer keeps lit copies of the textures that it has drawn, and draws from those later.
#[test]
fn what_was_drawn_before_changes_no_byte() {
    let (assets, mut level) = built_in_level();
    let views = tour(&level);
    let colormap = level.colormaps.push(Colormap::default());
    level.sectors.ids().for_each(|id| level.sectors[id].colormap = Some(colormap));
    let mut renderer = SoftRenderer::new(None).unwrap();
    let mut check = |level: &Level, assets: &Assets, views: &[View]| {
        let scene = Scene::new(level, assets);
        for view in views {
            let first = draw(1, "", &scene, &[*view]).remove(0);
            for again in 0..4 {
                assert!(renderer.capture(&scene, view).unwrap() == first, "{view:?} {again}");
            }
        }
    };

    check(&level, &assets, &views);
    level.colormaps[colormap].tint = [255, 0, 0, 200];
    check(&level, &assets, &views[..3]);
    let (assets, level) = load::MapBuilder::room(512).build();
    check(&level, &assets, &[crate::studio::view([0, 0, 60], 0.0)]);
}

#[test]
fn the_overdraw_view_shows_that_opaque_pixels_are_drawn_once() {
    let mut map = load::MapBuilder::room(1024);
    for x in [100, 200, 300] {
        let block = map.rectangle([x, -80], [x + 50, 80]).id();
        map.solid_fof(block, x / 5..x / 5 + 30);
    }
    let counts = |map: &load::MapBuilder| {
        let (assets, level) = map.build();
        let frames = draw(
            1,
            "soft_overdraw",
            &Scene::new(&level, &assets),
            &[crate::studio::view([0, 0, 60], 0.0)],
        );
        HashSet::<_>::from_iter(frames[0].pixels()).len()
    };

    assert_eq!(counts(&map), 1);
    map.line_at([100, 0]).middle("PANE").set("alpha", 0.5).set("wrapmidtex", true);
    assert_eq!(counts(&map), 2);
}

#[test]
fn the_counters_say_what_was_drawn_on_any_number_of_threads() {
    let studio = Studio::new(&load::MapBuilder::room(2048));
    let view = crate::studio::view([0, 0, 40], 0.0);
    // The first is in two strips, and the last is behind the eye.
    let cards = [[80, 0, 0], [400, 300, 0], [-80, 0, 0]].map(|at| studio.card(RED, at));
    let count = |threads, sprites| {
        let mut scene = Scene::new(&studio.level, &studio.assets);
        scene.sprites = sprites;
        let mut renderer = SoftRenderer::new(NonZeroUsize::new(threads)).unwrap();
        let uncounted = renderer.capture(&scene, &view).unwrap();
        renderer.count(&scene, &view).unwrap();
        let counters = renderer.count(&scene, &view).unwrap();
        let frame = renderer.read_frame().unwrap();
        assert!(frame == uncounted);

        let value = |name| counters.iter().find(|it| it.name == name).unwrap().value;
        assert!(value("memory_bytes") > view.size.area() as f64);
        let red = frame.pixels().iter().filter(|&&pixel| pixel == studio.seen(&[RED])).count();
        (["columns", "sprites", "overdraw"].map(value), red as f64 / view.size.area() as f64)
    };

    // Each column has a run of ceiling, one of wall and one of floor.
    assert_eq!(count(1, &[]), ([3.0 * 320.0, 0.0, 1.0], 0.0));
    let ([columns, sprites, overdraw], red) = count(1, &cards);
    assert!(columns > 3.0 * 320.0 && red > 0.0);
    assert_eq!(sprites, 2.0);
    assert!((overdraw - (1.0 + red)).abs() < 1e-9, "{overdraw} with {red} red");
    assert_eq!(count(3, &cards), count(1, &cards));
}

#[test]
fn the_band_and_strip_views_change_the_picture() {
    let (assets, level) = built_in_level();
    let (scene, views) = (Scene::new(&level, &assets), &tour(&level)[..1]);
    for switch in ["soft_bands", "soft_strips"] {
        assert_ne!(draw(2, switch, &scene, views), draw(2, "", &scene, views), "{switch}");
    }
}
