// What the pipelines of baked lighting can read besides.

struct LightingRecord {
    styles: array<vec4f, LAST_STYLE + 1u>,
    flash_black: vec3f,
    options: u32,
    flash_white: vec3f,
    bumpiness: f32,
    shadow_colour: vec3f,
    ambient: vec3f,
    lights: array<PointLight, MAX_LIGHTS>,
    shadows: array<ShadowRecord, MAX_SHADOWS>,
}

struct PointLight {
    position: vec3f,
    radius: f32,
    colour: vec3f,
    hidden_from: f32,
    corona_colour: vec3f,
    corona_radius: f32,
    pixel: vec2f,
}

struct ShadowRecord {
    centre: vec3f,
    start: f32,
    across: vec3f,
    fade_start: f32,
    down: vec3f,
    end: f32,
    direction: vec3f,
    silhouette_share: f32,
    blocked_light: vec3f,
    directness: f32,
    light: vec3f,
    opacity: f32,
    feet: vec3f,
    least_darkness: f32,
    cell: vec2f,
}

struct ChartRecord {
    s: vec4f,
    t: vec4f,
    size: vec2f,
    turn: vec2f,
    columns: u32,
    first_tile: u32,
    brightness: f32,
    mean: u32,
}

struct Material {
    rect: vec4f,
    swatches: vec2u,
    page: u32,
}

@group(1) @binding(0) var<uniform> lighting: LightingRecord;
@group(1) @binding(1) var<storage> charts: array<ChartRecord>;
@group(1) @binding(2) var<storage> materials: array<Material>;
// Tables. A `TileRecord` is one texel, and an `Occluder` five.
@group(1) @binding(3) var tiles: texture_2d<u32>;
@group(1) @binding(4) var blockers: texture_2d<u32>;
@group(1) @binding(5) var albedo_atlas: texture_2d_array<f32>;
@group(1) @binding(6) var normal_atlas: texture_2d_array<f32>;
@group(1) @binding(7) var light_atlas: texture_2d_array<f32>;
@group(1) @binding(8) var direction_atlas: texture_2d_array<f32>;
@group(1) @binding(9) var silhouettes: texture_2d<f32>;
@group(1) @binding(10) var palette_errors: texture_2d<f32>;
@group(1) @binding(11) var bilinear: sampler;
@group(1) @binding(12) var trilinear: sampler;

fn table_entry(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}
