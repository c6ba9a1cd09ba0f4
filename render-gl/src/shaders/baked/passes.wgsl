// The fragment shaders of baked lighting.
//
// Besides a palette index or a portal's mark, a backdrop may hold a surface's number with
// `SURFACE_BIT`, or a colour with `COLOUR_BIT`. Finished views hold colours. A layer's `mix` is
// its colour and, in the top byte, its blend.

const COLOUR_BIT = 0x80000000u;

const TRANSLUCENT = 0u;
const ADD = 1u;
const SUBTRACT = 2u;
const REVERSE_SUBTRACT = 3u;
const MODULATE = 4u;

fn packed(colour: vec3f) -> u32 {
    return pack4x8unorm(vec4f(colour, 0.0));
}

@fragment
fn baked_level_solid(in: LevelFragment) -> Solid {
    let found = sample_level(in);
    if found.hidden {
        discard;
    }
    return Solid(in.shade, found.depth);
}

@fragment
fn baked_cutout_solid(in: CutoutFragment) -> Solid {
    let found = sample_cutout(in);
    if found.hidden {
        discard;
    }
    return Solid(packed(cutout_colour(in, found.texel)) | COLOUR_BIT, found.depth);
}

// The blend in a style, where a layer keeps it.
fn blend_of(style: u32) -> u32 {
    return style & 0xFF000000u;
}

@fragment
fn baked_level_blended(in: LevelFragment) {
    let found = sample_level(in);
    let pixel = vec2i(in.position.xy);
    let solid = backdrop_depth_at(pixel);
    let off_support = has(in.shape, BURIED) && solid < found.depth * SAME_PLANE;
    if found.hidden || found.depth < solid || off_support {
        discard;
    }
    let number = in.shade & ~SURFACE_BIT;
    var layer = Layer(0u, found.depth, blend_of(in.style), 0u, 0.0);
    if has(in.style, FOG) {
        add_fog(&layer, number, in);
    } else {
        layer.mix |= packed(surface_colour(number, pixel));
    }
    if has(in.style, REFRACTS) {
        let there = clamp(pixel + vec2i(0, i32(floor(found.wave))), vec2i(0), vec2i(view.size) - 1);
        let depth = depth_value(dot(in.precedence, ray_at(vec4f(vec2f(there), 0.0, 0.0))), 0u);
        layer.afterwards = select(0u, u32(there.y - pixel.y) & 0xFFu, backdrop_depth_at(there) < depth);
    }
    add_layer(in.position, layer);
}

// Fog has a light table, and a row of it in place of a colour.
fn add_fog(layer: ptr<function, Layer>, number: u32, in: LevelFragment) {
    let ray = ray_at(in.position);
    let nearness = max(dot(in.nearness, ray), 1e-7);
    let shade = shade_in(in.bands, surfaces[number].shade, point_on_ray(ray, nearness));
    (*layer).afterwards = shade & ~0xFFu;
    (*layer).mix |= (light_row(in, shade, nearness) - (*layer).afterwards) >> 8u;
}

@fragment
fn baked_cutout_blended(in: CutoutFragment) {
    let found = sample_cutout(in);
    if found.hidden || found.depth < backdrop_depth_at(vec2i(in.position.xy)) {
        discard;
    }
    add_baked_cutout(in, found);
}

@fragment
fn baked_cutout_overlaid(in: CutoutFragment) {
    let found = sample_cutout(in);
    if found.hidden {
        discard;
    }
    add_baked_cutout(in, found);
}

fn add_baked_cutout(in: CutoutFragment, found: Sample) {
    add_layer(in.position, Layer(0u, found.depth, packed(cutout_colour(in, found.texel)) | blend_of(in.style), 0u, 0.0));
}

fn blended(layer: Layer, behind: vec3f) -> vec3f {
    let colour = unpack4x8unorm(layer.mix).rgb;
    let opacity = 1.0 - f32(layer.mix >> 28u) / 10.0;
    switch (layer.mix >> 24u) & 0xFu {
        case TRANSLUCENT: { return mix(behind, colour, opacity); }
        case ADD: { return behind + colour * opacity; }
        case SUBTRACT: { return colour * opacity - behind; }
        case REVERSE_SUBTRACT: { return behind - colour * opacity; }
        case MODULATE: { return behind * colour; }
        default: {
            let colormap = colormap_of(layer.afterwards & ~0xFFu);
            return mix(tinted(colormap, behind), colormap.fog, faded(colormap, f32(layer.mix & 0xFFu)));
        }
    }
}

fn under_layers(pixel: vec2i, background: vec3f) -> vec3f {
    var colour = background;
    for (var index = first_layer_at(pixel); index != 0u; index = sorted[index].next) {
        colour = saturate(blended(sorted[index], colour));
    }
    return colour;
}

@fragment
fn baked_resolve(@builtin(position) position: vec4f) -> @location(0) u32 {
    let pixel = vec2i(position.xy);
    return finished(pixel, backdrop_colour(pixel));
}

@fragment
fn baked_resolve_layered(@builtin(position) position: vec4f) -> @location(0) u32 {
    let pixel = vec2i(position.xy);
    let water = nearest_refracting(Run(first_layer_at(pixel), AT_THE_EYE));
    let behind = pixel + vec2i(0, select(0, refraction(water), water != 0u));
    return finished(pixel, under_layers(pixel, backdrop_colour(behind)));
}

fn finished(pixel: vec2i, colour: vec3f) -> u32 {
    let is_marked = view.mark == 0u && is_on_debug_line(pixel);
    return packed(select(colour + coronas(pixel), vec3f(1.0, 1.0, 0.0), is_marked)) | COLOUR_BIT;
}

fn backdrop_colour(pixel: vec2i) -> vec3f {
    var found = textureLoad(backdrop, pixel, 0).r;
    if found >= SKY_MARK && found < SURFACE_BIT {
        found = textureLoad(inner_views, pixel, 0).r;
    }
    if found >= COLOUR_BIT {
        return unpack4x8unorm(found).rgb;
    } else if found >= SURFACE_BIT {
        return surface_colour(found & ~SURFACE_BIT, pixel);
    } else if found >= SKY_MARK {
        return sky_colour(pixel);
    }
    return ambience.colours[found].rgb;
}

@fragment
fn baked_develop(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return flashed(unpack4x8unorm(distorted_view(position)).rgb);
}

@fragment
fn baked_develop_layered(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return flashed(under_layers(vec2i(position.xy), unpack4x8unorm(distorted_view(position)).rgb));
}

fn flashed(colour: vec3f) -> vec4f {
    return vec4f(mix(ambience.flash_black, ambience.flash_white, colour), 1.0);
}
