//! What a survey keeps of a level's textures and its sky.

use engine_core::graphics::{HOLE, TextureId};
use engine_core::level::{Damage, FofFlags, Game, Weather};
use engine_core::render::Scene;
use engine_core::render::surfaces::Facing;
use glam::{Vec3, Vec3A};

use super::{Chart, Owner};
use crate::QuickMap;

/// A prime, so that the texels read do not fall in step with a pattern.
const STRIDE: usize = 13;
/// Parts of the names of liquids that shine.
const SHINING: [&str; 11] =
    ["LAVA", "MAGMA", "LFALL", "MOLTEN", "FIRE", "NUKAGE", "SLIME", "GOO", "CHEM", "ACID", "TOXI"];
/// The rows of the sky's picture that are over the horizon, up to about 50 degrees.
const SKY_ROWS: usize = 192;

pub struct Material {
    /// The names of the frames of its animation.
    pub names: Vec<String>,
    /// Its mean colour, from 0 to 1.
    pub albedo: Vec3A,
    /// Whether it is a bright liquid.
    pub shines: bool,
}

/// The colours of the sky's picture, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct SkyColours {
    pub mean: Vec3A,
    /// The mean of its brightest tenth.
    pub highlight: Vec3A,
    pub weather: Weather,
}

pub fn luminance(colour: Vec3A) -> f32 {
    colour.dot(Vec3A::new(0.299, 0.587, 0.114))
}

pub fn materials(scene: &Scene, charts: &[Chart]) -> QuickMap<TextureId, Material> {
    let (assets, mut materials) = (scene.assets, QuickMap::default());
    for chart in charts {
        let material = materials.entry(chart.texture).or_insert_with(|| {
            let frames = assets.animation_frames(chart.texture);
            let texels = assets.texture(chart.texture).pixels().iter().step_by(STRIDE);
            Material {
                names: frames.map(|id| assets.texture_name(id).to_owned()).collect(),
                albedo: mean(&colours(scene, texels)),
                shines: false,
            }
        });
        material.shines |= is_vivid(material.albedo) && is_liquid(scene, chart, material);
    }
    materials
}

/// Whether a colour is bright and pure, and is not that of water.
fn is_vivid(colour: Vec3A) -> bool {
    let (most, least) = (colour.max_element(), colour.min_element());
    most > 0.5 && least < 0.45 * most && colour.z < 1.3 * colour.x.max(0.5 * colour.y)
}

fn is_liquid(scene: &Scene, chart: &Chart, material: &Material) -> bool {
    let (sector, is_animated) = (&scene.level.sectors[chart.sector], material.names.len() > 1);
    let is_named = material.names.iter().any(|name| SHINING.iter().any(|it| name.contains(it)));
    let (is_ground, is_swimmable) = match chart.owner {
        Owner::Sector(_, facing) => (facing == Facing::Up, false),
        Owner::Fof(fof, ..) => (true, scene.level.fofs[fof].flags.contains(FofFlags::SWIMMABLE)),
        _ => (false, false),
    };
    let burns = is_ground && matches!(sector.damage, Some(Damage::Fire | Damage::Lava));
    let hurts = is_ground && sector.damage.is_some();
    // Rock and brick are named after the lava that they go with, but they lie still.
    let is_fluid = is_animated || is_swimmable || !scene.assets.has_texture(&material.names[0]);
    burns || (is_named && (is_fluid || hurts)) || (hurts && (is_animated || is_swimmable))
}

impl SkyColours {
    pub fn of(scene: &Scene) -> Self {
        let picture = scene.assets.texture(scene.level.sky);
        let height = usize::from(picture.height());
        let horizon = if scene.level.game == Game::Doom { height } else { height.div_ceil(2) };
        let columns = (0..picture.width()).step_by(STRIDE).map(|x| picture.column(x));
        let texels = columns.flat_map(|column| &column[horizon.saturating_sub(SKY_ROWS)..horizon]);
        let mut colours = colours(scene, texels);
        colours.sort_by(|a, b| luminance(*b).total_cmp(&luminance(*a)));
        let highlight = mean(&colours[..colours.len().div_ceil(10)]);
        Self { mean: mean(&colours), highlight, weather: scene.level.header.weather }
    }
}

fn colours<'a>(scene: &Scene, texels: impl Iterator<Item = &'a u8>) -> Vec<Vec3A> {
    let palette = scene.colours().palette(0);
    let colour = |&index: &u8| Vec3A::from(Vec3::from(palette[usize::from(index)].map(f32::from)));
    texels.filter(|&&index| index != HOLE).map(|index| colour(index) / 255.0).collect()
}

fn mean(colours: &[Vec3A]) -> Vec3A {
    colours.iter().sum::<Vec3A>() / colours.len().max(1) as f32
}
