use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::archive::{Files, write_wad};
use crate::math::{Angle, Fixed};

fn try_assets(lumps: &[(&str, &[u8])]) -> Result<Assets, AssetError> {
    let mut files = Files::new();
    files.add_folder("mod", lumps.iter().copied());
    Assets::new(files)
}

fn assets(lumps: &[(&str, &[u8])]) -> Assets {
    try_assets(lumps).unwrap()
}

/// A patch one pixel wide, from its posts.
fn column(height: i16, posts: &[(u8, &[u8])]) -> Vec<u8> {
    let mut bytes = [1, height, 0, 0, 12, 0].map(i16::to_le_bytes).concat();
    for (top, pixels) in posts {
        bytes.extend([&[*top, pixels.len() as u8, 0], *pixels, &[0]].concat());
    }
    bytes.push(255);
    bytes
}

fn dot(index: u8) -> Vec<u8> {
    column(1, &[(0, &[index])])
}

/// A PNG of one row, with the offsets 3 and -2.
fn png_row(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    let offsets = [3, -2].map(i32::to_be_bytes).concat();
    writer.write_chunk(png::chunk::ChunkType(*b"grAb"), &offsets).unwrap();
    writer.write_image_data(pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
    bytes
}

fn wall(assets: &mut Assets, name: &str) -> Picture {
    let id = assets.wall_texture(name);
    assets.texture(id).clone()
}

fn graphic(bytes: &[u8]) -> Picture {
    let assets = assets(&[("PIC", bytes)]);
    assets.patch(assets.graphic("pic").unwrap()).clone()
}

/// The first pixel of a sprite's frame from one side, and whether it is mirrored.
fn seen(assets: &Assets, sprite: SpriteId, frame: u8, degrees: f64) -> (u8, bool) {
    let relative = Angle::from_degrees_f64(degrees);
    let (patch, mirrored) = assets.sprite_frame(sprite, frame).seen_from(relative);
    (assets.patch(patch).pixels()[0], mirrored)
}

#[test]
fn posts_of_a_tall_patch_count_from_the_one_before() {
    let picture = graphic(&column(400, &[(254, &[7]), (100, &[8])]));
    let painted = (0..400).filter(|&y| picture.pixels()[y] != HOLE);
    assert_eq!(Vec::from_iter(painted), [254, 354]);
}

#[test]
fn a_png_takes_nearest_colours_and_only_alpha_0_is_a_hole() {
    let picture = graphic(&png_row(&[[1, 0, 1, 255], [255, 255, 255, 1], [9, 9, 9, 0]]));
    assert_eq!((picture.pixels(), picture.origin()), (&[31, 0, HOLE][..], [3, -2]));
}

#[test]
fn raw_pictures_come_in_five_modes() {
    let pixels: [&[u8]; 5] = [&[40], &[255], &[255, 0], &[0, 0, 0], &[255; 4]];
    for ((mode, pixel), index) in (0..).zip(pixels).zip([40, 0, HOLE, 31, 0]) {
        assert_eq!(graphic(&[&[1, 0, 0, mode, 1, 0, 0, 0], pixel].concat()).pixels(), [index]);
    }
}

#[test]
fn a_raw_picture_that_starts_with_clear_rows_is_not_taken_for_a_patch() {
    let mut bytes = [&[64, 0, 0, 4, 64, 0, 0, 0], &[0; 64 * 64 * 4][..]].concat();
    *bytes.last_mut().unwrap() = 255;
    let picture = graphic(&bytes);
    assert_eq!((picture.height(), &picture.column(63)[62..]), (64, &[HOLE, 31][..]));
}

#[test]
fn a_map_outside_its_folder_is_not_passed_over_in_silence() {
    let warnings = assets(&[("Maps/MAP01.wad", b""), ("MAP02.wad", b"")]).take_warnings();
    assert_eq!(warnings, ["mod: MAP02.wad is not read: only maps are, as Maps/MAPxx.wad"]);
    let warnings = assets(&[("Maps/THINGS", b""), ("Maps/MAP01", b"")]).take_warnings();
    assert_eq!(warnings, ["mod: Maps/MAP01 is not read: only maps are, as Maps/MAPxx.wad"]);
}

#[test]
fn a_plane_prefers_the_flat_and_a_wall_the_last_of_any_kind() {
    let mut assets = assets(&[("Textures/MUD", &dot(9)), ("Flats/mud.raw", &[1, 2, 3, 4])]);
    let flat = assets.flat("Mud");
    assert_eq!(assets.texture(flat).pixels(), [1, 3, 2, 4]);
    assert_eq!(wall(&mut assets, "Mud").pixels(), [9]);
}

#[test]
fn patches_are_painted_in_order_flipped_and_clipped() {
    let text = b"WallTexture WALL, 1, 4 { Patch A, 0, -1  Patch A, 0, 1 { FlipY } }";
    let mut assets = assets(&[("TEXTURES", text), ("Patches/A", &column(2, &[(0, &[5, 6])]))]);
    assert_eq!(wall(&mut assets, "WALL").pixels(), [6, 6, 5, HOLE]);
}

#[test]
fn a_translucent_patch_shows_only_over_painted_pixels() {
    let text = b"Texture T, 1, 2 { Patch B, 0, 0  Patch W, 0, 0 { Style Translucent Alpha 0.5 } }";
    let white = column(2, &[(0, &[0, 0])]);
    let mut assets = assets(&[("TEXTURES", text), ("B", &dot(31)), ("W", &white)]);
    assert_eq!(wall(&mut assets, "T").pixels(), [assets.colours(None).nearest([127; 3]), HOLE]);
}

#[test]
fn a_syntax_error_names_the_file_the_lump_and_the_line() {
    let error = try_assets(&[("TEXTURES.txt", b"\r\nTexture A, 64 64")]).unwrap_err();
    assert_eq!(error.to_string(), "mod: TEXTURES.txt, line 2: expected `,`, but found `64`");
}

#[test]
fn an_animation_runs_through_the_list_and_not_the_alphabet() {
    let text = b"Flat Z Range B Tics 4";
    let mut assets =
        assets(&[("ANIMDEFS", text), ("Flats/Z", &[1]), ("Flats/A", &[2]), ("Flats/B", &[3])]);
    let flat = assets.flat("A");
    let shown = [0, 4, 5, 9].map(|time| assets.texture_name(assets.animated(flat, time)));
    assert_eq!(shown, ["A", "A", "B", "Z"]);
}

#[test]
fn doom_textures_come_from_texture1_and_index_255_is_a_colour() {
    let numbers = [0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0].map(i16::to_le_bytes).concat();
    let texture1 = [&b"\x01\0\0\0\x08\0\0\0BRICK\0\0\0"[..], &numbers].concat();
    let names = b"\x01\0\0\0w1\0\0\0\0\0\0".to_vec();
    let mut wad = write_wad([("TEXTURE1", texture1), ("PNAMES", names), ("W1", dot(255))]);
    wad[0] = b'I';
    let mut files = Files::new();
    files.add_bytes("doom.wad", wad).unwrap();
    let mut assets = Assets::new(files).unwrap();

    let picture = wall(&mut assets, "BRICK");
    assert_eq!((picture.pixels().len(), picture.has_holes()), (1, false));
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn missing_art_differs_by_name_and_is_reported_once() {
    let mut assets = assets(&[]);
    let walls = ["ROCK1", "ROCK2", "WATER", "rock1"].map(|name| wall(&mut assets, name));
    let (fence, sky) = (assets.middle_texture("ROCK1"), assets.flat("F_SKY1"));

    assert_eq!(HashSet::<_>::from_iter(walls.iter().map(Picture::pixels)).len(), 3);
    assert!(!walls[0].has_holes() && assets.texture(fence).has_holes() && assets.is_sky(sky));
    let summary = "stand-ins are drawn for art that no loaded file has: ROCK1, ROCK2, WATER";
    assert_eq!(assets.take_warnings(), [summary]);
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn a_missing_wall_is_as_large_as_redwall() {
    let picture = wall(&mut assets(&[("Textures/REDWALL", &column(72, &[]))]), "NOWHERE");
    assert_eq!((picture.width(), picture.height()), (1, 72));
}

#[test]
fn a_damaged_picture_gives_a_warning_that_names_it() {
    let mut assets = assets(&[("Textures/CUT.png", &png_row(&[[0; 4]])[..40])]);
    assets.wall_texture("CUT");
    assets.decode_used_textures();
    assert!(assets.take_warnings()[0].starts_with("mod: Textures/CUT.png: the PNG is damaged"));
}

#[test]
fn rotations_go_round_from_the_front() {
    let assets = assets(&[
        ("Sprites/TESTA1", &dot(1)),
        ("Sprites/testa2a8", &dot(2)),
        ("Sprites/TESTB1", &dot(3)),
        ("Sprites/TESTB9", &dot(4)),
        ("Sprites/TESTaLaR", &dot(5)),
    ]);
    let seen = |frame, degrees| seen(&assets, assets.sprite("TEST").unwrap(), frame, degrees);

    assert_eq!([158.0, 202.0].map(|t| seen(0, t)), [(1, false); 2]);
    assert_eq!([203.0, 157.0].map(|t| seen(0, t)), [(2, false), (2, true)]);
    assert_eq!([191.0, 192.0].map(|t| seen(1, t)), [(3, false), (4, false)]);
    assert_eq!([180.0, 359.0, 179.0].map(|t| seen(36, t)), [(5, false), (5, false), (5, true)]);
}

#[test]
fn long_sprites_mirror_missing_rotations_and_missing_frames_show_unkn() {
    let assets = assets(&[
        ("LongSprites/x/big_gate/200_3.lmp", &dot(3)),
        ("Sprites/UNKNA0", &dot(99)),
        ("SPRTINFO", b"Sprite BIG_GATE { Frame 200 { XPivot 4 YPivot 5 } }"),
    ]);
    let gate = assets.sprite("BIG_GATE").unwrap();

    assert_eq!([270.0, 90.0].map(|t| seen(&assets, gate, 200, t)), [(3, false), (3, true)]);
    assert_eq!(assets.sprite_frame(gate, 200).pivot(), Some([4, 5]));
    assert_eq!(seen(&assets, gate, 7, 0.0), (99, false));
}

#[test]
fn a_skin_owns_the_lumps_that_follow_it() {
    let assets = assets(&[
        ("Skins/WALKA0", &dot(1)),
        ("Skins/S_SKIN", b"\xEF\xBB\xBFname = Pip\r\nrunspeed=20 # slow\r\nability = CA_FLY\r\n"),
        ("Skins/STNDA0", &dot(2)),
        ("Skins/S_SUPER", b""),
        ("Skins/super/STNDA0", &dot(3)),
    ]);
    let skin = &assets.skins()[0];

    assert_eq!((&*skin.name, &*skin.ability), ("pip", "CA_FLY"));
    assert_eq!((skin.run_speed, skin.animation("WALK")), (Fixed::from_int(20), None));
    assert_eq!(seen(&assets, skin.animation("STND").unwrap(), 0, 0.0).0, 2);
    assert_eq!(seen(&assets, skin.super_animation("STND").unwrap(), 0, 0.0).0, 3);
}

#[test]
fn a_faulty_skin_loads_with_warnings() {
    let assets = assets(&[("STNDA0", &dot(1)), ("S_SKIN", b"name = pip\nactionspd = none")]);

    assert_eq!(assets.skins()[0].action_speed, Fixed::ZERO);
    assert_eq!(
        assets.take_warnings(),
        [
            "mod: S_SKIN, line 2: actionspd is 0, as \"none\" is no number",
            "skin pip has no STND sprites after its S_SKIN in file order"
        ]
    );
}

#[test]
fn fallback_art_gives_way_whole() {
    let skin = |name: &str| ("S_SKIN", format!("name = {name}").into_bytes());
    let mut files = Files::new();
    files.add_folder("mod", [("Sprites/RINGA0", dot(1)), skin("mine")]);
    files.add_fallback("game", [("Sprites/RINGB0", dot(2)), ("Sprites/SPRKA0", dot(3)), skin("b")]);
    let assets = Assets::new(files).unwrap();

    assert_eq!(assets.frame_count(assets.sprite("RING").unwrap()), 1);
    assert!(assets.sprite("SPRK").is_some());
    assert_eq!(assets.skins()[0].name, "mine");
}

#[test]
fn a_colormap_holds_its_tint_until_the_fade_begins() {
    let assets = assets(&[]);
    let colours = assets.colours(None);
    let fog = Colormap { fade: [255; 4], fade_start: 8, fade_end: 16, ..Colormap::default() };
    let table = colours.light_table(&fog);
    let black_at = [0, 8, 12, 16, 31].map(|row| table[row][31]);
    assert_eq!(black_at, [31, 31, colours.nearest([128; 3]), 0, 0]);
}

#[test]
fn a_level_palette_brings_its_own_colormap() {
    let assets = assets(&[("PAL0007", &[9; 768]), ("CLM0007", &[4; 8192]), ("MAP", &[5; 8192])]);
    let colours = assets.colours(Some(7));
    let from_lump = assets.colormap_from_lump("MAP").unwrap().unwrap();

    assert_eq!(colours.palette(3)[0], [9; 3]);
    assert_eq!(colours.light_table(&Colormap::default())[0][0], 4);
    assert_eq!(colours.light_table(&from_lump)[0][0], 5);
    assert_eq!(assets.colours(Some(8)).palette(0)[0], [255; 3]);
    assert!(assets.take_warnings()[0].contains("PAL0008"));
}

#[test]
fn blend_modes_mix_as_their_names_say() {
    let assets = assets(&[]);
    let (white, black, red) = (0, 31, 35);
    let over = |mode, level, source: u8, behind: u8| {
        let table = assets.colours(None).blend_table(Blend { mode, level });
        table[usize::from(source)][usize::from(behind)]
    };
    assert_eq!(over(BlendMode::Add, 0, black, red), red);
    assert_eq!(over(BlendMode::Subtract, 0, red, white), black);
    assert_eq!(over(BlendMode::ReverseSubtract, 0, white, red), black);
    assert_eq!(over(BlendMode::Modulate, 5, white, red), red);
    assert_eq!(over(BlendMode::Translucent, Blend::INVISIBLE, white, red), red);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn damage_to_any_lump_is_an_error_or_a_stand_in(
        damage in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, u8)>(), 3),
    ) {
        let mut lumps = [
            ("Patches/A", column(3, &[(0, &[1]), (2, &[2])])),
            ("Patches/B", png_row(&[[1, 2, 3, 4]])),
            ("TEXTURES", b"Texture T,2,2{Patch A,0,0 Patch B,1,1{Style Add}}".to_vec()),
            ("ANIMDEFS", b"Texture T Range T Tics 1".to_vec()),
            ("S_SKIN", b"radius = 16".to_vec()),
        ];
        for (lump, at, byte) in damage {
            *at.get_mut(&mut lump.get_mut(&mut lumps).1) = byte;
        }
        if let Ok(mut assets) = try_assets(&lumps.each_ref().map(|(name, b)| (*name, &b[..]))) {
            prop_assert!(!wall(&mut assets, "T").pixels().is_empty());
        }
    }
}

#[test]
fn a_skins_names_follow_from_each_other_and_a_second_one_is_numbered() {
    let lumps: [(&str, &[u8]); 2] =
        [("a/S_SKIN", b"name = Big_Cat"), ("b/S_SKIN", b"name = big_cat\nhudname = B.C")];
    let assets = assets(&lumps);
    let names =
        |it: &Skin| [&it.name, &it.real_name, &it.hud_name, &it.super_name].map(String::clone);
    assert_eq!(names(&assets.skins()[0]), ["big_cat", "big cat", "BIG CAT", "Super big cat"]);
    assert_eq!(names(&assets.skins()[1]), ["big_cat1", "B.C", "B.C", "Super big cat"]);
}
