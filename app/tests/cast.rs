//! Which stock sprites and player animations the built-in game has art for.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::world::StateId;
use game_sim::definitions::Frame;
use game_sim::{Game, Options};

/// The sprites that get stand-in figures, by what they belong to.
const WITHOUT_ART: [(&str, &str); 5] = [
    (
        "weapons",
        "PIKA PIKB PIKE PIKG PIKR PIKS RNGA RNGB RNGE RNGG RNGI RNGR RNGS RRNG TAUT TGRE TSCR",
    ),
    ("capture the flag", "BFLG RFLG"),
    ("bosses", "BARD BRAK EGGM EGGN EGGO EGGP EGLZ EGR1 FAKE JETF SHCK"),
    ("unsupported behaviour", "BRKN CSPR HAMM MCRT NCHP STAB"),
    ("missing frames", "UNKN"),
];

fn game() -> Game {
    Game::new(app::files::open(&[]).unwrap(), &Options::default()).unwrap()
}

/// Each sprite that a stock state shows, with the frames that it uses.
fn frames_used(game: &Game) -> BTreeMap<&str, BTreeSet<u8>> {
    let mut used = BTreeMap::<_, BTreeSet<_>>::new();
    for state in game.definitions.states.entries() {
        let first = state.frame.field(Frame::NUMBER);
        let more = if state.frame.contains(Frame::ANIMATE) { state.args[0] as u8 } else { 0 };
        used.entry(game.definitions.sprites.name(state.sprite))
            .or_default()
            .extend(first..=first + more);
    }
    used
}

#[test]
fn stock_sprites_have_every_frame_or_are_listed() {
    let game = game();
    let (assets, mut used, mut missing) = (game.assets(), frames_used(&game), BTreeSet::new());
    used.retain(|name, _| !["NULL", "PLAY"].contains(name));
    for (&name, frames) in &used {
        let Some(sprite) = assets.sprite(name) else {
            missing.insert(name);
            continue;
        };
        let unknown = assets.sprite_frame(sprite, u8::MAX);
        let gap =
            frames.iter().find(|&&frame| std::ptr::eq(assets.sprite_frame(sprite, frame), unknown));
        assert_eq!(gap, None, "{name} lacks a frame");
    }
    println!("{} of {} stock sprites have art", used.len() - missing.len(), used.len());
    assert_eq!(missing, WITHOUT_ART.iter().flat_map(|(_, names)| names.split(' ')).collect());
}

#[test]
fn the_hero_has_an_animation_for_each_state_of_the_player() {
    let game = game();
    let all = &game.definitions;
    let states = all.states.entries().iter().zip(0..).filter(|&(state, id)| {
        all.states.name(StateId(id)).starts_with("PLAY_")
            && all.sprites.name(state.sprite) == "PLAY"
    });
    let names = states.map(|(state, _)| all.animations.name(state.frame.field(Frame::NUMBER)));
    let missing = names.filter(|name| game.assets().skins()[0].animation(name).is_none());
    // The hero jumps as a ball, and NiGHTS is unsupported.
    assert_eq!(Vec::from_iter(missing), ["JUMP", "NFLY"]);
}
