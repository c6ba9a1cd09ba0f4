//! Fixed-point arithmetic, angles and chance.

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
    FixedRound(a: Fixed) => away_from_zero(a);
    FixedHypot(x: Fixed, y: Fixed) => FixedVec2::new(x, y).length();
    tofixed(text: String) => {
        let number = if text.is_empty() { Some(0.0) } else { text.trim_start().parse::<f32>().ok() };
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

pub(super) fn away_from_zero(value: Fixed) -> Fixed {
    if value.is_negative() { floor(value) } else { -floor(-value) }
}

/// As SRB2's table has it: 0 out of range, and one short of a whole turn for -1.
fn arc_cosine(cosine: Fixed) -> Angle {
    const HALF_TURN: f64 = (1_u32 << 31) as f64;
    Angle::from_raw(match cosine {
        _ if cosine == -Fixed::ONE => u32::MAX,
        _ if cosine < -Fixed::ONE || cosine >= Fixed::ONE => 0,
        _ => (libm::acos(cosine.to_f64()) / std::f64::consts::PI * HALF_TURN) as u32,
    })
}

/// An object or nil may come first, and is ignored.
fn thrust(game: &Game, arguments: &[Value]) -> Result<FixedVec2> {
    let is_object = |first: &Value| first.is_nil() || first.as_handle().is_some();
    match arguments[usize::from(arguments.first().is_some_and(is_object))..] {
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
