//! Plain-coloured art, and a camera that shoots with both renderers.

use std::path::Path;

use engine_core::archive::Files;
use engine_core::graphics::{Assets, Blend, BlendMode, HOLE};
use engine_core::level::Level;
use engine_core::load::MapBuilder;
use engine_core::math::FixedVec2;
use engine_core::render::{Camera, Comparison, Frame, Renderer, Scene, Size, Sprite, View};
use glam::DVec3;
use render_gl::HardwareRenderer;
use render_soft::SoftRenderer;

/// A palette index that is also a texture and a sprite frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub name: &'static str,
    pub index: u8,
}

pub const RED: Colour = Colour { name: "RED", index: 35 };
pub const GREEN: Colour = Colour { name: "GREEN", index: 112 };
pub const BLUE: Colour = Colour { name: "BLUE", index: 152 };
pub const YELLOW: Colour = Colour { name: "YELLOW", index: 73 };
pub const FLOOR: Colour = Colour { name: "FLOOR", index: 10 };
pub const CEILING: Colour = Colour { name: "CEILING", index: 18 };
pub const WALL: Colour = Colour { name: "WALL", index: 225 };
const COLOURS: [Colour; 7] = [RED, GREEN, BLUE, YELLOW, FLOOR, CEILING, WALL];

pub const HALF: Blend = Blend { mode: BlendMode::Translucent, level: 5 };

/// A card is a square this many units wide, which reaches 4 units below its object.
const CARD: u8 = 64;

/// A Doom-format picture with one colour in each column, or none for [`HOLE`].
pub fn patch(width: u16, height: u8, origin: [u16; 2], colour: impl Fn(u16) -> u8) -> Vec<u8> {
    let header = [width, height.into(), origin[0], origin[1]].map(u16::to_le_bytes).concat();
    let start = |x: u16| 8 + 4 * u32::from(width) + u32::from(x) * (u32::from(height) + 5);
    let starts = (0..width).flat_map(|x| start(x).to_le_bytes());
    let top = |x| if colour(x) == HOLE { u8::MAX } else { 0 };
    let posts = (0..width).flat_map(|x| {
        [vec![top(x), height, 0], vec![colour(x); height.into()], vec![0, 255]].concat()
    });
    header.into_iter().chain(starts).chain(posts).collect()
}

/// Each colour as a texture and as a card, and `STRIPES`: 256 units of red, then 256 of blue.
pub fn art() -> Vec<(String, Vec<u8>)> {
    let mut lumps = Vec::new();
    for (colour, frame) in COLOURS.into_iter().zip('A'..) {
        lumps.push((format!("Textures/{}", colour.name), patch(64, 64, [0, 0], |_| colour.index)));
        lumps.push((
            format!("Sprites/CARD{frame}0"),
            patch(CARD.into(), CARD, [32, 56], |_| colour.index),
        ));
    }
    lumps.push((
        "Textures/STRIPES".into(),
        patch(512, 8, [0, 0], |x| if x < 256 { RED.index } else { BLUE.index }),
    ));
    lumps.sort();
    lumps
}

pub fn view(eye: [i32; 3], angle: f64) -> View {
    View::new(DVec3::from(eye.map(f64::from)), angle).with_size(Size::new(320, 200))
}

pub struct Studio {
    pub assets: Assets,
    pub level: Level,
    renderers: [Box<dyn Renderer>; 2],
}

impl Studio {
    pub fn new(map: &MapBuilder) -> Self {
        Self::with_lumps(map, art())
    }

    pub fn with_lumps(map: &MapBuilder, lumps: Vec<(String, Vec<u8>)>) -> Self {
        let mut files = Files::new();
        files.add_folder("art", lumps);
        let (assets, loaded) = map.load(files).unwrap();
        Self::of(assets, loaded.level)
    }

    pub fn of(assets: Assets, level: Level) -> Self {
        let hardware =
            HardwareRenderer::offscreen().expect("these tests need a GPU, or Mesa's lavapipe");
        Self {
            assets,
            level,
            renderers: [Box::new(SoftRenderer::new(None).unwrap()), Box::new(hardware)],
        }
    }

    pub fn card(&self, colour: Colour, [x, y, z]: [i32; 3]) -> Sprite {
        let frame = COLOURS.iter().position(|&other| other == colour).unwrap() as u8;
        let sector = self.level.sector_at(FixedVec2::from_int(x, y));
        let position = DVec3::from([x, y, z].map(f64::from));
        Sprite::new(position, sector, self.assets.sprite("CARD").unwrap(), frame)
    }

    /// The first colour, seen through each of the others in turn at half strength.
    pub fn seen(&self, far_to_near: &[Colour]) -> [u8; 3] {
        let colours = self.assets.colours(self.level.header.palette);
        let layers = far_to_near.iter().map(|colour| colour.index);
        let blend = |behind: u8, front: u8| {
            colours.blend_table(HALF)[usize::from(front)][usize::from(behind)]
        };
        colours.palette(0)[usize::from(layers.reduce(blend).unwrap())]
    }

    pub fn shoot(&mut self, view: &View, sprites: &[Sprite]) -> Shots {
        self.shoot_with(view, |mut scene| {
            scene.sprites = sprites;
            scene
        })
    }

    /// Draws the level as `dress` changes its scene, and checks that the renderers agree.
    pub fn shoot_with<'a>(
        &'a mut self,
        view: &View,
        dress: impl FnOnce(Scene<'a>) -> Scene<'a>,
    ) -> Shots {
        let scene = dress(Scene::new(&self.level, &self.assets));
        let frames =
            self.renderers.each_mut().map(|renderer| renderer.capture(&scene, view).unwrap());
        let shots = Shots { frames, camera: Camera::new(view) };
        let score = Comparison::new(&shots.frames[0], &shots.frames[1]).percent();
        assert!(score >= 99.0, "the renderers agree on {score:.2}%; {}", shots.save());
        shots
    }
}

/// One view from both renderers.
pub struct Shots {
    pub frames: [Frame; 2],
    pub camera: Camera,
}

impl Shots {
    /// Checks the colour that both pictures have where `point` is.
    #[track_caller]
    pub fn assert_at(&self, point: [i32; 3], expected: [u8; 3]) {
        let pixel = self.camera.project(DVec3::from(point.map(f64::from))).round().as_uvec2();
        let found = self.frames.each_ref().map(|frame| frame.pixel(pixel.x, pixel.y));
        assert_eq!(
            found,
            [expected; 2],
            "soft and hw at {point:?}, pixel {pixel}; {}",
            self.save()
        );
    }

    /// Checks that neither picture has any colour but these.
    #[track_caller]
    pub fn assert_only(&self, colours: &[[u8; 3]]) {
        let strays = self
            .frames
            .each_ref()
            .map(|frame| frame.pixels().iter().filter(|pixel| !colours.contains(pixel)).count());
        assert_eq!(strays, [0; 2], "stray pixels in soft and hw; {}", self.save());
    }

    /// How many pixels of each picture have this colour.
    pub fn count(&self, colour: [u8; 3]) -> [usize; 2] {
        self.frames
            .each_ref()
            .map(|frame| frame.pixels().iter().filter(|&&pixel| pixel == colour).count())
    }

    /// Saves the pictures under the test's name, and says where.
    pub fn save(&self) -> String {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
        std::fs::create_dir_all(&folder).unwrap();
        let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
        let [soft, hardware] = &self.frames;
        let difference = Comparison::new(soft, hardware).difference();
        for (kind, frame) in [("soft", soft), ("hw", hardware), ("difference", &difference)] {
            frame.save(folder.join(format!("{test}.{kind}.png"))).unwrap();
        }
        format!("see {}.*.png", folder.join(test).display())
    }
}
