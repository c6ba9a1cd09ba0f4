// The sky in classic lighting.

struct SkyFragment {
    @builtin(position) position: vec4f,
    @location(0) clearance: f32,
    @location(1) @interpolate(flat, either) picture: vec2u,
    // The view's centre, and one over its focal length.
    @location(2) @interpolate(flat, either) camera: vec3f,
    // The view's heading, horizon and scale.
    @location(3) @interpolate(flat, either) mapping: vec3f,
    @location(4) clip_z: f32,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyFragment {
    let corner = corner_of(primitives[index / 4u], index % 4u);
    return SkyFragment(
        corner.position,
        clearance_of(offset_along(corner.ray)),
        vec2u(textures[view.sky].address, textures[view.sky].size),
        vec3f(view.centre, 1.0 / view.focal),
        vec3f(view.sky_heading, view.sky_horizon, view.sky_scale),
        corner.position.z,
    );
}

@fragment
fn sky(in: SkyFragment) -> FragmentOutput {
    if in.clearance < 0.0 {
        discard;
    }
    let slant = pixel_ray(in.position, in.camera.xy).xy * in.camera.z;
    let turns = fract(in.mapping.x - atan(slant.x) / TAU);
    let column = -floor(turns * SKY_TEXELS_PER_TURN + TEXEL_BIAS);
    let row = in.mapping.y + in.mapping.z * slant.y * inverseSqrt(1.0 + slant.x * slant.x);
    let index = tiled_texel_at(Picture(in.picture.x, in.picture.y), vec2f(column, row));
    return fragment_output(mapped_colour(IDENTITY_ROW, index), in.position, in.clip_z);
}
