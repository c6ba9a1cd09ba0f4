// Shadows and carried lights. Each is drawn on the parts of the level that it reaches.

// What is left of ambient light in a shadow that nothing brighter casts.
const AMBIENT_SHADOW = 0.7;

struct DecalVertex {
    @location(0) point: vec3f,
    @location(1) rank: f32,
    @location(2) surface: u32,
    @location(3) source: u32,
    @location(4) blockers: u32,
}

@vertex
fn decal_vertex(in: DecalVertex) -> SurfaceFragment {
    let surface = surfaces[in.surface];
    let ray = ray_to(in.point - view.eye);
    let position = clip_position(ray, 1.0, in.rank, inverse_depth_of(surface.origin, surface.normal));
    var out = surface_fragment(surface, Corner(position, ray), 0u);
    out.picture.z |= in.source << 24u;
    out.picture.w = in.blockers;
    return out;
}

struct Shadowed {
    shows: bool,
    // The surface's colour without the shadow, and with it.
    before: vec3f,
    after: vec3f,
}

fn shadowed(in: SurfaceFragment) -> Shadowed {
    let point = surface_point(in, true);
    let light = baked_light(in, point, true);
    let shadow = lighting.shadows[in.picture.z >> 24u];
    let position = view.eye + point.offset;
    let cover = shadow_cover(shadow, position, in.plane.xyz);

    // A shadow takes no more than its light gave, and none of what was there without that light.
    let share = select(1.0, point.sector_light, has(in.tiles.w, FOLLOWS_SECTORS));
    let least = max(light.colour * lighting.shadow_colour, min(light.colour, lighting.ambient * share));
    let direct = max(least, light.colour - shadow.blocked_light * share);
    let umbra = mix(light.colour * AMBIENT_SHADOW, direct, shadow.directness);
    let left = mix(light.colour, min(umbra, light.colour * (1.0 - shadow.least_darkness)), cover);
    let start = vec4f(shadow.direction, dot(position - shadow.centre, shadow.direction) - shadow.start);
    return Shadowed(
        cover > 0.0 && surface_shows(in, point) && !is_hidden(in, point, start),
        lit_colour(in, point, light),
        lit_colour(in, point, Light(left, light.direction)),
    );
}

fn shadow_cover(shadow: ShadowRecord, position: vec3f, normal: vec3f) -> f32 {
    let offset = position - shadow.centre;
    let place = vec2f(dot(offset, shadow.across), dot(offset, shadow.down));
    let pixel = shadow.cell + (place + 1.0) * CELL_SIDE / 2.0;
    let silhouette = textureSampleLevel(silhouettes, bilinear, pixel / SILHOUETTE_ATLAS_SIDE, 0.0).r;
    let blob = 1.0 - smoothstep(0.4, 0.9, length(place));

    let fade = saturate((shadow.end - dot(offset, shadow.direction)) / (shadow.end - shadow.fade_start));
    // On a surface that the light only grazes, it would be drawn out into streaks.
    let facing = smoothstep(0.0, 0.2, -dot(normal, shadow.direction));
    return mix(blob, silhouette, shadow.silhouette_share) * fade * facing * shadow.opacity;
}

// Whether one of a decal's blockers hides a point. `travel` is the way that light goes there, and
// how far it has come: what is further back than that does not count.
fn is_hidden(in: SurfaceFragment, point: SurfacePoint, travel: vec4f) -> bool {
    let position = vec4f(view.eye + point.offset + in.plane.xyz * DECAL_LIFT, 1.0);
    let first = in.picture.w >> 8u;
    for (var index = first; index < first + (in.picture.w & 0xFFu); index++) {
        let plane = blocker_plane(index, 0u);
        let edges = mat4x4f(blocker_plane(index, 1u), blocker_plane(index, 2u), blocker_plane(index, 3u), blocker_plane(index, 4u));
        let behind = dot(plane, position);
        if behind > 0.0 && behind < travel.w * dot(plane.xyz, travel.xyz) && all(position * edges >= vec4f(0.0)) {
            return true;
        }
    }
    return false;
}

fn blocker_plane(blocker: u32, plane: u32) -> vec4f {
    return bitcast<vec4f>(table_entry(blockers, 5u * blocker + plane));
}

// It is blended by taking the least, so where shadows overlap the darkest wins.
@fragment
fn shadow(in: SurfaceFragment) -> FragmentOutput {
    let found = shadowed(in);
    return opaque(in, select(vec3f(1.0), found.after, found.shows));
}

@fragment
fn shadow_layer(in: SurfaceFragment) -> @builtin(frag_depth) f32 {
    let found = shadowed(in);
    let blend = colour_layer(found.before - found.after, with_mode(in.tiles.w, SHADOW));
    return add_decal_layer(in, found.shows, blend);
}

// What a carried light adds to a surface's colour.
fn added_light(in: SurfaceFragment) -> vec3f {
    let point = surface_point(in, true);
    let light = lighting.lights[in.picture.z >> 24u];
    let towards = light.position - view.eye - point.offset;
    let strength = saturate(1.0 - length(towards) / light.radius);
    let facing = sqrt(saturate(dot(point.normal, normalize(towards))));
    let is_lit = strength > 0.0 && surface_shows(in, point) && !is_hidden(in, point, vec4f(-towards, 2.0));
    return point.albedo * light.colour * (strength * strength * facing * (1.0 - point.fog) * f32(is_lit));
}

@fragment
fn light(in: SurfaceFragment) -> FragmentOutput {
    return fragment_output(vec4f(added_light(in), 0.0), in.position, in.ray.w);
}

@fragment
fn light_layer(in: SurfaceFragment) -> @builtin(frag_depth) f32 {
    return add_decal_layer(in, true, colour_layer(added_light(in), with_mode(in.tiles.w, ADD)));
}

fn add_decal_layer(in: SurfaceFragment, shows: bool, blend: vec3u) -> f32 {
    let depth = depth_of(in.position, in.ray.w);
    return add_layer(shows && is_layer_in_sight(in.position, depth, 0u), in.position, depth, blend);
}
