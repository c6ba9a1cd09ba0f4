//! Notices of emblems and unlockables that have just been earned.

use game_sim::{Award, Event, Game};
use glam::vec2;

use super::Aged;
use crate::play::pack::goals;
use crate::play::ui::theme::{DUSK, GOLD, ORANGE, SILVER};
use crate::play::ui::{Align, Pen, ease};

/// How long each shows, in seconds, and how many do at once.
const TIME: f32 = 4.0;
const MAX_SHOWN: usize = 3;

/// Each has a heading and a line.
#[derive(Default)]
pub struct Awards(Vec<Aged<[String; 2]>>);

impl Awards {
    /// Adds those of the latest tic.
    pub fn note(&mut self, game: &Game) {
        let awards = game.events().iter().filter_map(|event| match event {
            Event::Earned(award) => words(game, *award),
            _ => None,
        });
        self.0.extend(awards.map(Aged::from));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.0.iter_mut().take(MAX_SHOWN).for_each(|notice| notice.age += seconds);
        self.0.retain(|notice| notice.age < TIME);
    }

    pub fn draw(&self, pen: &mut Pen) {
        for (row, Aged { it: [heading, line], age }) in self.0.iter().take(MAX_SHOWN).enumerate() {
            let height = pen.fit(11.0, 220.0, line);
            let width = pen.measure(height, line).max(pen.measure(8.0, heading)) + 30.0;
            let shown = ease(age / 0.3).min(ease((TIME - age) / 0.3));
            let corner = vec2(pen.page.x - width * shown, 14.0 + 36.0 * row as f32);
            pen.ribbon(corner, vec2(width + 10.0, 32.0), DUSK, 0);
            pen.ribbon(corner, vec2(4.0, 32.0), ORANGE, 0);
            pen.write(corner + vec2(14.0, 4.0), Align::Left, 8.0, &GOLD, heading);
            pen.write(corner + vec2(12.0, 16.0), Align::Left, height, &SILVER, line);
        }
    }
}

fn words(game: &Game, award: Award) -> Option<[String; 2]> {
    let (pack, (earned, count)) = (game.pack(), game.emblem_count());
    let emblems = format!("Emblem {earned} of {count}");
    Some(match award {
        Award::Emblem(number) => [emblems, goals::emblem(game, pack.emblems.get(&number)?)],
        Award::ExtraEmblem(number) => [emblems, pack.extra_emblems.get(&number)?.name.clone()],
        Award::Unlockable(number) => {
            let unlockable = pack.unlockables.get(&number).filter(|it| !it.is_quiet)?;
            ["Unlocked".to_owned(), unlockable.name.clone()]
        }
        _ => return None,
    })
}
