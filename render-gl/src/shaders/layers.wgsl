// See-through fragments. Palette tables are beyond the blending hardware, so each pixel collects
// its fragments in a linked list, which is then sorted and applied. Layer 0 ends a list.

// The picture is drawn in strips that fit the array, whose length is a power of two.
fn list_of(position: vec4f) -> u32 {
    return (u32(position.y) * u32(view.size.x) + u32(position.x)) & (arrayLength(&first_layers) - 1u);
}

fn is_behind_backdrop(position: vec4f, depth: f32) -> bool {
    return depth < textureLoad(backdrop_depth, vec2u(position.xy), 0).r;
}

fn add_layer(position: vec4f, layer: Layer) {
    let index = atomicAdd(&layer_count.used, 1u) + 1u;
    if index < arrayLength(&layers) {
        let next = atomicExchange(&first_layers[list_of(position)], index);
        layers[index] = Layer(next, layer.depth, layer.mix, layer.afterwards);
    } else {
        atomicMax(&layer_count.wanted, index + 1u);
    }
}

// Empties a pixel's list, and returns the farthest of its layers, linked from far to near.
// Layers tend to arrive in order one way or the other, and then each goes straight to an end.
fn take_layers(position: vec4f) -> u32 {
    var farthest = atomicExchange(&first_layers[list_of(position)], 0u);
    if farthest == 0u {
        return 0u;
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
    return farthest;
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

fn apply_layers(first: u32, background: u32) -> u32 {
    var colour = background;
    for (var index = first; index != 0u; index = layers[index].next) {
        colour = byte_at((layers[index].afterwards & ~0xFFu) + byte_at(layers[index].mix + colour));
    }
    return colour;
}

// The rows by which the layers displace their background.
fn refraction(first: u32) -> i32 {
    var rows = 0;
    for (var index = first; index != 0u; index = layers[index].next) {
        rows += i32(layers[index].afterwards << 24u) >> 24u;
    }
    return rows;
}
