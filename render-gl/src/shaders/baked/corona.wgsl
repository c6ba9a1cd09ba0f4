// What is added over the finished view: the halos of carried lights, and debugging lines.

struct CoronaFragment {
    @builtin(position) position: vec4f,
    // From the middle, in radii.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn corona_vertex(@builtin(vertex_index) index: u32) -> CoronaFragment {
    let light = lighting.lights[index / 6u];
    let place = 2.0 * vec2f(corner_sides(quad_corner(index % 6u))) - 1.0;
    let ray = vec3f(light.pixel + place * light.corona_radius - view.centre, 1.0);
    let colour = vec4f(light.corona_colour * share_in_sight(light), 0.0);
    return CoronaFragment(clip_position(ray, 1.0, 0.0, vec3f(0.0)), place, colour);
}

// A corona dims as its light goes behind an edge.
fn share_in_sight(light: PointLight) -> f32 {
    var share = 0.0;
    for (var tap = 0u; tap < 9u; tap++) {
        let pixel = light.pixel + (vec2f(vec2u(tap % 3u, tap / 3u)) - 1.0) * light.corona_radius / 8.0;
        let solid = solid_depth_at(vec2i(clamp(pixel, vec2f(0.0), view.size - 1.0)));
        share += f32(solid < NEAR * light.hidden_from) / 9.0;
    }
    return share;
}

@fragment
fn corona(in: CoronaFragment) -> @location(0) vec4f {
    let strength = saturate(1.0 - length(in.place));
    return in.colour * strength * strength;
}

// A yellow line, two pixels wide, from a caster's light to its feet.
@vertex
fn shadow_line_vertex(@builtin(vertex_index) index: u32) -> CoronaFragment {
    let shadow = lighting.shadows[index / 6u];
    let ends = array(ray_to(shadow.light - view.eye), ray_to(shadow.feet - view.eye));
    let sides = corner_sides(quad_corner(index % 6u));
    let end = select(ends[0], ends[1], sides.x);
    let across = normalize(cross(ends[0], ends[1]).xy) * select(-end.z, end.z, sides.y);
    return CoronaFragment(clip_position(end + vec3f(across, 0.0), 1.0, 0.0, vec3f(0.0)), vec2f(0.0), vec4f(1.0, 1.0, 0.0, 1.0));
}
