//! A steady frame of the software renderer allocates nothing.

use std::num::NonZeroUsize;

use benches::{Tour, generated};
use engine_core::level::Weather;
use engine_core::render::{Renderer, Size};
use render_soft::SoftRenderer;

/// Buffers grow to fit in the first turn. Counts what the second allocates.
fn allocations_in_a_second_turn(tour: Tour) -> u64 {
    let mut tour = tour.at_size(Size::new(640, 400));
    let mut renderer = SoftRenderer::new(Some(NonZeroUsize::MIN)).unwrap();
    let mut turn = || {
        for frame in 0..tour.views.len() {
            tour.draw(&mut renderer, frame).unwrap();
            renderer.present().unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut turn).count_total > 0, "the counter is not in use");
    allocation_counter::measure(turn).count_total
}

#[test]
fn the_built_in_level_is_drawn_in_the_rain_without_allocating() {
    let mut tour = Tour::built_in().unwrap();
    tour.game.weather = Weather::Rain;

    assert_eq!(allocations_in_a_second_turn(tour), 0);
}

#[test]
fn fofs_and_crowds_are_drawn_without_allocating() {
    for map in [generated::town(1), generated::crowd(500)] {
        let tour = Tour::around_start("generated", benches::start_built(&map).unwrap());

        assert_eq!(allocations_in_a_second_turn(tour), 0);
    }
}
