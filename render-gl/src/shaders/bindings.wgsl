// What every pipeline can read. Each record has a twin of the same name in Rust, where its fields
// are described. Constants that no shader defines come from there too.

struct ViewRecord {
    eye: vec3f,
    focal: f32,
    forward: vec2f,
    centre: vec2f,
    pitch: vec2f,
    size: vec2f,
    clip_plane: vec4f,
    layer_rect: vec4i,
    sky: u32,
    sky_heading: f32,
    sky_horizon: f32,
    sky_scale: f32,
    flat_shift: f32,
    time: f32,
    void_colour: u32,
    wire_colour: u32,
    palette: u32,
    first_sprite_layer: u32,
    // The cosine and sine of the roll, with ROLL_BITS bits of fraction.
    roll: vec2i,
}

struct Picture {
    address: u32,
    size: u32,
}

struct Primitive {
    a: vec2f,
    b: vec2f,
    c: vec2f,
    top: vec2f,
    bottom: vec2f,
    surface: u32,
    support: u32,
    flags: u32,
    rank: f32,
}

struct Surface {
    origin: vec3f,
    flags: u32,
    normal: vec3f,
    texture: u32,
    u: vec4f,
    v: vec4f,
    ripple: vec2f,
    shade: u32,
    reach: f32,
    blend_table: u32,
    chart: u32,
}

struct SpriteQuad {
    rect: vec4f,
    inverse_depth: vec3f,
    light_row: u32,
    u: vec3f,
    translation: u32,
    v: vec3f,
    blend_table: u32,
    sort_plane: vec3f,
    rank: f32,
    picture: Picture,
    flags: u32,
    light: u32,
    light_slope: vec2f,
}

@group(0) @binding(0) var<uniform> view: ViewRecord;
@group(0) @binding(1) var<storage> indexed: array<u32>;
@group(0) @binding(2) var<storage> textures: array<Picture>;
@group(0) @binding(3) var<storage> primitives: array<Primitive>;
@group(0) @binding(4) var<storage> surfaces: array<Surface>;
@group(0) @binding(5) var<storage> sprites: array<SpriteQuad>;

// Group 1 is baked lighting's. Group 2 has what an earlier pass wrote, and differs between passes.
@group(2) @binding(0) var solid_depth: texture_2d<f32>;
@group(2) @binding(1) var backdrop: texture_2d<f32>;
