//! Maps made in code.

use engine_core::load::MapBuilder;

/// The sizes of [`town`] that show how costs grow.
pub const SCALES: [i32; 3] = [1, 10, 100];

const RING: i32 = 300;
const ENEMY: i32 = 100;

/// `count` places around the origin, which is between them, and the width of a room that fits.
fn grid(count: i32, spacing: i32) -> (impl Iterator<Item = [i32; 2]>, i32) {
    let side = (count - 1).max(0).isqrt() + 1;
    let place = move |n| [n % side, n / side].map(|step| (step - side / 2) * spacing + spacing / 2);
    ((0..count).map(place), (side + 2) * spacing)
}

/// An open-air town of 36 plots for each unit of `scale`, with the player in the middle.
///
/// A plot is four slanted lines round a raised floor, under two FOFs. No wall reaches the sky, so
/// nothing hides the far side of the map outright.
pub fn town(scale: i32) -> MapBuilder {
    const STYLES: i32 = 7;
    const SOLID_FOF: i32 = 100;

    let (plots, width) = grid(36 * scale, 384);
    let mut map = MapBuilder::room(width);
    map.edit(MapBuilder::ROOM).sky();
    for ([x, y], n) in plots.zip(0..) {
        let corners = [[x - 90, y - 70], [x - 70, y + 90], [x + 90, y + 70], [x + 70, y - 90]];
        map.polygon(&corners).sky().floor(16 + n % 5 * 24).tag(1 + n % STYLES);
    }
    for style in 0..STYLES {
        // Every third style has a see-through upper storey.
        let upper_alpha = if style % 3 == 0 { 128 } else { 255 };
        for (bottom, alpha) in [(144 + style * 8, 255), (288 + style * 16, upper_alpha)] {
            let control = map.control().heights(bottom..bottom + 48).flats("BLOCK").walls("BLOCK");
            let control = control.light(176).id();
            map.special(control, SOLID_FOF, &[1 + style, alpha]);
        }
    }
    map
}

/// The smallest [`town`], with this many enemies in two rows down the street that the player faces.
pub fn town_with_enemies(count: i32) -> MapBuilder {
    let mut map = town(1);
    for n in 0..count {
        map.thing(ENEMY, [192 + n / 2 * 48, if n % 2 == 0 { -64 } else { 64 }]);
    }
    map
}

/// A room with this many rings, all east of a wall that the player faces.
pub fn rings_behind_a_wall(count: i32) -> MapBuilder {
    let (places, width) = grid(count, 48);
    let mut map = MapBuilder::room(16384);
    map.rectangle([512, -4096], [576, 4096]).floor(512);
    for [x, y] in places {
        map.thing(RING, [x + 1024 + width / 2, y]);
    }
    map
}

/// A square field with this many objects, equally dense whatever their number.
pub fn crowd(count: i32) -> MapBuilder {
    /// Rings, flowers, springs, monitors, gargoyles and walking enemies, by editor number.
    const KINDS: [i32; 8] = [RING, RING, RING, 800, 550, 400, 1000, ENEMY];

    let (places, width) = grid(count, 160);
    let mut map = MapBuilder::room(width);
    for ((place, &kind), n) in places.zip(KINDS.iter().cycle()).zip(0..) {
        map.thing(kind, place).angle(n * 45 % 360);
    }
    map
}
