// Sprites, shadows, splats, weather and the overlay: pictures that arrive placed on the screen.

const CUTOUT_BIT = 0x8000u;

struct CutoutFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) precedence: vec3f,
    @location(1) @interpolate(flat, either) nearness: vec3f,
    @location(2) @interpolate(flat, either) u: vec3f,
    @location(3) @interpolate(flat, either) v: vec3f,
    @location(4) @interpolate(flat, either) picture: vec2u,
    @location(5) @interpolate(flat, either) recolouring: u32,
    @location(6) @interpolate(flat, either) light_row: u32,
    @location(7) @interpolate(flat, either) blend_table: u32,
    @location(8) @interpolate(flat, either) style: u32,
    @location(9) @interpolate(flat, either) rank: u32,
    @location(10) @interpolate(flat, either) light: u32,
}

@vertex
fn cutout_vertex(@builtin(vertex_index) index: u32) -> CutoutFragment {
    let cutout = cutouts[index / 6u];
    let corner = quad_corner(index % 6u);
    let pixel = select(cutout.rectangle.xy, cutout.rectangle.zw, vec2(corner == 1u || corner == 2u, corner >= 2u));
    return CutoutFragment(
        clip_position(tilted(vec3f(pixel - 0.5, 1.0))),
        cutout.precedence,
        cutout.nearness,
        cutout.u,
        cutout.v,
        vec2u(cutout.picture.address, cutout.picture.size),
        cutout.recolouring,
        cutout.light_row,
        cutout.blend_table,
        cutout.style,
        cutout.rank,
        cutout.light,
    );
}

fn sample_cutout(in: CutoutFragment) -> Sample {
    let ray = ray_at(in.position);
    let picture = Picture(in.picture.x, in.picture.y);
    let nearness = dot(in.nearness, ray);
    let place = vec2f(dot(in.u, ray), dot(in.v, ray)) / nearness + TEXEL_BIAS;
    let inside = nearness > 0.0 && all(place >= vec2f(0.0)) && all(place < size_of(picture));
    let texel = texel_at(picture, place);

    var out: Sample;
    out.hidden = !inside || texel == HOLE;
    out.depth = depth_value(dot(in.precedence, ray), in.rank);
    out.texel = byte_at(in.recolouring + texel);
    return out;
}

@fragment
fn cutout_solid(in: CutoutFragment) -> Solid {
    let found = sample_cutout(in);
    if found.hidden {
        discard;
    }
    return Solid(byte_at(in.light_row + found.texel) | CUTOUT_BIT, found.depth);
}

@fragment
fn cutout_blended(in: CutoutFragment) {
    let found = sample_cutout(in);
    if found.hidden || found.depth < backdrop_depth_at(vec2i(in.position.xy)) {
        discard;
    }
    add_cutout_layer(in, found);
}

@fragment
fn cutout_overlaid(in: CutoutFragment) {
    let found = sample_cutout(in);
    if found.hidden {
        discard;
    }
    add_cutout_layer(in, found);
}

fn add_cutout_layer(in: CutoutFragment, found: Sample) {
    let mix = mix_of(in.style, in.blend_table, in.light_row, found.texel);
    add_layer(in.position, Layer(0u, found.depth, mix, UNCHANGED, 0.0));
}
