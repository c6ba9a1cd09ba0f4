// The colour of a wall or a flat in baked lighting.

// How far water's texture sways, in texels.
const SWAY = 1.5;
// The share of each mipmap level over which it is blended with the next.
const MIP_BLEND = 0.25;
// A bump that faces away from the light keeps this much, since some light comes from all round.
const LEAST_RELIEF = 0.25;
// The automatic rig's light is mostly soft, so only this share of it makes a highlight.
const DAYLIGHT_GLOSS = 0.35;

struct SurfaceFragment {
    @builtin(position) position: vec4f,
    // The offset from the eye, and the clip position's z. It is on the primitive, which may not be
    // on the surface.
    @location(0) ray: vec4f,
    // The unit normal, and its product with any offset that is on the surface.
    @location(1) @interpolate(flat, either) plane: vec4f,
    // The products of these with an offset are its texel and its luxel.
    @location(2) @interpolate(flat, either) u: vec4f,
    @location(3) @interpolate(flat, either) v: vec4f,
    @location(4) @interpolate(flat, either) s: vec4f,
    @location(5) @interpolate(flat, either) t: vec4f,
    @location(6) @interpolate(flat, either) material: vec4f,
    @location(7) @interpolate(flat, either) tint: vec4f,
    // The fog's colour, and the darkness.
    @location(8) @interpolate(flat, either) fog: vec4f,
    // The colormap's fade, the reach of the light, and the brightness of the sector light.
    @location(9) @interpolate(flat, either) fade: vec4f,
    // The normal map's axes. They end with the cosine and sine of the chart's turn.
    @location(10) @interpolate(flat, either) right: vec4f,
    @location(11) @interpolate(flat, either) up: vec4f,
    // The chart's size, how bright its sector light was when it was baked, and the bumpiness.
    @location(12) @interpolate(flat, either) chart: vec4f,
    // The chart's first tile; its columns of tiles; the material's page, under what the fade adds to
    // the tint; and the flags.
    @location(13) @interpolate(flat, either) tiles: vec4u,
    // The picture; the chart's mean light, under a byte for a decal's shadow or light; and the light
    // table, or a decal's blockers.
    @location(14) @interpolate(flat, either) picture: vec4u,
}

fn surface_fragment(surface: Surface, corner: Corner, flags: u32) -> SurfaceFragment {
    let normal = normalize(surface.normal);
    let eye = vec4f(view.eye, 1.0);
    let local_eye = vec4f(view.eye - surface.origin, 1.0);
    let table = surface.shade & ~0xFFu;
    var colormap = colormap_of(table);
    if is_lit_late(surface.flags) {
        colormap = Colormap();
    }
    let darkness = f32(surface.shade & 0xFFu);
    let dimmed = clamp(1.0 - (darkness - USUAL_BOOST) / FADE_ROWS, LEAST_BRIGHTNESS, 1.0);
    let brightness = select(dimmed, 1.0, is_foggy(colormap));
    let is_fog = is_foggy(colormap) || has(surface.flags, FOG);
    let options = lighting.options & ~select(0u, FOLLOWS_SECTORS, is_fog);
    let fades = is_fog || has(options, FOLLOWS_SECTORS);
    let reach = select(surface.reach, FIRST_STEP_BOOST * STEP_DEPTH, has(surface.flags, STEPPED));
    let chart = charts[surface.chart];
    let material = materials[surface.texture];
    let picture = textures[surface.texture];
    var error = mat2x3f();
    if has(lighting.options, FOLLOWS_SECTORS) && !has(surface.flags, FOG) && !is_lit_late(surface.flags) {
        error = table_error(colormap, surface.shade, material.swatches);
    }

    return SurfaceFragment(
        corner.position,
        vec4f(offset_along(corner.ray), corner.position.z),
        vec4f(normal, -dot(normal, local_eye.xyz)),
        vec4f(surface.u.xyz, dot(surface.u, local_eye)),
        vec4f(surface.v.xyz, dot(surface.v, local_eye)),
        vec4f(chart.s.xyz, dot(chart.s, eye)),
        vec4f(chart.t.xyz, dot(chart.t, eye)),
        material.rect,
        colormap.tint + vec4f(error[0], 0.0),
        vec4f(colormap.fog, darkness),
        vec4f(colormap.fade.x, colormap.fade.y * f32(fades), reach, brightness),
        vec4f(along_plane(surface.u.xyz, normal), chart.turn.x),
        vec4f(-along_plane(surface.v.xyz, normal), chart.turn.y),
        vec4f(chart.size, chart.brightness, lighting.bumpiness),
        vec4u(chart.first_tile, chart.columns, material.page | pack4x8snorm(vec4f(0.0, error[1])), surface.flags | flags | options),
        vec4u(picture.address, picture.size, chart.mean & 0xFFFFFFu, table),
    );
}

// Level water takes its sector light together with what shows through it.
fn is_lit_late(flags: u32) -> bool {
    return has(lighting.options, FOLLOWS_SECTORS) && has(flags, REFRACTS) && has(flags, STEPPED) && mode_of(flags) == TRANSLUCENT;
}

// The row of its light table.
fn row_at(in: SurfaceFragment, depth: f32) -> f32 {
    return in.fog.w - min(in.fade.z / depth, SMOOTH_LIMIT);
}

// A normal map leans along its own texture's axes, however that is turned or flipped.
fn along_plane(axis: vec3f, normal: vec3f) -> vec3f {
    return normalize(axis - normal * dot(normal, axis) + 1e-9);
}

// Where a fragment's ray meets its surface, and what the surface is like there.
struct SurfacePoint {
    offset: vec3f,
    depth: f32,
    texel: vec2f,
    albedo: vec3f,
    normal: vec3f,
    gloss: f32,
    // The share of its colour that is fog.
    fog: f32,
    // How bright its sector light is, from here.
    sector_light: f32,
}

// `full` is a constant, without which the rarer features are left out.
fn surface_point(in: SurfaceFragment, full: bool) -> SurfacePoint {
    let flags = in.tiles.w;
    let hit = vec4f(in.ray.xyz, 1.0 / in.position.w) * min(abs(in.plane.w / dot(in.plane.xyz, in.ray.xyz)), 1e6);
    var out: SurfacePoint;
    out.offset = hit.xyz;
    out.depth = hit.w;
    out.texel = vec2f(dot(in.u.xyz, hit.xyz) + in.u.w, dot(in.v.xyz, hit.xyz) + in.v.w);
    let scale = in.material.zw / size_of(Picture(0u, in.picture.y));
    let per_x = dpdx(out.texel) * scale;
    let per_y = dpdy(out.texel) * scale;
    if full && has(flags, RIPPLES) {
        out.texel += SWAY * sin(TAU * WAVE_TURNS_PER_TIC * view.time + (view.eye + hit.xyz).yx / 24.0);
    }

    // Going by the longer step alone would blur floors long before they shimmer.
    let steps = vec2f(dot(per_x, per_x), dot(per_y, per_y));
    let level = sharpened_lod(log2(max(min(steps.x, steps.y), max(steps.x, steps.y) / 4.0)) / 2.0);
    let place = atlas_place(in.material, out.texel * scale, abs(per_x) + abs(per_y), flags);
    let colour = textureSampleLevel(albedo_atlas, trilinear, place, in.tiles.z & 0xFFu, level);
    let bump = textureSampleLevel(normal_atlas, trilinear, place, in.tiles.z & 0xFFu, level);

    let textured = f32(!has(flags, ONLY_LIGHT));
    let lean = (2.0 * bump.xy - 256.0 / 255.0) * textured;
    let outwards = sqrt(max(1.0 - dot(lean, lean), 1e-3));
    let fade = faded(in.fade.xy, row_at(in, hit.w));
    let tint = in.tint + vec4f(unpack4x8snorm(in.tiles.z).yzw * fade, 0.0);
    out.albedo = tinted(tint, mix(vec3f(0.5), colour.rgb / max(colour.a, 1e-3), textured));
    out.normal = normalize((in.right.xyz * lean.x + in.up.xyz * lean.y) * in.chart.w + in.plane.xyz * outwards);
    out.gloss = bump.z * min(in.chart.w, 1.0) * textured * select(1.0, DAYLIGHT_GLOSS, has(flags, FOLLOWS_SECTORS));
    out.fog = select(fade, 0.0, has(flags, FOLLOWS_SECTORS));
    out.sector_light = select(in.fade.w, 1.0 - fade, has(flags, FOLLOWS_SECTORS));
    return out;
}

// Mipmap levels are blended only near the change from one to the next, so most pixels read one.
fn sharpened_lod(level: f32) -> f32 {
    return floor(level) + saturate((fract(level) - 0.5) / MIP_BLEND + 0.5);
}

// Where in the atlas a repeating texture has `texel`. Unless textures are filtered, texels that
// cover more than a pixel are squares with smooth edges.
fn atlas_place(rect: vec4f, texel: vec2f, per_pixel: vec2f, flags: u32) -> vec2f {
    let wrapped = fract(texel / rect.zw) * rect.zw;
    let edge = floor(wrapped + 0.5);
    let width = select(clamp(per_pixel, vec2f(1e-4), vec2f(1.0)), vec2f(1.0), has(flags, FILTERED));
    let place = edge + clamp((wrapped - edge) / width, vec2f(-0.5), vec2f(0.5));
    return (rect.xy + place) / f32(i32(textureDimensions(albedo_atlas).x));
}

// Whether a fragment is no hole, short of the horizon, and in front of the view's clip plane.
fn surface_shows(in: SurfaceFragment, point: SurfacePoint) -> bool {
    let flags = in.tiles.w;
    let is_hole = has(flags, MASKED) && tiled_texel_at(Picture(in.picture.x, in.picture.y), point.texel) == HOLE;
    let past_horizon = has(flags, UNBOUNDED) && dot(in.plane.xyz, in.ray.xyz) > 0.0;
    return !(is_hole || past_horizon || clearance_of(in.ray.xyz) < 0.0);
}

fn lit_colour(in: SurfaceFragment, point: SurfacePoint, light: Light) -> vec3f {
    // The lightmap has the light on the flat surface, so only the bump's difference is added.
    let slant = dot(in.plane.xyz, light.direction);
    let relief = clamp(1.0 + (dot(point.normal, light.direction) - slant) / max(slant, 0.25), LEAST_RELIEF, 2.0);
    let halfway = normalize(light.direction - normalize(point.offset));
    let highlight = point.gloss * specular(saturate(dot(point.normal, halfway)));
    return mix(softly_limited(light.colour * (point.albedo * relief + highlight)), in.fog.rgb, point.fog);
}

// The 24th power.
fn specular(cosine: f32) -> f32 {
    let fourth = (cosine * cosine) * (cosine * cosine);
    let eighth = fourth * fourth;
    return eighth * eighth * eighth;
}
