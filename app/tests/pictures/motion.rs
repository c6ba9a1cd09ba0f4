//! A renderer that has followed a level's changes draws what a new one would.

use engine_core::level::{FofFlags, FofId, Level, PolyobjectId, SectorId};
use engine_core::load::MapBuilder;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Renderer, Scene};
use render_gl::HardwareRenderer;
use render_soft::SoftRenderer;

use crate::studio::*;

type Change<'a> = &'a dyn Fn(&mut Level);

#[test]
fn each_kind_of_change_shows_in_the_next_picture() {
    let mut map = MapBuilder::room(1024);
    let step = map.rectangle([150, -200], [250, -100]).floor(16).walls(GREEN.name).id();
    let under = map.rectangle([150, -50], [300, 50]).flats("STRIPES").id();
    map.edit(MapBuilder::ROOM).flats("STRIPES");
    let bridge = map.solid_fof(under, 60..80).flats("STRIPES").walls("STRIPES").light(128).id();
    let lamp = map.control().light(200).id();
    let step_tag = map.tag_of(step);
    map.special(lamp, 600, &[step_tag, 0]);
    map.polyobject(1, [300, 200], 40, 0..64);
    let wall = map.line_at([512, 0]).id();
    let mut studio = Studio::new(&map);
    let blue = studio.assets.wall_texture(BLUE.name);
    let dressing = |level: &Level, control: SectorId| {
        level.lines[level.fofs[level.sectors[control].controlled_fofs[0]].line].front
    };

    let changes: [(&str, Change); 13] = [
        ("a floor scrolls", &|level| level.sectors[under].floor.offset.x = Fixed::from(256)),
        ("a FOF's top scrolls", &|level| level.sectors[bridge].ceiling.offset.x = Fixed::from(256)),
        ("a floor rises", &|level| level.sectors[step].floor.height = Fixed::from(50)),
        ("a FOF rises", &|level| level.sectors[bridge].ceiling.height = Fixed::from(95)),
        ("its shadow darkens", &|level| level.sectors[bridge].light = 40),
        ("borrowed light dims", &|level| level.sectors[lamp].light = 60),
        ("it is lent to another floor", &|level| {
            level.sectors[MapBuilder::ROOM].floor.light_source = Some(lamp);
        }),
        ("and brightens there", &|level| level.sectors[lamp].light = 200),
        ("a wall is repainted", &|level| {
            let side = level.lines[wall].front;
            level.sides[side].middle.texture = Some(blue);
        }),
        ("a FOF's side scrolls", &|level| {
            let side = dressing(level, bridge);
            level.sides[side].middle.offset.x = Fixed::from(220);
        }),
        ("a FOF fades", &|level| {
            let fof = &mut level.fofs[FofId(0)];
            (fof.flags, fof.alpha) = (fof.flags | FofFlags::TRANSLUCENT, 100);
        }),
        ("it vanishes", &|level| level.fofs[FofId(0)].flags.remove(FofFlags::EXISTS)),
        ("a polyobject slides", &|level| {
            level.move_polyobject(PolyobjectId(0), FixedVec2::from_int(-60, -80))
        }),
    ];

    let view = view([0, 0, 120], 0.0).with_pitch(-10.0);
    let mut fresh: [Box<dyn Renderer>; 2] = [
        Box::new(SoftRenderer::new(None).unwrap()),
        Box::new(HardwareRenderer::offscreen().unwrap()),
    ];
    let mut before = studio.shoot(&view, &[]);
    for (what, change) in changes {
        change(&mut studio.level);
        let after = studio.shoot(&view, &[]);

        // To a renderer, a clone is another level.
        let copy = studio.level.clone();
        for (index, renderer) in fresh.iter_mut().enumerate() {
            let expected = renderer.capture(&Scene::new(&copy, &studio.assets), &view).unwrap();
            assert_ne!(after.frames[index], before.frames[index], "{what}");
            assert_eq!(after.frames[index], expected, "{what}; {}", after.save());
        }
        before = after;
    }
}

#[test]
fn a_change_behind_the_eye_shows_when_it_turns_or_in_its_skybox() {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::ROOM).sky().ceiling(60);
    let step = map.rectangle([-300, -100], [-200, 100]).sky().walls(GREEN.name).id();
    map.rectangle([-4000, -1000], [-2000, 1000]).sky();
    let tower = map.rectangle([-2800, -200], [-2700, 200]).sky().walls(RED.name).id();
    map.thing(780, [-3200, 0]).height(20);
    let mut studio = Studio::new(&map);
    let [ahead, behind] = [0.0, 180.0].map(|angle| view([0, 0, 20], angle));
    studio.shoot(&ahead, &[]);

    studio.level.sectors[step].floor.height = Fixed::from(40);
    studio.level.sectors[tower].floor.height = Fixed::from(300);

    studio.shoot(&ahead, &[]).assert_at([400, 0, 150], studio.seen(&[RED]));
    studio.shoot(&behind, &[]).assert_at([-200, 0, 30], studio.seen(&[GREEN]));
}

#[test]
fn what_changes_round_a_corner_shows_once_any_of_it_can() {
    let mut map = MapBuilder::default();
    let corridor = [[-100, -100], [-100, 100], [400, 100], [400, 900], [600, 900], [600, -100]];
    map.polygon(&corridor);
    let alcove = map.rectangle([410, 170], [430, 190]).id();
    let step = map.rectangle([450, 600], [550, 700]).walls(GREEN.name).id();
    map.polyobject(1, [500, 400], 20, 0..64);
    let mut studio = Studio::new(&map);
    let [hidden, near] = [view([0, 0, 41], 0.0), view([500, 0, 100], 90.0)];
    let mut wide = studio.card(RED, [420, 180, 0]);
    wide.scale.x = 8.0;
    let lit = studio.shoot(&hidden, &[wide]).count(studio.seen(&[RED]));

    studio.level.sectors[alcove].light = 0;
    studio.level.sectors[step].floor.height = Fixed::from(90);
    studio.level.move_polyobject(PolyobjectId(0), FixedVec2::from_int(70, -200));

    assert!(lit.iter().all(|&pixels| pixels > 100), "{lit:?}");
    assert_eq!(studio.shoot(&hidden, &[wide]).count(studio.seen(&[RED])), [0; 2]);
    let followed = studio.shoot(&near, &[]);
    followed.assert_at([500, 600, 80], studio.seen(&[GREEN]));
    studio.level = studio.level.clone();
    assert_eq!(followed.frames, studio.shoot(&near, &[]).frames);
}
