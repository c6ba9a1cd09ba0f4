//! The `ease` library, with the rounding of SRB2's fixed point.

use super::prelude::*;

const ONE: Fixed = Fixed::ONE;
const TWO: Fixed = Fixed::from_int(2);

/// Logarithms and powers go by shifts and adds. These are the logarithms of 1 + 1/2, 1 + 1/4 and so on.
const LOGARITHMS: [u32; 16] =
    [38337, 21098, 11136, 5731, 2909, 1465, 736, 368, 184, 92, 46, 23, 11, 6, 3, 1];

/// The factors that both are built from, largest first: each as a function, with its logarithm.
fn factors() -> impl Iterator<Item = (impl Fn(u32) -> u32, u32)> {
    let doublings = [8, 4, 2, 1].map(|count| (count, None, count << 16));
    let fractions = (1..).zip(LOGARITHMS).map(|(shift, logarithm)| (0, Some(shift), logarithm));
    doublings.into_iter().chain(fractions).map(|(up, down, logarithm): (u32, Option<u32>, u32)| {
        (move |x: u32| (x << up).wrapping_add(down.map_or(0, |down| x >> down)), logarithm)
    })
}

fn log2(value: Fixed) -> Fixed {
    let is_small = value <= ONE;
    let mut rest =
        if (value.raw() as u32) <= ONE.raw() as u32 { value } else { ONE / value }.raw() as u32;
    let mut sum = 0;
    for (times, logarithm) in factors() {
        if (times(rest) as i32) < ONE.raw() {
            (rest, sum) = (times(rest), sum + logarithm as i32);
        }
    }
    Fixed::from_raw(if is_small { -sum } else { sum })
}

fn exp2(exponent: Fixed) -> Fixed {
    if exponent <= Fixed::from_int(-15) {
        return Fixed::ZERO;
    }
    let (mut rest, mut product) = (exponent.raw().unsigned_abs(), ONE.raw() as u32);
    for (times, logarithm) in factors() {
        if let Some(left) = rest.checked_sub(logarithm) {
            (rest, product) = (left, times(product));
        }
    }
    let product = Fixed::from_raw(product as i32);
    if exponent.is_negative() { ONE / product } else { product }
}

/// The curves that slow down use this, and those that speed up multiply, so the two round apart.
fn power(base: Fixed, exponent: Fixed) -> Fixed {
    exp2(exponent * log2(base))
}

fn speeding_up(t: Fixed, degree: i32) -> Fixed {
    match degree {
        2 => t * t,
        4 => (t * t) * (t * t),
        _ => t * speeding_up(t, degree - 1),
    }
}

fn slowing_down(t: Fixed, degree: i32) -> Fixed {
    ONE - power(ONE - t, Fixed::from_int(degree))
}

fn both_ways(t: Fixed, degree: i32) -> Fixed {
    match t < Fixed::HALF {
        true => speeding_up(t, degree) * (1 << (degree - 1)),
        false => ONE - power(TWO - t * 2, Fixed::from_int(degree)) / 2,
    }
}

fn exponential_both_ways(t: Fixed) -> Fixed {
    let exponent = t * 20 - ONE * 10;
    match t {
        Fixed::ZERO => t,
        _ if t >= ONE => ONE,
        _ if t < Fixed::HALF => power(TWO, exponent) / TWO,
        _ => (TWO - power(TWO, -exponent)) / TWO,
    }
}

fn half_turns(count: Fixed) -> Angle {
    Angle::from_degrees(count * 180)
}

/// With these, a curve first goes back by about a tenth of the way.
const OVERSHOOT: Fixed = Fixed::from_raw(111_514);
const OVERSHOOT_BOTH_WAYS: Fixed = Fixed::from_raw(99_942);

/// `t` counts from the end at which it overshoots, and `square` is its square.
fn overshooting(t: Fixed, square: Fixed, amount: Fixed, sign: i32) -> Fixed {
    square * ((amount + ONE) * t + amount * sign)
}

fn overshooting_both_ways(t: Fixed, amount: Fixed) -> Fixed {
    let (early, late) = (t * 2, t * 2 - TWO);
    match t < Fixed::HALF {
        true => overshooting(early, power(early, TWO), amount, -1) / 2,
        false => (overshooting(late, power(-late, TWO), amount, 1) + TWO) / 2,
    }
}

/// One number alone is the end.
fn between(share: Fixed, from: Option<Fixed>, to: Option<Fixed>) -> Fixed {
    let (from, to) = match (from, to) {
        (from, Some(to)) => (from.unwrap_or_default(), to),
        (only, None) => (Fixed::ZERO, only.unwrap_or(ONE)),
    };
    (ONE - share) * from + share * to
}

macro_rules! curves {
    (|$t:ident| $($name:ident $(($amount:ident))? => $share:expr;)+) => {
        functions! { |game| Always;
            $($name($t: Fixed, from: Option<Fixed>, to: Option<Fixed> $(, $amount: Option<Fixed>)?) => between($share, from, to);)+
        }
    };
}

pub(super) const FUNCTIONS: &[Binding] = curves! { |t|
    linear => t;
    insine => ONE - half_turns(t / 2).cos();
    outsine => half_turns(t / 2).sin();
    inoutsine => (ONE - half_turns(t).cos()) / 2;
    inquad => speeding_up(t, 2);
    outquad => ONE - speeding_up(ONE - t, 2);
    inoutquad => both_ways(t, 2);
    incubic => speeding_up(t, 3);
    outcubic => slowing_down(t, 3);
    inoutcubic => both_ways(t, 3);
    inquart => speeding_up(t, 4);
    outquart => slowing_down(t, 4);
    inoutquart => both_ways(t, 4);
    inquint => speeding_up(t, 5);
    outquint => slowing_down(t, 5);
    inoutquint => both_ways(t, 5);
    inexpo => if t.is_zero() { t } else { power(TWO, (t - ONE) * 10) };
    outexpo => if t >= ONE { ONE } else { ONE - power(TWO, t * -10) };
    inoutexpo => exponential_both_ways(t);
    inback(overshoot) => overshooting(t, t * t, overshoot.unwrap_or(OVERSHOOT), -1);
    outback(overshoot) => ONE + overshooting(t - ONE, (t - ONE) * (t - ONE), overshoot.unwrap_or(OVERSHOOT), 1);
    inoutback(overshoot) => overshooting_both_ways(t, overshoot.unwrap_or(OVERSHOOT_BOTH_WAYS));
};
