// The passes that visit every pixel once. Each has one shader for the pixels that have layers,
// and a quicker one for the rest.

// Its z is between that of the layer mask's empty pixels and that of any layer.
@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2u(index) == vec2u(1u, 2u)), 0.25, 1.0);
}

// Outside a portal's window, it leaves its own z in the layer mask. No later shader runs there.
@fragment
fn mask_window(@builtin(position) position: vec4f) {
    if textureLoad(outer_backdrop, vec2i(position.xy), 0).r == view.mark {
        discard;
    }
}

// Finishes a view: its sky and portals, then its layers.
@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) u32 {
    return background_at(vec2i(position.xy));
}

@fragment
fn resolve_layered(@builtin(position) position: vec4f) -> @location(0) u32 {
    // Follow the ray outwards. At each rippling layer it moves to another row's list.
    var pixel = vec2i(position.xy);
    var runs: array<Run, REFRACTIONS>;
    var count = 0u;
    var run = Run(first_layer_at(pixel), AT_THE_EYE);
    for (; count < REFRACTIONS; count++) {
        let water = nearest_refracting(run);
        if water == 0u {
            break;
        }
        runs[count] = Run(water, run.limit);
        pixel.y += refraction(water);
        run = Run(first_layer_at(pixel), sorted[water].depth_there);
    }
    var colour = apply_layers(run, background_at(pixel));
    for (; count > 0u; count--) {
        colour = apply_layers(runs[count - 1u], colour);
    }
    return colour;
}

fn background_at(pixel: vec2i) -> u32 {
    var colour = textureLoad(backdrop, pixel, 0).r & ~CUTOUT_BIT;
    if colour >= SKY_MARK {
        colour = textureLoad(inner_views, pixel, 0).r;
    }
    if colour >= SKY_MARK {
        let column = sky_columns[view.first_sky_column + u32(pixel.x)];
        colour = tiled_texel_at(Picture(view.sky.x, view.sky.y), vec2f(column.u, column.top + column.step * f32(pixel.y)));
    }
    return colour;
}

// Finishes the picture: screen effects, the overlay's layers and the palette.
@fragment
fn develop(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return palette[distorted_view(position)];
}

@fragment
fn develop_layered(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let overlay = Run(first_layer_at(vec2i(position.xy)), AT_THE_EYE);
    return palette[apply_layers(overlay, distorted_view(position))];
}

fn distorted_view(position: vec4f) -> u32 {
    let source = row_sources[u32(position.y)];
    let column = clamp(i32(position.x) + source.x, 0, i32(view.size.x) - 1);
    return textureLoad(inner_views, vec2i(column, source.y), 0).r;
}
