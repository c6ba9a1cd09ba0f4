//! SRB2's trigonometry tables. `libm` builds them so that every platform gets the same bits.

use std::array;
use std::f64::consts::TAU;
use std::sync::LazyLock;

/// Table entries in a full turn.
pub(super) const STEPS: usize = 8192;

/// The arctangent table has an entry for each ratio from 0 to 1 in this many steps.
pub(super) const RATIO_STEPS: usize = 2048;

pub(super) static SINE: LazyLock<[i32; STEPS]> =
    LazyLock::new(|| array::from_fn(|step| (65536.0 * libm::sin(radians(step as f64))) as i32));

/// From -90° up to 90°.
pub(super) static TANGENT: LazyLock<[i32; STEPS / 2]> = LazyLock::new(|| {
    array::from_fn(|step| match step {
        0 => i32::MIN,
        1024 => -65536,
        3072 => 65536,
        _ => (65536.0 * libm::tan(radians(step as f64 - 2048.0))) as i32,
    })
});

pub(super) static ARCTANGENT: LazyLock<[u32; RATIO_STEPS + 1]> = LazyLock::new(|| {
    // SRB2's table was made with this slightly wrong π, in single precision.
    const TURN: f64 = 2.0 * 3.141_592_657;
    array::from_fn(|step| {
        let turns = (libm::atan(step as f64 / RATIO_STEPS as f64) / TURN) as f32;
        (f64::from(turns) * 4_294_967_296.0) as u32
    })
});

fn radians(step: f64) -> f64 {
    TAU * step / STEPS as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_have_the_reference_checksums() {
        let checksum = |entries: &[[u8; 4]]| crc32fast::hash(entries.as_flattened());
        assert_eq!(checksum(&SINE.map(i32::to_le_bytes)), 0x98BB_E93A);
        assert_eq!(checksum(&TANGENT.map(i32::to_le_bytes)), 0x3C7C_EE34);
        assert_eq!(checksum(&ARCTANGENT.map(u32::to_le_bytes)), 0xEE42_AB92);
    }
}
