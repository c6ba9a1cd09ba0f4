// Pictures in palette indices, four to a word, and colour tables. An entry of a table has a
// colour's red, green and blue, and then its index.

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn size_of(picture: Picture) -> vec2f {
    return vec2f(vec2i(vec2u(picture.size & 0xFFFFu, picture.size >> 16u)));
}

fn texel_at(picture: Picture, place: vec2f) -> u32 {
    let texel = vec2u(vec2i(clamp(place, vec2f(0.0), size_of(picture) - 1.0)));
    let address = picture.address + texel.x * (picture.size >> 16u) + texel.y;
    return (indexed[address >> 2u] >> (8u * (address & 3u))) & 0xFFu;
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

fn mapped_index(row: u32, index: u32) -> u32 {
    return indexed[row + index] >> 24u;
}

// Its alpha is its palette index, which blend tables and palette flashes read back.
fn mapped_colour(row: u32, index: u32) -> vec4f {
    return unpack4x8unorm(indexed[row + index]);
}

// The row of a surface's light table at some depth.
fn light_row_number(darkness: u32, flags: u32, reach: f32, depth: f32) -> u32 {
    let stepped = has(flags, STEPPED);
    let dividend = select(reach, FIRST_STEP_BOOST + 0.5, stepped);
    let boost = dividend / select(depth, floor(depth / STEP_DEPTH) + 1.0, stepped);
    return u32(clamp(i32(darkness) - i32(select(min(boost, SMOOTH_LIMIT), boost, stepped)), 0, 31));
}
