// Colormaps in true colour.

struct Colormap {
    tint: vec4f,
    fog: vec3f,
    // The row at which the fade starts, and how much of it each row is.
    fade: vec2f,
}

// A light table's last row is followed by its colormap: see `IndexedStore::light_table`.
fn colormap_of(table: u32) -> Colormap {
    let words = table_row(table, 32u);
    let rows = 255.0 * mapped_colour(words, 2u).xy;
    return Colormap(mapped_colour(words, 0u), mapped_colour(words, 1u).rgb, vec2f(rows.x, 1.0 / max(rows.y - rows.x, 1e-3)));
}

// A fade to black is darkness, which is a matter for the light.
fn is_foggy(colormap: Colormap) -> bool {
    return any(colormap.fog > vec3f(0.0));
}

fn tinted(tint: vec4f, colour: vec3f) -> vec3f {
    return mix(colour, length(colour) * tint.rgb, tint.a);
}

// How far a colour has gone towards the colormap's own by this row of its table.
fn faded(fade: vec2f, row: f32) -> f32 {
    return saturate((min(row, 31.0) - fade.x) * fade.y);
}

// Light that one channel has no room for spills into the others, so bright colours keep their
// detail where they would otherwise clip.
fn softly_limited(colour: vec3f) -> vec3f {
    let excess = max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    return saturate(colour / (1.0 + excess / 2.0) + excess / 8.0);
}
