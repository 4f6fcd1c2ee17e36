//! The members of `Math` that QuickJS takes from the C library or the clock, made the same everywhere.
//! `Math.pow` shares its code with `**`; see `engine::pow`.

use crate::engine::{Answer, Call, Function, Reply};

#[inline]
fn unary(call: &Call<'_>, function: fn(f64) -> f64) -> Answer {
    Ok(Reply::number(function(call.number(0)?)))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("random", 0, |call| {
        Ok(Reply::number(call.host.random.borrow_mut().next_f64()))
    }),
    ("sin", 0, |call| unary(call, libm::sin)),
    ("cos", 0, |call| unary(call, libm::cos)),
    ("tan", 0, |call| unary(call, libm::tan)),
    ("asin", 0, |call| unary(call, libm::asin)),
    ("acos", 0, |call| unary(call, libm::acos)),
    ("atan", 0, |call| unary(call, libm::atan)),
    ("sinh", 0, |call| unary(call, libm::sinh)),
    ("cosh", 0, |call| unary(call, libm::cosh)),
    ("tanh", 0, |call| unary(call, libm::tanh)),
    ("asinh", 0, |call| unary(call, libm::asinh)),
    ("acosh", 0, |call| unary(call, libm::acosh)),
    ("atanh", 0, |call| unary(call, libm::atanh)),
    ("exp", 0, |call| unary(call, libm::exp)),
    ("expm1", 0, |call| unary(call, libm::expm1)),
    ("log", 0, |call| unary(call, libm::log)),
    ("log1p", 0, |call| unary(call, libm::log1p)),
    ("log2", 0, |call| unary(call, libm::log2)),
    ("log10", 0, |call| unary(call, libm::log10)),
    ("cbrt", 0, |call| unary(call, libm::cbrt)),
    ("atan2", 0, |call| {
        Ok(Reply::number(libm::atan2(call.number(0)?, call.number(1)?)))
    }),
    ("hypot", 0, |call| {
        let lengthen = |length, index| call.number(index).map(|side| libm::hypot(length, side));
        (0..call.count()).try_fold(0.0, lengthen).map(Reply::number)
    }),
];
