//! What a menu shows of its chosen row.

use engine_core::math::{Fixed, FixedVec2};
use game_sim::Game;
use game_sim::drawing::{Flags, Font, Style};
use glam::{Vec2, vec2};

use super::row::Details;
use crate::play::ui::theme::{DUSK, GOLD, LILAC, NIGHT, ORANGE, SILVER, WHITE};
use crate::play::ui::{Align, Pen};

/// The width of the details beside a list, and the size of a level's picture.
const PANE_WIDTH: f32 = 272.0;
const PICTURE: Vec2 = vec2(240.0, 150.0);

/// Where SRB2's character select has the picture, the name and the description.
const PORTRAIT: [i32; 2] = [8, 32];
const NAME_TAG: [i32; 2] = [72, 160];
const DESCRIPTION: [i32; 2] = [146, 25];
const DESCRIPTION_WIDTH: i32 = 174;

/// The details beside a list.
pub fn pane(pen: &mut Pen, game: &Game, details: &Details) {
    let (left, mut top) = (pen.page.x / 2.0 + 26.0, 88.0);
    let middle = left + PANE_WIDTH / 2.0;
    if let Some(patch) = details.picture {
        let picture = game.assets().patch(patch);
        let size = vec2(picture.width().into(), picture.height().into());
        let zoom = (PICTURE / size).min_element().min(2.0);
        let corner = vec2(middle - zoom * size.x / 2.0, top);
        match details.remap {
            Some(remap) => pen.sprite(corner, zoom, picture, patch, remap),
            None => pen.picture(corner, zoom * size, patch),
        }
        top += zoom * size.y + 10.0;
    }
    let height = pen.fit(14.0, PANE_WIDTH, &details.heading);
    pen.write(vec2(middle, top), Align::Centre, height, &GOLD, &details.heading);
    top += 24.0;
    for (label, value) in &details.figures {
        let height = pen.fit(10.0, 160.0, value);
        pen.write(vec2(left, top), Align::Left, 10.0, &LILAC, label);
        pen.write(vec2(left + PANE_WIDTH, top), Align::Right, height, &SILVER, value);
        top += 16.0;
    }
    let letters = details.text.iter().filter(|byte| byte.is_ascii()).map(|&it| char::from(it));
    paragraph(
        pen,
        vec2(left, top + 4.0),
        vec2(PANE_WIDTH, 384.0 - top),
        &String::from_iter(letters),
    );
}

/// A heading and its text, over a page's buttons.
pub fn report(pen: &mut Pen, details: &Details) {
    if details.heading.is_empty() {
        return;
    }
    let left = pen.page.x / 2.0 - 300.0;
    pen.tint(vec2(left - 12.0, 73.0), vec2(624.0, 247.0), NIGHT, 1);
    pen.write(vec2(left, 84.0), Align::Left, 13.0, &GOLD, &details.heading);
    paragraph(pen, vec2(left, 108.0), vec2(600.0, 206.0), &String::from_utf8_lossy(&details.text));
}

/// As much of a text as fits in a box.
fn paragraph(pen: &mut Pen, corner: Vec2, size: Vec2, text: &str) {
    let pitch = pen.cell().y * 1.2;
    for (row, line) in pen.wrap(text, size.x).iter().enumerate().take((size.y / pitch) as usize) {
        pen.print(corner + vec2(0.0, pitch * row as f32), Align::Left, WHITE, line);
    }
}

/// A character, who is at `place` among `count`.
pub fn portrait(pen: &mut Pen, game: &Game, details: &Details, (place, count): (usize, usize)) {
    let origin = pen.page / 2.0 - vec2(320.0, 200.0);
    pen.tint(Vec2::ZERO, pen.page, NIGHT, 1);
    pen.fill(vec2(0.0, 0.0), vec2(origin.x + 282.0, pen.page.y), DUSK);
    pen.fill(vec2(origin.x + 282.0, 0.0), vec2(3.0, pen.page.y), ORANGE);
    pen.write(origin + vec2(144.0, 30.0), Align::Centre, 15.0, &LILAC, "Choose a character");

    let mut canvas = pen.canvas(game);
    if let Some(patch) = details.picture {
        let picture = game.assets().patch(patch);
        // A figure that stands in for a portrait is enlarged, and stands in the middle.
        let size = [picture.width(), picture.height()].map(i32::from);
        let zoom = (128 / size[0].max(size[1]).max(1)).clamp(1, 3);
        let [x, y] = [0, 1].map(|axis| match zoom {
            1 if size[axis] >= 128 => PORTRAIT[axis],
            _ => PORTRAIT[axis] + 64 + zoom * (i32::from(picture.origin()[axis]) - size[axis] / 2),
        });
        let corner = FixedVec2::new(Fixed::from(x), Fixed::from(y));
        canvas.patch(corner, Fixed::from(zoom), patch, Flags::empty(), details.remap);
    }
    let style = Style::new(Font::Normal).with(Flags::RETURN_8);
    canvas.text(DESCRIPTION, &canvas.wrap(&details.text, DESCRIPTION_WIDTH, style), style);

    if let Some(patch) = details.name_tag {
        let left = NAME_TAG[0] - i32::from(game.assets().patch(patch).width()) / 2;
        canvas.patch(
            FixedVec2::new(left.into(), NAME_TAG[1].into()),
            Fixed::ONE,
            patch,
            Flags::empty(),
            None,
        );
    } else {
        let height = pen.fit(22.0, 256.0, &details.heading);
        pen.write(origin + vec2(144.0, 332.0), Align::Centre, height, &GOLD, &details.heading);
    }
    let position = format!("<  {} of {count}  >", place + 1);
    pen.write(origin + vec2(460.0, 368.0), Align::Centre, 12.0, &SILVER, &position);
}
