// Colouring sprites and applying layers in classic lighting.
//
// A layer's three words are the table row that it maps its background through, a light row to
// apply afterwards, and its own plane's depth value in the row that its background comes from.

// The table row that has what a texel in this light turns each background into.
fn mix_row(flags: u32, blend_table: u32, light_row: u32, index: u32) -> u32 {
    return select(table_row(blend_table, mapped_index(light_row, index)), light_row, has(flags, FOG));
}

fn sprite_lighting(quad: SpriteQuad) -> mat3x4f {
    return mat3x4f();
}

// Only opaque quads are painted.
fn painted(colour: vec4f, flags: u32) -> vec4f {
    return colour;
}

fn sprite_colour(in: SpriteFragment, texel: SpriteTexel) -> vec4f {
    return mapped_colour(in.tables.y, texel.index);
}

fn sprite_blend(in: SpriteFragment, texel: SpriteTexel) -> vec3u {
    return vec3u(mix_row(in.picture.z, in.tables.z, in.tables.y, texel.index), IDENTITY_ROW, 0u);
}

fn index_of(colour: vec4f) -> u32 {
    return u32(i32(colour.a * 255.0 + 0.5));
}

// Nearer than any depth value.
const AT_THE_EYE = 2.0;

// The layers of a sorted list from `first` on, as far as they are behind `limit`.
struct Run {
    first: u32,
    limit: f32,
}

fn is_in(run: Run, index: u32) -> bool {
    return index != 0u && sorted[index].depth < run.limit;
}

fn nearest_refracting(run: Run) -> u32 {
    var nearest = 0u;
    for (var index = run.first; is_in(run, index); index = sorted[index].next) {
        nearest = select(nearest, index, refraction(index) != 0);
    }
    return nearest;
}

fn apply_layers(run: Run, background: u32) -> u32 {
    var colour = background;
    for (var index = run.first; is_in(run, index); index = sorted[index].next) {
        colour = mapped_index(sorted[index].blend[1], mapped_index(sorted[index].blend[0], colour));
    }
    return colour;
}

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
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
        run = Run(first_layer_at(pixel), bitcast<f32>(sorted[water].blend[2]));
    }
    var colour = apply_layers(run, index_of(textureLoad(backdrop, pixel, 0)));
    for (; count > 0u; count--) {
        colour = apply_layers(runs[count - 1u], colour);
    }
    return mapped_colour(IDENTITY_ROW, colour);
}

fn flashed(colour: vec4f) -> vec4f {
    return mapped_colour(view.palette, index_of(colour));
}
