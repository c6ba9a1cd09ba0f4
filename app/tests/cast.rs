//! Which stock sprites and player animations the built-in game has art for.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::world::StateId;
use game_sim::definitions::Frame;
use game_sim::{Game, Options};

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
fn every_stock_sprite_has_each_frame_that_a_state_shows() {
    let game = game();
    let (assets, mut used) = (game.assets(), frames_used(&game));
    used.retain(|name, _| !["NULL", "PLAY", "UNKN"].contains(name));
    for (&name, frames) in &used {
        let sprite = assets.sprite(name).unwrap_or_else(|| panic!("{name} has no art"));
        let unknown = assets.sprite_frame(sprite, u8::MAX);
        let gap =
            frames.iter().find(|&&frame| std::ptr::eq(assets.sprite_frame(sprite, frame), unknown));
        assert_eq!(gap, None, "{name} lacks a frame");
    }
}

#[test]
fn the_hero_has_an_animation_for_each_of_its_own_moves() {
    let game = game();
    let all = &game.definitions;
    let states = all.states.entries().iter().zip(0..).filter(|&(state, id)| {
        all.states.name(StateId(id)).starts_with("PLAY_")
            && all.sprites.name(state.sprite) == "PLAY"
    });
    let names = states.map(|(state, _)| all.animations.name(state.frame.field(Frame::NUMBER)));
    let missing = names.filter(|name| game.assets().skins()[0].animation(name).is_none());
    // The rest are for other abilities, the super form and flight, and fall back on those it has.
    let others =
        "BNCE DASH FIRE FLT_ FRUN JUMP MLEE MLEL NATK NDRL NFLT NFLY NPUL NSTD NSTN STUN TRNS TWIN";
    assert_eq!(BTreeSet::from_iter(missing), others.split(' ').collect());
}
