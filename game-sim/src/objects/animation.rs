//! Frames that step through further frames by themselves, within one state.

use engine_core::world::ObjectId;

use super::skin_frames::skin_frame_count;
use crate::Game;
use crate::definitions::{Frame, State, sprites};

/// The tics that run before a level's clock starts. What was spawned before them is that far ahead.
const HEAD_START: u32 = 2;

#[doc(alias = "P_SetupStateAnimation")]
pub(super) fn start_animation(game: &mut Game, id: ObjectId) {
    let State { frame, args: [further, period], .. } = game.definitions.states[game[id].state];
    game[id].look.frame_timer = 0;
    if !frame.contains(Frame::ANIMATE) {
        return;
    }
    let further = skin_frame_count(game, id).map_or(further, |count| count as i32 - 1);
    if further <= 0 || period == 0 {
        game[id].look.frame &= !Frame::ANIMATE.bits();
        return;
    }
    let (world, count) = (&mut game.world, further.wrapping_add(1));
    let (frames_gone, tics_gone) = if frame.contains(Frame::IN_STEP) {
        let time = if world.time == 0 { 0 } else { world.time.wrapping_add(HEAD_START) };
        (time / period as u32 % count as u32, time % period as u32)
    } else if frame.contains(Frame::RANDOM_START) {
        (world.random.below(count) as u32, world.random.below(period) as u32)
    } else {
        (0, 0)
    };
    let look = &mut game[id].look;
    look.frame = look.frame.wrapping_add(frames_gone);
    look.frame_timer = (period as u16).wrapping_sub(tics_gone as u16);
}

#[doc(alias = "P_CycleStateAnimation")]
pub(super) fn advance_animation(game: &mut Game, id: ObjectId) {
    let look = &mut game[id].look;
    look.frame_timer = look.frame_timer.wrapping_sub(1);
    if look.frame_timer != 0 {
        return;
    }
    let State { frame, args: [further, period], .. } = game.definitions.states[game[id].state];
    let (first, count) = match game[id].look.sprite {
        sprites::PLAY => (0, skin_frame_count(game, id).unwrap_or(0)),
        _ => (frame.field(Frame::NUMBER), (further as u32).saturating_add(1)),
    };
    let look = &mut game[id].look;
    let shown = Frame::from_bits_retain(look.frame);
    let step = u32::from(shown.field(Frame::NUMBER).wrapping_sub(first)) + 1;
    let number = u32::from(first) + if step < count { step } else { 0 };
    (look.frame, look.frame_timer) =
        (shown.with_field(Frame::NUMBER, number).bits(), period as u16);
}
