// The true colour of a wall, a flat, a sprite or the sky.

// A light table's last row is followed by its recipe.
const RECIPE_ROW = 32u;
const SHININESS = 24.0;
// How far water's texture sways, in texels.
const SWAY = 1.5;

fn bytes_at(address: u32) -> vec3f {
    return vec3f(vec3u(byte_at(address), byte_at(address + 1u), byte_at(address + 2u))) / 255.0;
}

// What a colormap does: see `Art::light_table`.
struct Colormap {
    tint: vec4f,
    fog: vec3f,
    fog_rows: vec2f,
    is_foggy: bool,
}

fn colormap_of(table: u32) -> Colormap {
    let recipe = table_row(table, RECIPE_ROW);
    var out = Colormap(vec4f(0.0), vec3f(0.0), vec2f(0.0, 31.0), false);
    if byte_at(recipe) != 0u {
        let rest = bytes_at(recipe + 7u);
        out.tint = vec4f(bytes_at(recipe + 1u), rest.x);
        out.fog = bytes_at(recipe + 4u);
        out.fog_rows = 255.0 * rest.yz;
        out.is_foggy = any(out.fog > vec3f(0.0));
    }
    return out;
}

fn tinted(colormap: Colormap, colour: vec3f) -> vec3f {
    return mix(colour, length(colour) * colormap.tint.rgb, colormap.tint.a);
}

// How far a colour has gone towards the colormap's own by this row of its table.
fn faded(colormap: Colormap, row: f32) -> f32 {
    return saturate((min(row, 31.0) - colormap.fog_rows.x) / max(colormap.fog_rows.y - colormap.fog_rows.x, 1e-3));
}

// A fade to black is darkness, which the light has seen to already.
fn fogged(colormap: Colormap, row: f32, colour: vec3f) -> vec3f {
    return mix(saturate(colour), colormap.fog, f32(colormap.is_foggy) * faded(colormap, row));
}

// The direction in the level of a ray from `ray_at`, or of the step between two.
fn in_level(ray: vec3f) -> vec3f {
    return vec3f(view.forward * ray.z + rightwards() * ray.x / view.focal, -ray.y / view.focal);
}

fn ray_through(pixel: vec2i) -> vec3f {
    return in_level(ray_at(vec4f(vec2f(pixel), 0.0, 0.0)));
}

// Where a pixel's ray meets a surface.
struct Spot {
    pixel: vec2i,
    ray: vec3f,
    depth: f32,
    point: vec3f,
    normal: vec3f,
}

fn surface_colour(number: u32, pixel: vec2i) -> vec3f {
    let surface = surfaces[number];
    let ray = ray_through(pixel);
    let normal = normalize(surface.normal);
    let depth = min(abs(dot(normal, surface.origin - view.eye) / dot(normal, ray)), 1e6);
    let spot = Spot(pixel, ray, depth, view.eye + ray * depth, normal);

    let shade = shade_in(surface.bands, surface.shade, spot.point);
    let colormap = colormap_of(shade & ~0xFFu);
    let darkness = f32(shade & 0xFFu);
    let brightness = select(clamp(1.0 - (darkness - USUAL_BOOST) / FADE_ROWS, LEAST_BRIGHTNESS, 1.0), 1.0, colormap.is_foggy);
    let baked = baked_light(surface.chart, spot.point, normal, brightness);
    let light = shadowed(pixel, spot.point, normal, baked.colour, brightness);

    let material = material_on(surface, spot);
    let albedo = select(material[0].rgb / max(material[0].a, 1e-3), vec3f(0.5), ambience.only_light != 0u);
    let bumped = bumped_normal(surface, normal, material[1].xy);
    // The lightmap has the light on the flat surface, so only the bump's difference is added.
    let slant = dot(normal, baked.direction);
    let relief = clamp(1.0 + (dot(bumped, baked.direction) - slant) / max(slant, 0.25), 0.0, 2.0);
    let glint = pow(saturate(dot(bumped, normalize(baked.direction - normalize(ray)))), SHININESS);
    let gloss = material[1].z * min(ambience.bumpiness, 1.0) * f32(ambience.only_light == 0u);
    let highlight = light * glint * gloss;
    let colour = tinted(colormap, albedo) * (light * relief + glow_light(pixel, spot.point, bumped)) + highlight;

    let reach = select(surface.reach, FIRST_STEP_BOOST * STEP_DEPTH, has(surface.style, STEPPED));
    return fogged(colormap, darkness - min(reach / depth, SMOOTH_LIMIT), softly_limited(colour));
}

// Light that one channel has no room for spills into the others, so bright colours keep their
// detail where they would otherwise clip.
fn softly_limited(colour: vec3f) -> vec3f {
    let excess = max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    return colour / (1.0 + excess / 2.0) + excess / 8.0;
}

fn material_on(surface: Surface, spot: Spot) -> Pair {
    let axes = mat2x3f(surface.u.xyz, surface.v.xyz);
    var place = (view.eye - surface.origin + spot.ray * spot.depth) * axes + vec2f(surface.u.w, surface.v.w);
    if any(surface.ripple != vec2f(0.0)) {
        place += SWAY * sin(TAU * WAVE_TURNS_PER_TIC * view.time + spot.point.yx / 24.0);
    }
    let per_x = step_along(spot, spot.pixel + vec2i(1, 0)) * axes;
    let per_y = step_along(spot, spot.pixel + vec2i(0, 1)) * axes;
    return material_at(surface.texture, place, per_x, per_y);
}

// From a spot to where the next pixel meets its plane.
fn step_along(spot: Spot, pixel: vec2i) -> vec3f {
    let turn = ray_through(pixel) - spot.ray;
    return spot.depth * (turn - spot.ray * dot(spot.normal, turn) / dot(spot.normal, spot.ray));
}

// A normal map leans along its own texture's axes, however that is turned or flipped.
fn bumped_normal(surface: Surface, normal: vec3f, stored: vec2f) -> vec3f {
    let lean = (2.0 * stored - 256.0 / 255.0) * f32(ambience.only_light == 0u);
    let right = normalize(surface.u.xyz - normal * dot(normal, surface.u.xyz) + 1e-9);
    let up = -normalize(surface.v.xyz - normal * dot(normal, surface.v.xyz) + 1e-9);
    let out = sqrt(max(1.0 - dot(lean, lean), 1e-3));
    return normalize((right * lean.x + up * lean.y) * ambience.bumpiness + normal * out);
}

// A cutout that is no object keeps its classic light.
fn cutout_colour(in: CutoutFragment, texel: u32) -> vec3f {
    if in.light == 0u {
        return ambience.colours[byte_at(in.light_row + texel)].rgb;
    }
    let row = (in.light >> 24u) - 1u;
    let colormap = colormap_of(in.light_row - 256u * row);
    let colour = tinted(colormap, ambience.colours[texel].rgb) * 2.0 * unpack4x8unorm(in.light).rgb;
    return fogged(colormap, f32(row), softly_limited(colour));
}

// The sky is a cylinder, whose top and bottom rows go on to the poles.
fn sky_colour(pixel: vec2i) -> vec3f {
    let sky = Picture(view.sky.x, view.sky.y);
    let column = sky_columns[view.first_sky_column + u32(view.centre.x)];
    let ray = ray_through(pixel);
    let across = -SKY_TEXELS_PER_TURN * fract(atan2(ray.y, ray.x) / TAU);
    let down = column.top + column.step * (view.centre.y - view.focal * ray.z / length(ray.xy));
    let place = vec2f(across, clamp(down, 0.5, size_of(sky).y - 0.5)) - 0.5;

    let squares = select(max(1.0 / column.step, 1.0), 1.0, ambience.filtering != 0u);
    let share = saturate((fract(place) - 0.5) * squares + 0.5);
    let upper = mix(sky_texel(sky, place), sky_texel(sky, place + vec2f(1.0, 0.0)), share.x);
    let lower = mix(sky_texel(sky, place + vec2f(0.0, 1.0)), sky_texel(sky, place + 1.0), share.x);
    return mix(upper, lower, share.y);
}

fn sky_texel(sky: Picture, place: vec2f) -> vec3f {
    return ambience.colours[tiled_texel_at(sky, floor(place) + 0.5)].rgb;
}
