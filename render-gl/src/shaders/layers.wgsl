// See-through fragments. Palette tables are beyond the blending hardware, so each pixel collects
// its fragments in a linked list, which is then sorted and applied. Layer 0 ends a list.

// Nearer than any depth value.
const AT_THE_EYE = 1.0;

// The picture is drawn in strips that fit the array, whose length is a power of two.
fn list_of(pixel: vec2i, lists: u32) -> u32 {
    return u32(pixel.y * i32(view.size.x) + pixel.x) & (lists - 1u);
}

fn backdrop_depth_at(pixel: vec2i) -> f32 {
    return textureLoad(backdrop_depth, pixel, 0).r;
}

fn add_layer(position: vec4f, layer: Layer) {
    let index = atomicAdd(&layer_count.used, 1u) + 1u;
    if index < arrayLength(&layers) {
        let list = list_of(vec2i(position.xy), arrayLength(&first_layers));
        var linked = layer;
        linked.next = atomicExchange(&first_layers[list], index);
        layers[index] = linked;
    } else {
        atomicMax(&layer_count.wanted, index + 1u);
    }
}

// Links a pixel's layers from far to near. They tend to arrive in order one way or the other, and
// then each goes straight to an end.
@fragment @early_depth_test(force)
fn sort(@builtin(position) position: vec4f) {
    let list = list_of(vec2i(position.xy), arrayLength(&first_layers));
    var farthest = atomicLoad(&first_layers[list]);
    if farthest == 0u {
        return;
    }
    var nearest = farthest;
    var index = layers[farthest].next;
    layers[farthest].next = 0u;
    while index != 0u {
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
    }
    atomicStore(&first_layers[list], farthest);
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

// The layers of a sorted list from `first` on, as far as they are behind `limit`.
struct Run {
    first: u32,
    limit: f32,
}

fn first_layer_at(pixel: vec2i) -> u32 {
    return first_sorted[list_of(pixel, arrayLength(&first_sorted))];
}

fn is_in(run: Run, index: u32) -> bool {
    return index != 0u && sorted[index].depth < run.limit;
}

fn apply_layers(run: Run, background: u32) -> u32 {
    var colour = background;
    for (var index = run.first; is_in(run, index); index = sorted[index].next) {
        colour = byte_at((sorted[index].afterwards & ~0xFFu) + byte_at(sorted[index].mix + colour));
    }
    return colour;
}

// The rows by which a layer displaces its background.
fn refraction(index: u32) -> i32 {
    return i32(sorted[index].afterwards << 24u) >> 24u;
}

fn nearest_refracting(run: Run) -> u32 {
    var nearest = 0u;
    for (var index = run.first; is_in(run, index); index = sorted[index].next) {
        nearest = select(nearest, index, refraction(index) != 0);
    }
    return nearest;
}
