// Drawing a caster's picture into a cell of the shadow atlas.

struct SilhouetteFragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) corner: vec2f,
    @location(1) @interpolate(flat, either) picture: vec2u,
}

@vertex
fn silhouette_vertex(@builtin(vertex_index) index: u32, @location(0) corner: vec2f, @location(1) picture: vec2u) -> SilhouetteFragment {
    let pixel = corner + CELL_SIDE * vec2f(corner_sides(quad_corner(index)));
    let clip = 2.0 * pixel / SILHOUETTE_ATLAS_SIDE - 1.0;
    return SilhouetteFragment(vec4f(clip.x, -clip.y, 0.5, 1.0), corner, picture);
}

// How much the picture covers of a square three pixels wide, which softens the shadow's edge.
@fragment
fn silhouette(in: SilhouetteFragment) -> @location(0) vec4f {
    let picture = Picture(in.picture.x, in.picture.y);
    var cover = 0.0;
    for (var tap = 0u; tap < 36u; tap++) {
        let pixel = in.position.xy + (vec2f(vec2u(tap % 6u, tap / 6u)) - 2.5) / 2.0;
        let place = (pixel - in.corner - CELL_MARGIN) / (CELL_SIDE - 2.0 * CELL_MARGIN);
        cover += f32(all(place == saturate(place)) && texel_at(picture, place * size_of(picture)) != HOLE);
    }
    return vec4f(cover / 36.0);
}
