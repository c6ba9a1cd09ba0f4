// The projection.
//
// A ray is a pixel's offset from the view's centre, then 1; or any multiple of that. A point's ray
// is the multiple whose last part is its depth. A gradient is a value that is linear on the screen,
// so that its dot product with a pixel's ray is its value there.

const TAU = 6.2831855;

// The depth buffer holds this over the depth, so greater is nearer. Nothing nearer is drawn.
const NEAR = 1.0 / 64.0;

// Each rank moves a primitive nearer by this share of its depth, and by as much as its depth
// changes over this many pixels. That outweighs rounding, and settles ties in one plane.
const RANK_SHARE = 1.0 / 32768.0;
const RANK_PIXELS = 1.0 / 128.0;

fn rightwards() -> vec2f {
    return vec2f(view.forward.y, -view.forward.x);
}

// The direction in the level along which rows increase, and that along which depth does.
fn downwards() -> vec3f {
    return vec3f(view.forward * view.pitch.y, -view.pitch.x);
}

fn forwards() -> vec3f {
    return vec3f(view.forward * view.pitch.x, view.pitch.y);
}

fn in_view_axes(offset: vec3f) -> vec3f {
    return vec3f(dot(offset.xy, rightwards()), dot(offset, downwards()), dot(offset, forwards()));
}

// The ray of the point at `offset` from the eye.
fn ray_to(offset: vec3f) -> vec3f {
    return in_view_axes(offset) * vec3f(view.focal, view.focal, 1.0);
}

fn offset_along(ray: vec3f) -> vec3f {
    return (vec3f(rightwards(), 0.0) * ray.x + downwards() * ray.y) / view.focal + forwards() * ray.z;
}

// How much a field with this slope grows for each unit of depth.
fn along_rays(slope: vec3f) -> vec3f {
    return in_view_axes(slope) / vec3f(view.focal, view.focal, 1.0);
}

// The gradient of one over the depth, on a plane that faces the eye.
fn inverse_depth_of(point: vec3f, normal: vec3f) -> vec3f {
    return along_rays(normal) / min(dot(normal, point - view.eye), -1e-4);
}

// `share` is the ray's depth over the depth that is to be stored: 1 for a point on its own plane.
// The rasteriser samples the middle of a pixel, and the engine its corner.
fn clip_position(ray: vec3f, share: f32, rank: f32, inverse_depth: vec3f) -> vec4f {
    let on_screen = 2.0 * (ray.xy + (view.centre + 0.5) * ray.z) / view.size - ray.z;
    let slope = abs(inverse_depth.x) + abs(inverse_depth.y);
    let biased = share + rank * (share * RANK_SHARE + slope * RANK_PIXELS * ray.z);
    return vec4f(on_screen.x, -on_screen.y, NEAR * biased, ray.z);
}

// The ray of the pixel that a fragment is in.
fn pixel_ray(position: vec4f, centre: vec2f) -> vec3f {
    return vec3f(floor(position.xy) - centre, 1.0);
}

// Which corner of a quad each of its six vertices is: 0 to 3, clockwise from the top left.
fn quad_corner(vertex: u32) -> u32 {
    return select(vertex, (vertex - 1u) & 3u, vertex > 2u);
}

// Whether a corner is on the right, and whether it is at the bottom.
fn corner_sides(corner: u32) -> vec2<bool> {
    return vec2(corner == 1u || corner == 2u, corner >= 2u);
}

// One triangle that covers the screen.
fn full_screen_position(index: u32, depth: f32) -> vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2u(index) == vec2u(1u, 2u)), depth, 1.0);
}

// The height of the ripples where water is at `depth`.
fn wave(time: f32, depth: f32) -> f32 {
    let turns = WAVE_TURNS_PER_TIC * time + WAVE_TURNS_PER_UNIT * depth;
    return sin(TAU * fract(turns)) * WAVE_SIZE / (WAVE_DAMPING + depth);
}
