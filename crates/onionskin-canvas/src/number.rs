//! The numbers that drawing calls take, and how messages write them.

/// An `f64`, an `f32` or an integer of any type, or a reference to one. The arguments of a call
/// need not be of one type.
///
/// ```
/// # let mut ctx = onionskin::Context::new(64, 48)?;
/// let (column, height) = (3_usize, 7.5_f32);
/// ctx.fill_rect(column * 16, 0, 16, height);
/// # Ok::<(), onionskin::Error>(())
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not an `f64`, an `f32` or an integer")]
pub trait Number: Copy {
    /// The nearest `f64`.
    fn into_f64(self) -> f64;
}

macro_rules! by_cast {
    ($($number:ty),*) => {$(
        impl Number for $number {
            #[inline(always)]
            fn into_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
by_cast!(f64, f32, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl<N: Number> Number for &N {
    #[inline(always)]
    fn into_f64(self) -> f64 {
        (*self).into_f64()
    }
}

/// Shadows each of these [`Number`]s by its `f64`.
macro_rules! as_f64 {
    ($($name:ident),+) => {
        $(let $name = $crate::Number::into_f64($name);)+
    };
}
pub(crate) use as_f64;

/// A point: a pair of [`Number`]s, as a tuple or an array.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a position: write `(x, y)` or `[x, y]`")]
pub trait Position {
    /// Its x and y.
    fn into_xy(self) -> [f64; 2];
}

impl<X: Number, Y: Number> Position for (X, Y) {
    fn into_xy(self) -> [f64; 2] {
        [self.0.into_f64(), self.1.into_f64()]
    }
}

impl<N: Number> Position for [N; 2] {
    fn into_xy(self) -> [f64; 2] {
        self.map(N::into_f64)
    }
}

/// From 0 to 1, to the nearest 255th.
#[inline]
pub(crate) fn to_byte(share: f64) -> u8 {
    if share == 1.0 {
        255
    } else {
        (share as f32 * 255.0 + 0.5) as u8
    }
}

/// Writes `1, 2.5, 3`, to a thousandth.
pub fn list(numbers: &[f64]) -> String {
    let short = |&number: &f64| match number.abs() {
        ..1e12 => ((number * 1000.0).round() / 1000.0 + 0.0).to_string(),
        _ => format!("{number:e}"),
    };
    numbers.iter().map(short).collect::<Vec<_>>().join(", ")
}
