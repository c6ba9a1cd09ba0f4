// Screen effects. Each reads a copy of the picture.

// For each row, the shift and the row that it is read from.
@group(2) @binding(6) var<storage> row_sources: array<vec2i>;

@fragment
fn distort(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let source = row_sources[u32(position.y)];
    let column = clamp(i32(position.x) + source.x, 0, i32(view.size.x) - 1);
    return textureLoad(backdrop, rolled(vec2i(column, source.y)), 0);
}

fn rolled(pixel: vec2i) -> vec2i {
    let size = vec2i(view.size);
    let half_pixels = 2 * pixel + 1 - size;
    let turned = view.roll.x * half_pixels + view.roll.y * vec2i(-half_pixels.y, half_pixels.x);
    return clamp((turned + (size << vec2(ROLL_BITS))) >> vec2(ROLL_BITS + 1u), vec2(0), size - 1);
}

@fragment
fn flash(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return flashed(textureLoad(backdrop, vec2i(position.xy), 0));
}
