//! The built-in game's art.

use engine_core::graphics::Assets;
use engine_core::math::Angle;

fn built_in() -> Assets {
    app::files::open(&[]).unwrap()
}

#[test]
fn the_hero_has_every_basic_animation_from_every_side() {
    let assets = built_in();
    for name in ["STND", "WALK", "RUN_", "ROLL", "SPNG", "FALL", "PAIN", "DEAD"] {
        let sprite = assets.skins()[0].animation(name).expect(name);
        for number in 0..assets.frame_count(sprite) {
            let frame = assets.sprite_frame(sprite, number as u8);
            let side = |n| frame.seen_from(Angle::from_degrees_f64(45.0 * f64::from(n)));
            let sides = std::collections::HashSet::<_>::from_iter((0..8).map(side));
            assert_eq!(sides.len(), if name == "DEAD" { 1 } else { 8 }, "{name}");
            assert!(sides.iter().all(|&(patch, _)| assets.patch(patch).height() > 40));
        }
    }
    assert_eq!(assets.take_warnings(), [""; 0]);
}
