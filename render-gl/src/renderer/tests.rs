//! These need an adapter for each interface. Mesa's software ones will do, and `WGPU_BACKEND`
//! can leave one out.

use engine_core::graphics::{Assets, Blend, BlendMode, Colormap};
use engine_core::level::{Face, Level, SectorId};
use engine_core::load::MapBuilder;
use engine_core::math::Fixed;
use engine_core::render::{Camera, Ink, Overlay, Size, Sprite};
use engine_core::world::Random;
use glam::{DVec3, IVec2, UVec2};

use super::*;
use crate::lightmap::{Lightmap, Lights, Progress, Rig, Survey};
use crate::passes::Pipelines;

const ROOM: SectorId = SectorId(0);
const TRANSLUCENT_BLOCK: i32 = 100;

fn renderers() -> impl Iterator<Item = HardwareRenderer> {
    let is_wanted = |api: &Api| Backends::all().with_env().contains(api.backends());
    [Api::Vulkan, Api::Gl]
        .into_iter()
        .filter(is_wanted)
        .map(|api| HardwareRenderer::offscreen_on(api).unwrap())
}

fn view() -> View {
    View::new(DVec3::new(-400.0, 30.0, 200.0), 5.0).with_size(Size::new(160, 100))
}

/// A room with a step, a platform and a pool.
fn course() -> (Assets, Level) {
    let mut map = MapBuilder::room(1024);
    map.rectangle([0, -300], [200, -100]).floor(64);
    let under_platform = map.rectangle([0, -50], [200, 100]).id();
    map.solid_fof(under_platform, 100..132).light(128);
    let pool = map.rectangle([-100, 150], [300, 400]).id();
    map.water(pool, 0..80);
    map.build()
}

fn change_something(level: &mut Level, random: &mut Random) {
    let id = SectorId(random.below(level.sectors.len() as i32) as u32);
    let (floor, ceiling) = (level.sectors[ROOM].floor.texture, level.sectors[ROOM].ceiling.texture);
    let mut colormap = Colormap::default();
    colormap.tint = [random.byte(), 0, 200, 128];
    match (random.below(5), level.sectors[id].colormap) {
        (0, _) => level.sectors[id].floor.height = Fixed::from(random.between(-64, 96)),
        (1, _) => level.sectors[id].ceiling.height = Fixed::from(random.between(100, 400)),
        (2, _) => level.sectors[id].light = random.byte().into(),
        (3, _) => level.sectors[id].floor.texture = [floor, ceiling][random.below(2) as usize],
        (_, Some(own)) => level.colormaps[own] = colormap,
        (_, None) => level.sectors[id].colormap = Some(level.colormaps.push(colormap)),
    }
}

fn baked(level: &Level, assets: &Assets) -> BakedLighting {
    let (survey, rig) = (Survey::new(level, assets), Rig::new(&Lights::default()).unwrap());
    let (lightmap, _) = Lightmap::bake(Arc::new(survey), rig, &Progress::default()).unwrap();
    BakedLighting::new(Arc::new(lightmap), Default::default())
}

#[test]
fn a_level_that_changes_looks_as_if_it_had_been_loaded_so() {
    for (mut follower, mut fresh) in renderers().zip(renderers()) {
        let ((assets, mut level), mut random) = (course(), Random::new(7));
        let lighting = baked(&level, &assets);
        for step in 0..100 {
            change_something(&mut level, &mut random);
            let mut scene = Scene::new(&level, &assets);
            scene.lighting = (step >= 60).then_some(&lighting);
            fresh.loaded = None;
            // Much of what changes is out of view until a later step.
            let mut view = view();
            view.angle = random.between(-100, 100).into();
            let [followed, loaded] = [&mut follower, &mut fresh]
                .map(|renderer| renderer.capture(&scene, &view).unwrap());
            assert_eq!(followed, loaded, "step {step} on {}", fresh.adapter());
        }
    }
}

#[test]
fn a_lost_device_is_an_error_and_a_new_renderer_draws_as_before() {
    let (assets, level) = course();
    let scene = Scene::new(&level, &assets);
    for (mut lost, mut fresh) in renderers().zip(renderers()) {
        let before = lost.capture(&scene, &view()).unwrap();
        lost.gpu().device.destroy();
        for _ in 0..2 {
            assert!(matches!(lost.capture(&scene, &view()), Err(RenderError::Backend(_))));
        }
        assert_eq!(fresh.capture(&scene, &view()).unwrap(), before);
    }
}

#[test]
fn a_moving_platform_costs_a_few_records_however_large_the_level_is() {
    let mut map = MapBuilder::room(8192);
    let mut platform = ROOM;
    for [x, y] in (0..400).map(|n| [n % 20 * 256 - 3000, n / 20 * 256 - 3000]) {
        let under = map.rectangle([x, y], [x + 100, y + 100]).id();
        platform = map.solid_fof(under, 128..160).id();
    }
    let (assets, mut level) = map.build();
    let mut renderer = HardwareRenderer::offscreen().unwrap();
    renderer.draw(&Scene::new(&level, &assets), &view()).unwrap();
    let Loaded { mut mesh, mut store, .. } = renderer.loaded.take().unwrap();
    let primitives = mesh.primitives.len();

    level.sectors[platform].ceiling.height += Fixed::from(8);
    let scene = Scene::new(&level, &assets);
    renderer.surfaces.update(&scene, &Camera::new(&view()));
    mesh.update(&mut store, &scene, &renderer.surfaces);
    let lines = renderer.surfaces.changes().lines.iter();
    let sides = Vec::from_iter(lines.flat_map(|&line| Face::BOTH.map(|face| (line, face))));
    mesh.build_sides(&mut store, &scene, &renderer.surfaces, &sides);

    assert_eq!(mesh.primitives.len(), primitives);
    let bytes = mesh.primitives.unsent() + mesh.surfaces.unsent();
    assert!((1..4096).contains(&bytes), "{bytes} bytes");
}

#[test]
fn layers_that_outgrow_the_largest_buffer_are_drawn_in_strips() {
    let mut map = MapBuilder::room(1024);
    for floor in (0..45).map(|n| 4 * n) {
        map.fof(ROOM, floor..floor + 2, TRANSLUCENT_BLOCK, &[64]);
    }
    let (assets, level) = map.build();
    let view = view().with_pitch(-70.0).with_size(Size::new(32, 300));
    let scene = Scene::new(&level, &assets);
    for (mut roomy, mut cramped) in renderers().zip(renderers()) {
        cramped.layer_room = 1 << 20;
        assert_eq!(cramped.capture(&scene, &view).unwrap(), roomy.capture(&scene, &view).unwrap());
        let strips =
            |it: &HardwareRenderer| stage_names(it).iter().filter(|&&it| it == "resolve").count();
        assert!(strips(&cramped) > 1 && strips(&roomy) == 1);
    }
}

#[test]
fn a_picture_past_the_limit_is_refused_and_the_next_is_drawn() {
    let (assets, level) = course();
    let scene = Scene::new(&level, &assets);
    for mut renderer in renderers() {
        let too_wide = view().with_size(Size::new(100_000, 10));
        assert!(matches!(renderer.draw(&scene, &too_wide), Err(RenderError::TooLarge { .. })));
        for size in [Size::new(1, 1), Size::new(333, 7), Size::new(1, 90)] {
            assert_eq!(renderer.capture(&scene, &view().with_size(size)).unwrap().size(), size);
        }
    }
}

#[test]
fn a_lost_device_is_an_error() {
    let (assets, level) = course();
    for mut renderer in renderers() {
        renderer.gpu().device.destroy();
        let outcome = renderer.capture(&Scene::new(&level, &assets), &view());
        assert!(matches!(outcome, Err(RenderError::Backend(_))), "{outcome:?}");
    }
}

#[test]
fn the_overlay_is_painted_in_order() {
    let (assets, level) = course();
    let (mut overlay, half) =
        (Overlay::default(), Blend { mode: BlendMode::Translucent, level: 5 });
    overlay.paint(IVec2::splat(-5), UVec2::splat(20), Ink::Colour(35), Blend::OPAQUE);
    overlay.paint(IVec2::splat(10), UVec2::splat(20), Ink::Colour(150), half);
    overlay.paint(IVec2::splat(12), UVec2::ONE, Ink::Colour(112), Blend::OPAQUE);
    let mut scene = Scene::new(&level, &assets);
    scene.overlay = overlay.quads();
    let (palette, mixed) = (scene.colours().palette(0), scene.colours().blend_table(half)[150][35]);

    for mut renderer in renderers() {
        let frame = renderer.capture(&scene, &view()).unwrap();
        let found = [0, 11, 12].map(|at| frame.pixel(at, at));
        assert_eq!(found, [35, mixed, 112].map(|index| palette[usize::from(index)]));
    }
}

#[test]
fn the_wireframe_adds_white_lines_and_nothing_else() {
    let (assets, level) = MapBuilder::room(1024).build();
    let scene = Scene::new(&level, &assets);
    for mut renderer in renderers() {
        let plain = renderer.capture(&scene, &view()).unwrap();
        renderer.set_switch("wireframe", true);
        let wired = renderer.capture(&scene, &view()).unwrap();

        let pairs = plain.pixels().iter().zip(wired.pixels());
        let lines: Vec<_> = pairs.filter(|(plain, wired)| plain != wired).collect();
        assert!((200..plain.size().area() / 2).contains(&lines.len()), "{} pixels", lines.len());
        assert!(lines.iter().all(|(_, wired)| **wired == [255; 3]));
    }
}

fn stage_names(renderer: &HardwareRenderer) -> Vec<&'static str> {
    renderer.stages().iter().map(|stage| stage.name).collect()
}

fn count(renderer: &mut HardwareRenderer, scene: &Scene, view: &View, name: &str) -> f64 {
    renderer.count(scene, view).unwrap().iter().find(|it| it.name == name).unwrap().value
}

#[test]
fn a_frame_has_only_the_passes_that_it_needs() {
    let (assets, level) = course();
    let mut scene = Scene::new(&level, &assets);
    for mut renderer in renderers() {
        let mut passes = |scene: &Scene, angle| {
            let mut view = view();
            view.angle = angle;
            renderer.capture(scene, &view).unwrap();
            stage_names(&renderer)
        };
        scene.effects.flipped = false;
        assert_eq!(passes(&scene, 180.0), ["solids"]);
        assert_eq!(passes(&scene, 0.0), ["solids", "layers", "sort", "resolve"]);
        scene.effects.flipped = true;
        assert_eq!(passes(&scene, 180.0), ["solids", "effects"]);
    }
}

#[test]
fn two_frames_are_in_flight_and_no_more() {
    let (assets, level) = course();
    let mut renderer = HardwareRenderer::offscreen().unwrap();
    let counts = [(); 4].map(|()| {
        renderer.draw(&Scene::new(&level, &assets), &view()).unwrap();
        renderer.passes.timer.frames_in_flight()
    });
    assert_eq!(counts, [1, 2, 2, 2]);
}

#[test]
fn the_device_has_no_more_than_the_default_limits_and_every_pipeline_fits_them() {
    for renderer in renderers() {
        let Shared { gpu, pipelines, .. } = &*renderer.device.shared;
        assert!(gpu.device.limits().check_limits(&wgpu::Limits::default()));

        Pipelines::all().for_each(|(shading, program)| _ = pipelines.get(gpu, shading, program));
        gpu.check().unwrap();
    }
}

#[test]
fn another_thread_compiles_every_pipeline_except_on_gl() {
    for (api, compiles) in [(Api::Vulkan, true), (Api::Gl, false)] {
        let renderer = HardwareRenderer::offscreen_on(api).unwrap();
        let device = renderer.device().compiling_ahead().unwrap();
        while device.is_compiling(Shading::Baked) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let compiled =
            [Shading::Classic, Shading::Baked].map(|it| device.shared.pipelines.are_compiled(it));
        assert_eq!(compiled, [compiles; 2]);
    }
}

#[test]
fn steps_ledges_and_opaque_fofs_hide_the_sprites_behind_them() {
    type Obstacle = fn(&mut MapBuilder);
    let obstacles: [(Obstacle, f64, f64); 5] = [
        (|_| (), 0.0, 1.0),
        (|map| _ = map.rectangle([200, -900], [300, 900]).floor(300), 0.0, 0.0),
        (|map| _ = map.rectangle([-100, -900], [600, 900]).floor(190), 0.0, 0.0),
        (
            |map| {
                let under = map.rectangle([200, -900], [300, 900]).id();
                map.solid_fof(under, 120..280);
            },
            180.0,
            0.0,
        ),
        (
            |map| {
                let under = map.rectangle([200, -900], [300, 900]).id();
                map.fof(under, 120..280, TRANSLUCENT_BLOCK, &[128]);
            },
            180.0,
            1.0,
        ),
    ];
    let mut renderer = HardwareRenderer::offscreen().unwrap();
    for (number, (obstacle, height, expected)) in obstacles.into_iter().enumerate() {
        let mut map = MapBuilder::room(4096);
        obstacle(&mut map);
        let (assets, level) = map.build();
        let place = DVec3::new(1200.0, 0.0, height);
        let sprites = [Sprite::new(place, ROOM, assets.sprite_or_stand_in("TREE"), 0)];
        let mut scene = Scene::new(&level, &assets);
        scene.sprites = &sprites;
        let view = View::new(DVec3::Z * 200.0, 0.0).with_size(Size::new(160, 100));

        assert_eq!(count(&mut renderer, &scene, &view, "sprites"), expected, "obstacle {number}");
    }
}

#[test]
fn a_bare_room_covers_each_pixel_once_and_a_second_frame_uploads_little() {
    let (assets, level) = MapBuilder::room(1024).build();
    let (scene, mut renderer) =
        (Scene::new(&level, &assets), HardwareRenderer::offscreen().unwrap());

    let overdraw = count(&mut renderer, &scene, &view(), "overdraw");

    assert!((1.0..1.05).contains(&overdraw), "{overdraw}");
    assert!(count(&mut renderer, &scene, &view(), "uploaded_bytes") < 1024.0);
}
