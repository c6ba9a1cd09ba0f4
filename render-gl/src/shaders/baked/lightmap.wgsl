// Reading the lightmap. A chart is a grid of tiles, each of which is somewhere in the atlas.

// Past its edge, a chart's light turns into its mean over this many luxels.
const STRAY = 16.0;

struct Light {
    // One leaves a texture as it is.
    colour: vec3f,
    // The unit vector towards it.
    direction: vec3f,
}

// `full` is a constant. Without it the chart must have no style but the first, and be the
// surface's own.
fn baked_light(in: SurfaceFragment, point: SurfacePoint, full: bool) -> Light {
    let wanted = vec2f(dot(in.s.xyz, point.offset) + in.s.w, dot(in.t.xyz, point.offset) + in.t.w);
    let place = clamp(wanted, vec2f(0.0), in.chart.xy - 1e-3);
    let cell = floor(place / TILE_CELLS);
    let tile = table_entry(tiles, in.tiles.x + u32(i32(cell.y)) * in.tiles.y + u32(i32(cell.x)));
    let rect = vec4f((vec4i(i32(tile.z)) >> vec4u(0u, 8u, 16u, 24u)) & vec4i(0xFF));
    let corner = vec2f(vec2i(vec2u(tile.x & 0xFFFFu, tile.x >> 16u)));
    let luxel = corner + clamp(place - cell * TILE_CELLS - rect.xy, vec2f(0.0), rect.zw - 1.0) + 0.5;

    var colour = vec3f(0.0);
    if full {
        // A tile's styles lie side by side.
        var own = luxel;
        var styles = tile.w;
        // A loop that tests at its end never starts a sample that no lane wants.
        loop {
            let strength = lighting.styles[min(styles & 0xFFu, LAST_STYLE)].x;
            colour += luxel_at(light_atlas, own, tile.y) * select(strength, 0.0, (styles & 0xFFu) == NO_STYLE);
            own.x += rect.z;
            styles = (styles >> 8u) | (NO_STYLE << 24u);
            if (styles & 0xFFu) == NO_STYLE {
                break;
            }
        }
    } else {
        colour = luxel_at(light_atlas, luxel, tile.y) * STEADY_STYLE;
    }
    let towards = luxel_at(direction_atlas, luxel, tile.y) - 128.0 / 255.0 + in.plane.xyz * 1e-5;
    let turned = vec2f(towards.x * in.right.w - towards.y * in.up.w, towards.x * in.up.w + towards.y * in.right.w);

    // A flat may be drawn far past its sector, as it is towards a horizon.
    let strayed = dot(wanted - place, wanted - place) * f32(in.t.z == 0.0) / (STRAY * STRAY);
    let mean = unpack4x8unorm(in.picture.z).rgb;
    let stored = 2.0 * mix(min(colour, vec3f(1.0)), mean, select(min(strayed, 1.0), 1.0, tile.z == 0u));

    // Sector light scales what it gave. Anything more is a lamp's, which shines on in the dark.
    let scaled = min(stored, vec3f(select(2.0, BRIGHTEST_DAYLIGHT * in.chart.z, has(in.tiles.w, FOLLOWS_SECTORS))));
    return Light(
        stored + scaled * (point.sector_light / in.chart.z - 1.0),
        select(normalize(vec3f(turned, towards.z)), in.plane.xyz, tile.z == 0u || (full && has(in.tiles.w, BORROWED))),
    );
}

fn luxel_at(atlas: texture_2d_array<f32>, luxel: vec2f, page: u32) -> vec3f {
    return textureSampleLevel(atlas, bilinear, luxel / f32(i32(textureDimensions(atlas).x)), page, 0.0).xyz;
}
