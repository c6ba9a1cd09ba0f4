//! The logo, the results and the other pages between levels. Each `age` is in seconds.

use glam::{Vec2, vec2};

use super::theme::{
    BLACK, BLUE, DUSK, EMBER, Finish, GOLD, GREEN, GREY, LEAF, LILAC, NIGHT, ORANGE, PURPLE, RUST,
    Rgb, SCARLET, SILVER, SKY, WHITE, WINE,
};
use super::{Align, Pen, ease};

/// The name stands on a grassy ledge, and its last letter has gone over the edge.
pub fn logo(pen: &mut Pen, age: f32) {
    const HEIGHT: f32 = 68.0;
    let (standing, whole) = (pen.measure(HEIGHT, "OVERHAN"), pen.measure(HEIGHT, "OVERHANG"));
    let (left, ground) = ((pen.page.x - whole) / 2.0, 124.0);

    let edge = left + standing - 14.0 - (1.0 - ease(age / 0.5)) * pen.page.x;
    let strata = [(0.0, 30.0, 0.0), (30.0, 7.0, 46.0), (37.0, 5.0, 120.0)];
    for (rim, colour) in [(3.0, NIGHT), (0.0, DUSK)] {
        for (depth, height, undercut) in strata {
            let size = vec2(edge - undercut + 20.0 + rim, height + 2.0 * rim);
            pen.ribbon(vec2(-20.0, ground + depth - rim), size, colour, 0);
        }
    }
    pen.ribbon(vec2(-20.0, ground), vec2(edge + 22.0, 8.0), LEAF, 0);
    pen.ribbon(vec2(-20.0, ground), vec2(edge + 22.5, 5.0), GREEN, 0);
    let motto = "Run the ledge. Mind the drop.";
    pen.write(vec2(edge - 16.0, ground + 14.0), Align::Right, 10.5, &LILAC, motto);

    let mut x = left;
    for (place, letter) in "OVERHANG".chars().map(String::from).enumerate() {
        let fall = 1.0 - ease((age - 0.25 - 0.06 * place as f32) / 0.4);
        let slip =
            if letter == "G" { ease(age - 1.1) * (24.0 + 3.0 * (2.2 * age).sin()) } else { 0.0 };
        let top = ground - HEIGHT - 4.0 - fall * 140.0 + slip;
        pen.write(vec2(x, top), Align::Left, HEIGHT, &GOLD, &letter);
        x += pen.measure(HEIGHT, &letter);
    }
}

/// Large words on a band across the screen.
pub fn headline(pen: &mut Pen, top: f32, finish: &Finish, text: &str, age: f32) {
    let (width, height) = (pen.page.x, pen.fit(32.0, 580.0, text));
    let left = (ease(age / 0.4) - 1.0) * width;
    pen.fill(vec2(left, top), vec2(width, 52.0), DUSK);
    pen.fill(vec2(left, top + 52.0), vec2(width, 3.0), ORANGE);
    pen.fill(vec2(left, top + 55.0), vec2(width, 2.0), RUST);
    pen.fill(vec2(left, top - 2.0), vec2(width, 2.0), NIGHT);
    pen.write(
        vec2(width / 2.0 - left, top + 25.0 - height / 2.0),
        Align::Centre,
        height,
        finish,
        text,
    );
}

/// A headline, a line under it, and figures that come in one by one. The last stands out.
pub fn summary(pen: &mut Pen, [heading, line]: [&str; 2], rows: &[(&str, String)], age: f32) {
    if !heading.is_empty() {
        headline(pen, 52.0, &GOLD, heading, age);
    }
    let (middle, height) = (pen.page.x / 2.0, pen.fit(14.0, 580.0, line));
    pen.write(vec2(middle, 122.0), Align::Centre, height, &SILVER, line);
    for (row, (label, value)) in rows.iter().enumerate() {
        let (is_last, row) = (row + 1 == rows.len(), row as f32);
        let away = (1.0 - ease((age - 0.3 - 0.12 * row) / 0.4)) * pen.page.x;
        let corner = vec2(middle - 150.0 - 6.4 * row + away, 158.0 + 32.0 * row);
        pen.ribbon(corner, vec2(320.0, 27.0), if is_last { RUST } else { DUSK }, 0);
        pen.ribbon(corner, vec2(4.0, 27.0), ORANGE, 0);
        pen.write(corner + vec2(18.0, 7.0), Align::Left, 13.0, &GOLD, label);
        pen.write(corner + vec2(306.0, 4.5), Align::Right, 17.0, &SILVER, value);
    }
}

/// Darkens the level behind a summary.
pub fn dusk(pen: &mut Pen, age: f32) {
    pen.dim((9.0 - 4.0 * ease(age / 0.4)) as u8);
}

/// The seven emeralds under a summary, of which each bit of `held` lights one.
pub fn emeralds(pen: &mut Pen, held: u8, age: f32) {
    const COLOURS: [Rgb; 7] = [GREEN, PURPLE, BLUE, SKY, ORANGE, SCARLET, GREY];
    /// The width of each row of a gem.
    const OUTLINE: [f32; 9] = [12.0, 18.0, 22.0, 22.0, 18.0, 14.0, 10.0, 6.0, 2.0];
    for (place, colour) in COLOURS.into_iter().enumerate() {
        let rise = (1.0 - ease((age - 0.6 - 0.06 * place as f32) / 0.3)) * 90.0;
        let top = vec2(pen.page.x / 2.0 + 34.0 * (place as f32 - 3.0), 326.0 + rise);
        let is_held = held >> place & 1 == 1;
        for (rim, colour) in [(2.0, NIGHT), (0.0, if is_held { colour } else { DUSK })] {
            for (row, width) in OUTLINE.into_iter().enumerate() {
                let corner = top + vec2(-width / 2.0, 2.0 * row as f32) - rim;
                pen.fill(corner, vec2(width, 2.0) + 2.0 * rim, colour);
            }
        }
        if is_held {
            pen.fill(top + vec2(-6.0, 2.0), vec2(6.0, 2.0), WHITE);
        }
    }
}

pub fn game_over(pen: &mut Pen, continues: Option<i32>, age: f32) {
    pen.dim((9.0 - 7.0 * ease(age)) as u8);
    headline(pen, 52.0, &EMBER, "Game over", age);
    let line = match continues {
        None => return,
        Some(..=0) => "No continues are left".to_owned(),
        Some(1) => "One continue is left".to_owned(),
        Some(count) => format!("{count} continues are left"),
    };
    pen.write(vec2(pen.page.x / 2.0, 122.0), Align::Centre, 14.0, &SILVER, &line);
}

/// Blinking words at the foot of the screen.
pub fn prompt(pen: &mut Pen, text: &str, age: f32) {
    if age % 1.2 < 0.9 {
        pen.write(vec2(pen.page.x / 2.0, pen.page.y - 42.0), Align::Centre, 12.0, &SILVER, text);
    }
}

/// The same on a tab in the corner, clear of a pack's own pictures.
pub fn corner_prompt(pen: &mut Pen, text: &str, age: f32) {
    let width = pen.measure(10.0, text) + 30.0;
    let corner = vec2(-8.0 - (1.0 - ease(age - 1.0)) * width, pen.page.y - 26.0);
    pen.ribbon(corner, vec2(width, 19.0), DUSK, 0);
    pen.ribbon(corner + vec2(width, 0.0), vec2(3.0, 19.0), ORANGE, 0);
    let finish = if age % 1.2 < 0.6 { &GOLD } else { &SILVER };
    pen.write(corner + vec2(18.0, 4.0), Align::Left, 10.0, finish, text);
}

/// Comes up from black.
pub fn fade_in(pen: &mut Pen, age: f32) {
    pen.tint(Vec2::ZERO, pen.page, BLACK, (age / 0.03) as u8);
}

/// The heading of a problem, in a corner, where it covers no menu.
pub fn problem_badge(pen: &mut Pen, heading: &str) {
    let text = format!("Warning: {heading}");
    let width = pen.measure(8.0, &text) + 20.0;
    pen.ribbon(vec2(pen.page.x - width, 0.0), vec2(width + 4.0, 13.0), WINE, 0);
    pen.write(vec2(pen.page.x - 8.0, 2.0), Align::Right, 8.0, &GOLD, &text);
}

/// Something that is wrong with the user's files, along the foot of the screen.
pub fn problem(pen: &mut Pen, heading: &str, text: &str) {
    const MAX_LINES: usize = 8;
    let mut lines = pen.wrap(text, pen.page.x - 24.0);
    lines.truncate(MAX_LINES);
    let height = 32.0 + pen.cell().y * lines.len() as f32;
    let corner = vec2(0.0, pen.page.y - height);
    pen.fill(corner, vec2(pen.page.x, height), WINE);
    pen.fill(corner, vec2(pen.page.x, 2.0), ORANGE);
    pen.write(corner + vec2(12.0, 9.0), Align::Left, 11.0, &GOLD, heading);
    pen.write(corner + vec2(pen.page.x - 12.0, 10.0), Align::Right, 9.0, &SILVER, "Esc hides this");
    for (row, line) in lines.iter().enumerate() {
        pen.print(corner + vec2(12.0, 27.0 + pen.cell().y * row as f32), Align::Left, WHITE, line);
    }
}
