// Depth as each fragment works it out. GL takes depth through a range of -1 to 1, which leaves too
// few bits of a value near 0 to tell surfaces apart.

struct FragmentOutput {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// `clip_z` is the interpolated z of the clip position.
fn depth_of(position: vec4f, clip_z: f32) -> f32 {
    return clip_z * position.w;
}

fn fragment_output(colour: vec4f, position: vec4f, clip_z: f32) -> FragmentOutput {
    return FragmentOutput(colour, depth_of(position, clip_z));
}
