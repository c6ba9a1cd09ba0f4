//! Baked light and cast shadows, which only the hardware renderer draws.

mod casters;

use std::sync::Arc;

use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::level::Level;
use engine_core::load::MapBuilder;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Frame, Glow, Renderer, Scene, Size, Sprite, View};
use glam::{DVec2, DVec3};
use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};
use render_gl::{Api, BakedLighting, BakedSettings, HardwareRenderer};

use crate::studio::{self, RED, art};

const LAMP: i32 = 9876;
const WORLD: i32 = 9890;

/// A baked level, seen from the south and from well above, with a true pitch.
struct Set {
    assets: Assets,
    level: Level,
    lightmap: Arc<Lightmap>,
    renderer: HardwareRenderer,
    settings: BakedSettings,
    view: View,
    time: u32,
}

impl Set {
    fn new(map: &MapBuilder) -> Self {
        Self::with_lumps(map, art())
    }

    fn with_lumps(map: &MapBuilder, lumps: Vec<(String, Vec<u8>)>) -> Self {
        let mut files = Files::new();
        files.add_folder("art", lumps);
        let (assets, loaded) = map.load(files).unwrap();
        let (level, progress) = (loaded.level, Progress::default());
        let mut lights = Lights::of_level(&level);
        lights.set("the test", "_autolight", "0");
        let rig = Rig::new(&lights).unwrap();
        let lightmap = Lightmap::bake(Arc::new(Survey::new(&level, &assets)), rig, &progress);
        Self {
            lightmap: Arc::new(lightmap.unwrap().0),
            renderer: HardwareRenderer::offscreen().unwrap(),
            settings: BakedSettings::default(),
            view: studio::view([0, -300, 300], 90.0).with_pitch(-45.0),
            time: 0,
            assets,
            level,
        }
    }

    /// A red square, 32 units each way, that casts a shadow.
    fn caster(&self, [x, y, z]: [i32; 3]) -> Sprite {
        let (sector, card) =
            (self.level.sector_at(FixedVec2::from_int(x, y)), self.assets.sprite("CARD"));
        let mut sprite =
            Sprite::new(DVec3::from([x, y, z].map(f64::from)), sector, card.unwrap(), 0);
        (sprite.scale, sprite.height, sprite.shadow_scale, sprite.identity) =
            (DVec2::splat(0.5), 32.0, 1.0, 1);
        sprite
    }

    fn shoot(&mut self, sprites: &[Sprite]) -> Shot {
        let lighting = BakedLighting::new(self.lightmap.clone(), self.settings);
        let mut scene = Scene::new(&self.level, &self.assets);
        (scene.sprites, scene.time) = (sprites, self.time);
        scene.lighting = Some(&lighting);
        Shot(self.renderer.capture(&scene, &self.view).unwrap(), self.view)
    }
}

struct Shot(Frame, View);

impl Shot {
    /// The colour at a point of the level, for a view that faces north with a field of 90°.
    fn colour(&self, point: [i32; 3]) -> [u8; 3] {
        let Self(frame, view) = self;
        let offset = DVec3::from(point.map(f64::from)) - view.eye;
        let ahead =
            DVec2::from_angle(-view.pitch.to_radians()).rotate(DVec2::new(offset.y, offset.z));
        let half = DVec2::new(view.size.width().into(), view.size.height().into()) / 2.0;
        let pixel = (half + DVec2::new(offset.x, -ahead.y) * half.x / ahead.x).round().as_uvec2();
        frame.pixel(pixel.x, pixel.y)
    }

    fn at(&self, point: [i32; 3]) -> f64 {
        self.colour(point)[1].into()
    }

    /// Whether a point is much darker than it is in `plain`. If not, it must be just the same.
    #[track_caller]
    fn is_shaded(&self, plain: &Self, point: [i32; 3]) -> bool {
        let (now, before) = (self.at(point), plain.at(point));
        assert!(now < 0.8 * before || now == before, "{point:?} went from {before} to {now}");
        now != before
    }
}

/// A lamp whose light does not fall off.
fn lamp(map: &mut MapBuilder, [x, y, z]: [i32; 3], name: &str) -> engine_core::level::ThingId {
    map.thing(LAMP, [x, y]).height(z).set("delay", 3).set("light", 250).set("targetname", name).id()
}

const EAST: [i32; 3] = [28, 0, 0];
const WEST: [i32; 3] = [-28, 0, 0];

#[test]
fn a_shadow_points_away_from_its_lamp_and_swings_to_the_next_over_the_lerp_time() {
    let mut map = MapBuilder::room(1024);
    lamp(&mut map, [-300, 0, 80], "west");
    let east = lamp(&mut map, [300, 0, 80], "east");
    map.edit(east).set("spawnflags", 1);
    let mut set = Set::new(&map);
    set.settings.shadows.swing_time = 20.0 / 35.0;
    let caster = [set.caster([0, 0, 0])];
    let [plain, shot] = [set.shoot(&[]), set.shoot(&caster)];
    assert_eq!([WEST, EAST].map(|side| shot.is_shaded(&plain, side)), [false, true]);

    ["west", "east"].iter().for_each(|name| set.level.light_switches.toggle(name));
    let swing = [0, 10, 20].map(|time| {
        set.time = time;
        set.shoot(&caster)
    });
    let plain = set.shoot(&[]);
    let sides = swing.map(|shot| [WEST, EAST].map(|side| shot.is_shaded(&plain, side)));
    assert_eq!(sides, [[false, true], [false, false], [true, false]]);
}

#[test]
fn a_shadow_stops_at_the_block_that_its_caster_stands_on() {
    const RISING_BLOCK: i32 = 190;
    for kind in [100, RISING_BLOCK] {
        let mut map = MapBuilder::room(1024);
        let under = map.rectangle([-64, -24], [96, 64]).id();
        map.fof(under, 40..44, kind, &[255]);
        lamp(&mut map, [-200, 0, 300], "");
        map.thing(LAMP, [0, -200]).height(20).set("delay", 3).set("light", 150);
        map.thing(WORLD, [0, 0]).set("_shadow_distance", 300);
        let mut set = Set::new(&map);
        let [plain, shot] = [set.shoot(&[]), set.shoot(&[set.caster([0, 0, 44])])];

        assert!(shot.is_shaded(&plain, [10, -10, 44]));
        assert!(
            (0..60).all(|x| !shot.is_shaded(&plain, [x, -8, 0])),
            "under a block of type {kind}"
        );
    }
}

#[test]
fn nothing_is_darkened_twice() {
    let mut map = MapBuilder::room(1024);
    lamp(&mut map, [-300, 0, 80], "");
    map.thing(WORLD, [0, 0])
        .set("light", 120)
        .set("_addmin", 1)
        .set("_shadow_color", "0 0 0")
        .set("_shadow_distance", 1000);
    let mut set = Set::new(&map);
    let (one, mut other) = (set.caster([0, 0, 0]), set.caster([0, 0, 0]));
    other.identity = 2;
    let [single, double] = [set.shoot(&[one]), set.shoot(&[one, other])];

    assert_eq!(single.0, double.0);
    let mut unlit = MapBuilder::room(1024);
    unlit.thing(WORLD, [0, 0]).set("light", 120);
    let minlight = Set::new(&unlit).shoot(&[]).at(EAST);
    assert!((single.at(EAST) - minlight).abs() <= 4.0, "{} against {minlight}", single.at(EAST));
}

#[test]
fn the_console_can_turn_lamps_shadows_off_and_show_their_lights() {
    let mut map = MapBuilder::room(1024);
    lamp(&mut map, [-300, 0, 80], "");
    let mut set = Set::new(&map);
    let (caster, plain) = ([set.caster([0, 0, 0])], set.shoot(&[]));

    set.settings.shadows.debug = true;
    assert_eq!(set.shoot(&caster).colour([-150, 0, 40]), [255, 255, 0]);
    (set.settings.shadows.debug, set.settings.shadows.from_lamps) = (false, false);
    assert!(!set.shoot(&caster).is_shaded(&plain, EAST));
}

#[test]
fn two_styles_on_one_floor_change_with_the_time() {
    let mut map = MapBuilder::room(1024);
    for (style, colour) in [(4, "255 0 0"), (9, "0 0 255")] {
        map.thing(LAMP, [0, 0]).height(100).set("style", style).set("_color", colour);
    }
    let mut set = Set::new(&map);
    set.settings.only_light = true;
    // Letters 0, 1, 8 and 9 of `mamama…` and of `aaaaaaaazzzzzzzz`.
    let colours = [0, 4, 28, 32].map(|time| {
        set.time = time;
        set.shoot(&[]).colour([0, 0, 0])
    });
    assert_eq!(colours, [[103, 0, 0], [0, 0, 0], [103, 0, 215], [0, 0, 215]]);
}

#[test]
fn a_bump_is_lit_on_the_side_that_its_light_comes_from() {
    // The west half of each 64 units leans west, and the east half east.
    let folder = tempfile::tempdir().unwrap();
    let ridge = Frame::from_fn(Size::new(2, 1), |x, _| [if x == 0 { 50 } else { 206 }, 128, 230]);
    ridge.save(folder.path().join("ridge.png")).unwrap();
    let mut lumps = art();
    lumps.push((
        "Normals/floor.png".into(),
        std::fs::read(folder.path().join("ridge.png")).unwrap(),
    ));

    for side in [-1, 1] {
        let mut map = MapBuilder::room(1024);
        lamp(&mut map, [400 * side, 0, 300], "");
        let shot = Set::with_lumps(&map, lumps.clone()).shoot(&[]);
        let [towards, away] = [side, -side].map(|lean| shot.at([32 + 16 * lean, 0, 0]));
        assert!(towards > 2.0 * away, "{towards} against {away}");
    }
}

#[test]
fn a_sealed_room_is_black_and_the_floor_outside_has_no_seam() {
    let mut map = MapBuilder::room(2048);
    map.edit(MapBuilder::ROOM).sky();
    let walls = map.polygon(&[[395, -405], [420, 305], [905, 290], [880, -420]]).sky().id();
    map.solid_fof(walls, 0..200);
    let room = map.polygon(&[[398, -402], [423, 302], [902, 287], [877, -417]]).sky().id();
    map.solid_fof(room, 198..200);
    map.polygon(&[[-130, -90], [-20, 170], [110, -35]]).sky();
    map.thing(LAMP, [0, 0]).height(250).set("light", 600);
    map.thing(WORLD, [0, 0]).set("_sunlight", 100).set("_sun_mangle", "20 -40 0");
    let mut set = Set::new(&map);

    let shot = set.shoot(&[]);
    let row = Vec::from_iter((-200..200).step_by(2).map(|x| shot.at([x, 0, 0])));
    assert!(
        row[0] > 50.0 && row.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 2.0),
        "{row:?}"
    );

    for (angle, pitch) in [(0.0, 0.0), (90.0, 50.0), (180.0, -50.0), (270.0, 0.0), (135.0, 85.0)] {
        set.view = studio::view([650, 0, 100], angle).with_pitch(pitch);
        assert!(set.shoot(&[]).0.pixels().iter().all(|&pixel| pixel == [0; 3]), "at {angle}°");
    }
}

#[test]
fn a_lightmap_follows_its_sectors_light_and_its_platforms_height() {
    let mut map = MapBuilder::room(1024);
    let under = map.rectangle([-100, 0], [100, 100]).id();
    let control = map.fof(under, 0..96, 190, &[255]).id();
    map.thing(LAMP, [0, -40]).height(90).set("light", 200);
    let mut set = Set::new(&map);
    (set.settings.only_light, set.view) = (true, studio::view([0, -300, 100], 90.0));
    let before = set.shoot(&[]);

    let block = &mut set.level.sectors[control];
    (block.floor.height, block.ceiling.height) = (Fixed::from(64), Fixed::from(160));
    let raised = set.shoot(&[]);
    assert!(before.at([0, 0, 80]) > before.at([0, 0, 16]) + 10.0);
    assert!(
        [16, 80].iter().all(|z| (raised.at([0, 0, z + 64]) - before.at([0, 0, *z])).abs() <= 1.0)
    );

    set.level.sectors[MapBuilder::ROOM].light = 152;
    let ratio = set.shoot(&[]).at([0, -40, 0]) / before.at([0, -40, 0]);
    assert!((0.65..0.72).contains(&ratio), "{ratio}");
}

#[test]
fn an_object_eases_into_the_light_around_it_and_can_carry_its_own() {
    let mut map = MapBuilder::room(1024);
    lamp(&mut map, [0, 0, 300], "roof");
    let mut set = Set::new(&map);
    let (mut object, middle) = (set.caster([0, 0, 0]), [0, 0, 16]);
    let full = set.assets.colours(None).palette(0)[usize::from(RED.index)][0];
    assert!(set.shoot(&[object]).colour(middle)[0].abs_diff(full) < 8);

    set.level.light_switches.set("roof", false);
    let reds = [1, 4, 30].map(|time| {
        set.time = time;
        set.shoot(&[object]).colour(middle)[0]
    });
    assert!(reds[0] > full / 4 * 3 && reds[1] < reds[0] && reds[2] < full / 4, "{reds:?}");

    object.glow = Some(Glow::new([0, 255, 0], 150.0));
    let shot = set.shoot(&[object]);
    let [red, green, _] = shot.colour([50, 0, 0]);
    assert!(red == 0 && green > 30 && shot.at([200, 0, 0]) == 0.0 && shot.at(middle) > 200.0);
}

#[test]
fn gl_draws_what_vulkan_does() {
    let mut map = MapBuilder::room(1024);
    let pool = map.rectangle([60, -100], [300, 200]).id();
    map.water(pool, 0..40);
    lamp(&mut map, [300, 0, 80], "");
    let mut set = Set::new(&map);
    let [vulkan, gl] = [Api::Vulkan, Api::Gl].map(|api| {
        set.renderer = HardwareRenderer::offscreen_on(api).unwrap();
        set.shoot(&[set.caster([0, 0, 0])]).0
    });
    assert!(engine_core::render::Comparison::new(&vulkan, &gl).percent() > 99.9);
}
