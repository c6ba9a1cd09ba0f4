//! Text prompts: the pages of a message that a level shows the player.

use engine_core::tick::{MusicRequest, TICS_PER_SECOND};
use engine_core::world::PlayerId;

use super::executors::run_executor;
use crate::definitions::{AfterPictures, Page, PageId, Slides, sounds, states};
use crate::state::{Buttons, Prompt, Reading, Typewriter};
use crate::{Game, audio, objects};

/// For how many tics a button must be held on a new page before it hurries the text.
const HURRY_DELAY: usize = TICS_PER_SECOND as usize / 10;

/// One letter a tic.
const USUAL_PACE: u8 = 7;

/// The page that is being shown.
pub(crate) fn page(game: &Game) -> Option<&Page> {
    game.definitions.pages.get(&game.prompt?.page?)
}

/// The first page with this name.
pub(crate) fn page_named(game: &Game, name: &str) -> Option<PageId> {
    let mut pages = game.definitions.pages.iter();
    pages.find(|(_, page)| page.name.eq_ignore_ascii_case(name)).map(|(&id, _)| id)
}

/// Shows a prompt from the start of its page. If that does not exist, it closes at once.
#[doc(alias = "F_StartTextPrompt")]
pub(crate) fn show_prompt(game: &mut Game, prompt: Prompt) {
    game.prompt = Some(prompt);
    let Some(Page { style, slides, song, tics, .. }) = page(game) else {
        return close_prompt(game);
    };
    let pace = if style.letter_tics == 0 { USUAL_PACE } else { style.letter_tics };
    let reading = Reading {
        typewriter: Typewriter::new(pace, 0),
        wait: if *tics == 0 { HURRY_DELAY } else { *tics },
        picture: slide(slides, slides.first),
        ..prompt.reading
    };
    if !song.name.is_empty() {
        let request =
            MusicRequest { flags: song.track, ..MusicRequest::new(&song.name, song.loops) };
        audio::change_music(game, request);
    }
    game.prompt = Some(Prompt { reading, ..prompt });
}

pub(crate) fn close_prompt(game: &mut Game) {
    if let Some(Prompt { afterwards: Some(tag), opener, .. }) = game.prompt.take() {
        run_executor(game, tag, opener.filter(|&id| game.world.contains(id)), None);
    }
}

/// Types on, and turns the page when its time is up, or on a press of jump or spin once it is all
/// there.
#[doc(alias = "F_TextPromptTicker")]
pub(crate) fn read_prompt(game: &mut Game) {
    let (Some(mut prompt), Some(page)) = (game.prompt, page(game)) else { return };
    let (reading, is_timed) = (&mut prompt.reading, page.tics > 0);
    let reader = game.player_ids().next().filter(|_| prompt.takes_controls);
    let is_down = |id: PlayerId| game[id].input.buttons.intersects(Buttons::JUMP | Buttons::SPIN);
    let is_down = !is_timed && reader.is_some_and(is_down);
    let has_begun = !reading.typewriter.typed(&page.text).is_empty();
    let is_hurried = is_down && reading.wait <= 1 && has_begun;
    if is_timed || is_down && reading.wait > 1 {
        reading.wait = reading.wait.saturating_sub(1);
    }
    let is_pressed = is_down && !reading.is_held;
    reading.is_held = if is_timed { reading.is_held } else { is_down };
    let turns = reading.wait == 0 && (is_timed || is_pressed);

    game.prompt = Some(prompt);
    reader.into_iter().for_each(|id| hold_still(game, id));
    if turns {
        turn_page(game, prompt);
    }
    if turns && is_pressed && game.prompt.is_some() {
        audio::play_sound(game, sounds::MENU1, None);
    }
    write_on(game, is_hurried && !turns);
}

fn turn_page(game: &mut Game, prompt: Prompt) {
    let next = page(game).zip(prompt.page).and_then(|(page, now)| match &page.next_name {
        Some(name) => page_named(game, name),
        None => Some(page.following(now)),
    });
    show_prompt(game, Prompt { page: next, ..prompt });
}

/// Moves the text and the pictures on by a tic.
fn write_on(game: &mut Game, is_hurried: bool) {
    let (Some(mut prompt), Some(page)) = (game.prompt, page(game)) else { return };
    let reading = &mut prompt.reading;
    if !reading.typewriter.tick(&page.text, is_hurried) && page.tics == 0 {
        reading.wait = usize::from(!prompt.takes_controls);
    }
    reading.picture = reading.picture.and_then(|now| next_slide(&page.slides, now));
    reading.tics = reading.tics.wrapping_add(1);
    game.prompt = Some(prompt);
}

/// A picture's place, and the tics for which it stays.
fn slide(slides: &Slides, place: u8) -> Option<(u8, u16)> {
    let picture = slides.pictures.get(usize::from(place)).filter(|_| place < slides.count);
    picture.map(|picture| (place, picture.tics))
}

fn next_slide(slides: &Slides, (place, tics): (u8, u16)) -> Option<(u8, u16)> {
    let is_named = |&(place, _): &(u8, u16)| !slides.pictures[usize::from(place)].name.is_empty();
    match (slide(slides, place + 1).filter(is_named), slides.after) {
        _ if tics > 0 => Some((place, tics - 1)),
        (Some(next), _) => Some(next),
        (None, AfterPictures::Stay) => Some((place, 0)),
        (None, AfterPictures::Loop) => slide(slides, slides.loop_to.saturating_sub(1)),
        (None, AfterPictures::Vanish) => None,
    }
}

/// A reader cannot move, and does not start to tap its foot.
fn hold_still(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.powers.no_control = 1;
    match body.state {
        states::PLAY_STND if body.tics != -1 => body.tics = body.tics.wrapping_add(1),
        states::PLAY_WAIT => objects::set_player_state(game, id, states::PLAY_STND),
        _ => {}
    }
}
