//! The HUD of NiGHTS levels and special stages.

use engine_core::graphics::Font;
use engine_core::level::LevelType;
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;

use super::Status;
use crate::definitions::colours::*;
use crate::drawing::canvas::at;
use crate::drawing::{Align, Dye, Flags, Placement, Style, dye};
use crate::progress;
use crate::state::{Notice, PlayerFlags};

const TOP_LEFT: Flags = Flags::SNAP_TOP.union(Flags::SNAP_LEFT).union(Flags::HUD);
const TOP_RIGHT: Flags = Flags::SNAP_TOP.union(Flags::SNAP_RIGHT).union(Flags::HUD);

/// How many columns fill the bars of the drill and of the capsule.
const DRILL_COLUMNS: i32 = 96;
const CAPSULE_COLUMNS: i32 = 88;

const HALF_SECOND: u32 = TICS_PER_SECOND / 2;

/// A link takes the next colour at every fifth item, and the next row at every 300.
#[rustfmt::skip]
const LINK_COLOURS: [[u16; 12]; 3] = [
    [SHAMROCK, AQUA, SKY, BLUE, PURPLE, MAGENTA, ROSY, RED, ORANGE, GOLD, YELLOW, PERIDOT],
    [EMERALD, OCEAN, AQUAMARINE, SAPPHIRE, GALAXY, SIBERITE, TAFFY, RUBY, GARNET, TOPAZ, LEMON, LIME],
    [ISLAND, TURQUOISE, DREAM, DAYBREAK, VAPOR, FUCHSIA, VIOLET, EVENTIDE, KETCHUP, FOUNDATION,
        HEADLIGHT, CHARTREUSE],
];

/// The flags of something that has `tics` to go, and fades out over the `last` of them.
fn fading(tics: u32, last: u32) -> Flags {
    Flags::clearness(9u32.saturating_sub(9 * tics.min(last) / last.max(1)) as u8)
}

fn clock(tics: u32) -> String {
    let (seconds, rest) = (tics / TICS_PER_SECOND, tics % TICS_PER_SECOND);
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, rest * 100 / TICS_PER_SECOND)
}

impl Status<'_, '_> {
    #[doc(alias = "ST_drawNiGHTSHUD")]
    pub(super) fn nights(&mut self) {
        let (flight, is_on_foot) = (&self.player.nights, !self.game.level_is(LevelType::NIGHTS));
        let is_playing = self.player.exiting == 0;
        let has_ended = flight.text_tics > 0 && flight.text == Notice::MARE_ENDED;
        if self.shows("nightsdrill") && self.player.is_in_nights() {
            self.drill();
        }
        if self.shows("nightslink") && !is_on_foot && !has_ended && flight.link > 1 {
            self.link();
        }
        if self.shows("nightsrings") {
            self.spheres(is_on_foot);
        }
        if self.shows("nightsscore") && is_playing && !is_on_foot {
            self.large_number([304, 14], flight.mare.score, TOP_RIGHT - Flags::HUD, AZURE);
        }
        if self.shows("nightstime") && is_playing && flight.tics_left > 0 {
            self.time_left();
        }
        if self.shows("nightsrecords") && is_on_foot {
            let tics = (5 * TICS_PER_SECOND).saturating_sub(self.game.world.time);
            self.ask_for(self.game.census.spheres_wanted, "", tics);
        } else if self.shows("nightsrecords") && flight.text_tics > 0 {
            self.notice();
        }
    }

    fn large_number(&mut self, place: [i32; 2], number: u32, flags: Flags, colour: u16) {
        let remap = dye(self.game, Dye::Default, colour);
        let how = Placement::new(at(place), Fixed::ONE, flags, Some(remap));
        self.canvas.digits(&number.to_string(), Font::NightsDigits, how);
    }

    fn bar(&mut self, [x, y]: [i32; 2], name: &str, columns: i32, flags: Flags) {
        if let Some(patch) = self.game.assets().graphic(name) {
            (x..x + columns)
                .for_each(|x| self.canvas.patch(at([x, y]), Fixed::ONE, patch, flags, None));
        }
    }

    fn drill(&mut self) {
        let (meter, flags) =
            (self.player.nights.drill_meter, Flags::SNAP_LEFT | Flags::SNAP_BOTTOM | Flags::HUD);
        let fill = if self.player.is(PlayerFlags::DRILLING) { 2 + (meter & 1) } else { 1 };
        self.canvas.graphic([16, 180], "DRILLBAR", flags);
        self.bar([18, 183], &format!("DRILLFI{fill}"), (meter / 20).min(DRILL_COLUMNS), flags);
    }

    fn link(&mut self) {
        let (flight, frozen) = (&self.player.nights, self.player.powers.link_freeze);
        let (count, timers) = (flight.link as usize - 1, self.game.config().timers);
        let colour = match frozen > 0 && (frozen & 2 == 0 || frozen > timers.flashing) {
            true => ICY,
            false => LINK_COLOURS[(count / 300).min(2)][count / 5 % 12],
        };
        let flags = Flags::SNAP_BOTTOM | fading(flight.link_tics, u32::from(timers.link) / 3);
        self.large_number([160, 160], count as u32, flags, colour);
        if let Some(word) = self.game.assets().graphic("NGHTLINK") {
            let remap = dye(self.game, Dye::Default, colour);
            self.canvas.patch(at([168, 160]), Fixed::ONE, word, flags, Some(remap));
        }
    }

    /// The spheres held, and an arrow to what wants them.
    fn spheres(&mut self, is_on_foot: bool) {
        let (game, held, time) = (self.game, self.player.spheres, self.game.world.time);
        let is_bonus = self.player.nights.is_bonus_time;
        let item = match game.is_special_stage() {
            true => if is_bonus && time & 4 != 0 { "NSSBON" } else { "NSSHUD" }.to_owned(),
            false => format!("{}{}", if is_bonus { "NBON" } else { "NHUD" }, time / 2 % 12 + 1),
        };
        self.canvas.graphic([16, 8], "NBRACKET", TOP_LEFT);
        self.canvas.graphic([24, 16], &item, TOP_LEFT);
        let wanted = game.census.spheres_wanted;
        let arrow = match self.player.nights.capsule.and_then(|id| game.world.get(id)) {
            Some(capsule) => {
                let all = capsule.thing.map_or(1, |id| game.world.level.things[id].args[1]);
                self.goal([74, 12], "MINICAPS", all.saturating_sub(capsule.health), all);
                let has_enough = held >= capsule.health;
                if has_enough { ("NREDAR", time % 8) } else { ("NARROW", time / 2 % 8) }
            }
            None if is_on_foot && held < wanted => {
                let emerald = game.map_number().map_or(0, |map| map % 10) + 1;
                self.goal([80, 16], &format!("CHAOS{emerald}"), held, wanted);
                ("NARROW", time / 2 % 8)
            }
            None => ("NARROW", 8),
        };
        self.canvas.graphic([40, 13], &format!("{}{}", arrow.0, arrow.1 + 1), TOP_LEFT);
        if is_on_foot {
            self.rings_left();
        }
        let count = if is_on_foot { wanted.saturating_sub(held).max(0) } else { held };
        let right = 68 + 4 * (i32::from(count >= 100) + i32::from(count >= 1000));
        self.canvas.number([right, 19], count, TOP_LEFT);
    }

    fn goal(&mut self, place: [i32; 2], icon: &str, done: i32, all: i32) {
        self.canvas.graphic([72, 8], "NBRACKET", TOP_LEFT);
        self.canvas.graphic(place, icon, TOP_LEFT);
        self.canvas.graphic([15, 42], "CAPSBAR", TOP_LEFT);
        let columns = done.saturating_mul(CAPSULE_COLUMNS) / all.max(1);
        self.bar([16, 43], "CAPSFILL", columns.clamp(0, CAPSULE_COLUMNS), TOP_LEFT);
    }

    fn rings_left(&mut self) {
        let (all, held) = (self.game.census.rings, self.player.rings);
        self.canvas.graphic([272, 8], "NBRACKET", TOP_RIGHT);
        self.canvas.graphic([280, 17], "NRNG1", TOP_RIGHT);
        self.canvas.graphic([280, 13], "NARROW9", TOP_RIGHT | Flags::FLIP);
        let count = if all > 0 { all.saturating_sub(held).max(0) } else { held };
        self.canvas.number([272, 19], count, TOP_RIGHT);
    }

    /// After a hit, a sign under the clock says that time was lost.
    fn time_left(&mut self) {
        let assets = self.game.assets();
        let hurt_tics = u32::from(self.player.powers.flashing).saturating_sub(TICS_PER_SECOND);
        if let Some(sign) = assets.graphic("MINUS5").filter(|_| hurt_tics > 0) {
            let left = 160 - i32::from(assets.patch(sign).width()) / 2;
            self.canvas.graphic([left, 28], "MINUS5", fading(hurt_tics, HALF_SECOND));
        }
        let seconds = self.player.nights.tics_left / TICS_PER_SECOND;
        let right = 160 + 8 * seconds.to_string().len().min(3) as i32;
        let colour = if seconds < 10 { RED } else { SUPERGOLD4 };
        self.large_number([right, 14], seconds, Flags::SNAP_TOP, colour);
    }

    fn centred(&mut self, top: i32, text: &[u8], flags: Flags) {
        self.canvas.text(
            [160, top],
            text,
            Style::new(Font::Normal).aligned(Align::Centre).with(flags),
        );
    }

    fn ask_for(&mut self, count: i32, more: &str, tics: u32) {
        let item = if self.game.is_special_stage() { "SPHERE" } else { "CHIP" };
        let rest = format!(" {more}{item}{}!", if count > 1 { "S" } else { "" });
        let text = [b"GET\x82 ", count.to_string().as_bytes(), b"\x80", rest.as_bytes()].concat();
        if tics > 0 {
            self.centred(60, &text, fading(tics, HALF_SECOND));
        }
    }

    /// Rows of a label and a value, which end at the same height however many there are.
    fn figures(&mut self, rows: &[(&str, String)], flags: Flags) {
        let style = Style::new(Font::Normal).with(flags);
        for ((label, value), row) in rows.iter().rev().zip(0..) {
            self.canvas.text([112, 148 - 8 * row], label.as_bytes(), style.with(Flags::YELLOW));
            self.canvas.text([208, 148 - 8 * row], value.as_bytes(), style.aligned(Align::Right));
        }
    }

    #[doc(alias = "ST_drawNightsRecords")]
    fn notice(&mut self) {
        const GREEN_TEXT: u8 = 3;
        let (flight, tics) = (&self.player.nights, self.player.nights.text_tics.into());
        let capsule = flight.capsule.and_then(|id| self.game.world.get(id));
        let flags = fading(tics, HALF_SECOND);
        match (flight.text, capsule) {
            (Notice::GET_SPHERES, Some(capsule)) => self.ask_for(capsule.health, "", tics),
            (Notice::MORE_SPHERES, Some(capsule)) => self.ask_for(capsule.health, "MORE ", tics),
            (Notice::BONUS_TIME, _) => {
                self.centred(52, b"GET TO THE GOAL!", flags | Flags::text_colour(GREEN_TEXT));
                self.centred(60, b"SCORE MULTIPLIER START!", flags);
                let taken = clock(flight.starting_tics.saturating_sub(flight.finishing_tics));
                let rows = [("TIME:", taken), ("BONUS:", flight.time_bonus().to_string())];
                self.figures(if flight.finishing_tics > 0 { &rows } else { &[] }, flags);
            }
            (Notice::MARE_ENDED, _) => self.mare_results(flags),
            _ => {}
        }
    }

    fn mare_results(&mut self, flags: Flags) {
        const PASSING_GRADE: usize = 5;
        let (game, flight) = (self.game, &self.player.nights);
        let spheres = i32::from(flight.finishing_spheres);
        let rows = [
            ("TIME:", clock(flight.last_mare_tics)),
            (if game.is_special_stage() { "SPHERES:" } else { "CHIPS:" }, spheres.to_string()),
            ("BONUS:", (50 * spheres).to_string()),
        ];
        self.figures(&rows, flags);
        self.large_number([208, 160], flight.last_mare.score, flags, AZURE);
        if flight.last_mare.number > 0 || flight.mare.number > 0 {
            self.canvas.act_number([80, 131], flight.last_mare.number.saturating_add(1), flags);
        }
        let grade = progress::grade(&game.world.level.header, &flight.last_mare);
        if let Some(grade) = grade.filter(|&it| !game.is_special_stage() || it >= PASSING_GRADE) {
            self.canvas.graphic([220, 128], &format!("GRADE{grade}"), flags);
        }
    }
}
