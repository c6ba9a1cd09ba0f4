// Colouring sprites and applying layers in baked lighting.
//
// A layer's first word is its colour and, in the top byte, its blend. Fog has its tint in the
// second word, and its strength in the third. Water has its light table, and its row.

const TRANSLUCENT = 0u;
const ADD = 1u;
const SUBTRACT = 2u;
const REVERSE_SUBTRACT = 3u;
const MODULATE = 4u;
// Level water, whose sector light also falls on what shows through it.
const WATER = 14u;
// The light that a shadow takes from the layer behind it.
const SHADOW = 15u;

fn mode_of(flags: u32) -> u32 {
    return (flags >> 24u) & 0xFu;
}

fn with_mode(flags: u32, mode: u32) -> u32 {
    return (flags & 0xF0000000u) | (mode << 24u);
}

fn opacity_of(flags: u32) -> f32 {
    return 1.0 - f32(i32(flags >> 28u)) / 10.0;
}

fn colour_layer(colour: vec3f, flags: u32) -> vec3u {
    return vec3u(pack4x8unorm(vec4f(colour, 0.0)) | (flags & 0xFF000000u), 0u, 0u);
}

fn fog_layer(tint: vec4f, fog: vec3f, strength: f32, flags: u32) -> vec3u {
    return vec3u(colour_layer(fog, flags).x, pack4x8unorm(tint), pack4x8unorm(vec4f(0.0, strength, 0.0, 0.0)));
}

fn water_layer(colour: vec3f, table: u32, row: f32, flags: u32) -> vec3u {
    return vec3u(colour_layer(colour, with_mode(flags, WATER)).x, table, pack4x8unorm(vec4f(0.0, row / 31.0, 0.0, 0.0)));
}

// An object's light, its tint and its fog. The light's last part is 0 for a quad that is no
// object, which keeps its classic light.
fn sprite_lighting(quad: SpriteQuad) -> mat3x4f {
    let row = max(quad.light >> 24u, 1u) - 1u;
    let colormap = colormap_of(quad.light_row - 256u * row);
    let fog = vec4f(colormap.fog, f32(is_foggy(colormap)) * faded(colormap.fade, f32(row)));
    return mat3x4f(2.0 * unpack4x8unorm(quad.light), colormap.tint, fog);
}

fn sprite_rgb(in: SpriteFragment, texel: SpriteTexel) -> vec3f {
    let is_object = in.light.w != 0.0;
    let colour = mapped_colour(select(in.tables.y, IDENTITY_ROW, is_object), texel.index).rgb;
    let light = in.light.rgb * (1.0 + dot(in.light_slope, texel.place));
    let lit = mix(softly_limited(tinted(in.tint, colour) * light), in.fog.rgb, in.fog.a);
    return select(colour, lit, is_object);
}

// It is premultiplied, so one blend state serves both translucent and additive quads.
fn painted(colour: vec4f, flags: u32) -> vec4f {
    return vec4f(colour.rgb, f32(mode_of(flags) == TRANSLUCENT)) * opacity_of(flags);
}

fn sprite_colour(in: SpriteFragment, texel: SpriteTexel) -> vec4f {
    return painted(vec4f(sprite_rgb(in, texel), 1.0), in.picture.z);
}

fn sprite_blend(in: SpriteFragment, texel: SpriteTexel) -> vec3u {
    return colour_layer(sprite_rgb(in, texel), in.picture.z);
}

// `blend` is the first word of the layer at `index`.
fn blended(index: u32, blend: u32, behind: vec3f) -> vec3f {
    let colour = unpack4x8unorm(blend).rgb;
    let opacity = opacity_of(blend);
    switch mode_of(blend) {
        case TRANSLUCENT: { return mix(behind, colour, opacity); }
        case ADD: { return behind + colour * opacity; }
        case SUBTRACT: { return colour * opacity - behind; }
        case REVERSE_SUBTRACT, SHADOW: { return behind - colour * opacity; }
        case MODULATE: { return behind * colour; }
        case WATER: {
            let colormap = colormap_of(sorted[index].blend[1]);
            let fade = faded(colormap.fade, 31.0 * unpack4x8unorm(sorted[index].blend[2]).y);
            return mix(tinted(colormap.tint, within_palette(mix(behind, colour, opacity))), colormap.fog, fade);
        }
        default: {
            let tint = unpack4x8unorm(sorted[index].blend[1]);
            return mix(tinted(tint, behind), colour, unpack4x8unorm(sorted[index].blend[2]).y);
        }
    }
}

// The nearest water displaces the background.
fn nearest_refraction(first: u32) -> i32 {
    var rows = 0;
    var index = first;
    loop {
        let own = refraction(index);
        rows = select(rows, own, own != 0);
        index = sorted[index].next;
        if index == 0u {
            break;
        }
    }
    return rows;
}

// It runs only where there is a list, so each has a layer.
@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let first = first_layer_at(pixel);
    var colour = textureLoad(backdrop, pixel + vec2i(0, nearest_refraction(first)), 0).rgb;
    var unshadowed = colour;
    var is_blended = false;
    var index = first;
    loop {
        // Where shadows overlap, the darkest wins.
        let blend = sorted[index].blend[0];
        let is_shadow = mode_of(blend) == SHADOW;
        let result = saturate(blended(index, blend, select(colour, unshadowed, is_shadow)));
        colour = select(result, min(result, colour), is_shadow);
        is_blended |= !is_shadow;
        unshadowed = select(colour, unshadowed, is_shadow);
        index = sorted[index].next;
        if index == 0u {
            break;
        }
    }
    if is_blended && has(lighting.options, FOLLOWS_SECTORS) {
        colour = within_palette(colour);
    }
    return vec4f(colour, 1.0);
}

fn flashed(colour: vec4f) -> vec4f {
    return vec4f(mix(lighting.flash_black, lighting.flash_white, colour.rgb), 1.0);
}
