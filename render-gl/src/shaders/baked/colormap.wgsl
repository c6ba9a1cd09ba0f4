// Colormaps in true colour.

struct Colormap {
    // It is premultiplied by its strength.
    tint: vec4f,
    fog: vec3f,
    // The row at which the fade starts, and how much of it each row is.
    fade: vec2f,
}

// A light table's last row is followed by its colormap: see `IndexedStore::light_table`.
fn colormap_of(table: u32) -> Colormap {
    let words = table_row(table, 32u);
    let rows = 255.0 * mapped_colour(words, 2u).xy;
    let tint = mapped_colour(words, 0u);
    return Colormap(vec4f(tint.rgb * tint.a, tint.a), mapped_colour(words, 1u).rgb, vec2f(rows.x, 1.0 / max(rows.y - rows.x, 1e-3)));
}

// A fade to black is darkness, which is a matter for the light.
fn is_foggy(colormap: Colormap) -> bool {
    return any(colormap.fog > vec3f(0.0));
}

fn tinted(tint: vec4f, colour: vec3f) -> vec3f {
    return saturate(colour * (1.0 - tint.a) + length(colour) * tint.rgb);
}

// How far a colour has gone towards the colormap's own by this row of its table.
fn faded(fade: vec2f, row: f32) -> f32 {
    return saturate((min(row, 31.0) - fade.x) * fade.y);
}

// A light table has only the palette's colours, so it may be greyer or darker than its formula, and
// that is what the mapper saw. This is what to add to the tint so that a texture keeps its mean
// colour: a part for everywhere, and a part in proportion to the fade. `swatches` are eight of the
// texture's palette indices.
fn table_error(colormap: Colormap, shade: u32, swatches: vec2u) -> mat2x3f {
    let darkness = f32(shade & 0xFFu);
    let nearest = clamp(darkness - SMOOTH_LIMIT, 0.0, 31.0);
    var near = vec4f(0.0, 0.0, 0.0, 0.1);
    var far = vec4f(0.0, 0.0, 0.0, 0.002);
    var overlap = 0.0;
    for (var number = 0u; number < 8u; number++) {
        let index = (swatches[number / 4u] >> (8u * (number % 4u))) & 0xFFu;
        // Most of a view is far enough to be near its darkest row.
        let row = max(min(darkness, 31.0) - f32(1u << ((3u * number) % 4u)), nearest);
        near += swatch_error(colormap, shade, index, nearest);
        let error = swatch_error(colormap, shade, index, row);
        let further = faded(colormap.fade, row) - faded(colormap.fade, nearest);
        far += vec4f(error.rgb, error.w * further) * error.w * further;
        overlap += error.w * error.w * further;
    }
    let constant = near.rgb / near.w;
    let slope = clamp((far.rgb - constant * overlap) / far.w, vec3f(-1.0), vec3f(1.0));
    return mat2x3f(constant - slope * faded(colormap.fade, nearest), slope);
}

// A table's entry less its formula, and how much a change of tint would move it.
fn swatch_error(colormap: Colormap, shade: u32, index: u32, row: f32) -> vec4f {
    let colour = mapped_colour(IDENTITY_ROW, index).rgb;
    let fade = faded(colormap.fade, row);
    let shown = mapped_colour(table_row(shade & ~0xFFu, u32(row)), index).rgb;
    return vec4f(shown - mix(tinted(colormap.tint, colour), colormap.fog, fade), length(colour) * (1.0 - fade));
}

// A true blend, moved to where a blend table would have it on average.
fn within_palette(colour: vec3f) -> vec3f {
    let steps = colour * (GAMUT_STEPS - 1.0);
    let size = vec2f(GAMUT_STEPS * GAMUT_STEPS, GAMUT_STEPS);
    let place = (steps.rg + vec2f(floor(steps.b) * GAMUT_STEPS, 0.0) + 0.5) / size;
    let below = textureSampleLevel(palette_errors, bilinear, place, 0.0).rgb;
    let above = textureSampleLevel(palette_errors, bilinear, place + vec2f(1.0 / GAMUT_STEPS, 0.0), 0.0).rgb;
    return saturate(colour + mix(below, above, fract(steps.b)) - 128.0 / 255.0);
}

// Light that one channel has no room for spills into the others, so bright colours keep their
// detail where they would otherwise clip.
fn softly_limited(colour: vec3f) -> vec3f {
    let excess = max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    return saturate(colour / (1.0 + excess / 2.0) + excess / 8.0);
}
