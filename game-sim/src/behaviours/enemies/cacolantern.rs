//! The Cacolantern, which flies as a Jetty-Syn does. With its option it stays where it is.

use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};

const CACOLANTERN: Behaviour = Behaviour { set_up: read_ambush, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CACOLANTERN], &CACOLANTERN);
}
