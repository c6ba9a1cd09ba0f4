//! Pictures and colour tables, in one long run of bytes that shaders address.
//!
//! Pictures of any size pack without waste that way, and one draw can use them all. The bytes
//! fill the rows of a texture, which software adapters read much faster than a buffer.

use std::array;

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::{self, Blend, BlendMode, Colormap, Colours, HOLE, PatchId, TextureId};
use engine_core::level::ColormapId;
use engine_core::render::{Recolour, RenderError, Scene, Shade, Size};
use engine_core::table::Revision;

use crate::QuickMap;
use crate::gpu::{Gpu, extent};
use crate::memory::{Mirror, Tracked};

/// The bytes in a row of the texture.
pub const ART_WIDTH: usize = 8192;
/// The bytes in a row of a colour table. Everything starts at a multiple of this, which leaves
/// the low byte of an address free for other uses.
const TABLE_ROW: usize = 256;
/// The address of the table row that leaves every colour as it is.
pub const UNCHANGED: u32 = 0;

/// Where a picture's columns are.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Picture {
    address: u32,
    /// The width, then the height.
    pub size: [u16; 2],
}

impl Picture {
    /// A single texel that is not a hole.
    pub const DOT: Self = Self { address: UNCHANGED, size: [1, 1] };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Texture(TextureId),
    Patch(PatchId),
    Glyph([u8; 8]),
    LightTable(Option<ColormapId>),
    BlendTable(Blend),
    Recolouring(Recolour),
}

/// The art that one level has needed so far. Each item is added when it is first asked for.
pub struct Art {
    bytes: Tracked<u8>,
    end: usize,
    addresses: QuickMap<Item, u32>,
    texture: wgpu::TextureView,
    /// The picture that each of `animations` shows at present.
    pub textures: Mirror<Picture>,
    animations: Vec<Animation>,
    animation_numbers: QuickMap<TextureId, u32>,
    time: u32,
    colormaps: Revision,
}

/// A texture that surfaces name. Most have a single frame.
struct Animation {
    texture: TextureId,
    frame: TextureId,
}

impl Art {
    pub fn new(gpu: &Gpu) -> Self {
        let mut art = Self {
            bytes: Tracked::new(),
            end: 0,
            addresses: QuickMap::default(),
            texture: Self::texture_of(gpu, 1),
            textures: Mirror::new(gpu, "textures"),
            animations: Vec::new(),
            animation_numbers: QuickMap::default(),
            time: 0,
            colormaps: Revision::default(),
        };
        art.append(&array::from_fn::<u8, TABLE_ROW, _>(|colour| colour as u8));
        art
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.texture
    }

    /// Steps animations, and rewrites the light tables of colormaps that have changed.
    pub fn update(&mut self, scene: &Scene) {
        if std::mem::replace(&mut self.time, scene.time) != scene.time {
            for number in 0..self.animations.len() {
                let animation = &mut self.animations[number];
                let frame = scene.assets.animated(animation.texture, scene.time);
                if std::mem::replace(&mut animation.frame, frame) != frame {
                    let picture = self.still(scene, frame);
                    self.textures.write(number, &[picture]);
                }
            }
        }
        let colormaps = &scene.level.colormaps;
        let seen = std::mem::replace(&mut self.colormaps, colormaps.revision());
        for id in colormaps.changed_since(seen) {
            if let Some(&address) = self.addresses.get(&Item::LightTable(Some(id))) {
                self.bytes.write(address as usize, &Self::light_table(scene, colormaps[id]));
            }
        }
    }

    /// The place in [`Art::textures`] that follows the animation of `texture`.
    pub fn animation(&mut self, scene: &Scene, texture: TextureId) -> u32 {
        if let Some(&number) = self.animation_numbers.get(&texture) {
            return number;
        }
        let (number, frame) = (self.animations.len(), scene.assets.animated(texture, scene.time));
        let picture = self.still(scene, frame);
        self.textures.push(picture);
        self.animations.push(Animation { texture, frame });
        self.animation_numbers.insert(texture, number as u32);
        number as u32
    }

    /// The texture that each of [`Art::textures`] shows at present.
    pub fn frames(&self) -> impl Iterator<Item = TextureId> {
        self.animations.iter().map(|animation| animation.frame)
    }

    /// A texture's own picture.
    pub fn still(&mut self, scene: &Scene, id: TextureId) -> Picture {
        self.picture(Item::Texture(id), scene.assets.texture(id))
    }

    pub fn patch(&mut self, scene: &Scene, id: PatchId) -> Picture {
        self.picture(Item::Patch(id), scene.assets.patch(id))
    }

    /// A letter's shape, as a picture with holes.
    pub fn glyph(&mut self, rows: [u8; 8]) -> Picture {
        let texel = |index: usize| if rows[index % 8] >> (index / 8) & 1 == 1 { 0 } else { HOLE };
        let address = self.address(Item::Glyph(rows), || array::from_fn::<u8, 64, _>(texel));
        Picture { address, size: [8, 8] }
    }

    /// The address of a shade's light table, with its darkness in the low byte.
    pub fn shade(&mut self, scene: &Scene, shade: Shade) -> u32 {
        self.light_row(scene, shade.colormap, 0) | u32::from(shade.darkness)
    }

    pub fn light_row(&mut self, scene: &Scene, colormap: Option<ColormapId>, row: u8) -> u32 {
        let table = self.address(Item::LightTable(colormap), || {
            let recipe = colormap.map_or(Colormap::default(), |id| scene.level.colormaps[id]);
            Self::light_table(scene, recipe)
        });
        table_row(table, row)
    }

    /// The rows of a light table, and then its recipe, for drawing in true colour: whether it
    /// does more than darken, the tint, the fade colour, the tint's strength, and the rows at
    /// which the fade starts and ends.
    fn light_table(scene: &Scene, colormap: Colormap) -> Vec<u8> {
        let Colormap {
            tint: [tint @ .., strength],
            fade: [fade @ .., _],
            fade_start,
            fade_end,
            ..
        } = colormap;
        let (rows, is_special) =
            (scene.colours().light_table(&colormap), colormap != Colormap::default());
        [rows.as_flattened(), &[is_special.into()], &tint, &fade, &[strength, fade_start, fade_end]]
            .concat()
    }

    /// Fog has no table of its own: it uses the light's.
    pub fn blend_table(&mut self, colours: &Colours, blend: Blend) -> u32 {
        match blend {
            Blend::OPAQUE => self.flood_fill(0),
            Blend { mode: BlendMode::Fog, .. } => UNCHANGED,
            _ => {
                self.address(Item::BlendTable(blend), || colours.blend_table(blend).as_flattened())
            }
        }
    }

    /// The table row that turns every colour into `colour`.
    pub fn flood_fill(&mut self, colour: u8) -> u32 {
        let table = || (0..=u8::MAX).flat_map(|source| [source; TABLE_ROW]).collect::<Vec<_>>();
        table_row(self.address(Item::BlendTable(Blend::OPAQUE), table), colour)
    }

    pub fn recolouring(&mut self, scene: &Scene, recolour: Recolour) -> u32 {
        let palette = scene.colours().palette(0);
        let row = || array::from_fn::<u8, TABLE_ROW, _>(|at| recolour.apply(at as u8, palette));
        self.address(Item::Recolouring(recolour), row)
    }

    /// Sends what has been added or changed.
    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        let mut changes = self.bytes.take_changes();
        let rows = self.bytes.items().len() / ART_WIDTH;
        if rows > self.texture.texture().height() as usize {
            let most_rows = gpu.longest_texture() as usize;
            Gpu::check_room("pictures", self.end, most_rows * ART_WIDTH)?;
            self.texture = Self::texture_of(gpu, (2 * rows).min(most_rows));
            changes.splice(.., std::iter::once(0..self.end));
        }
        for range in changes {
            let (top, bottom) = (range.start / ART_WIDTH, range.end.div_ceil(ART_WIDTH));
            let origin = wgpu::Origin3d { y: top as u32, ..Default::default() };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.texture.texture().as_image_copy() },
                &self.bytes.items()[top * ART_WIDTH..bottom * ART_WIDTH],
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(ART_WIDTH as u32),
                    ..Default::default()
                },
                extent(Size::new(ART_WIDTH as u32, (bottom - top) as u32)),
            );
        }
        self.textures.upload(gpu)
    }

    fn texture_of(gpu: &Gpu, rows: usize) -> wgpu::TextureView {
        let size = Size::new(ART_WIDTH as u32, rows as u32);
        gpu.texture("art", size, wgpu::TextureFormat::R8Uint, wgpu::TextureUsages::COPY_DST)
    }

    fn picture(&mut self, item: Item, picture: &graphics::Picture) -> Picture {
        let address = self.address(item, || picture.pixels());
        Picture { address, size: [picture.width(), picture.height()] }
    }

    fn address<B: AsRef<[u8]>>(&mut self, item: Item, bytes: impl FnOnce() -> B) -> u32 {
        if let Some(&address) = self.addresses.get(&item) {
            return address;
        }
        let address = self.append(bytes().as_ref());
        self.addresses.insert(item, address);
        address
    }

    fn append(&mut self, bytes: &[u8]) -> u32 {
        let start = self.end;
        self.end = (start + bytes.len()).next_multiple_of(TABLE_ROW);
        self.bytes.grow_to(self.end.next_multiple_of(ART_WIDTH));
        self.bytes.write(start, bytes);
        start as u32
    }
}

fn table_row(table: u32, row: u8) -> u32 {
    table + u32::from(row) * TABLE_ROW as u32
}
