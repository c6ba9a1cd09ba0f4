//! Snapshots of the past.

use game_sim::History;

use super::*;

#[test]
fn a_crowded_game_keeps_its_whole_past_within_the_budget_and_the_latest_most_densely() {
    let mut map = MapBuilder::room(8192);
    (0..6000).for_each(|n| _ = map.thing(300, [n % 80 * 96 - 3900, n / 80 * 96 - 3900]));
    let mut play = Play::on(&map);
    let mut history = History::new(&play);
    let first = play.hash();
    for tic in 1..=1600 {
        history.record(tic, &play);
    }

    assert!((100 << 20..=160 << 20).contains(&history.bytes()), "{}", history.bytes());
    let distance = |tic: u32| tic - history.at_or_before(tic).0;
    assert!(distance(1599) < 8 && (0..1600).all(|tic| distance(tic) < 1600 - tic || tic > 1590));
    play.hold(RUN, 5);
    play.restore(history.at_or_before(3).1);
    assert_eq!(play.hash(), first);
}
