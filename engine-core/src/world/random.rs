//! The game's random numbers.

use crate::math::Fixed;

/// SRB2's xorshift generator. Every method makes exactly one draw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Random(u32);

impl Random {
    /// Stands in for a seed of zero, from which the generator would never move.
    const DEFAULT_SEED: u32 = 0xBADE_4404;

    /// A generator that starts from `seed`.
    pub fn new(seed: u32) -> Self {
        Self(if seed == 0 { Self::DEFAULT_SEED } else { seed })
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> Fixed {
        self.0 ^= self.0 >> 13;
        self.0 ^= self.0 >> 11;
        self.0 ^= self.0 << 21;
        Fixed::from_raw((self.0.wrapping_mul(36_548_569) >> 4 & 0xFFFF) as i32)
    }

    /// Any byte.
    pub fn byte(&mut self) -> u8 {
        (self.fraction().raw() >> 8) as u8
    }

    /// From -128 to 127.
    pub fn signed(&mut self) -> i32 {
        i32::from(self.byte()) - 128
    }

    /// From 0 up to `count`.
    pub fn below(&mut self, count: i32) -> i32 {
        (self.fraction() * Fixed::from_raw(count)).raw()
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low.wrapping_add(self.below(high.wrapping_sub(low).wrapping_add(1)))
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: Fixed) -> bool {
        self.fraction() < probability
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_seed_gives_the_reference_draws() {
        let mut random = Random::default();
        assert_eq!([(); 4].map(|()| random.fraction().raw()), [49358, 14548, 11746, 11903]);
    }
}
