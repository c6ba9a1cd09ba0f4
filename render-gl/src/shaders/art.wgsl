// Pictures and colour tables, which all lie in one long run of bytes.

fn byte_at(address: u32) -> u32 {
    return textureLoad(art, vec2u(address % ART_WIDTH, address / ART_WIDTH), 0).r;
}

fn size_of(picture: Picture) -> vec2f {
    return vec2f(vec2u(picture.size & 0xFFFFu, picture.size >> 16u));
}

fn texel_at(picture: Picture, place: vec2f) -> u32 {
    let texel = vec2u(clamp(place, vec2f(0.0), size_of(picture) - 1.0));
    return byte_at(picture.address + texel.x * (picture.size >> 16u) + texel.y);
}

fn tiled_texel_at(picture: Picture, place: vec2f) -> u32 {
    let size = size_of(picture);
    let middle = floor(place + TEXEL_BIAS) + 0.5;
    return texel_at(picture, middle - floor(middle / size) * size);
}

// The address of a row of a light table or a blend table.
fn table_row(table: u32, row: u32) -> u32 {
    return table + 256u * row;
}

// The colours that a texel in this light turns each background into.
fn mix_of(style: u32, blend_table: u32, light_row: u32, texel: u32) -> u32 {
    return select(table_row(blend_table, byte_at(light_row + texel)), light_row, has(style, FOG));
}

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}
