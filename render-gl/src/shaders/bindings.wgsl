// Everything that a pass can be given. Each record has a twin of the same name in Rust, where its
// fields are described. Constants in capitals that are not defined in a shader come from there too.

struct View {
    eye: vec3f,
    focal: f32,
    forward: vec2f,
    centre: vec2f,
    threshold: vec3f,
    threshold_at_eye: f32,
    size: vec2f,
    columns: vec2f,
    sky: vec2u,
    first_sky_column: u32,
    mark: u32,
    flat_shift: f32,
    time: f32,
    deepest: u32,
    wire_colour: u32,
    tilt: vec2f,
    slicing: vec2f,
    depths: array<vec4f, SLICES / 4u>,
}

struct Picture {
    address: u32,
    size: u32,
}

struct Piece {
    a: vec2f,
    b: vec2f,
    c: vec2f,
    top: vec2f,
    bottom: vec2f,
    surface: u32,
    support: u32,
    shape: u32,
    rank: u32,
}

struct Surface {
    origin: vec3f,
    style: u32,
    normal: vec3f,
    texture: u32,
    u: vec4f,
    v: vec4f,
    ripple: vec2f,
    bands: vec2u,
    shade: u32,
    reach: f32,
    blend_table: u32,
    chart: u32,
}

struct Band {
    slope: vec2f,
    base: f32,
    shade: u32,
}

struct Cutout {
    rectangle: vec4f,
    nearness: vec3f,
    light_row: u32,
    u: vec3f,
    recolouring: u32,
    v: vec3f,
    blend_table: u32,
    precedence: vec3f,
    rank: u32,
    picture: Picture,
    style: u32,
    light: u32,
}

struct SkyColumn {
    u: f32,
    top: f32,
    step: f32,
}

// The arguments of an indexed draw.
struct Draw {
    index_count: atomic<u32>,
    rest: array<u32, 4>,
}

// One see-through fragment, in its pixel's list.
struct Layer {
    next: u32,
    depth: f32,
    // The address of the 256 colours that it turns a background into.
    mix: u32,
    // The address of a light row to apply afterwards. Its low byte is a signed number of rows by
    // which the background is displaced.
    afterwards: u32,
    // Its own plane's depth in the row that its background comes from, less a little.
    depth_there: f32,
}

struct LayerCount {
    used: atomic<u32>,
    // The most that were wanted at once, if that is more than there is room for.
    wanted: atomic<u32>,
}

@group(0) @binding(VIEW) var<uniform> view: View;
@group(0) @binding(ART) var art: texture_2d<u32>;
@group(0) @binding(TEXTURES) var<storage> textures: array<Picture>;
@group(0) @binding(PIECES) var<storage> pieces: array<Piece>;
@group(0) @binding(SURFACES) var<storage> surfaces: array<Surface>;
@group(0) @binding(BANDS) var<storage> bands: array<Band>;
@group(0) @binding(CUTOUTS) var<storage> cutouts: array<Cutout>;
@group(0) @binding(SKY_COLUMNS) var<storage> sky_columns: array<SkyColumn>;
@group(0) @binding(ROW_SOURCES) var<storage> row_sources: array<vec2i>;
@group(0) @binding(PALETTE) var<uniform> palette: array<vec4f, 256>;

@group(0) @binding(DRAWS) var<storage, read_write> draws: array<Draw, 2>;
@group(0) @binding(SOLID_INDICES) var<storage, read_write> solid_indices: array<u32>;
@group(0) @binding(BLENDED_INDICES) var<storage, read_write> blended_indices: array<u32>;

@group(0) @binding(FIRST_LAYERS) var<storage, read_write> first_layers: array<atomic<u32>>;
@group(0) @binding(LAYERS) var<storage, read_write> layers: array<Layer>;
@group(0) @binding(LAYER_COUNT) var<storage, read_write> layer_count: LayerCount;
// The same lists once they are sorted. A shader that cannot write is skipped by the depth test.
@group(0) @binding(FIRST_SORTED) var<storage> first_sorted: array<u32>;
@group(0) @binding(SORTED) var<storage> sorted: array<Layer>;

// Palette indices, or from `SKY_MARK` up the marks of portals. Cutouts add `CUTOUT_BIT`.
@group(0) @binding(BACKDROP) var backdrop: texture_2d<u32>;
@group(0) @binding(BACKDROP_DEPTH) var backdrop_depth: texture_2d<f32>;
// The backdrop of the view that this one is seen from, and the finished views through its portals.
@group(0) @binding(OUTER_BACKDROP) var outer_backdrop: texture_2d<u32>;
@group(0) @binding(INNER_VIEWS) var inner_views: texture_2d<u32>;
