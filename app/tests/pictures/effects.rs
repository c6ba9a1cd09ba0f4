//! Splats, weather, palettes and what is done to the finished view.

use engine_core::graphics::Blend;
use engine_core::level::{Face, Weather};
use engine_core::load::MapBuilder;
use engine_core::math::Angle;
use engine_core::render::{Frame, Ink, Overlay, Splat, SplatSurface, SpriteShape};
use glam::{DVec2, DVec3, IVec2, UVec2};

use crate::studio::*;

fn striped_room() -> Studio {
    let mut map = MapBuilder::room(2048);
    map.edit(MapBuilder::ROOM).walls("STRIPES");
    Studio::new(&map)
}

#[test]
fn splats_lie_on_walls_and_floors_and_stop_at_the_end_of_their_line() {
    let mut map = MapBuilder::room(2048);
    map.rectangle([200, 0], [300, 100]).floor(128);
    let wall = map.line_at([200, 50]).id();
    let mut studio = Studio::new(&map);
    let patch = |colour| {
        let card = studio.card(colour, [0; 3]);
        studio.assets.sprite_frame(card.sprite, card.frame).seen_from(Angle::ZERO).0
    };
    let splats = [
        Splat::new(DVec3::new(190.0, 10.0, 60.0), SplatSurface::Wall(wall, Face::Back), patch(RED)),
        Splat::new(
            DVec3::new(140.0, -50.0, 9.0),
            SplatSurface::Floor(MapBuilder::ROOM),
            patch(GREEN),
        ),
    ];

    let shots = studio.shoot_with(&view([0, 0, 60], 0.0), |mut scene| {
        scene.splats = &splats;
        scene
    });

    shots.assert_at([200, 20, 60], studio.seen(&[RED]));
    shots.assert_at([200, -10, 60], studio.seen(&[WALL]));
    shots.assert_at([140, -50, 0], studio.seen(&[GREEN]));
}

#[test]
fn rain_and_snow_fall_under_the_sky_and_not_under_a_roof() {
    for (open, weather) in [(true, Weather::Rain), (true, Weather::Snow), (false, Weather::Rain)] {
        let mut map = MapBuilder::room(2048);
        if open {
            map.edit(MapBuilder::ROOM).sky();
        }
        let mut studio = Studio::new(&map);
        let [clear, now, later] =
            [(Weather::Clear, 0), (weather, 0), (weather, 5)].map(|(weather, time)| {
                let shots = studio.shoot_with(&view([0, 0, 41], 30.0), |mut scene| {
                    (scene.weather, scene.time) = (weather, time);
                    scene
                });
                shots.frames
            });

        for renderer in 0..2 {
            assert_eq!(now[renderer] != clear[renderer], open, "{weather:?}");
            assert_eq!(now[renderer] != later[renderer], open, "{weather:?}");
        }
    }
}

#[test]
fn under_water_each_row_sways_by_up_to_five_pixels() {
    let (mut studio, view) = (striped_room(), view([0, 0, 256], 10.0));
    let still = studio.shoot(&view, &[]);

    let swaying = studio.shoot_with(&view, |mut scene| {
        (scene.effects.underwater, scene.time) = (true, 3);
        scene
    });

    for (still, swaying) in still.frames.iter().zip(&swaying.frames) {
        let expected = Frame::from_fn(view.size, |x, y| {
            let sway = 5.0 * (std::f64::consts::TAU * f64::from(128 * 3 + 22 * y) / 8192.0).sin();
            still.pixel(x.saturating_add_signed(sway.floor() as i32).min(319), y)
        });
        assert_ne!(swaying, still);
        assert_eq!(swaying, &expected);
    }
}

#[test]
fn a_camera_that_leans_right_has_the_floor_on_its_right() {
    let shots = striped_room().shoot_with(&view([0, 0, 256], 0.0), |mut scene| {
        scene.effects.roll = engine_core::math::Angle::DEG_90;
        scene
    });

    for frame in &shots.frames {
        let found = [0, 319].map(|x| frame.pixel(x, 100));
        assert_eq!(found, [CEILING, FLOOR].map(|layer| striped_room().seen(&[layer])));
    }
}

#[test]
fn a_flipped_view_is_upside_down_and_its_overlay_is_not() {
    let (mut studio, mut overlay) = (striped_room(), Overlay::default());
    overlay.paint(IVec2::new(-5, -5), UVec2::splat(20), Ink::Colour(GREEN.index), Blend::OPAQUE);
    overlay.paint(IVec2::new(10, 10), UVec2::splat(20), Ink::Colour(YELLOW.index), HALF);

    let shots = studio.shoot_with(&view([0, 0, 256], 0.0), |mut scene| {
        (scene.effects.flipped, scene.overlay) = (true, overlay.quads());
        scene
    });

    for frame in &shots.frames {
        let found = [(0, 0), (12, 12), (20, 20), (160, 199)].map(|(x, y)| frame.pixel(x, y));
        let expected: [&[_]; 4] = [&[GREEN], &[GREEN, YELLOW], &[FLOOR, YELLOW], &[CEILING]];
        assert_eq!(found, expected.map(|layers| studio.seen(layers)));
    }
}

#[test]
fn a_flash_shows_another_palette() {
    let mut studio = striped_room();
    let flashed = studio.assets.colours(None).palette(1)[usize::from(FLOOR.index)];

    let shots = studio.shoot_with(&view([0, 0, 41], 0.0), |mut scene| {
        scene.effects.flash = 1;
        scene
    });

    assert_ne!(flashed, studio.seen(&[FLOOR]));
    shots.assert_at([100, 0, 0], flashed);
}

#[test]
fn a_level_may_have_its_own_palette() {
    let mut lumps = art();
    lumps.push(("PAL0006".into(), (0..14 * 256).flat_map(|index| [index as u8, 1, 2]).collect()));
    lumps.push(("CLM0006".into(), (0..32 * 256).map(|index| index as u8).collect()));
    let mut studio = Studio::with_lumps(&MapBuilder::room(512), lumps);
    let view = view([0, 0, 41], 0.0);
    studio.shoot(&view, &[]).assert_at([100, 0, 0], studio.seen(&[FLOOR]));

    studio.level.header.palette = Some(6);

    studio.shoot(&view, &[]).assert_at([100, 0, 0], [FLOOR.index, 1, 2]);
}

#[test]
fn a_colormap_may_be_a_lump() {
    let mut lumps = art();
    lumps.push(("ALLGREEN".into(), vec![GREEN.index; 32 * 256]));
    let mut studio = Studio::with_lumps(&MapBuilder::room(512), lumps);
    let colormap = studio.assets.colormap_from_lump("ALLGREEN").unwrap().unwrap();

    studio.level.sectors[MapBuilder::ROOM].colormap = Some(studio.level.colormaps.push(colormap));

    studio.shoot(&view([0, 0, 41], 0.0), &[]).assert_only(&[studio.seen(&[GREEN])]);
}

#[test]
fn a_sprite_takes_its_objects_colour() {
    let mut studio = striped_room();
    let mut card = studio.card(RED, [100, 0, 10]);
    let mut table = engine_core::graphics::IDENTITY;
    table[usize::from(RED.index)] = YELLOW.index;
    card.recolour = Some(studio.assets.remap_id(&table));

    studio.shoot(&view([0, 0, 41], 0.0), &[card]).assert_at([100, 0, 41], studio.seen(&[YELLOW]));
}

#[test]
fn a_floor_sprite_can_be_tilted_towards_the_eye() {
    let mut studio = striped_room();
    let mut card = studio.card(RED, [100, 0, 36]);
    (card.shape, card.tilt) = (SpriteShape::Floor, DVec2::X);

    studio.shoot(&view([0, 0, 41], 0.0), &[card]).assert_at([116, 0, 52], studio.seen(&[RED]));
}

#[test]
fn a_stamp_is_mirrored_and_recoloured_and_a_fade_remaps_what_is_behind_it() {
    let halves = crate::studio::patch(2, 2, [0; 2], |x| [RED, GREEN][usize::from(x)].index);
    let mut lumps = crate::studio::art();
    lumps.push(("HALVES".to_owned(), halves));
    let mut studio = Studio::with_lumps(&MapBuilder::room(1024), lumps);
    let mut table = engine_core::graphics::IDENTITY;
    table[usize::from(RED.index)] = YELLOW.index;
    let (remap, mut overlay) = (studio.assets.remap_id(&table), Overlay::default());
    let zoom = engine_core::math::FixedVec2::from_int(8, 8);
    let plain = engine_core::render::Stamp::new(studio.assets.graphic("HALVES").unwrap(), zoom);
    let mut changed = plain;
    (changed.is_mirrored, changed.remap) = (true, Some(remap));
    overlay.paint(IVec2::ZERO, UVec2::splat(16), Ink::Stamp(plain), Blend::OPAQUE);
    overlay.paint(IVec2::new(16, 0), UVec2::splat(16), Ink::Stamp(changed), Blend::OPAQUE);
    overlay.paint(IVec2::ZERO, UVec2::new(4, 16), Ink::Fade { remap, colour: 31 }, HALF);

    let shots = studio.shoot_with(&view([0, 0, 256], 0.0), |mut scene| {
        scene.overlay = overlay.quads();
        scene
    });

    for frame in &shots.frames {
        let expected = [YELLOW, RED, GREEN, GREEN, YELLOW].map(|colour| studio.seen(&[colour]));
        assert_eq!([3, 7, 8, 23, 24].map(|x| frame.pixel(x, 15)), expected);
    }
}
