// See-through fragments that the blending hardware cannot do, or not in the right order. Each
// pixel collects its own in a linked list, which is then sorted and applied. Layer 0 ends a list.
//
// A depth buffer masks the later passes. It holds 0 where there is no list, and then these.
const ONE_LAYER = 0.5;
const MORE_LAYERS = 1.0;

// A depth value above this share of another may be that of the same plane.
const SAME_PLANE = 0.9995;

struct Layer {
    next: u32,
    depth: f32,
    // What it does to its background, which each lighting encodes in its own way. The low byte of
    // the last word is a signed number of rows by which the background is displaced.
    blend: array<u32, 3>,
}

struct Heads {
    used: atomic<u32>,
    lists: array<atomic<u32>>,
}

struct SortedHeads {
    used: u32,
    lists: array<u32>,
}

@group(2) @binding(2) var<storage, read_write> heads: Heads;
@group(2) @binding(3) var<storage, read_write> layers: array<Layer>;
// The same buffers once they are sorted. The depth test can skip a shader that cannot write.
@group(2) @binding(4) var<storage> sorted_heads: SortedHeads;
@group(2) @binding(5) var<storage> sorted: array<Layer>;

// Only the pixels of the view's `layer_rect` have lists.
fn list_of(pixel: vec2i) -> u32 {
    let rect = view.layer_rect;
    return u32((pixel.y - rect.y) * (rect.z - rect.x) + pixel.x - rect.x);
}

// Returns the value for the mask. Its callers never discard, since some GPUs go on writing
// storage after that.
fn add_layer(shows: bool, position: vec4f, depth: f32, blend: vec3u) -> f32 {
    if !shows {
        return 0.0;
    }
    let index = atomicAdd(&heads.used, 1u) + 1u;
    // The pool is sized to hold them all. A list that left it could never be walked to its end.
    if index >= arrayLength(&layers) {
        return 0.0;
    }
    let next = atomicExchange(&heads.lists[list_of(vec2i(position.xy))], index);
    layers[index] = Layer(next, depth, array(blend.x, blend.y, blend.z));
    return select(MORE_LAYERS, ONE_LAYER, next == 0u);
}

// Whether a see-through fragment of the level is in front of the solids. One that is buried shows
// only where its support does.
fn is_layer_in_sight(position: vec4f, depth: f32, flags: u32) -> bool {
    let solid = solid_depth_at(vec2i(position.xy));
    return depth >= solid && !(has(flags, BURIED) && solid < depth * SAME_PLANE);
}

// The row from which a rippling fragment takes its background.
fn refracted_row(position: vec4f, wave: f32) -> i32 {
    return clamp(i32(position.y) + i32(floor(wave)), view.layer_rect.y, view.layer_rect.w - 1);
}

@vertex
fn sort_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return full_screen_position(index, (ONE_LAYER + MORE_LAYERS) / 2.0);
}

@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return full_screen_position(index, ONE_LAYER / 2.0);
}

// Links a pixel's layers from far to near. They tend to arrive in order one way or the other, and
// then each goes straight to an end.
@fragment @early_depth_test(force)
fn sort(@builtin(position) position: vec4f) {
    let list = list_of(vec2i(position.xy));
    var farthest = atomicLoad(&heads.lists[list]);
    var nearest = farthest;
    var index = layers[farthest].next;
    if farthest == 0u || index == 0u {
        return;
    }
    layers[farthest].next = 0u;
    loop {
        let following = layers[index].next;
        let depth = layers[index].depth;
        if depth < layers[farthest].depth {
            layers[index].next = farthest;
            farthest = index;
        } else {
            let is_nearest = depth >= layers[nearest].depth;
            insert_layer(index, depth, select(farthest, nearest, is_nearest));
            nearest = select(nearest, index, is_nearest);
        }
        index = following;
        if index == 0u {
            break;
        }
    }
    atomicStore(&heads.lists[list], farthest);
}

// Links a layer into its place, which is somewhere after `start`.
fn insert_layer(index: u32, depth: f32, start: u32) {
    var before = start;
    var after = layers[start].next;
    while after != 0u && layers[after].depth <= depth {
        before = after;
        after = layers[after].next;
    }
    layers[index].next = after;
    layers[before].next = index;
}

fn first_layer_at(pixel: vec2i) -> u32 {
    return sorted_heads.lists[list_of(pixel)];
}

// The rows by which a layer displaces its background.
fn refraction(index: u32) -> i32 {
    return i32(sorted[index].blend[2] << 24u) >> 24u;
}
