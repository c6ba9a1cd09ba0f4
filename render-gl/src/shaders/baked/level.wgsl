// Walls, flats and the sky in baked lighting.

@vertex
fn level_vertex(@builtin(vertex_index) index: u32) -> SurfaceFragment {
    let primitive = primitives[index / 4u];
    return surface_fragment(surfaces[primitive.surface], corner_of(primitive, index % 4u), primitive.flags);
}

fn opaque(in: SurfaceFragment, colour: vec3f) -> FragmentOutput {
    return fragment_output(vec4f(colour, 1.0), in.position, in.ray.w);
}

@fragment
fn level_opaque(in: SurfaceFragment) -> FragmentOutput {
    let point = surface_point(in, false);
    return opaque(in, lit_colour(in, point, baked_light(in, point, false)));
}

@fragment
fn level_styled(in: SurfaceFragment) -> FragmentOutput {
    let point = surface_point(in, false);
    return opaque(in, lit_colour(in, point, baked_light(in, point, true)));
}

@fragment
fn level_masked(in: SurfaceFragment) -> FragmentOutput {
    let point = surface_point(in, true);
    if !surface_shows(in, point) {
        discard;
    }
    return opaque(in, lit_colour(in, point, baked_light(in, point, true)));
}

// Fog and glows have no lightmap.
@fragment
fn level_layer(in: SurfaceFragment) -> @builtin(frag_depth) f32 {
    let point = surface_point(in, true);
    return add_surface_layer(in, point, mix(softly_limited(point.albedo * point.sector_light), in.fog.rgb, point.fog));
}

@fragment
fn lit_layer(in: SurfaceFragment) -> @builtin(frag_depth) f32 {
    let point = surface_point(in, true);
    return add_surface_layer(in, point, lit_colour(in, point, baked_light(in, point, true)));
}

fn add_surface_layer(in: SurfaceFragment, point: SurfacePoint, colour: vec3f) -> f32 {
    let flags = in.tiles.w;
    let depth = depth_of(in.position, in.ray.w);
    var blend = colour_layer(colour, flags);
    if has(flags, FOG) {
        blend = fog_layer(in.tint, in.fog.rgb, point.fog, flags);
    }
    if is_lit_late(flags) {
        blend = water_layer(colour, in.picture.w, row_at(in, point.depth), flags);
    }
    if has(flags, REFRACTS) {
        // What stands in front of the water is not seen through it.
        let there = vec2i(i32(in.position.x), refracted_row(in.position, wave(view.time, point.depth)));
        let rows = there.y - i32(in.position.y);
        let depth_there = depth + NEAR * along_rays(in.plane.xyz).y / in.plane.w * f32(rows);
        blend.z |= select(0u, u32(rows) & 0xFFu, solid_depth_at(there) < depth_there * SAME_PLANE);
    }
    let shows = surface_shows(in, point) && is_layer_in_sight(in.position, depth, flags);
    return add_layer(shows, in.position, depth, blend);
}

struct SkyFragment {
    @builtin(position) position: vec4f,
    // The offset from the eye, and the clearance.
    @location(0) ray: vec4f,
    @location(1) @interpolate(flat, either) material: vec4f,
    // The texels in a turn, the horizon's row, and the rows and the texels of a pixel straight ahead.
    @location(2) @interpolate(flat, either) mapping: vec4f,
    // The material's page, and the options.
    @location(3) @interpolate(flat, either) page: vec2u,
    @location(4) clip_z: f32,
    // The colour of its holes.
    @location(5) @interpolate(flat, either) hole: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyFragment {
    let corner = corner_of(primitives[index / 4u], index % 4u);
    let offset = offset_along(corner.ray);
    let material = materials[view.sky];
    let scale = material.rect.zw / size_of(textures[view.sky]);
    let mapping = vec4f(SKY_TEXELS_PER_TURN, view.sky_horizon, view.sky_scale, view.sky_scale / view.focal);
    return SkyFragment(
        corner.position,
        vec4f(offset, clearance_of(offset)),
        material.rect,
        mapping * scale.xyyy,
        vec2u(material.page, lighting.options),
        corner.position.z,
        mapped_colour(IDENTITY_ROW, HOLE).rgb,
    );
}

// The sky is a cylinder, whose top and bottom rows go on to the poles.
@fragment
fn sky(in: SkyFragment) -> FragmentOutput {
    if in.ray.w < 0.0 {
        discard;
    }
    let column = -in.mapping.x * fract(atan2(in.ray.y, in.ray.x) / TAU);
    let row = in.mapping.y - in.mapping.z * in.ray.z * inverseSqrt(dot(in.ray.xy, in.ray.xy));
    let texel = vec2f(column, clamp(row, 0.5, in.material.w - 0.5));
    let place = atlas_place(in.material, texel, vec2f(in.mapping.w), in.page.y);
    let colour = textureSampleLevel(albedo_atlas, bilinear, place, in.page.x, 0.0);
    let filled = colour.rgb + (1.0 - colour.a) * in.hole;
    return fragment_output(vec4f(filled, 1.0), in.position, in.clip_z);
}
