//! The members of `Math` that an engine takes from the C library or the clock, made the same everywhere.
//! Where Chromium rounds correctly, or all but does, pxfm does too; elsewhere libm is nearer to it.
//! On QuickJS, `**` shares its code with `Math.pow`; see `quickjs::pow`.

use super::call::{Answer, Call, Function};
use crate::script::{Result, Value};

#[inline]
fn unary(call: &Call<'_>, function: fn(f64) -> f64) -> Answer {
    Ok(Value::Number(function(call.number(0)?)))
}

/// As Chromium does it, which is not the nearest: a compensated sum of squares, scaled by the longest.
fn hypot(call: &Call<'_>) -> Answer {
    let sides = (0..call.count()).map(|index| call.number(index).map(f64::abs));
    let sides = sides.collect::<Result<Vec<_>>>()?;
    let longest = sides.iter().copied().fold(0.0, f64::max);
    if longest == f64::INFINITY || sides.iter().all(|&side| side == 0.0) {
        return Ok(Value::Number(longest));
    }
    let (mut sum, mut excess) = (0.0, 0.0);
    for side in sides {
        let square = (side / longest) * (side / longest) - excess;
        excess = (sum + square - sum) - square;
        sum += square;
    }
    Ok(Value::Number(f64::sqrt(sum) * longest))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("random", 0, |call| {
        Ok(Value::Number(call.host.random.borrow_mut().next_f64()))
    }),
    ("sin", 0, |call| unary(call, pxfm::f_sin)),
    ("cos", 0, |call| unary(call, pxfm::f_cos)),
    ("tan", 0, |call| unary(call, pxfm::f_tan)),
    ("asin", 0, |call| unary(call, pxfm::f_asin)),
    ("acos", 0, |call| unary(call, pxfm::f_acos)),
    ("atan", 0, |call| unary(call, pxfm::f_atan)),
    ("sinh", 0, |call| unary(call, libm::sinh)),
    ("cosh", 0, |call| unary(call, libm::cosh)),
    ("tanh", 0, |call| unary(call, libm::tanh)),
    ("asinh", 0, |call| unary(call, libm::asinh)),
    ("acosh", 0, |call| {
        // libm gives a number for some large negative ones.
        unary(call, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) })
    }),
    ("atanh", 0, |call| unary(call, libm::atanh)),
    ("exp", 0, |call| unary(call, pxfm::f_exp)),
    ("expm1", 0, |call| unary(call, libm::expm1)),
    ("log", 0, |call| unary(call, pxfm::f_log)),
    ("log1p", 0, |call| unary(call, libm::log1p)),
    ("log2", 0, |call| unary(call, pxfm::f_log2)),
    ("log10", 0, |call| unary(call, libm::log10)),
    ("cbrt", 0, |call| unary(call, libm::cbrt)),
    ("atan2", 0, |call| {
        Ok(Value::Number(pxfm::f_atan2(
            call.number(0)?,
            call.number(1)?,
        )))
    }),
    ("hypot", 0, hypot),
    ("pow", 0, |call| {
        let [base, exponent] = call.numbers(0)?;
        // C makes 1 of these.
        let is_undefined = base.abs() == 1.0 && !exponent.is_finite();
        call.reply(if is_undefined {
            f64::NAN
        } else {
            pxfm::f_pow(base, exponent)
        })
    }),
];
