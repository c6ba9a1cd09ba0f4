mod automatic;
mod companion;
mod keys;

use engine_core::level::SectorId;
use engine_core::load::MapBuilder;

use super::*;

const ROOM: SectorId = MapBuilder::ROOM;
const LAMP: i32 = 9876;
const SPOT: i32 = 9881;
const WORLD: i32 = 9890;

const OWN_LIGHTS: &str = r#"{ "classname" "worldspawn" "_autolight" "0" }"#;

fn lights_of(map: &MapBuilder, sidecar: &str) -> Lights {
    let mut lights = Lights::of_level(&map.build().1);
    lights.add_file("a.ent", sidecar.as_bytes()).unwrap();
    lights
}

fn bake_with(map: &MapBuilder, sidecar: &str) -> Result<(Lightmap, Vec<String>), BakeError> {
    let ((assets, level), rig) = (map.build(), Rig::new(&lights_of(map, sidecar))?);
    Lightmap::bake(Arc::new(Survey::new(&level, &assets)), rig, &Progress::default())
}

fn try_bake(map: &MapBuilder) -> Result<(Lightmap, Vec<String>), BakeError> {
    bake_with(map, OWN_LIGHTS)
}

fn bake(map: &MapBuilder) -> Lightmap {
    try_bake(map).unwrap().0
}

/// The red of all styles on the surface at `point`.
fn red(lightmap: &Lightmap, point: [f32; 3], normal: Vec3) -> f32 {
    lightmap.measure(point.into(), normal).unwrap().iter().map(|reading| reading.rgb.x).sum()
}

fn on_floor(lightmap: &Lightmap, x: f32, y: f32) -> f32 {
    red(lightmap, [x, y, 0.0], Vec3::Z)
}

/// A room with a bright lamp high in the middle, and a sector under it for a FOF.
fn lamp_over_a_block() -> (MapBuilder, SectorId) {
    let mut map = MapBuilder::room(1024);
    map.thing(LAMP, [0, 0]).height(400).set("light", 800);
    let under = map.rectangle([-128, -128], [128, 128]).id();
    (map, under)
}

#[test]
fn only_a_block_that_is_opaque_and_stays_put_casts_a_shadow() {
    const RISING_BLOCK: i32 = 190;
    let light_under = |add: fn(&mut MapBuilder, SectorId)| {
        let (mut map, under) = lamp_over_a_block();
        add(&mut map, under);
        on_floor(&bake(&map), 0.0, 0.0)
    };
    assert_eq!(light_under(|map, under| _ = map.solid_fof(under, 100..132)), 0.0);
    assert_eq!(light_under(|map, under| _ = map.water(under, 100..132)), 200.0);
    assert_eq!(light_under(|map, under| _ = map.fof(under, 100..132, RISING_BLOCK, &[255])), 200.0);
}

#[test]
fn no_light_gets_past_a_thin_floor_or_a_thin_wall() {
    let mut map = MapBuilder::default();
    let house = map.polygon(&[[-301, -207], [-250, 333], [405, 120]]).id();
    map.solid_fof(house, 101..103);
    map.polygon(&[[-303, -207], [-252, 333], [-600, 0]]);
    map.thing(LAMP, [-100, 50]).height(110).set("light", 5000);
    map.thing(WORLD, [0, 0]).set("_extra", 2).set("_soft", 1);
    let lightmap = bake(&map);

    for (tile, surface) in lightmap.layout.tiles.iter().zip(lightmap.lit2.surfaces()) {
        let chart = &lightmap.survey.charts[tile.chart];
        let middle = chart.axes.point(chart.polygons[0].centre()) + chart.axes.normal;
        let is_upstairs = middle.z > 102.0 && chart.sector != SectorId(2);
        assert_eq!(surface.offset.is_some(), is_upstairs, "{:?} at {middle}", chart.owner);
    }
}

#[test]
fn a_floor_has_the_same_light_however_it_is_cut_into_sectors() {
    let (mut whole, under) = lamp_over_a_block();
    whole.solid_fof(under, 100..132);
    let mut cut = whole.clone();
    cut.polygon(&[[150, -300], [137, 280], [420, 33]]);
    let [whole, cut] = [whole, cut].map(|map| bake(&map));

    for x in (130..450).map(|x| x as f32) {
        assert!((on_floor(&whole, x, 20.0) - on_floor(&cut, x, 20.0)).abs() < 0.01, "at {x}");
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let (mut map, under) = lamp_over_a_block();
    map.solid_fof(under, 100..132);
    map.thing(WORLD, [0, 0]).set("_dirt", 1).set("_bounce", 2).set("_lightmapscale", 2);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| [OWN_LIGHTS, ""].map(|keys| bake_with(&map, keys).unwrap().0.lit2))
    });
    assert!(one == five);
}

#[test]
fn each_bounce_brings_more_light_into_a_shadow() {
    let [none, one, two] = [0, 1, 2].map(|bounces| {
        let (mut map, under) = lamp_over_a_block();
        map.solid_fof(under, 100..132);
        map.thing(WORLD, [0, 0]).set("_bounce", bounces).set("_lightmapscale", 2);
        red(&bake(&map), [0.0, 0.0, 100.0], Vec3::NEG_Z)
    });
    assert!(none == 0.0 && one > 2.0 && two > one, "{none} {one} {two}");
}

#[test]
fn an_area_light_and_a_wide_sun_soften_the_edge_of_a_shadow() {
    let half_lit_places = |kind: i32, keys: [(&str, i32); 2]| {
        let mut map = MapBuilder::room(2048);
        map.edit(ROOM).sky();
        let under = map.rectangle([-128, -128], [128, 128]).sky().id();
        map.solid_fof(under, 200..208);
        let light =
            map.thing(kind, [120, 0]).height(400).set("delay", 3).set("_anglescale", 0).id();
        keys.into_iter().for_each(|(key, value)| _ = map.edit(light).set(key, value));
        let lightmap = bake(&map);
        assert!((on_floor(&lightmap, 400.0, 0.0) - 100.0).abs() <= 1.0);
        (0..400).filter(|&x| (5.0..95.0).contains(&on_floor(&lightmap, x as f32, 0.0))).count()
    };
    for (kind, strength, width) in
        [(LAMP, "light", "_deviance"), (WORLD, "_sunlight", "_sunlight_penumbra")]
    {
        let [sharp, soft] =
            [0, 24].map(|size| half_lit_places(kind, [(strength, 200), (width, size)]));
        assert!(sharp <= 16 && soft > 32, "{width}: {sharp} {soft}");
    }
}

#[test]
fn of_five_styles_the_dimmest_is_dropped_with_a_warning() {
    let mut map = MapBuilder::room(256);
    for (style, light) in [(1, 300), (2, 150), (3, 300), (4, 300), (5, 300)] {
        map.thing(LAMP, [0, 0]).height(64).set("style", style).set("light", light);
    }
    let (lightmap, warnings) = try_bake(&map).unwrap();
    let readings = lightmap.measure(Vec3::ZERO, Vec3::Z).unwrap();
    assert_eq!(Vec::from_iter(readings.iter().map(|reading| reading.style)), [1, 3, 4, 5]);
    assert!(warnings[0].contains("more than four light styles"));
}

#[test]
fn a_spot_takes_its_colour_cone_and_reach_from_zdrays_arguments() {
    let mut map = MapBuilder::room(1024);
    map.thing(SPOT, [0, 0]).height(201).set("pitch", 90).args(&[0xFF0000, 10, 20, 200]);
    let lightmap = bake(&map);
    assert_eq!(lightmap.measure(Vec3::ZERO, Vec3::Z).unwrap()[0].rgb, Vec3::new(64.0, 0.0, 0.0));
    assert_eq!(on_floor(&lightmap, 96.0, 0.0), 0.0);
}

#[test]
fn luxels_are_spent_only_on_what_can_be_seen() {
    let mut map = MapBuilder::default();
    let corridor = map.polygon(&[[0, 0], [8000, 8000], [8064, 8000], [64, 0]]).heights(0..64).id();
    map.solid_fof(corridor, -8..8);
    let (assets, level) = map.build();
    let survey = Survey::new(&level, &assets);
    let (layout, _) = Layout::plan(&survey, &Default::default()).unwrap();

    // The floor and the underside are buried, which leaves the top, the ceiling and four walls.
    assert_eq!(survey.charts.len(), 6);
    assert!(layout.luxels() < 500 * 500 / 5, "{}", layout.luxels());
}

#[test]
fn a_vast_map_gets_larger_luxels_unless_it_asks_for_too_many() {
    let mut map = MapBuilder::room(30_000);
    map.thing(LAMP, [0, 0]).height(64);
    assert!(try_bake(&map).unwrap().1[0].contains("the default lightmap scale is 2"));

    map.thing(WORLD, [0, 0]).set("_lightmapscale", 0.0625);
    assert!(matches!(try_bake(&map), Err(BakeError::TooFine { .. })));
}

#[test]
fn a_side_outranks_its_sector_and_a_sector_the_map() {
    let mut map = MapBuilder::room(256);
    map.thing(WORLD, [0, 0]).set("_lightmapscale", 4);
    map.rectangle([0, 0], [64, 64]).set("_lightmapscale", 0.3);
    map.line_at([128, 0]).set_side(engine_core::level::Face::Front, "_lightmapscale", 0.5);
    let shifts = Vec::from_iter(bake(&map).lit2.surfaces().iter().map(|surface| surface.shift));
    let count = |shift| shifts.iter().filter(|&&own| own == shift).count();
    // The side is taller than two tiles.
    assert_eq!([count(2), count(3), count(6)], [2, 6, 5]);
}

#[test]
fn a_bad_value_names_its_thing_and_its_key() {
    let mut map = MapBuilder::room(256);
    map.thing(LAMP, [0, 0]).set("_color", "255 red");
    let message = try_bake(&map).err().unwrap().to_string();
    assert!(
        message.starts_with("MAP01, thing 1: `_color` is \"255 red\", but must be 3 numbers"),
        "{message}"
    );
}

#[test]
fn a_lightmap_does_not_fit_a_map_that_has_changed_shape() {
    let lightmap = bake(&MapBuilder::room(256));
    let load = |map: MapBuilder| {
        let (assets, level) = map.build();
        Lightmap::load(
            Arc::new(Survey::new(&level, &assets)),
            lightmap.rig.clone(),
            lightmap.lit2.clone(),
        )
        .err()
    };
    assert_eq!(load(MapBuilder::room(256)), None);
    assert_eq!(load(MapBuilder::room(300)), Some(Stale::Extents(0)));
    let mut annexed = MapBuilder::room(256);
    annexed.rectangle([512, 0], [600, 64]);
    assert!(load(annexed).is_some());
}
