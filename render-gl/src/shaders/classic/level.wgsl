// Walls and flats in classic lighting. Texel and light come from where each pixel's ray meets the
// surface's plane, so nothing depends on how the level was cut up.

struct LevelFragment {
    @builtin(position) position: vec4f,
    // Three gradients. They end with the view's centre and the reach of the light.
    @location(0) @interpolate(flat, either) u: vec4f,
    @location(1) @interpolate(flat, either) v: vec4f,
    @location(2) @interpolate(flat, either) inverse_depth: vec4f,
    // The picture, the shade and the flags.
    @location(3) @interpolate(flat, either) picture: vec4u,
    // The shift in texels for a wave of height one, the depth one row from the horizon, and the
    // rows by which that horizon is shifted.
    @location(4) @interpolate(flat, either) ripple: vec4f,
    @location(5) @interpolate(flat, either) blend_table: u32,
    @location(6) clearance: f32,
    @location(7) clip_z: f32,
}

@vertex
fn level_vertex(@builtin(vertex_index) index: u32) -> LevelFragment {
    let primitive = primitives[index / 4u];
    let corner = corner_of(primitive, index % 4u);
    let surface = surfaces[primitive.surface];
    let picture = textures[surface.texture];

    let eye = view.eye - surface.origin;
    let shift = select(0.0, view.flat_shift, has(surface.flags, FLAT));
    let inverse_depth = inverse_depth_of(surface.origin, surface.normal);
    let sway = surface.ripple.x * view.forward - surface.ripple.y * rightwards();
    return LevelFragment(
        corner.position,
        vec4f(shifted(over_depth(surface.u, eye, inverse_depth), shift), view.centre.x),
        vec4f(shifted(over_depth(surface.v, eye, inverse_depth), shift), view.centre.y),
        vec4f(shifted(inverse_depth, shift), surface.reach),
        vec4u(picture.address, picture.size, surface.shade, surface.flags | primitive.flags),
        vec4f(sway, dot(surface.normal, eye) * view.focal, shift),
        surface.blend_table,
        clearance_of(offset_along(corner.ray)),
        corner.position.z,
    );
}

fn over_depth(field: vec4f, eye: vec3f, inverse_depth: vec3f) -> vec3f {
    return inverse_depth * dot(field, vec4f(eye, 1.0)) + along_rays(field.xyz);
}

fn shifted(gradient: vec3f, rows: f32) -> vec3f {
    return vec3f(gradient.xy, gradient.z + gradient.y * rows);
}

struct LevelTexel {
    shows: bool,
    index: u32,
    light_row: u32,
    wave: f32,
}

// `ripples` is a constant, so that what cannot ripple leaves that work out.
fn level_texel(in: LevelFragment, ripples: bool) -> LevelTexel {
    let ray = pixel_ray(in.position, vec2f(in.u.w, in.v.w));
    let inverse_depth = dot(in.inverse_depth.xyz, ray);
    let depth = 1.0 / max(inverse_depth, 1e-7);
    let shade = in.picture.z;
    let flags = in.picture.w;

    var out: LevelTexel;
    var place = vec2f(dot(in.u.xyz, ray), dot(in.v.xyz, ray)) * depth;
    if ripples {
        out.wave = wave(view.time, in.ripple.z / max(abs(ray.y + in.ripple.w), 0.5));
        place += in.ripple.xy * out.wave;
    }
    out.index = tiled_texel_at(Picture(in.picture.x, in.picture.y), place);
    out.light_row = table_row(shade & ~0xFFu, light_row_number(shade & 0xFFu, flags, in.inverse_depth.w, depth));
    let is_hole = out.index == HOLE && has(flags, MASKED);
    let past_horizon = inverse_depth < 0.0 && has(flags, UNBOUNDED);
    out.shows = !(is_hole || past_horizon || in.clearance < 0.0);
    return out;
}

@fragment
fn level_opaque(in: LevelFragment) -> FragmentOutput {
    let texel = level_texel(in, false);
    return fragment_output(mapped_colour(texel.light_row, texel.index), in.position, in.clip_z);
}

@fragment
fn level_masked(in: LevelFragment) -> FragmentOutput {
    let texel = level_texel(in, true);
    if !texel.shows {
        discard;
    }
    return fragment_output(mapped_colour(texel.light_row, texel.index), in.position, in.clip_z);
}

@fragment
fn level_layer(in: LevelFragment) -> @builtin(frag_depth) f32 {
    let texel = level_texel(in, true);
    let flags = in.picture.w;
    let depth = depth_of(in.position, in.clip_z);
    // Level water is lit together with what shows through it.
    let lit_late = has(flags, REFRACTS) && has(flags, STEPPED);
    let mix = mix_row(flags, in.blend_table, select(texel.light_row, IDENTITY_ROW, lit_late), texel.index);
    var blend = vec3u(mix, select(IDENTITY_ROW, texel.light_row, lit_late), 0u);
    if has(flags, REFRACTS) {
        // Outside a portal's window, the picture is another view's.
        let there = vec2i(i32(in.position.x), refracted_row(in.position, texel.wave));
        let rows = select(0, there.y - i32(in.position.y), solid_depth_at(there) < BLOCKED);
        let depth_there = (depth + NEAR * in.inverse_depth.y * f32(rows)) * SAME_PLANE;
        blend.z = (bitcast<u32>(depth_there) & ~0xFFu) | (u32(rows) & 0xFFu);
    }
    return add_layer(texel.shows && is_layer_in_sight(in.position, depth, flags), in.position, depth, blend);
}
