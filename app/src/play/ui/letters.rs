//! The shapes of the display font.

use engine_core::render::Overlay;
use glam::Vec2;

/// Capitals are this many steps of the grid high, between the middles of their strokes.
pub const HEIGHT: f32 = 12.0;
const DIGIT_WIDTH: f32 = 7.0;
const SPACE_WIDTH: f32 = 1.5;
const PIECES_PER_CURVE: u8 = 6;

/// The paths of a round pen, with `|` between them. A point is two hex digits, across and down.
/// One after a `~` is not visited, but pulls the path into a curve.
fn paths(letter: char) -> Option<&'static str> {
    Some(match letter {
        'A' => "0c 04 ~00 40 ~80 84 8c|08 88",
        'B' => "0c 00 40 ~70 73 ~76 46 06|56 ~86 89 ~8c 5c 0c",
        'C' => "70 40 ~00 04 08 ~0c 4c 7c",
        'D' => "00 0c 3c ~8c 87 85 ~80 30 00",
        'E' => "70 00 0c 7c|06 56",
        'F' => "70 00 0c|06 56",
        'G' => "70 40 ~00 04 08 ~0c 4c 8c 86 56",
        'H' => "00 0c|80 8c|06 86",
        'I' => "00 0c",
        'J' => "60 68 ~6c 3c ~0c 09",
        'K' => "00 0c|80 26 06|26 8c",
        'L' => "00 0c 6c",
        'M' => "0c 00 57 a0 ac",
        'N' => "0c 00 8c 80",
        'O' => "40 ~80 84 88 ~8c 4c ~0c 08 04 ~00 40",
        'P' => "0c 00 40 ~80 83 84 ~87 47 07",
        'Q' => "40 ~80 84 88 ~8c 4c ~0c 08 04 ~00 40|59 8d",
        'R' => "0c 00 40 ~80 83 84 ~87 47 07|47 8c",
        'S' => "70 30 ~00 03 ~06 36 56 ~86 89 ~8c 5c 0c",
        'T' => "00 80|40 4c",
        'U' => "00 08 ~0c 4c ~8c 88 80",
        'V' => "00 4c 80",
        'W' => "00 2c 64 ac c0",
        'X' => "00 8c|80 0c",
        'Y' => "00 47 80|47 4c",
        'Z' => "00 80 0c 8c",
        '0' => "30 40 ~70 74 78 ~7c 4c 3c ~0c 08 04 ~00 30",
        '1' => "12 40 4c",
        '2' => "02 ~00 30 40 ~70 73 ~75 47 ~09 0c 7c",
        '3' => "00 40 ~70 73 ~76 46 26|46 ~76 79 ~7c 4c 0c",
        '4' => "20 08 78|64 6c",
        '5' => "70 10 05 45 ~75 78 79 ~7c 4c 0c",
        '6' => "60 40 ~00 05 09 ~0c 3c 4c ~7c 79 78 ~75 45 05",
        '7' => "00 70 2c",
        '8' => "30 40 ~70 73 ~76 46 36 ~06 03 ~00 30|46 ~76 79 ~7c 4c 3c ~0c 09 ~06 36",
        '9' => "1c 3c ~7c 77 73 ~70 40 30 ~00 03 04 ~07 37 77",
        '.' => "0c 0c",
        ',' => "1b 0d",
        ':' => "03 03|0a 0a",
        '!' => "00 07|0c 0c",
        '?' => "02 ~00 30 ~60 62 ~64 45 ~36 37|3c 3c",
        '\'' => "00 03",
        '-' => "06 46",
        '+' => "06 66|33 39",
        '/' => "60 0c",
        '%' => "00 02|70 1c|8a 8c",
        '(' => "30 ~02 06 ~0a 3c",
        ')' => "00 ~32 36 ~3a 0c",
        '<' => "42 06 4a",
        '>' => "02 46 0a",
        '×' => "05 6b|65 0b",
        '°' => "20 ~40 42 ~44 24 ~04 02 ~00 20",
        ' ' => "",
        _ => return None,
    })
}

/// A letter as straight pieces of line.
pub struct Skeleton {
    pieces: Vec<[Vec2; 2]>,
    pub width: f32,
}

impl Skeleton {
    pub fn of(letter: char) -> Self {
        let pieces = match paths(letter) {
            Some(paths) => paths.split('|').flat_map(trace).collect(),
            None => dots(letter),
        };
        let width = match letter {
            ' ' => SPACE_WIDTH,
            // Counters would jitter otherwise.
            '0'..='9' => DIGIT_WIDTH,
            _ => pieces.as_flattened().iter().map(|point| point.x).fold(0.0, f32::max),
        };
        Self { pieces, width }
    }

    pub fn distance(&self, point: Vec2) -> f32 {
        let squared = |&[start, end]: &[Vec2; 2]| {
            let along = (point - start).dot(end - start) / start.distance_squared(end).max(1e-6);
            point.distance_squared(start.lerp(end, along.clamp(0.0, 1.0)))
        };
        self.pieces.iter().map(squared).fold(f32::MAX, f32::min).sqrt()
    }
}

fn trace(path: &str) -> Vec<[Vec2; 2]> {
    let (mut points, mut pull) = (Vec::<Vec2>::new(), None);
    for word in path.split_whitespace() {
        let digits = u8::from_str_radix(word.trim_start_matches('~'), 16).unwrap_or_default();
        let point = Vec2::new((digits >> 4).into(), (digits & 15).into());
        match (pull.take(), points.last().copied()) {
            _ if word.starts_with('~') => pull = Some(point),
            (Some(pull), Some(start)) => points.extend((1..=PIECES_PER_CURVE).map(|step| {
                let along = f32::from(step) / f32::from(PIECES_PER_CURVE);
                start.lerp(pull, along).lerp(pull.lerp(point, along), along)
            })),
            _ => points.push(point),
        }
    }
    points.array_windows().copied().collect()
}

/// Any other letter is the small font's, with a dot for each pixel.
fn dots(letter: char) -> Vec<[Vec2; 2]> {
    let rows = Overlay::glyph(letter);
    let pixels = (0..64u8).map(|index| (index % 8, index / 8));
    let inked = pixels.filter(|&(x, y)| rows[usize::from(y)] >> x & 1 == 1);
    inked.map(|(x, y)| [Vec2::new(x.into(), y.into()) * Vec2::new(1.4, 2.0); 2]).collect()
}
