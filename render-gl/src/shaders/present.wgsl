// Stretches the picture over the window. Its alpha is not opacity, so it is left behind.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn present_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = select(vec2f(0.0), vec2f(2.0), vec2u(index) == vec2u(1u, 2u));
    let clip = vec2f(2.0, -2.0) * (corner - 0.5);
    return Fragment(vec4f(clip, 0.0, 1.0), corner * vec2f(textureDimensions(picture)));
}

@fragment
fn present(in: Fragment) -> @location(0) vec4f {
    return vec4f(textureLoad(picture, vec2i(in.place), 0).rgb, 1.0);
}
