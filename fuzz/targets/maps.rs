//! Loads a map, plays it and draws it.
//!
//! An input is a header and a list of changes to a sound map, or else a bundle of a map's lumps.

#![no_main]

use engine_core::archive::{MapName, write_wad};
use engine_core::graphics::Assets;
use engine_core::load::{self, MapBuilder};
use fuzz::{bundle, map, play};

fn seeds() -> Vec<Vec<u8>> {
    let mut state = 1_u32;
    let mut random = || {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (state >> 24) as u8
    };
    let mut seeds = Vec::from_iter((1..64).map(|n| Vec::from_iter((0..12 * n).map(|_| random()))));
    seeds.extend([0, 4, 16, 20].map(|format| bundle::pack(&map::lumps(format, &[]))));
    let text = MapBuilder::room(256).text().into_bytes();
    seeds.push(bundle::pack(&[("MAP01", Vec::new()), ("TEXTMAP", text)]));
    seeds
}

fn run(input: &[u8]) {
    let Some((&[format, x, y, z, angle, pitch, ref moves @ ..], changes)) =
        input.split_first_chunk::<12>()
    else {
        return;
    };
    let lumps = bundle::unpack(input).unwrap_or_else(|| map::lumps(format, changes));
    let mut files = play::ready_made();
    let Ok(()) = files.add_bytes("map.wad", write_wad(lumps)) else { return };
    let name = files.default_map().or(MapName::from_number(1)).unwrap();
    let Ok(mut assets) = Assets::new(files) else { return };
    let Ok(loaded) = load::level(&mut assets, name) else { return };

    play::with_game(assets, |game| {
        game.start_level(loaded.level);
        game.unsupported_specials();
        play::steer(game, moves);
        play::look(game, [x, y, z, angle, pitch]);
    });
}

fuzz::target!(seeds, run);
