//! What every strip of one picture shares.

use std::sync::Arc;

use engine_core::graphics::{Blend, Colormap, Colours, LightTable, Picture, TextureId};
use engine_core::level::{ColormapId, Face, Polyobject};
use engine_core::render::{Camera, Scene, SpriteBins, Surfaces};
use engine_core::table::{Id, Revision};
use glam::DVec2;

use crate::bsp_tree::BspTree;
use crate::kernels::Kernels;
use crate::lit_cache::{CacheMisses, LitCache};
use crate::surface::BlendOp;
use crate::switches::Switches;

/// What is kept from one picture to the next, all of it derived from the level.
#[derive(Default)]
pub struct LevelCache {
    surfaces: Surfaces,
    tree: BspTree,
    /// The game's own light table, then one for each of the level's colormaps.
    light_tables: Vec<Arc<LightTable>>,
    colormaps_seen: Revision,
    palette: Option<u16>,
    sprite_bins: SpriteBins,
    lit: LitCache,
    polyobject_bounds: Vec<[DVec2; 2]>,
}

impl LevelCache {
    /// Catches up with the scene.
    pub fn frame<'a>(
        &'a mut self,
        scene: &'a Scene,
        camera: Camera,
        switches: Switches,
    ) -> FrameContext<'a> {
        self.surfaces.update_in_view(scene, &camera);
        let new_level = self.surfaces.changes().new_level;
        if new_level {
            self.tree = BspTree::new(scene.level);
        }
        if new_level || self.palette != scene.level.header.palette {
            self.light_tables = vec![scene.colours().light_table(&Colormap::default())];
            self.lit.clear();
            (self.colormaps_seen, self.palette) = (Revision::default(), scene.level.header.palette);
        }
        let colormaps = &scene.level.colormaps;
        self.light_tables.resize(1 + colormaps.len(), Arc::clone(&self.light_tables[0]));
        for id in colormaps.changed_since(self.colormaps_seen) {
            self.light_tables[table_index(Some(id))] = scene.colours().light_table(&colormaps[id]);
            self.lit.invalidate(id);
        }
        self.colormaps_seen = colormaps.revision();
        self.sprite_bins.clear();
        self.sprite_bins.gather(scene, &self.surfaces, &camera);
        self.polyobject_bounds.clear();
        let polyobjects = scene.level.polyobjects.iter();
        self.polyobject_bounds.extend(polyobjects.map(|it| bounds(it, &self.surfaces)));

        FrameContext {
            scene,
            camera,
            surfaces: &self.surfaces,
            tree: &self.tree,
            sprite_bins: &self.sprite_bins,
            colours: scene.colours(),
            light_tables: &self.light_tables,
            lit: &self.lit,
            polyobject_bounds: &self.polyobject_bounds,
            kernels: switches.kernels(),
            switches,
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.tree.memory_bytes() + self.lit.memory_bytes()
    }

    /// Makes the lit copies that the picture of `scene` has missed.
    pub fn fill<'w>(&mut self, scene: &Scene, misses: impl Iterator<Item = &'w mut CacheMisses>) {
        self.lit.fill(misses, |(texture, colormap)| {
            (scene.assets.texture(texture), &*self.light_tables[table_index(colormap)])
        });
    }
}

/// The bounding box of a polyobject, with a margin for rounding.
fn bounds(polyobject: &Polyobject, surfaces: &Surfaces) -> [DVec2; 2] {
    let corners = polyobject.lines.iter().flat_map(|&line| surfaces.side(line, Face::Front).ends);
    let nothing = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    let [min, max] = corners.fold(nothing, |[min, max], corner| [min.min(corner), max.max(corner)]);
    [min - 1.0, max + 1.0]
}

fn table_index(colormap: Option<ColormapId>) -> usize {
    colormap.map_or(0, |id| 1 + id.index())
}

pub struct FrameContext<'a> {
    pub scene: &'a Scene<'a>,
    /// The main view.
    pub camera: Camera,
    pub surfaces: &'a Surfaces,
    pub tree: &'a BspTree,
    /// The sprites of the main view.
    pub sprite_bins: &'a SpriteBins,
    pub colours: &'a Colours,
    light_tables: &'a [Arc<LightTable>],
    pub lit: &'a LitCache,
    /// The bounding box of each polyobject.
    pub polyobject_bounds: &'a [[DVec2; 2]],
    pub kernels: Kernels,
    pub switches: Switches,
}

impl<'a> FrameContext<'a> {
    pub fn light_table(&self, colormap: Option<ColormapId>) -> &'a LightTable {
        &self.light_tables[table_index(colormap)]
    }

    /// The present frame of a texture.
    pub fn frame_of(&self, texture: TextureId) -> (TextureId, &'a Picture) {
        let frame = self.scene.assets.animated(texture, self.scene.time);
        (frame, self.scene.assets.texture(frame))
    }

    pub fn blend_op(&self, blend: Blend) -> BlendOp<'a> {
        BlendOp::new(blend, |blend| self.colours.blend_table(blend))
    }
}
