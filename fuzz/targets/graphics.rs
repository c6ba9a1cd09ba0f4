//! Reads a bundle of pictures and definitions, and decodes everything in it.

#![no_main]

use engine_core::archive::{Files, write_wad};
use engine_core::graphics::{Assets, TextureId};
use engine_core::math::Angle;
use fuzz::{bundle, longs, names, words};
use png::{BitDepth, ColorType};

fn patch() -> Vec<u8> {
    [words(&[2, 4, 1, 3]), longs(&[16, 16]), vec![0, 2, 0, 9, 255, 0, 3, 1, 0, 80, 0, 255]].concat()
}

fn png(colour: ColorType, depth: BitDepth) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 200, 10, 10][..]);
        encoder.set_trns(&[0][..]);
    }
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::ChunkType(*b"grAb"), &[0, 0, 0, 4, 0, 0, 0, 2]).unwrap();
    writer.write_image_data(&vec![1; 2 * colour.samples() * depth as usize]).unwrap();
    drop(writer);
    bytes
}

fn seeds() -> Vec<Vec<u8>> {
    let textures = "WallTexture \"A\", 4, 4 { Patch P, 0, 0 /* and */ Patch P, -1, 2 { FlipX FlipY
        Alpha 0.95 Style Add } } Texture B, 3, 2 { Patch P, 0, 0 { Style Modulate } } // end";
    let skin = "name = a\nrealname = A_B # c\nnormalspeed = 28<<16\njumpfactor = 1.5\nsfx_a = b";
    let pivots =
        "Sprite RING { Frame A { XPivot 1 YPivot -2 } } Sprite2 STND { Skin a Frame 0 {} }";
    let doom = [longs(&[1, 8]), names(&["A"]), words(&[0, 0, 4, 4, 0, 0, 1, 1, 1, 0, 0, 0])];
    let sets = [
        vec![("Textures/A", patch()), ("Flats/B", vec![3; 16])],
        vec![("Textures/A", [words(&[2, 0x400, 1, 0]), vec![9; 8]].concat())],
        vec![("Flats/A", png(ColorType::Rgba, BitDepth::Sixteen))],
        vec![("Textures/A", png(ColorType::Indexed, BitDepth::Four))],
        vec![("Flats/A", vec![1]), ("Normals/A.png", png(ColorType::Grayscale, BitDepth::Eight))],
        vec![
            ("Patches/P", patch()),
            ("TEXTURES", textures.into()),
            ("ANIMDEFS", "Texture Optional A Range B Tics 2\nFlat B Range A Tics 1".into()),
        ],
        vec![
            ("Sprites/RINGA2A8", patch()),
            ("LongSprites/RING/1_L+2_R", patch()),
            ("S_SKIN", skin.into()),
            ("STNDA0", patch()),
            ("S_SUPER", Vec::new()),
            ("STNDa9", patch()),
            ("P_SKIN", "name = a".into()),
            ("SPRTINFO", pivots.into()),
        ],
        vec![
            ("PNAMES", [longs(&[1]), names(&["P"])].concat()),
            ("TEXTURE1", doom.concat()),
            ("P", patch()),
        ],
        vec![("PLAYPAL", vec![9; 768]), ("PAL0001", vec![5; 768]), ("Flats/A", vec![255])],
    ];
    Vec::from_iter(sets.iter().map(|lumps| bundle::pack(lumps)))
}

fn run(input: &[u8]) {
    let Some(lumps) = bundle::unpack(input) else { return };
    let mut files = Files::new();
    if lumps.iter().any(|(name, _)| name == "PNAMES") {
        let Ok(()) = files.add_bytes("doom.wad", [b"I", &write_wad(lumps)[1..]].concat()) else {
            return;
        };
    } else {
        files.add_folder("folder", lumps);
    }
    let Ok(assets) = Assets::new(files) else { return };
    for id in (1..assets.texture_count() as u32).map(TextureId) {
        let picture = assets.texture(assets.animated(id, 100));
        picture.column(picture.width() - 1);
        assets.normal_map(id);
    }
    let worn =
        assets.skins().iter().flat_map(|it| [it.animation("STND"), it.super_animation("STND")]);
    for sprite in worn.chain([assets.sprite("RING")]).flatten() {
        let last = assets.frame_count(sprite) - 1;
        assets.patch(assets.sprite_frame(sprite, last as u8).seen_from(Angle::DEG_180).0);
    }
    assets.colours(Some(1));
    assets.take_warnings();
}

fuzz::target!(seeds, run);
