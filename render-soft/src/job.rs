//! What every strip of one picture shares.

use std::sync::Arc;

use engine_core::graphics::{Blend, Colormap, Colours, LightTable, Picture, TextureId};
use engine_core::level::ColormapId;
use engine_core::render::{Camera, Scene, Surfaces};
use engine_core::table::{Id, Revision};

use crate::debug::Switches;
use crate::draw::Loops;
use crate::paint::Mix;
use crate::sightings::Sightings;
use crate::tree::Tree;

/// What is kept from one picture to the next, all of it derived from the level.
#[derive(Default)]
pub struct Prepared {
    surfaces: Surfaces,
    tree: Tree,
    /// The game's own light table, then one for each of the level's colormaps.
    light_tables: Vec<Arc<LightTable>>,
    colormaps_seen: Revision,
    palette: Option<u16>,
    sightings: Sightings,
}

impl Prepared {
    /// Catches up with the scene.
    pub fn job<'a>(&'a mut self, scene: &'a Scene, camera: Camera, switches: Switches) -> Job<'a> {
        self.surfaces.update_in_view(scene, &camera);
        let new_level = self.surfaces.changes().new_level;
        if new_level {
            self.tree = Tree::new(scene.level);
        }
        if new_level || self.palette != scene.level.header.palette {
            self.light_tables = vec![scene.colours().light_table(&Colormap::default())];
            (self.colormaps_seen, self.palette) = (Revision::default(), scene.level.header.palette);
        }
        let colormaps = &scene.level.colormaps;
        self.light_tables.resize(1 + colormaps.len(), Arc::clone(&self.light_tables[0]));
        for id in colormaps.changed_since(self.colormaps_seen) {
            self.light_tables[1 + id.index()] = scene.colours().light_table(&colormaps[id]);
        }
        self.colormaps_seen = colormaps.revision();
        self.sightings.start_picture();
        self.sightings.gather(scene, &self.surfaces, &camera);

        Job {
            scene,
            camera,
            surfaces: &self.surfaces,
            tree: &self.tree,
            sightings: &self.sightings,
            colours: scene.colours(),
            light_tables: &self.light_tables,
            loops: switches.loops(),
            switches,
        }
    }
}

pub struct Job<'a> {
    pub scene: &'a Scene<'a>,
    /// The main view.
    pub camera: Camera,
    pub surfaces: &'a Surfaces,
    pub tree: &'a Tree,
    /// The sprites of the main view.
    pub sightings: &'a Sightings,
    pub colours: &'a Colours,
    light_tables: &'a [Arc<LightTable>],
    pub loops: Loops,
    pub switches: Switches,
}

impl<'a> Job<'a> {
    pub fn light_table(&self, colormap: Option<ColormapId>) -> &'a LightTable {
        &self.light_tables[colormap.map_or(0, |id| 1 + id.index())]
    }

    /// The present frame of a texture.
    pub fn picture(&self, texture: TextureId) -> &'a Picture {
        let assets = self.scene.assets;
        assets.texture(assets.animated(texture, self.scene.time))
    }

    pub fn mix(&self, blend: Blend) -> Mix<'a> {
        Mix::new(blend, |blend| self.colours.blend_table(blend))
    }
}
