// The corners of the level's primitives, and the shaders for those that have no texture.

// Solid walls grow by this many pixels, to close the cracks that rounding would open.
const OVERLAP = 1.0 / 128.0;

struct Corner {
    position: vec4f,
    ray: vec3f,
}

// Each primitive has four vertex numbers, though a triangle uses three.
fn corner_of(primitive: Primitive, corner: u32) -> Corner {
    let support = surfaces[primitive.support];
    let upright = has(primitive.flags, UPRIGHT);
    let own_plane = upright && !has(primitive.flags, BURIED);
    let side_normal = vec3f(primitive.b.y - primitive.a.y, primitive.a.x - primitive.b.x, 0.0);
    let plane = inverse_depth_of(
        select(support.origin, vec3f(primitive.a, 0.0), own_plane),
        select(support.normal, side_normal, own_plane),
    );
    var ray: vec3f;
    var share = 1.0;
    if upright {
        let sides = corner_sides(corner);
        ray = upright_corner(primitive, sides);
        let growth = select(vec2f(-OVERLAP), vec2f(OVERLAP), sides) * vec2f(f32(view.pitch.y != 0.0), 1.0);
        let shift = growth * abs(ray.z) * f32(has(primitive.flags, DILATED));
        ray += vec3f(shift, 0.0);
        share = select(dot(plane, ray), 1.0 + dot(plane.xy, shift), own_plane);
        if has(primitive.flags, select(ENDLESS_UP, ENDLESS_DOWN, sides.y)) {
            ray = endless_corner(ray, select(-1.0, 1.0, sides.y));
            share *= f32(view.pitch.y == 0.0);
        }
    } else {
        let place = select(select(primitive.a, primitive.b, corner == 1u), primitive.c, corner == 2u);
        let height = support.origin.z - dot(support.normal.xy, place - support.origin.xy) * support.normal.z;
        ray = ray_to(vec3f(place, height) - view.eye);
    }
    return Corner(clip_position(clear_of_column(ray), share, primitive.rank, plane), ray);
}

// The rasteriser rounds corners to 1/256 of a pixel. One that is just right of a column must stay so.
fn clear_of_column(ray: vec3f) -> vec3f {
    let past = fract(ray.x / max(ray.z, NEAR) + view.centre.x);
    let is_close = view.pitch.y == 0.0 && past > 1.0 / 8192.0 && past < 1.0 / 256.0;
    return ray + vec3f(select(0.0, ray.z / 256.0, is_close), 0.0, 0.0);
}

fn upright_corner(primitive: Primitive, sides: vec2<bool>) -> vec3f {
    let along = select(primitive.c.x, primitive.c.y, sides.x);
    let edge = select(primitive.top, primitive.bottom, sides.y);
    let place = primitive.a * (1.0 - along) + primitive.b * along;
    return ray_to(vec3f(place, select(edge.x, edge.y, sides.x)) - view.eye);
}

// A corner moved off the top of the screen, or with a `way` of 1 off the bottom.
fn endless_corner(ray: vec3f, way: f32) -> vec3f {
    // With a true pitch all upright lines meet, straight up and straight down.
    let pole = ray_to(vec3f(0.0, 0.0, -1e4 * way));
    let off_screen = (view.size.y + abs(view.centre.y)) * abs(ray.z);
    return select(pole, vec3f(ray.x, way * max(way * ray.y, off_screen), ray.z), view.pitch.y == 0.0);
}

// How far in front of the view's clip plane a point is.
fn clearance_of(offset: vec3f) -> f32 {
    return dot(view.clip_plane, vec4f(offset, 1.0));
}

struct PlainFragment {
    // A portal's window is found by drawing its primitives again and comparing depths.
    @builtin(position) @invariant position: vec4f,
    @location(0) clearance: f32,
    @location(1) @interpolate(flat, either) colour: vec4f,
    // Zero along each edge of the primitive.
    @location(2) inset: vec4f,
    @location(3) clip_z: f32,
}

@vertex
fn plain_vertex(@builtin(vertex_index) index: u32) -> PlainFragment {
    let primitive = primitives[index / 4u];
    let corner = corner_of(primitive, index % 4u);
    let sides = corner_sides(index % 4u);
    let triangle_inset = vec4f(vec3f(vec3u(index % 4u) == vec3u(0u, 1u, 2u)), 1.0);
    return PlainFragment(
        corner.position,
        clearance_of(offset_along(corner.ray)),
        unpack4x8unorm(view.void_colour),
        select(triangle_inset, vec4f(vec2f(sides), vec2f(!sides)), has(primitive.flags, UPRIGHT)),
        corner.position.z,
    );
}

// What has nothing to show, and portals until their views are drawn.
@fragment
fn blank(in: PlainFragment) -> FragmentOutput {
    if in.clearance < 0.0 {
        discard;
    }
    return fragment_output(in.colour, in.position, in.clip_z);
}

struct ColourAndDepth {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// A portal's view starts with every pixel blocked. This empties those in which the portal is seen.
@fragment
fn open_portal(in: PlainFragment) -> ColourAndDepth {
    let depth = depth_of(in.position, in.clip_z) * (1.0 + RANK_SHARE / 8.0);
    if in.clearance < 0.0 || depth < solid_depth_at(vec2i(in.position.xy)) {
        discard;
    }
    return ColourAndDepth(in.colour, 0.0);
}

@fragment
fn wireframe(in: PlainFragment) -> ColourAndDepth {
    if !any(in.inset < fwidth(in.inset)) {
        discard;
    }
    return ColourAndDepth(unpack4x8unorm(view.wire_colour), depth_of(in.position, in.clip_z) * 1.002);
}

fn solid_depth_at(pixel: vec2i) -> f32 {
    return textureLoad(solid_depth, pixel, 0).r;
}
