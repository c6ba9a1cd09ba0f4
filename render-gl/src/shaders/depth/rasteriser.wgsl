// Depth as the rasteriser interpolates it, which lets the depth test run before the shader.

struct FragmentOutput {
    @location(0) colour: vec4f,
}

// `clip_z` is the interpolated z of the clip position.
fn depth_of(position: vec4f, clip_z: f32) -> f32 {
    return position.z;
}

fn fragment_output(colour: vec4f, position: vec4f, clip_z: f32) -> FragmentOutput {
    return FragmentOutput(colour);
}
