//! Pictures in palette indices, and colour tables, in one buffer that shaders address.
//!
//! Indices cannot be filtered, so a sampler would add nothing. Pictures of any size pack without
//! waste this way, and one draw can use them all.

use std::array;

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::{
    self, Blend, BlendMode, Colormap, Colours, HOLE, PatchId, RemapId, TextureId,
};
use engine_core::level::ColormapId;
use engine_core::render::{RenderError, Scene, Shade};
use engine_core::table::Revision;

use crate::QuickMap;
use crate::buffer::SyncedBuffer;
use crate::gpu::Gpu;

/// The entries in a row of a colour table. Tables start at multiples of this, which leaves the low
/// byte of an address free for other uses.
const TABLE_ROW: usize = 256;
/// The address of the table row that leaves every colour as it is.
pub const IDENTITY_ROW: u32 = 0;

/// Four texels, or a table's entry: a colour's red, green and blue, and then its index.
type Word = [u8; 4];

/// Where a picture's columns are.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Picture {
    /// In bytes.
    address: u32,
    /// The width, then the height.
    pub size: [u16; 2],
}

impl Picture {
    /// A single texel that is not a hole: the index of the identity row's first entry.
    pub const DOT: Self = Self { address: 3, size: [1, 1] };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Texture(TextureId),
    Patch(PatchId),
    Glyph([u8; 8]),
    LightTable(Option<ColormapId>),
    BlendTable(Blend),
    Remap(RemapId),
    Palette(u8),
}

/// The pictures and tables that one level has needed so far. Each is added when first asked for.
pub struct IndexedStore {
    pub words: SyncedBuffer<Word>,
    /// The picture that each texture slot shows at present.
    pub textures: SyncedBuffer<Picture>,
    addresses: QuickMap<Item, u32>,
    slots: QuickMap<TextureId, TextureSlot>,
    /// The texture that each slot was made for.
    slot_textures: Vec<TextureId>,
    /// The slots whose textures have several frames.
    animated: Vec<u32>,
    palette: [Word; 256],
    time: u32,
    colormaps: Revision,
}

/// A place that always holds the present frame of a texture.
#[derive(Clone, Copy)]
pub struct TextureSlot {
    pub number: u32,
    /// Whether any frame of its animation has holes.
    pub has_holes: bool,
}

impl IndexedStore {
    pub fn new(gpu: &Gpu, colours: &Colours) -> Self {
        let mut store = Self {
            words: SyncedBuffer::storage(gpu, "pictures and colour tables"),
            textures: SyncedBuffer::storage(gpu, "texture slots"),
            addresses: QuickMap::default(),
            slots: QuickMap::default(),
            slot_textures: Vec::new(),
            animated: Vec::new(),
            palette: palette_row(colours, 0),
            time: 0,
            colormaps: Revision::default(),
        };
        store.palette(colours, 0);
        store
    }

    /// Steps animations, and rewrites the light tables of colormaps that have changed.
    pub fn update(&mut self, scene: &Scene) {
        if std::mem::replace(&mut self.time, scene.time) != scene.time {
            for index in 0..self.animated.len() {
                self.show_frame(scene, self.animated[index]);
            }
        }
        let colormaps = &scene.level.colormaps;
        let seen = std::mem::replace(&mut self.colormaps, colormaps.revision());
        for id in colormaps.changed_since(seen) {
            if let Some(&address) = self.addresses.get(&Item::LightTable(Some(id))) {
                let table = self.light_table(scene, colormaps[id]);
                self.words.write(address as usize, &table);
            }
        }
    }

    pub fn texture(&mut self, scene: &Scene, texture: TextureId) -> TextureSlot {
        if let Some(&slot) = self.slots.get(&texture) {
            return slot;
        }
        let (assets, number) = (scene.assets, self.slot_textures.len() as u32);
        let has_holes = assets.animation_frames(texture).any(|id| assets.texture(id).has_holes());
        self.animated.extend(assets.animation_frames(texture).nth(1).map(|_| number));
        self.slot_textures.push(texture);
        self.show_frame(scene, number);
        *self.slots.entry(texture).or_insert(TextureSlot { number, has_holes })
    }

    /// The texture that each slot was made for.
    pub fn slot_textures(&self) -> &[TextureId] {
        &self.slot_textures
    }

    pub fn animated_slots(&self) -> &[u32] {
        &self.animated
    }

    fn show_frame(&mut self, scene: &Scene, slot: u32) {
        let id = scene.assets.animated(self.slot_textures[slot as usize], scene.time);
        let picture = self.picture(Item::Texture(id), scene.assets.texture(id));
        self.textures.write(slot as usize, &[picture]);
    }

    pub fn patch(&mut self, scene: &Scene, id: PatchId) -> Picture {
        self.picture(Item::Patch(id), scene.assets.patch(id))
    }

    /// A letter's shape, as a picture with holes.
    pub fn glyph(&mut self, rows: [u8; 8]) -> Picture {
        let texel = |index: usize| if rows[index % 8] >> (index / 8) & 1 == 1 { 0 } else { HOLE };
        let words = self.address(Item::Glyph(rows), |_| packed(&array::from_fn::<_, 64, _>(texel)));
        Picture { address: 4 * words, size: [8, 8] }
    }

    /// The address of a shade's light table, with its darkness in the low byte.
    pub fn shade(&mut self, scene: &Scene, shade: Shade) -> u32 {
        self.light_row(scene, shade.colormap, 0) | u32::from(shade.darkness)
    }

    pub fn light_row(&mut self, scene: &Scene, colormap: Option<ColormapId>, row: u8) -> u32 {
        let table = self.address(Item::LightTable(colormap), |store| {
            let colormap = colormap.map_or(Colormap::default(), |id| scene.level.colormaps[id]);
            store.light_table(scene, colormap)
        });
        table_row(table, row)
    }

    /// The rows of a light table, and then three words for drawing in true colour: the tint and
    /// its strength, the fade colour, and the rows at which the fade starts and ends.
    fn light_table(&self, scene: &Scene, colormap: Colormap) -> Vec<Word> {
        let Colormap { tint, fade, fade_start, fade_end, .. } = colormap;
        let parameters = match colormap == Colormap::default() {
            true => [[0; 4], [0; 4], [0, Shade::DARKEST_ROW + 1, 0, 0]],
            false => [tint, fade, [fade_start, fade_end, 0, 0]],
        };
        let mut words = self.entries(scene.colours().light_table(&colormap).as_flattened());
        words.extend(parameters);
        words
    }

    /// Fog has no table of its own: it uses the light's.
    pub fn blend_table(&mut self, colours: &Colours, blend: Blend) -> u32 {
        match blend {
            Blend::OPAQUE => self.constant_row(0),
            Blend { mode: BlendMode::Fog, .. } => IDENTITY_ROW,
            _ => self.address(Item::BlendTable(blend), |store| {
                store.entries(colours.blend_table(blend).as_flattened())
            }),
        }
    }

    /// The table row that turns every colour into `colour`.
    pub fn constant_row(&mut self, colour: u8) -> u32 {
        let table = |store: &Self| store.palette.iter().flat_map(|&it| [it; TABLE_ROW]).collect();
        table_row(self.address(Item::BlendTable(Blend::OPAQUE), table), colour)
    }

    pub fn remap(&mut self, scene: &Scene, id: RemapId) -> u32 {
        self.address(Item::Remap(id), |store| store.entries(scene.assets.remap(id)))
    }

    /// A blend table of which only the row for `colour` exists, and is this remap.
    pub fn remap_as_blend(&mut self, scene: &Scene, id: RemapId, colour: u8) -> u32 {
        self.remap(scene, id).wrapping_sub(table_row(0, colour))
    }

    /// The table row that has the colours of a palette flash.
    pub fn palette(&mut self, colours: &Colours, flash: u8) -> u32 {
        self.address(Item::Palette(flash), |_| palette_row(colours, flash).into())
    }

    /// The entry for the palette's nearest colour to `rgb`.
    pub fn nearest(&self, colours: &Colours, rgb: [u8; 3]) -> [u8; 4] {
        self.palette[usize::from(colours.nearest(rgb))]
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.words.upload(gpu)?;
        self.textures.upload(gpu)
    }

    fn entries(&self, indices: &[u8]) -> Vec<Word> {
        indices.iter().map(|&index| self.palette[usize::from(index)]).collect()
    }

    fn picture(&mut self, item: Item, picture: &graphics::Picture) -> Picture {
        let words = self.address(item, |_| packed(picture.pixels()));
        Picture { address: words.saturating_mul(4), size: [picture.width(), picture.height()] }
    }

    /// The number of an item's first word.
    fn address(&mut self, item: Item, words: impl FnOnce(&Self) -> Vec<Word>) -> u32 {
        if let Some(&address) = self.addresses.get(&item) {
            return address;
        }
        let (address, words) = (self.words.len().next_multiple_of(TABLE_ROW), words(self));
        self.words.write(address, &words);
        *self.addresses.entry(item).or_insert(address as u32)
    }
}

fn packed(texels: &[u8]) -> Vec<Word> {
    let mut words = vec![Word::default(); texels.len().div_ceil(4)];
    words.as_flattened_mut()[..texels.len()].copy_from_slice(texels);
    words
}

fn palette_row(colours: &Colours, flash: u8) -> [Word; 256] {
    let palette = colours.palette(flash.into());
    array::from_fn(|index| {
        let [red, green, blue] = palette[index];
        [red, green, blue, index as u8]
    })
}

fn table_row(table: u32, row: u8) -> u32 {
    table + u32::from(row) * TABLE_ROW as u32
}
