//! Banners, and the secret letter.

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectId, PlayerId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::{PageId, types};
use crate::game::{Behaviour, Rules};
use crate::state::Prompt;
use crate::{Game, objects, specials};

const BANNER_OFFSET: Fixed = Fixed::from_int(4);
const LETTER_PAGE: PageId = (200, 1);

const RED_POLE: Behaviour = Behaviour {
    set_up: |game, id, thing| hang_banner(game, id, thing, types::CEZBANNER1),
    ..PLAIN
};
const BLUE_POLE: Behaviour = Behaviour {
    set_up: |game, id, thing| hang_banner(game, id, thing, types::CEZBANNER2),
    ..PLAIN
};
const LETTER: Behaviour = Behaviour { touch: read_letter, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CEZPOLE1], &RED_POLE);
    rules.behaviour(&[types::CEZPOLE2], &BLUE_POLE);
    rules.behaviour(&[types::LETTER], &LETTER);
}

fn hang_banner(game: &mut Game, id: ObjectId, thing: &Thing, kind: TypeId) {
    let offset = FixedVec2::polar(thing.facing(), BANNER_OFFSET).extend(Fixed::ZERO);
    if let Some(banner) = objects::spawn_from(game, id, offset, kind) {
        game[banner].angle = thing.facing() + Angle::DEG_90;
    }
}

fn read_letter(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].session.bot != 0 {
        return;
    }
    game[id].health = 0;
    let (page, opener) = (Some(LETTER_PAGE), Some(game[player].object));
    let prompt = Prompt {
        page,
        opener,
        afterwards: None,
        takes_controls: true,
        reading: Default::default(),
    };
    specials::show_prompt(game, prompt);
}
