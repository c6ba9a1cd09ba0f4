//! What is drawn over a level while it is played.

use engine_core::render::{Overlay, Quad, Size};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::definitions::HudItem;
use game_sim::drawing::{self, Flags, HudArt, TitleCard};
use game_sim::script::{self, HudScreen};
use game_sim::{Game, GamePhase, RaceNotice, SphereRace};
use glam::{IVec2, Vec2, vec2};

use super::theme::{BLACK, EMBER, GOLD, LILAC, NIGHT, ORANGE, Rgb, SILVER, TEAL, WHITE};
use super::{Align, Font, Pen, ease};
use crate::game::PLAYER;
use crate::overhead::Plan;
use crate::variables::{Action, Bindings};

/// How long a title card and the hints stay, in seconds.
const CARD_TIME: f32 = TitleCard::END as f32 / TICS_PER_SECOND as f32;
const HINT_TIME: f32 = 12.0;

/// Minutes and seconds.
pub fn clock(tics: u32) -> String {
    let seconds = tics / TICS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn is_shown(game: &Game, item: &str) -> bool {
    script::shows_hud_item(game, item)
}

/// The whole HUD with none of the window's hints and notices, `age` tics into the level.
pub fn draw(
    overlay: &mut Overlay,
    font: &mut Font,
    game: &mut Game,
    title: &str,
    age: u32,
    size: Size,
) {
    let colours = game.assets().colours(game.world.level.header.palette);
    // The window's clock is a whole tic on when it shows the end of the latest one.
    built_in(&mut Pen::new(overlay, colours, font, size), game, title, age as f32 + 1.0);
    let card = title_card_screen(game);
    scripted(game, [HudScreen::Game].into_iter().chain(card), size, overlay);
}

/// Adds what scripts' hooks draw on these screens.
pub fn scripted(
    game: &mut Game,
    screens: impl IntoIterator<Item = HudScreen>,
    size: Size,
    overlay: &mut Overlay,
) {
    screens.into_iter().for_each(|screen| _ = script::draw_screen(game, screen, size, overlay));
}

/// Calls the hooks of every screen that the game could be showing, and drops what they draw.
pub fn call_hooks(game: &mut Game) {
    let screens = match game.phase() {
        GamePhase::Results => vec![HudScreen::Intermission],
        _ => [HudScreen::Game, HudScreen::Scores]
            .into_iter()
            .chain(title_card_screen(game))
            .collect(),
    };
    scripted(game, screens, Size::new(1280, 800), &mut Overlay::default());
}

/// The title card as scripts know it, if it still shows.
pub fn title_card_screen(game: &Game) -> Option<HudScreen> {
    TitleCard::of(game).map(|card| HudScreen::TitleCard(card.tics, TitleCard::END))
}

/// The counters and the title card, unless the files have SRB2's art for them. `age` is in tics.
pub fn built_in(pen: &mut Pen, game: &Game, title: &str, age: f32) {
    match game.sphere_race(PLAYER) {
        Some(race) if !HudArt::Nights.is_loaded(game) => race_counters(pen, game, race),
        None if !HudArt::Counters.is_loaded(game) => counters(pen, game),
        _ => {}
    }
    // A level with no title has its map's name on the built-in card.
    let age = age / TICS_PER_SECOND as f32;
    let has_card = TitleCard::of(game).is_some() || game.world.level.header.title.is_empty();
    let is_wanted = has_card && age <= CARD_TIME && is_shown(game, "stagetitle");
    if is_wanted && !HudArt::TitleCard.is_loaded(game) {
        title_card(pen, game, title, age);
    }
}

/// The counters are where SRB2 has them, since mods draw round them.
fn counters(pen: &mut Pen, game: &Game) {
    let player = &game[PLAYER];
    let rows = [
        ("score", player.score.to_string(), false, [HudItem::Score, HudItem::ScoreCount]),
        ("time", clock(player.time), false, [HudItem::Time, HudItem::Seconds]),
        (
            "rings",
            player.rings.to_string(),
            player.rings == 0,
            [HudItem::Rings, HudItem::RingCount],
        ),
    ];
    for (row, (label, value, is_urgent, items)) in rows.into_iter().enumerate() {
        if is_shown(game, label) {
            let shifts = items.map(|item| shift(pen, game, item));
            counter(pen, row, shifts, [label, &value], is_urgent && blinks(game));
        }
    }
    if is_shown(game, "lives") {
        let skin = game.assets().skins().get(usize::from(player.skin));
        let name = skin.map_or("lives".into(), |skin| skin.real_name.replace('_', " "));
        let lives = format!("×{}", player.lives.max(0));
        let corner = vec2(0.0, pen.page.y - 35.0) + shift(pen, game, HudItem::Lives);
        let height = pen.fit(11.0, 120.0, &name);
        let right = 32.0 + pen.measure(height, &name) + pen.measure(15.0, &lives);
        tab(pen, corner, right);
        pen.write(corner + vec2(14.0, 5.0), Align::Left, height, &GOLD, &name);
        pen.write(corner + vec2(right - 8.0, 2.5), Align::Right, 15.0, &SILVER, &lives);
    }
}

/// How far a mod has moved a part of the HUD. The page has two units for each of SRB2's.
fn shift(pen: &Pen, game: &Game, item: HudItem) -> Vec2 {
    let on_page = |place: [i32; 2], flags: Flags| {
        let share = |near, far| match (flags.contains(near), flags.contains(far)) {
            (_, true) => 1.0,
            (is_near, _) => f32::from(!is_near) / 2.0,
        };
        let across = share(Flags::SNAP_LEFT, Flags::SNAP_RIGHT);
        let shares = vec2(across, share(Flags::SNAP_TOP, Flags::SNAP_BOTTOM));
        let [place, base] = [place, drawing::BASE].map(|it| 2.0 * IVec2::from(it).as_vec2());
        place + (pen.page - base) * shares
    };
    let ((place, flags), [x, y, usual]) = (drawing::hud_place(game, item), item.usual_place());
    on_page(place, flags) - on_page([x, y], Flags::from_bits_retain(usual))
}

/// In NiGHTS and in special stages the clock runs down, and spheres take the place of rings.
fn race_counters(pen: &mut Pen, game: &Game, race: SphereRace) {
    let spheres = match race.spheres_wanted {
        0 => game[PLAYER].spheres.to_string(),
        wanted => format!("{}/{wanted}", game[PLAYER].spheres),
    };
    let is_late = (1..=10 * TICS_PER_SECOND).contains(&race.tics);
    let rows = [
        ("nightsscore", "score", race.score.to_string(), false),
        ("nightstime", "time", clock(race.tics), is_late),
        ("nightsrings", "spheres", spheres, false),
        ("nightslink", "link", race.link.to_string(), false),
    ];
    let count = if race.link > 0 { rows.len() } else { rows.len() - 1 };
    for (row, (item, label, value, is_urgent)) in rows.into_iter().enumerate().take(count) {
        if is_shown(game, item) {
            counter(pen, row, [Vec2::ZERO; 2], [label, &value], is_urgent && blinks(game));
        }
    }
    if let Some(share) = race.drill.filter(|_| is_shown(game, "nightsdrill")) {
        let top = pen.page.y - 35.0;
        tab(pen, vec2(0.0, top), 176.0);
        pen.write(vec2(14.0, top + 5.0), Align::Left, 11.0, &GOLD, "drill");
        pen.ribbon(vec2(66.0, top + 6.0), vec2(100.0 * share, 9.0), ORANGE, 0);
    }
    if let Some(notice) = race.notice.filter(|_| is_shown(game, "nightsrecords")) {
        race_notice(pen, notice);
    }
}

fn race_notice(pen: &mut Pen, notice: RaceNotice) {
    let [heading, detail] = match notice {
        RaceNotice::Collect { count, are_more } => {
            let (more, plural) =
                (if are_more { "more " } else { "" }, if count > 1 { "s" } else { "" });
            [format!("Get {count} {more}sphere{plural}!"), String::new()]
        }
        RaceNotice::BonusTime { points } => [
            "Get to the goal!".to_owned(),
            format!("Time bonus {points} - all points count double"),
        ],
        RaceNotice::MareEnded { tics, spheres, score, grade } => [
            grade.map_or("Course clear".to_owned(), |grade| format!("Grade {grade}")),
            format!("Time {} - spheres {spheres} - score {score}", clock(tics)),
        ],
        _ => return,
    };
    pen.write(vec2(pen.page.x / 2.0, 118.0), Align::Centre, 20.0, &GOLD, &heading);
    if !detail.is_empty() {
        self::notice(pen, 146.0, &detail);
    }
}

fn blinks(game: &Game) -> bool {
    game.world.time % 20 < 10
}

/// `shifts` move the label with its strip, and the value.
fn counter(pen: &mut Pen, row: usize, shifts: [Vec2; 2], words: [&str; 2], is_warning: bool) {
    let (top, right) = (14.0 + 25.0 * row as f32, 176.0 - 5.0 * row as f32);
    let [label, value] = shifts.map(|shift| shift + vec2(0.0, top));
    tab(pen, label, right);
    let finish = if is_warning { &EMBER } else { &GOLD };
    pen.write(label + vec2(14.0, 5.0), Align::Left, 11.0, finish, words[0]);
    pen.write(value + vec2(right - 8.0, 2.5), Align::Right, 15.0, &SILVER, words[1]);
}

/// A strip with a bright end. It usually comes from the left edge of the screen.
fn tab(pen: &mut Pen, corner: Vec2, width: f32) {
    pen.ribbon(corner - vec2(8.0, 0.0), vec2(width + 8.0, 21.0), BLACK, 5);
    pen.ribbon(corner + vec2(width, 0.0), vec2(3.0, 21.0), ORANGE, 0);
}

/// The level's name, which slides in and out again. `age` is in seconds.
fn title_card(pen: &mut Pen, game: &Game, title: &str, age: f32) {
    let header = &game.world.level.header;
    let away = |delay: f32| 1.0 - ease((age - delay) / 0.5).min(ease((CARD_TIME - age) / 0.4));
    let (page, height) = (pen.page, pen.fit(34.0, 480.0, title));
    let width = pen.measure(height, title) + 110.0;

    let left = page.x - width + away(0.0) * (width + 20.0);
    pen.ribbon(vec2(left, 112.0), vec2(width + 20.0, 54.0), BLACK, 4);
    pen.ribbon(vec2(left - 7.0, 112.0), vec2(7.0, 54.0), ORANGE, 0);
    pen.ribbon(vec2(left - 14.0, 112.0), vec2(3.0, 54.0), ORANGE, 0);
    pen.write(vec2(left + 26.0, 138.0 - height / 2.0), Align::Left, height, &GOLD, title);

    let act = (header.act > 0).then(|| format!("Act {}", header.act));
    let parts = Vec::from_iter(
        act.as_deref().into_iter().chain(Some(&*header.subtitle).filter(|it| !it.is_empty())),
    );
    if !parts.is_empty() {
        let text = parts.join(" - ");
        let height = pen.fit(14.0, 440.0, &text);
        let width = pen.measure(height, &text) + 100.0;
        let left = page.x - width + away(0.2) * (width + 20.0);
        pen.ribbon(vec2(left, 166.0), vec2(width + 20.0, 24.0), TEAL, 0);
        pen.write(vec2(left + 16.0, 177.5 - height / 2.0), Align::Left, height, &SILVER, &text);
    }
}

/// Whether scripts have left the bottom right corner alone. A tint of the whole screen is not in it.
pub fn has_room_for_hints(scripted: &[Quad], size: Size) -> bool {
    let corner = 0.7 * vec2(size.width() as f32, size.height() as f32);
    let centre = |quad: &Quad| quad.corner.as_vec2() + quad.size.as_vec2() / 2.0;
    !scripted.iter().any(|quad| centre(quad).cmpgt(corner).all())
}

/// The few controls that a newcomer needs, as they are bound. `age` is in seconds.
pub fn hints(pen: &mut Pen, bindings: &Bindings, for_pad: bool, age: f32) {
    let shown = ease((age - 1.0) / 0.5).min(ease((HINT_TIME - age) / 0.5));
    if shown == 0.0 {
        return;
    }
    let key = |action| {
        let found = bindings.keys(action).iter().find(|key| key.is_on_pad() == for_pad);
        found.map_or("-".to_owned(), ToString::to_string)
    };
    let (run, look, menu) = match for_pad {
        true => ("left stick".to_owned(), "right stick", "start"),
        false => {
            let keys = [Action::Forward, Action::Left, Action::Back, Action::Right].map(key);
            (keys.join(" "), "mouse", "esc")
        }
    };
    let [jump, spin, rewind] = [Action::Jump, Action::Spin, Action::Rewind].map(key);
    let rows = [
        ("run", &*run),
        ("look", look),
        ("jump", &jump),
        ("spin", &spin),
        ("rewind", &rewind),
        ("menu", menu),
    ];
    let width = 82.0 + rows.iter().map(|row| pen.measure(9.0, row.1)).fold(0.0, f32::max);
    for (row, (action, keys)) in rows.into_iter().enumerate() {
        let corner = pen.page + vec2(-width * shown - 3.4 * row as f32, 17.0 * row as f32 - 115.0);
        pen.ribbon(corner, vec2(width + 30.0, 15.0), BLACK, 5);
        pen.write(corner + vec2(9.0, 3.0), Align::Left, 9.0, &GOLD, action);
        pen.write(corner + vec2(66.0, 3.0), Align::Left, 9.0, &SILVER, keys);
    }
}

/// A few words on a ribbon, in the middle of the screen's width.
pub fn notice(pen: &mut Pen, top: f32, text: &str) {
    let height = pen.fit(10.0, 600.0, text);
    let (middle, width) = (pen.page.x / 2.0, pen.measure(height, text) + 24.0);
    pen.ribbon(vec2(middle - width / 2.0, top), vec2(width, 18.0), BLACK, 4);
    pen.write(vec2(middle, top + 4.0), Align::Centre, height, &LILAC, text);
}

/// The overhead map round the player. `span` map units fill the screen's height.
pub fn map(pen: &mut Pen, game: &Game, span: f64) {
    let size = pen.mosaic_size();
    let scale = f64::from(size.height()) / span;
    // Moving by whole pixels keeps the lines from crawling.
    let centre = (game.body(PLAYER).xy().to_f64() * scale).round() / scale;
    let plan = Plan::around(game, size, centre, scale);
    pen.dim(3);
    pen.mosaic(|x, y| plan.pixel(x, y));
}

/// Lines of the small font on a dark panel. `anchor` is the share of its size that is left of
/// and above `at`.
pub fn panel(pen: &mut Pen, at: Vec2, anchor: Vec2, lines: &[(Rgb, String)]) {
    let (cell, widest) = (pen.cell(), lines.iter().map(|line| line.1.chars().count()).max());
    let size = cell * vec2(widest.unwrap_or(0) as f32 + 1.0, lines.len() as f32 + 0.6);
    let corner = at - size * anchor;
    pen.tint(corner, size, BLACK, 3);
    for (row, (colour, text)) in lines.iter().enumerate() {
        pen.print(corner + cell * vec2(0.5, row as f32 + 0.4), Align::Left, *colour, text);
    }
}

pub fn crosshair(pen: &mut Pen) {
    for (rim, colour) in [(1.0, NIGHT), (0.0, WHITE)] {
        for arm in [vec2(6.0, 0.5), vec2(0.5, 6.0)].map(|arm| arm + rim) {
            pen.fill(pen.page / 2.0 - arm, 2.0 * arm, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine_core::graphics::Blend;
    use engine_core::render::Ink;

    use super::*;

    #[test]
    fn hints_give_way_to_a_script_in_their_corner_but_not_to_a_tint() {
        let has_room = |corner: [i32; 2], size: [u32; 2]| {
            let mut overlay = Overlay::default();
            let ink = Ink::Glyph { rows: [0; 8], colour: 0 };
            overlay.paint(corner.into(), size.into(), ink, Blend::OPAQUE);
            has_room_for_hints(overlay.quads(), Size::new(320, 200))
        };
        assert!(has_room([0, 0], [320, 200]) && has_room([280, 8], [32, 8]));
        assert!(!has_room([280, 170], [32, 8]));
    }
}
