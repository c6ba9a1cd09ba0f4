// What the passes of baked lighting can be given besides.

struct Ambience {
    colours: array<vec4f, 256>,
    styles: array<vec4f, 64>,
    bins: array<vec4u, BINS * BINS>,
    glows: array<GlowRecord, MAX_GLOWS>,
    flash_black: vec3f,
    filtering: u32,
    flash_white: vec3f,
    bumpiness: f32,
    shadow_colour: vec3f,
    debug_lines: u32,
    ambient: vec3f,
    follows_sectors: u32,
    only_light: u32,
}

struct GlowRecord {
    position: vec3f,
    radius: f32,
    colour: vec3f,
    hidden_from: f32,
    corona_colour: vec3f,
    corona_radius: f32,
    pixel: vec2f,
}

struct ChartRecord {
    s: vec4f,
    t: vec4f,
    foot: vec4f,
    size: vec2f,
    columns: u32,
    first_tile: u32,
    brightness: f32,
}

struct TileRecord {
    address: u32,
    styles: u32,
    rectangle: u32,
}

struct ShadowRecord {
    centre: vec3f,
    start: f32,
    across: vec3f,
    fade_start: f32,
    down: vec3f,
    end: f32,
    direction: vec3f,
    likeness: f32,
    withheld: vec3f,
    directness: f32,
    light: vec3f,
    opacity: f32,
    feet: vec3f,
    cell: vec2f,
    shields: vec2u,
}

struct Shield {
    plane: vec4f,
    edges: mat4x4f,
}

struct Silhouette {
    corner: vec2f,
    picture: Picture,
}

@group(0) @binding(AMBIENCE) var<uniform> ambience: Ambience;
@group(0) @binding(CHARTS) var<storage> charts: array<ChartRecord>;
@group(0) @binding(TILES) var<storage> tiles: array<TileRecord>;
@group(0) @binding(LUXELS) var luxels: texture_2d<u32>;
@group(0) @binding(MATERIALS) var<storage> materials: array<u32>;
@group(0) @binding(TEXELS) var texels: texture_2d<u32>;
@group(0) @binding(SHADOWS) var<storage> shadows: array<ShadowRecord>;
@group(0) @binding(SHIELDS) var<storage> shields: array<Shield>;
@group(0) @binding(SILHOUETTES) var silhouettes: texture_2d<f32>;
@group(0) @binding(SILHOUETTE_SAMPLER) var silhouette_sampler: sampler;
@group(0) @binding(REDRAWN) var<storage> redrawn: array<Silhouette>;
