//! Reads an input as each kind of lighting file, and lights a small room with whatever it gives.

#![no_main]

use std::sync::{Arc, LazyLock};

use engine_core::lit2::{LitFile, bsp_face_count};
use engine_core::load::MapBuilder;
use glam::Vec3;
use render_gl::lightmap::{Companion, Lightmap, Lights, Progress, Rig, Survey};

const LIGHTS: [&str; 3] = [
    r#"{ "classname" "light" "origin" "0 0 9" "light" "300" "delay" "2" "wait" "1" "style" "0"
        "_color" "1 1 0" "targetname" "a" "spawnflags" "1" "target" "b" "angle" "90"
        "_softangle" "9" "_deviance" "2" "_samples" "2" "_anglescale" "1" }
    { "targetname" "b" "origin" "0 0 0" } // Aimed at."#,
    r#"{ "classname" "worldspawn" "light" "9" "_sunlight" "99" "_sun_mangle" "0 -45 0" "_dirt" "1"
        "_sunlight_penumbra" "1" "_sunsamples" "2" "_bounce" "1" "_bouncescale" "1" "_gamma" "1"
        "_range" "1" "_dist" "1" "_soft" "1" "_extra" "1" "_dirtgain" "1" "_dirtdepth" "9" }"#,
    r#"{ "classname" "worldspawn" "_minlight" "9" "_lightmapscale" "2" "_addmin" "1" "_gate" "1" }
    { "classname" "sector" "index" "0" "_lightmapscale" "16" }
    { "classname" "sidedef" "index" "1" "_lightmapscale" "0.5" }"#,
];

static ROOM: LazyLock<Arc<Survey>> = LazyLock::new(|| {
    let mut map = MapBuilder::room(16);
    map.edit(MapBuilder::ROOM).ceiling(16).sky();
    let (assets, level) = map.build();
    Arc::new(Survey::new(&level, &assets))
});

fn bake(text: &[u8]) -> Option<(Lightmap, Lights)> {
    let mut lights = Lights::default();
    lights.add_file("a.ent", text).ok()?;
    let rig = Rig::new(&lights).ok()?;
    Some((Lightmap::bake(ROOM.clone(), rig, &Progress::default()).ok()?.0, lights))
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![b"QLIT\x01\0\0\0abcdef".to_vec(), [&b"BSP2"[..], &[0; 120]].concat()];
    for text in LIGHTS {
        let (lightmap, lights) = bake(text.as_bytes()).unwrap();
        let companion = Companion::new(&lightmap, &Lights::default(), lights).to_string();
        seeds.extend([text.into(), lightmap.lit2().to_bytes(), companion.into()]);
    }
    seeds
}

fn run(input: &[u8]) {
    let _ = bsp_face_count(input);
    if let Ok(file) = LitFile::from_bytes(input) {
        assert_eq!(file.to_bytes(), input);
        file.atlas();
        if let LitFile::Lit2(lit2) = file
            && let Ok(lightmap) =
                Lightmap::load(ROOM.clone(), Rig::new(&Lights::default()).unwrap(), lit2)
        {
            lightmap.measure(Vec3::new(8.0, 8.0, 0.0), Vec3::Z);
        }
    } else if let Ok(companion) = Companion::parse("a.lights", input) {
        let _ = companion.check(&ROOM, &Lights::default()).map(Rig::new);
    } else if let Some((lightmap, lights)) = bake(input) {
        let companion = Companion::new(&lightmap, &Lights::default(), lights).to_string();
        assert_eq!(
            Companion::parse("a.lights", companion.as_bytes()).unwrap().to_string(),
            companion
        );
    }
}

fuzz::target!(seeds, run);
