//! Light styles: how bright each is at this moment.

use bytemuck::{Pod, Zeroable};
use engine_core::render::Scene;
use engine_core::tick::TICS_PER_SECOND;

use crate::lightmap::Rig;

/// Quake's styles. Each letter lasts a tenth of a second: `a` is dark, and `m` is normal.
const PATTERNS: [&str; 12] = [
    "m",
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
];
/// No style from this one up is animated or switched, so they all share its factor.
pub const LAST_STYLE: usize = 64;
const LETTERS_PER_SECOND: u64 = 10;
/// The factor on the first style, which never changes.
pub const STEADY_STYLE: f32 = factor(b'm');

const fn factor(letter: u8) -> f32 {
    22.0 * (letter - b'a') as f32 / 256.0
}

/// The factor on each style. The items of a shader's uniform array are four floats apart.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Styles([[f32; 4]; LAST_STYLE + 1]);

impl Styles {
    pub fn new(scene: &Scene, rig: &Rig) -> Self {
        let step =
            (u64::from(scene.time) * LETTERS_PER_SECOND / u64::from(TICS_PER_SECOND)) as usize;
        let factor_of = |style: usize| match rig.switches.pattern_of(scene.level, style as u8) {
            Some(pattern) => PATTERNS
                .get(usize::from(pattern))
                .map_or(1.0, |letters| factor(letters.as_bytes()[step % letters.len()])),
            None => 0.0,
        };
        Self(std::array::from_fn(|style| [factor_of(style); 4]))
    }

    pub fn factor(&self, style: u8) -> f32 {
        self.0[usize::from(style).min(LAST_STYLE)][0]
    }
}
