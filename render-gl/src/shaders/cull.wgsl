// Lists the pieces that a view may see.

@compute @workgroup_size(CULL_GROUP_SIZE)
fn cull(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= arrayLength(&pieces) {
        return;
    }
    let piece = pieces[thread.x];
    let exists = piece.shape != 0u && !(has(piece.shape, DOORWAY) && view.deepest != 0u);
    if !exists || !is_in_view(piece) || !is_facing(piece) {
        return;
    }
    let blended = has(surfaces[piece.surface].style, BLENDED) || has(piece.shape, BURIED);
    let count = select(3u, 6u, has(piece.shape, UPRIGHT));
    let first = atomicAdd(&draws[u32(blended)].index_count, count);
    for (var vertex = 0u; vertex < count; vertex++) {
        let index = 4u * thread.x + quad_corner(vertex);
        if blended {
            blended_indices[first + vertex] = index;
        } else {
            solid_indices[first + vertex] = index;
        }
    }
}

fn is_in_view(piece: Piece) -> bool {
    let a = project_level(vec3f(piece.a, 0.0));
    let b = project_level(vec3f(piece.b, 0.0));
    let c = project_level(vec3f(select(piece.c, piece.b, has(piece.shape, UPRIGHT)), 0.0));
    let across = vec3f(a.x, b.x, c.x);
    let depths = vec3f(a.z, b.z, c.z);
    if BAKED && view.tilt.y != 0.0 {
        let from_middle = across - view.centre.x * depths;
        return is_in_tilted_view(from_middle, depths) && is_within_walls(across, depths);
    }
    return crosses_a_column(across, depths) && is_within_walls(across, depths);
}

// Whether the outlook goes as deep as a piece in any slice that it crosses.
fn is_within_walls(across: vec3f, depths: vec3f) -> bool {
    let nearest = min(depths.x, min(depths.y, depths.z));
    if nearest < NEAR {
        return true;
    }
    let places = view.slicing.x + view.slicing.y * (across / depths - view.centre.x) / view.focal;
    let slices = vec3u(clamp(places, vec3f(0.0), vec3f(f32(SLICES - 1u))));
    let last = max(slices.x, max(slices.y, slices.z));
    for (var slice = min(slices.x, min(slices.y, slices.z)); slice <= last; slice++) {
        if nearest <= view.depths[slice / 4u][slice % 4u] {
            return true;
        }
    }
    return false;
}

// Far away, most pieces fall between two columns.
fn crosses_a_column(across: vec3f, depths: vec3f) -> bool {
    let beside = all(across < (view.columns.x - 1.0) * depths) || all(across > view.columns.y * depths);
    if beside || all(depths < vec3f(NEAR)) {
        return false;
    }
    let columns = across / depths;
    let left = min(columns.x, min(columns.y, columns.z));
    let right = max(columns.x, max(columns.y, columns.z));
    let rounding = 1.0 / 16.0;
    return any(depths < vec3f(NEAR)) || ceil(left - rounding) <= right + rounding;
}

// A view that looks up or down takes in a wider wedge of the map, and at last all of it.
fn is_in_tilted_view(across: vec3f, depths: vec3f) -> bool {
    let least_depth = view.tilt.x - abs(view.tilt.y) * (view.centre.y + 1.0) / view.focal;
    let edges = (view.centre.x + 1.0) * depths;
    return least_depth <= 0.0 || !(all(across * least_depth < -edges) || all(across * least_depth > edges));
}

fn is_facing(piece: Piece) -> bool {
    let turned_away = has(piece.shape, UPRIGHT) && dot(upright_normal(piece).xy, view.eye.xy - piece.a) <= 0.0;
    let unsupported = has(piece.shape, SUPPORTED) && !faces_eye(piece.support);
    let shows = has(surfaces[piece.surface].style, PLAIN) || faces_eye(piece.surface);
    return shows && !turned_away && !unsupported;
}

fn faces_eye(surface: u32) -> bool {
    return dot(surfaces[surface].normal, view.eye - surfaces[surface].origin) > 0.0;
}
