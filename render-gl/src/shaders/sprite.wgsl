// Sprites, drop shadows, splats, weather and the overlay: pictures that arrive placed on the
// screen of a level camera.

struct SpriteFragment {
    @builtin(position) position: vec4f,
    // Three gradients. The first two end with the view's centre.
    @location(0) @interpolate(flat, either) u: vec4f,
    @location(1) @interpolate(flat, either) v: vec4f,
    @location(2) @interpolate(flat, either) inverse_depth: vec3f,
    // The picture, the flags and the quad's own number.
    @location(3) @interpolate(flat, either) picture: vec4u,
    // The translation, the light row and the blend table.
    @location(4) @interpolate(flat, either) tables: vec3u,
    // For baked lighting: see `sprite_lighting`.
    @location(5) @interpolate(flat, either) light: vec4f,
    @location(6) @interpolate(flat, either) tint: vec4f,
    @location(7) @interpolate(flat, either) fog: vec4f,
    @location(8) @interpolate(flat, either) light_slope: vec2f,
    @location(9) clip_z: f32,
}

// A level camera's ray, as the view has it.
fn pitched_ray(ray: vec3f) -> vec3f {
    let turn = view.pitch;
    return vec3f(ray.x, ray.y * turn.x + ray.z * view.focal * turn.y, ray.z * turn.x - ray.y / view.focal * turn.y);
}

fn pitched_gradient(gradient: vec3f) -> vec3f {
    let scale = vec3f(1.0, view.focal * view.focal, 1.0);
    return pitched_ray(gradient * scale) / scale;
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32) -> SpriteFragment {
    let quad = sprites[index / 6u];
    let pixel = select(quad.rect.xy, quad.rect.zw, corner_sides(quad_corner(index % 6u)));
    let ray = vec3f(pixel - 0.5 - view.centre, 1.0);
    let lighting = sprite_lighting(quad);
    let position = clip_position(pitched_ray(ray), dot(quad.sort_plane, ray), quad.rank, pitched_gradient(quad.sort_plane));
    return SpriteFragment(
        position,
        vec4f(pitched_gradient(quad.u), view.centre.x),
        vec4f(pitched_gradient(quad.v), view.centre.y),
        pitched_gradient(quad.inverse_depth),
        vec4u(quad.picture.address, quad.picture.size, quad.flags, index / 6u),
        vec3u(quad.translation, quad.light_row, quad.blend_table),
        lighting[0],
        lighting[1],
        lighting[2],
        quad.light_slope,
        position.z,
    );
}

struct SpriteTexel {
    shows: bool,
    index: u32,
    // From -1 to 1 over the picture.
    place: vec2f,
}

fn sprite_texel(in: SpriteFragment) -> SpriteTexel {
    let ray = pixel_ray(in.position, vec2f(in.u.w, in.v.w));
    let picture = Picture(in.picture.x, in.picture.y);
    let inverse_depth = dot(in.inverse_depth, ray);
    let place = vec2f(dot(in.u.xyz, ray), dot(in.v.xyz, ray)) / inverse_depth + TEXEL_BIAS;
    let inside = inverse_depth > 0.0 && all(place >= vec2f(0.0)) && all(place < size_of(picture));
    let index = texel_at(picture, place);
    return SpriteTexel(inside && index != HOLE, mapped_index(in.tables.x, index), 2.0 * place / size_of(picture) - 1.0);
}

@fragment
fn sprite(in: SpriteFragment) -> FragmentOutput {
    return fragment_output(shown_colour(in), in.position, in.clip_z);
}

@fragment
fn overlay(in: SpriteFragment) -> @location(0) vec4f {
    return shown_colour(in);
}

struct PlainOverlayFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) colour: vec4f,
}

// A quad of one colour. Every entry in the row of its translation has that colour.
@vertex
fn plain_overlay_vertex(@builtin(vertex_index) index: u32) -> PlainOverlayFragment {
    let quad = &sprites[index / 6u];
    let pixel = select(quad.rect.xy, quad.rect.zw, corner_sides(quad_corner(index % 6u)));
    let position = vec4f((2.0 * pixel / view.size - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    return PlainOverlayFragment(position, painted(mapped_colour(quad.translation, 0u), quad.flags));
}

@fragment
fn plain_overlay(in: PlainOverlayFragment) -> @location(0) vec4f {
    return in.colour;
}

fn shown_colour(in: SpriteFragment) -> vec4f {
    let texel = sprite_texel(in);
    if !texel.shows {
        discard;
    }
    return sprite_colour(in, texel);
}

@fragment
fn sprite_layer(in: SpriteFragment) -> @builtin(frag_depth) f32 {
    let texel = sprite_texel(in);
    let depth = depth_of(in.position, in.clip_z);
    let shows = texel.shows && depth >= solid_depth_at(vec2i(in.position.xy));
    return add_layer(shows, in.position, sprite_depth(in, depth), sprite_blend(in, texel));
}

@fragment
fn overlay_layer(in: SpriteFragment) -> @builtin(frag_depth) f32 {
    let texel = sprite_texel(in);
    return add_layer(texel.shows, in.position, sprite_depth(in, NEAR), sprite_blend(in, texel));
}

// Each quad is the least step of a float nearer than the one before it.
fn sprite_depth(in: SpriteFragment, depth: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(depth) + in.picture.w - view.first_sprite_layer);
}
