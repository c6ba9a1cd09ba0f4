//! The control styles, and their cameras.

use game_sim::player::ControlStyle;
use game_sim::{Event, Viewpoint};

use super::*;

const RIGHT: Input = Input { side: Input::FULL, ..IDLE };

fn playing(style: ControlStyle) -> Play {
    let mut options = Options::default();
    options.control_style = Some(style);
    Play::with(&MapBuilder::room(8192), &options, |_| {})
}

/// From -180 to 180, anticlockwise from east.
fn view_angle(play: &Play) -> f64 {
    (play.view(Viewpoint::Chase(HERO), 1.0).angle + 180.0) % 360.0 - 180.0
}

#[test]
fn abilities_go_where_the_player_runs_only_under_automatic_control() {
    let facing = |style| {
        let mut play = playing(style);
        play.hold(RIGHT, 2);
        play.hero().angle.to_degrees().round()
    };
    let styles = [ControlStyle::Strafe, ControlStyle::Manual, ControlStyle::Automatic];
    assert_eq!(styles.map(facing), [0.0, 0.0, 270.0]);
}

#[test]
fn only_an_automatic_camera_comes_round_after_a_player_who_runs_sideways() {
    let angle_after_a_run = |style| {
        let (mut play, mut input) = (playing(style), RIGHT);
        for _ in 0..30 {
            play.hold(input, 1);
            for event in play.events() {
                if let Event::Swung(_, angle) = *event {
                    input.angle = angle;
                }
            }
        }
        (input.angle.signed() >> 24, view_angle(&play))
    };
    let [manual, automatic] =
        [ControlStyle::Manual, ControlStyle::Automatic].map(angle_after_a_run);
    assert_eq!(manual.0, 0);
    assert!(automatic.0 < -20 && automatic.1 < -30.0, "{automatic:?}");
}

#[test]
fn an_analog_player_runs_away_from_the_camera_wherever_that_is_swung() {
    let mut play = playing(ControlStyle::Analog);
    (1..=20).for_each(|tic| play.hold(Input::facing(Angle::DEG_22_5 * tic), 1));
    play.hold(IDLE, 1);
    play.hold(RUN, 10);

    let course = play.hero().momentum.xy().angle().to_degrees();
    assert!((30.0..90.0).contains(&course) && (course - view_angle(&play)).abs() < 5.0, "{course}");
}

#[test]
fn a_diagonal_of_keys_is_no_stronger_than_one_key_except_in_2d() {
    let mut play = playing(ControlStyle::Manual);
    let limited = |play: &Play, forward, side| {
        let input = play.limit_diagonal(HERO, Input { forward, side, ..IDLE });
        (input.forward, input.side)
    };
    assert_eq!([limited(&play, -50, 50), limited(&play, 10, 20)], [(-36, 35), (10, 20)]);

    play.parts(HERO).1.modes.insert(world::Modes::TWO_D);
    assert_eq!((limited(&play, -50, 50), play.turning_strafes(HERO)), ((-50, 50), true));
}
