// Reading textures and lightmaps. Both are grids that lie row by row in a ribbon.

// Two colours: a texel's own and its surface, or a luxel's light and its direction.
alias Pair = mat2x4f;

fn item_at(ribbon: texture_2d<u32>, address: u32) -> Pair {
    let item = textureLoad(ribbon, vec2u(address % RIBBON_WIDTH, address / RIBBON_WIDTH), 0);
    return Pair(unpack4x8unorm(item.r), unpack4x8unorm(item.g));
}

// Blends the items in columns `x` and rows `y` of a grid.
fn blend_items(ribbon: texture_2d<u32>, address: u32, width: u32, x: vec2u, y: vec2u, share: vec2f) -> Pair {
    let rows = address + y * width;
    let upper = item_at(ribbon, rows.x + x.x) * (1.0 - share.x) + item_at(ribbon, rows.x + x.y) * share.x;
    let lower = item_at(ribbon, rows.y + x.x) * (1.0 - share.x) + item_at(ribbon, rows.y + x.y) * share.x;
    return upper * (1.0 - share.y) + lower * share.y;
}

// `place` is in whole textures. The edges of texels are `sharpness` times as steep as a blend.
fn mip_at(address: u32, size: vec2u, place: vec2f, sharpness: vec2f) -> Pair {
    let whole = vec2f(size);
    let at = fract(place - 0.5 / whole) * whole;
    let share = saturate((fract(at) - 0.5) * sharpness + 0.5);
    let first = min(vec2u(at), size - 1u);
    let next = select(first + 1u, vec2u(0u), first + 1u == size);
    return blend_items(texels, address, size.x, vec2u(first.x, next.x), vec2u(first.y, next.y), share);
}

// A texture at `place`, which moves by `per_x` and `per_y` from one pixel to the next.
fn material_at(number: u32, place: vec2f, per_x: vec2f, per_y: vec2f) -> Pair {
    let whole = size_of(textures[number]);
    let steps = vec2f(length(per_x), length(per_y));
    // Going by the longer step alone would blur floors long before they shimmer.
    let footprint = max(min(steps.x, steps.y), max(steps.x, steps.y) / 2.0);
    let level = clamp(log2(footprint), 0.0, floor(log2(max(whole.x, whole.y))));

    var address = materials[number];
    var size = vec2u(whole);
    for (var skipped = 1.0; skipped <= level; skipped += 1.0) {
        address += size.x * size.y;
        size = max(size / 2u, vec2u(1u));
    }
    let squares = max(1.0 / (abs(per_x) + abs(per_y) + 1e-4), vec2f(1.0));
    var found = mip_at(address, size, place / whole, select(squares, vec2f(1.0), ambience.filtering != 0u));
    if fract(level) > 0.0 {
        let smaller = mip_at(address + size.x * size.y, max(size / 2u, vec2u(1u)), place / whole, vec2f(1.0));
        found = found * (1.0 - fract(level)) + smaller * fract(level);
    }
    return found;
}

struct Light {
    // One leaves a texture as it is.
    colour: vec3f,
    // The unit vector towards it.
    direction: vec3f,
}

// The baked light at a point of a surface whose sector light is now `brightness`.
fn baked_light(reference: u32, point: vec3f, normal: vec3f, brightness: f32) -> Light {
    let sector_light = Light(vec3f(brightness), normal);
    if reference == 0u {
        return sector_light;
    }
    var number = (reference & ~BORROWED) - 1u;
    while dot(charts[number].foot, vec4f(point, 1.0)) < 0.0 {
        number++;
    }
    let chart = charts[number];
    let wanted = vec2f(dot(chart.s, vec4f(point, 1.0)), dot(chart.t, vec4f(point, 1.0)));
    let place = clamp(wanted, vec2f(0.0), chart.size - 1e-3);
    let cell = vec2u(place / TILE_CELLS);
    let tile = tiles[chart.first_tile + cell.y * chart.columns + cell.x];
    // A flat may be drawn far past its sector, as it is towards a horizon.
    let has_strayed = chart.t.z == 0.0 && distance(wanted, place) > 2.0;
    if tile.rectangle == 0u || has_strayed {
        return sector_light;
    }
    let sum = sum_of_styles(tile, place - vec2f(cell) * TILE_CELLS);
    let colour = 2.0 * min(sum[0].rgb, vec3f(1.0)) * brightness / chart.brightness;
    return Light(colour, select(from_lux(chart, normal, sum[1].xyz), normal, has(reference, BORROWED)));
}

// A tile's colour and direction, with each style at its present strength.
fn sum_of_styles(tile: TileRecord, place: vec2f) -> Pair {
    let rectangle = (vec4u(tile.rectangle) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xFFu);
    let last = rectangle.zw - 1u;
    let at = clamp(place - vec2f(rectangle.xy), vec2f(0.0), vec2f(last));
    let first = vec2u(at);
    let next = min(first + 1u, last);

    var sum = Pair(vec4f(0.0), vec4f(0.0, 0.0, 1e-5, 0.0));
    var address = tile.address;
    for (var slot = 0u; slot < 4u; slot++) {
        let style = (tile.styles >> (8u * slot)) & 0xFFu;
        if style == 0xFFu {
            break;
        }
        let luxel = blend_items(luxels, address, rectangle.z, vec2u(first.x, next.x), vec2u(first.y, next.y), fract(at));
        let colour = luxel[0] * ambience.styles[style / 4u][style % 4u];
        sum += Pair(colour, (luxel[1] - 0.5) * (colour.r + colour.g + colour.b));
        address += rectangle.z * rectangle.w;
    }
    return sum;
}

// On a slope a chart's axes are not in its plane, so the third part of a lux is not at right
// angles to the others.
fn from_lux(chart: ChartRecord, normal: vec3f, lux: vec3f) -> vec3f {
    let right = normalize(chart.s.xyz);
    let up = -normalize(chart.t.xyz);
    let out = cross(right, up);
    let flat = right * lux.x + up * lux.y;
    return normalize(flat + out * (lux.z - dot(normal, flat)) / dot(normal, out));
}
