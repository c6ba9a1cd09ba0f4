// The projection.
//
// A gradient is a value that is linear on the screen. Its dot product with `ray_at` is its value
// at a pixel. Nearness is one over the depth.

// Nothing nearer than this many map units is drawn.
const NEAR = 1.0 / 64.0;

// Baked lighting has true pitch. Its rays are turned into those of a level camera, and then their
// last part is no longer one.
fn ray_at(position: vec4f) -> vec3f {
    let ray = vec3f(floor(position.xy) - view.centre, 1.0);
    return select(ray, turned(ray, view.tilt), BAKED);
}

fn turned(ray: vec3f, turn: vec2f) -> vec3f {
    return vec3f(ray.x, ray.y * turn.x - ray.z * view.focal * turn.y, ray.z * turn.x + ray.y / view.focal * turn.y);
}

// From what `project_level` gives to what `project` does.
fn tilted(projected: vec3f) -> vec3f {
    let ray = turned(projected - vec3f(view.centre * projected.z, 0.0), vec2f(view.tilt.x, -view.tilt.y));
    return select(projected, ray + vec3f(view.centre * ray.z, 0.0), BAKED);
}

fn rightwards() -> vec2f {
    return vec2f(view.forward.y, -view.forward.x);
}

// How much a field with this slope grows for each unit of depth.
fn along_rays(slope: vec3f) -> vec3f {
    let across = vec2f(dot(slope.xy, rightwards()), -slope.z) / view.focal;
    return vec3f(across, dot(slope.xy, view.forward));
}

fn nearness_of_plane(point: vec3f, normal: vec3f) -> vec3f {
    return along_rays(normal) / dot(normal, point - view.eye);
}

fn point_on_ray(ray: vec3f, nearness: f32) -> vec3f {
    let across = ray.xy / view.focal;
    return view.eye + vec3f(view.forward * ray.z + rightwards() * across.x, -across.y) / nearness;
}

// A point's column and row, both times its depth, and its depth.
fn project(point: vec3f) -> vec3f {
    return tilted(project_level(point));
}

fn project_level(point: vec3f) -> vec3f {
    let offset = point - view.eye;
    let depth = dot(offset.xy, view.forward);
    let across = vec2f(dot(offset.xy, rightwards()), -offset.z);
    return vec3f(across * view.focal + view.centre * depth, depth);
}

// The rasteriser samples the middle of a pixel, and the engine its corner. Depth is written by
// each fragment, so z serves only to clip at `NEAR`.
fn clip_position(projected: vec3f) -> vec4f {
    let depth = projected.z;
    let on_screen = (2.0 * projected.xy + depth) / view.size - depth;
    return vec4f(on_screen.x, -on_screen.y, (depth + NEAR) / 2.0, depth);
}

// What the depth buffer holds: greater is nearer. Each rank moves it up by the least step of a
// float, which settles ties in one plane at any distance.
fn depth_value(nearness: f32, rank: u32) -> f32 {
    return bitcast<f32>(bitcast<u32>(clamp(nearness * NEAR, 1e-12, 0.5)) + rank);
}

// Which corner of a quad each of its six vertices is.
fn quad_corner(vertex: u32) -> u32 {
    return select(vertex, (vertex - 1u) & 3u, vertex > 2u);
}
