// The shadows that objects cast, and the lights that they carry. Only the main view has them.

// What is left of ambient light in a shadow that nothing brighter casts.
const AMBIENT_SHADOW = 0.7;

// A bit for each shadow that may fall on a pixel, and in the last word for each glow.
fn bin_at(pixel: vec2i) -> vec4u {
    let bin = vec2u(vec2f(pixel) / view.size * f32(BINS));
    return select(vec4u(0u), ambience.bins[bin.y * BINS + bin.x], view.mark == 0u);
}

struct SilhouetteFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) corner: vec2f,
    @location(1) @interpolate(flat, either) picture: vec2u,
}

@vertex
fn silhouette_vertex(@builtin(vertex_index) index: u32) -> SilhouetteFragment {
    let cell = redrawn[index / 6u];
    let corner = quad_corner(index % 6u);
    let pixel = cell.corner + CELL_SIDE * vec2f(vec2(corner == 1u || corner == 2u, corner >= 2u));
    let clip = 2.0 * pixel / ATLAS_SIDE - 1.0;
    return SilhouetteFragment(vec4f(clip.x, -clip.y, 0.5, 1.0), cell.corner, vec2u(cell.picture.address, cell.picture.size));
}

// How much of a pixel of the cell the picture covers.
@fragment
fn silhouette(in: SilhouetteFragment) -> @location(0) vec4f {
    let picture = Picture(in.picture.x, in.picture.y);
    var coverage = 0.0;
    for (var tap = 0u; tap < 16u; tap++) {
        let pixel = floor(in.position.xy) + (vec2f(vec2u(tap % 4u, tap / 4u)) + 0.5) / 4.0;
        let place = (pixel - in.corner - CELL_MARGIN) / (CELL_SIDE - 2.0 * CELL_MARGIN);
        let is_inside = all(place == saturate(place));
        coverage += f32(is_inside && texel_at(picture, place * size_of(picture)) != HOLE);
    }
    return vec4f(coverage / 16.0);
}

// What is left of `light` at a point. Where shadows overlap, the darkest wins.
fn shadowed(pixel: vec2i, point: vec3f, normal: vec3f, light: vec3f, brightness: f32) -> vec3f {
    let bin = bin_at(pixel);
    let share = select(1.0, brightness, ambience.follows_sectors != 0u);
    // A shadow takes no more than its light gave, and none of what was there without that light.
    let least = max(light * ambience.shadow_colour, min(light, ambience.ambient * share));
    var darkest = light;
    for (var word = 0u; word < 3u; word++) {
        for (var bits = bin[word]; bits != 0u; bits &= bits - 1u) {
            let number = 32u * word + firstTrailingBit(bits);
            let cover = coverage(number, point, normal);
            if cover > 0.0 && !is_shielded(number, point + normal * 0.25) {
                let direct = max(least, light - shadows[number].withheld * share);
                darkest = min(darkest, mix(light, mix(light * AMBIENT_SHADOW, direct, shadows[number].directness), cover));
            }
        }
    }
    return darkest;
}

fn coverage(number: u32, point: vec3f, normal: vec3f) -> f32 {
    let offset = point - shadows[number].centre;
    let place = vec2f(dot(offset, shadows[number].across), dot(offset, shadows[number].down));
    if any(abs(place) > vec2f(1.0 - 3.0 / CELL_SIDE)) {
        return 0.0;
    }
    let shadow = shadows[number];
    let centre = shadow.cell + (place + 1.0) * CELL_SIDE / 2.0;
    let likeness = silhouette_at(centre) + silhouette_at(centre + 1.0) + silhouette_at(centre - 1.0)
        + silhouette_at(centre + vec2f(1.0, -1.0)) + silhouette_at(centre + vec2f(-1.0, 1.0));
    let blob = 1.0 - smoothstep(0.4, 0.9, length(place));

    let depth = dot(offset, shadow.direction);
    let fade = saturate((shadow.end - depth) / (shadow.end - shadow.fade_start)) * f32(depth > shadow.start);
    // On a surface that the light only grazes, it would be drawn out into streaks.
    let facing = smoothstep(0.0, 0.2, -dot(normal, shadow.direction));
    return mix(blob, likeness / 5.0, shadow.likeness) * fade * facing * shadow.opacity;
}

fn silhouette_at(pixel: vec2f) -> f32 {
    return textureSampleLevel(silhouettes, silhouette_sampler, pixel / ATLAS_SIDE, 0.0).r;
}

// Whether the shadow has already fallen on something by the time that it gets to `point`.
fn is_shielded(number: u32, point: vec3f) -> bool {
    let shadow = shadows[number];
    let reach = dot(point - shadow.centre, shadow.direction) - shadow.start;
    for (var index = shadow.shields.x; index < shadow.shields.y; index++) {
        let plane = shields[index].plane;
        let back = dot(plane, vec4f(point, 1.0)) / dot(plane.xyz, shadow.direction);
        if back > 0.0 && back < reach && all(vec4f(point - shadow.direction * back, 1.0) * shields[index].edges >= vec4f(0.0)) {
            return true;
        }
    }
    return false;
}

fn glow_light(pixel: vec2i, point: vec3f, normal: vec3f) -> vec3f {
    var light = vec3f(0.0);
    for (var bits = bin_at(pixel).w; bits != 0u; bits &= bits - 1u) {
        let glow = ambience.glows[firstTrailingBit(bits)];
        let towards = glow.position - point;
        let nearness = saturate(1.0 - length(towards) / glow.radius);
        light += glow.colour * nearness * nearness * sqrt(saturate(dot(normal, normalize(towards))));
    }
    return light;
}

fn coronas(pixel: vec2i) -> vec3f {
    var light = vec3f(0.0);
    for (var bits = bin_at(pixel).w; bits != 0u; bits &= bits - 1u) {
        let glow = ambience.glows[firstTrailingBit(bits)];
        let nearness = saturate(1.0 - distance(vec2f(pixel), glow.pixel) / glow.corona_radius);
        if nearness > 0.0 {
            light += glow.corona_colour * nearness * nearness * share_in_sight(glow);
        }
    }
    return light;
}

// A corona dims as its light goes behind an edge.
fn share_in_sight(glow: GlowRecord) -> f32 {
    var share = 0.0;
    for (var tap = 0u; tap < 9u; tap++) {
        let pixel = glow.pixel + (vec2f(vec2u(tap % 3u, tap / 3u)) - 1.0) * glow.corona_radius / 8.0;
        let solid = backdrop_depth_at(vec2i(clamp(pixel, vec2f(0.0), view.size - 1.0)));
        share += f32(solid < depth_value(glow.hidden_from, 0u)) / 9.0;
    }
    return share;
}

// Whether a pixel is on the line from some caster's light to its feet.
fn is_on_debug_line(pixel: vec2i) -> bool {
    for (var number = 0u; number < ambience.debug_lines; number++) {
        // Counted from this pixel, the line passes through zero.
        let light = from_pixel(pixel, shadows[number].light);
        let feet = from_pixel(pixel, shadows[number].feet);
        let path = feet - light;
        let nearest = light + path * saturate(-dot(light.xy, path.xy) / dot(path.xy, path.xy));
        if length(nearest.xy) < nearest.z {
            return true;
        }
    }
    return false;
}

fn from_pixel(pixel: vec2i, point: vec3f) -> vec3f {
    let projected = project(point);
    return vec3f(projected.xy - vec2f(pixel) * projected.z, projected.z);
}
