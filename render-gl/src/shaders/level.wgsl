// Walls and flats. A piece decides only which pixels are covered: depth, texel and light all come
// from where each pixel's ray meets a plane, so nothing depends on how the level was cut up.

const TAU = 6.2831855;

// Solid upright pieces grow by this many pixels, to close the cracks that rounding would open.
const OVERLAP = 1.0 / 64.0;

// A depth above this share of another may be that of the same plane.
const SAME_PLANE = 0.9995;

// In baked lighting a fragment's shade is the number of its surface, with this.
const SURFACE_BIT = 0x40000000u;

struct LevelFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) precedence: vec3f,
    @location(1) @interpolate(flat, either) nearness: vec3f,
    @location(2) @interpolate(flat, either) u: vec3f,
    @location(3) @interpolate(flat, either) v: vec3f,
    // The shift in texels for a wave of height one, and the depth one row from the horizon.
    @location(4) @interpolate(flat, either) ripple: vec3f,
    @location(5) @interpolate(flat, either) reach: f32,
    @location(6) @interpolate(flat, either) picture: vec2u,
    @location(7) @interpolate(flat, either) bands: vec2u,
    @location(8) @interpolate(flat, either) shade: u32,
    @location(9) @interpolate(flat, either) style: u32,
    @location(10) @interpolate(flat, either) blend_table: u32,
    @location(11) @interpolate(flat, either) rank: u32,
    @location(12) @interpolate(flat, either) shape: u32,
    // Zero along each edge of the piece.
    @location(13) inset: vec4f,
}

@vertex
fn level_vertex(@builtin(vertex_index) index: u32) -> LevelFragment {
    let piece = pieces[index / 4u];
    let corner = index % 4u;
    let surface = surfaces[piece.surface];

    var out = dress(surface);
    if BAKED && !has(surface.style, PLAIN) {
        out.shade = piece.surface | SURFACE_BIT;
    }
    out.rank = piece.rank;
    out.shape = piece.shape;
    var point = vec3f(piece.a, 0.0);
    var normal = upright_normal(piece);
    if has(piece.shape, SUPPORTED) {
        point = surfaces[piece.support].origin;
        normal = surfaces[piece.support].normal;
    }
    out.precedence = nearness_of_plane(point, normal);

    if has(piece.shape, UPRIGHT) {
        let overlap = select(OVERLAP, 0.0, has(surface.style, BLENDED | MASKED));
        let place = vec2(corner == 1u || corner == 2u, corner >= 2u);
        out.position = upright_corner(piece, place.x, place.y, overlap);
        out.inset = vec4f(vec2f(place), vec2f(!place));
    } else {
        let place = select(select(piece.a, piece.b, corner == 1u), piece.c, corner == 2u);
        let height = point.z - dot(normal.xy, place - point.xy) * normal.z;
        out.position = clip_position(project(vec3f(place, height)));
        out.inset = vec4f(vec3f(vec3u(corner) == vec3u(0u, 1u, 2u)), 1.0);
    }
    return out;
}

fn upright_normal(piece: Piece) -> vec3f {
    return vec3f(piece.b.y - piece.a.y, piece.a.x - piece.b.x, 0.0);
}

fn upright_corner(piece: Piece, right: bool, lower: bool, overlap: f32) -> vec4f {
    let along = select(piece.c.x, piece.c.y, right);
    let edge = select(piece.top, piece.bottom, lower);
    let place = piece.a * (1.0 - along) + piece.b * along;
    var projected = project(vec3f(place, select(edge.x, edge.y, right)));
    projected.y += select(-overlap, overlap, lower) * abs(projected.z);

    if BAKED && view.tilt.y != 0.0 && has(piece.shape, select(ENDLESS_UP, ENDLESS_DOWN, lower)) {
        // Straight up or down, where all upright lines meet.
        return clip_position(tilted(vec3f(0.0, select(-1e4, 1e4, lower) * view.focal, 0.0)));
    }
    var position = clip_position(projected);
    let off_screen = 2.0 * abs(position.w);
    if has(piece.shape, ENDLESS_UP) && !lower {
        position.y = max(position.y, off_screen);
    }
    if has(piece.shape, ENDLESS_DOWN) && lower {
        position.y = min(position.y, -off_screen);
    }
    return position;
}

// All that a fragment takes from its surface.
fn dress(surface: Surface) -> LevelFragment {
    var out: LevelFragment;
    out.style = surface.style;
    if has(surface.style, PLAIN) {
        out.nearness = vec3f(0.0, 0.0, 1.0);
        out.shade = surface.texture;
        return out;
    }
    let eye = view.eye - surface.origin;
    let shift = select(0.0, view.flat_shift, has(surface.style, FLAT));
    let nearness = nearness_of_plane(surface.origin, surface.normal);
    out.nearness = shifted(nearness, shift);
    out.u = shifted(over_depth(surface.u, eye, nearness), shift);
    out.v = shifted(over_depth(surface.v, eye, nearness), shift);

    let sway = surface.ripple.x * view.forward - surface.ripple.y * rightwards();
    out.ripple = vec3f(sway, dot(surface.normal, eye) * view.focal);
    out.picture = vec2u(textures[surface.texture].address, textures[surface.texture].size);
    out.reach = surface.reach;
    out.bands = surface.bands;
    out.shade = surface.shade;
    out.blend_table = surface.blend_table;
    return out;
}

fn over_depth(field: vec4f, eye: vec3f, nearness: vec3f) -> vec3f {
    return nearness * dot(field, vec4f(eye, 1.0)) + along_rays(field.xyz);
}

fn shifted(gradient: vec3f, rows: f32) -> vec3f {
    return vec3f(gradient.xy, gradient.z + gradient.y * rows);
}

struct Sample {
    hidden: bool,
    depth: f32,
    texel: u32,
    light_row: u32,
    wave: f32,
}

fn sample_level(in: LevelFragment) -> Sample {
    let ray = ray_at(in.position);
    let precedence = dot(in.precedence, ray);
    let nearness = max(dot(in.nearness, ray), 1e-7);

    var out: Sample;
    out.depth = depth_value(precedence, in.rank);
    out.wave = wave(in.ripple.z / max(abs(ray.y + view.flat_shift), 0.5));
    let place = vec2f(dot(in.u, ray), dot(in.v, ray)) / nearness + in.ripple.xy * out.wave;
    out.texel = tiled_texel_at(Picture(in.picture.x, in.picture.y), place);
    out.light_row = light_row(in, shade_in(in.bands, in.shade, point_on_ray(ray, nearness)), nearness);

    let is_hole = out.texel == HOLE && has(in.style, MASKED);
    let past_horizon = dot(in.nearness, ray) < 0.0 && has(in.shape, UNBOUNDED);
    let behind_threshold = view.threshold_at_eye * precedence + dot(view.threshold, ray) < 0.0;
    out.hidden = is_hole || past_horizon || behind_threshold;
    return out;
}

fn wave(depth: f32) -> f32 {
    let turns = WAVE_TURNS_PER_TIC * view.time + WAVE_TURNS_PER_UNIT * depth;
    return sin(TAU * fract(turns)) * WAVE_SIZE / (WAVE_DAMPING + depth);
}

fn shade_in(range: vec2u, lowest: u32, point: vec3f) -> u32 {
    for (var index = range.x; index < range.y; index++) {
        let band = bands[index];
        if point.z > dot(band.slope, point.xy) + band.base {
            return band.shade;
        }
    }
    return lowest;
}

fn light_row(in: LevelFragment, shade: u32, nearness: f32) -> u32 {
    let step = floor(1.0 / (nearness * STEP_DEPTH));
    let stepped = (FIRST_STEP_BOOST + 0.5) / (step + 1.0);
    let boost = select(min(in.reach * nearness, SMOOTH_LIMIT), stepped, has(in.style, STEPPED));
    let row = clamp(i32(shade & 0xFFu) - i32(boost), 0, 31);
    return table_row(shade & ~0xFFu, u32(row));
}

struct Solid {
    @location(0) colour: u32,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn level_solid(in: LevelFragment) -> Solid {
    let found = sample_level(in);
    if found.hidden {
        discard;
    }
    let colour = select(byte_at(found.light_row + found.texel), in.shade, has(in.style, PLAIN));
    return Solid(colour, found.depth);
}

@fragment
fn level_blended(in: LevelFragment) {
    let found = sample_level(in);
    let solid = backdrop_depth_at(vec2i(in.position.xy));
    let off_support = has(in.shape, BURIED) && solid < found.depth * SAME_PLANE;
    if found.hidden || found.depth < solid || off_support {
        discard;
    }
    // Level water is lit together with what shows through it.
    let lit_late = has(in.style, REFRACTS) && has(in.style, STEPPED);
    let mix = mix_of(in.style, in.blend_table, select(found.light_row, UNCHANGED, lit_late), found.texel);
    var layer = Layer(0u, found.depth, mix, select(UNCHANGED, found.light_row, lit_late), 0.0);
    if has(in.style, REFRACTS) {
        refract_layer(&layer, in, floor(found.wave));
    }
    add_layer(in.position, layer);
}

// Takes a layer's background from some rows down, unless a sprite stands in front of it there.
fn refract_layer(layer: ptr<function, Layer>, in: LevelFragment, rows: f32) {
    let there = vec4f(in.position.x, clamp(in.position.y + rows, 0.5, view.size.y - 0.5), 0.0, 0.0);
    let pixel = vec2i(there.xy);
    let depth = depth_value(dot(in.precedence, ray_at(there)), 0u) * SAME_PLANE;
    if !has(textureLoad(backdrop, pixel, 0).r, CUTOUT_BIT) || backdrop_depth_at(pixel) < depth {
        (*layer).afterwards |= u32(pixel.y - i32(in.position.y)) & 0xFFu;
        (*layer).depth_there = depth;
    }
}

// The edges of the pieces that are in sight.
@fragment
fn level_wire(in: LevelFragment) -> Solid {
    let on_edge = any(in.inset < fwidth(in.inset));
    if !on_edge {
        discard;
    }
    return Solid(view.wire_colour, depth_value(dot(in.precedence, ray_at(in.position)) * 1.002, in.rank));
}
