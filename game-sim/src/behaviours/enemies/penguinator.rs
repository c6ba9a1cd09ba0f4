//! The Penguinator, which slides on its belly.

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};

const PENGUINATOR: Behaviour =
    Behaviour { movement: Movement { has_friction: |_, _| false, ..PLAIN_MOVEMENT }, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::PENGUINATOR], &PENGUINATOR);
}
