//! Fixed-point arithmetic, angles, easing and chance.

use super::prelude::*;

pub(in crate::script) const ALIASES: [(&str, &str); 12] = [
    ("fixmul", "FixedMul"),
    ("fixdiv", "FixedDiv"),
    ("fixint", "FixedInt"),
    ("fixsqrt", "FixedSqrt"),
    ("fixhypot", "FixedHypot"),
    ("fixfloor", "FixedFloor"),
    ("fixceil", "FixedCeil"),
    ("fixtrunc", "FixedTrunc"),
    ("fixround", "FixedRound"),
    ("fixangle", "FixedAngle"),
    ("anglefix", "AngleFixed"),
    ("fixrem", "FixedRem"),
];

pub(super) const ARITHMETIC: &[Binding] = functions! { |game| Always;
    abs(a: i32) => a.wrapping_abs();
    min(a: i32, b: i32) => a.min(b);
    max(a: i32, b: i32) => a.max(b);
    FixedMul(a: Fixed, b: Fixed) => a * b;
    FixedDiv(a: Fixed, b: Fixed) => if b.is_zero() { return fail("division by zero") } else { a / b };
    FixedRem(a: i32, b: i32) => if b == 0 { return fail("division by zero") } else { a.wrapping_rem(b) };
    FixedSqrt(a: Fixed) => if a.is_negative() { return fail("the value is negative") } else { a.sqrt() };
    FixedInt(a: Fixed) => a.to_int();
    FixedFloor(a: Fixed) => floor(a);
    FixedCeil(a: Fixed) => -floor(-a);
    FixedTrunc(a: Fixed) => if a.is_negative() { -floor(-a) } else { floor(a) };
    FixedRound(a: Fixed) => if a.is_negative() { floor(a) } else { -floor(-a) };
    FixedHypot(x: Fixed, y: Fixed) => FixedVec2::new(x, y).length();
    tofixed(text: String) => {
        let number = text.trim().parse::<f32>().ok().filter(|number| number.is_finite());
        number.map(|number| (number * 65536.0) as i32)
    };

    sin(angle: Angle) => angle.sin();
    cos(angle: Angle) => angle.cos();
    tan(angle: Angle) => angle.tan();
    asin(sine: Fixed) => Angle::DEG_90 - arc_cosine(sine);
    acos(cosine: Fixed) => arc_cosine(cosine);
    FixedAngle(degrees: Fixed) => Angle::from_degrees(degrees);
    AngleFixed(angle: Angle) => angle.to_fixed_degrees();
    InvAngle(angle: Angle) => -angle;
    R_PointToAngle2(x1: Fixed, y1: Fixed, x2: Fixed, y2: Fixed) =>
        FixedVec2::new(x2 - x1, y2 - y1).angle();
    R_PointToDist2(x1: Fixed, y1: Fixed, x2: Fixed, y2: Fixed) =>
        FixedVec2::new(x2 - x1, y2 - y1).length();
    P_AproxDistance(x: Fixed, y: Fixed) => FixedVec2::new(x, y).approx_length();
    P_ReturnThrustX(mobj_angle_speed: Vec<Value>) => thrust(game, &mobj_angle_speed)?.x;
    P_ReturnThrustY(mobj_angle_speed: Vec<Value>) => thrust(game, &mobj_angle_speed)?.y;
    GetSecSpecial(special: i32, section: i32) =>
        special.wrapping_shr((section.wrapping_sub(1) as u32).wrapping_mul(4)) & 15;
};

fn floor(value: Fixed) -> Fixed {
    Fixed::from_int(value.to_int())
}

fn arc_cosine(cosine: Fixed) -> Angle {
    Angle::from_degrees_f64(libm::acos(cosine.to_f64().clamp(-1.0, 1.0)).to_degrees())
}

/// An object or nil may come first, and is ignored.
fn thrust(game: &Game, arguments: &[Value]) -> Result<FixedVec2> {
    let is_object = |first: &Value| first.is_nil() || first.as_handle().is_some();
    match arguments[usize::from(arguments.len() > 2 && is_object(&arguments[0]))..] {
        [angle, speed, ..] => Ok(FixedVec2::polar(read(game, angle)?, read(game, speed)?)),
        _ => fail("an angle and a speed are needed"),
    }
}

pub(super) const CHANCE: &[Binding] = functions! { |game| Defines;
    P_RandomFixed() => game.world.random.fraction();
    P_RandomByte() => game.world.random.byte();
    P_SignedRandom() => game.world.random.signed();
    P_RandomKey(count: i32) => game.world.random.below(count);
    P_RandomRange(a: i32, b: i32) => game.world.random.between(a.min(b), a.max(b));
    P_RandomChance(chance: Fixed) => game.world.random.chance(chance);
};

/// Maps the time, from 0 to 1, to the share of the way that has been covered.
type Curve = fn(Fixed) -> Fixed;

const QUAD: Curve = |t| t * t;
const CUBIC: Curve = |t| t * QUAD(t);
const QUART: Curve = |t| QUAD(t) * QUAD(t);
const QUINT: Curve = |t| t * QUART(t);
const SINE: Curve = |t| Fixed::ONE - half_turns(t / 2).cos();
const EXPO: Curve = |t| match t {
    Fixed::ZERO => t,
    _ => Fixed::from_f64(libm::exp2(10.0 * (t.to_f64() - 1.0))),
};
/// It first goes back by a tenth of the way.
const BACK: Curve = |t| CUBIC(t) + Fixed::from_f64(1.70158) * (CUBIC(t) - QUAD(t));

fn half_turns(count: Fixed) -> Angle {
    Angle::from_degrees(count * 180)
}

fn reversed(curve: Curve, t: Fixed) -> Fixed {
    Fixed::ONE - curve(Fixed::ONE - t)
}

fn both_ways(curve: Curve, t: Fixed) -> Fixed {
    if t < Fixed::HALF { curve(t * 2) / 2 } else { Fixed::ONE - curve((Fixed::ONE - t) * 2) / 2 }
}

fn ease(share: Fixed, from: Option<Fixed>, to: Option<Fixed>) -> Fixed {
    let (from, to) = match (from, to) {
        (Some(from), Some(to)) => (from, to),
        (only, _) => (Fixed::ZERO, only.unwrap_or(Fixed::ONE)),
    };
    (Fixed::ONE - share) * from + share * to
}

macro_rules! curves {
    (|$t:ident| $($name:ident => $share:expr;)+) => {
        functions! { |game| Always;
            $($name($t: Fixed, from: Option<Fixed>, to: Option<Fixed>) => ease($share, from, to);)+
        }
    };
}

pub(super) const EASING: &[Binding] = curves! { |t|
    linear => t;
    insine => SINE(t);
    outsine => half_turns(t / 2).sin();
    inoutsine => (Fixed::ONE - half_turns(t).cos()) / 2;
    inquad => QUAD(t);
    outquad => reversed(QUAD, t);
    inoutquad => both_ways(QUAD, t);
    incubic => CUBIC(t);
    outcubic => reversed(CUBIC, t);
    inoutcubic => both_ways(CUBIC, t);
    inquart => QUART(t);
    outquart => reversed(QUART, t);
    inoutquart => both_ways(QUART, t);
    inquint => QUINT(t);
    outquint => reversed(QUINT, t);
    inoutquint => both_ways(QUINT, t);
    inexpo => EXPO(t);
    outexpo => reversed(EXPO, t);
    inoutexpo => both_ways(EXPO, t);
    inback => BACK(t);
    outback => reversed(BACK, t);
    inoutback => both_ways(BACK, t);
};
