//! The choice of instruction set.

use std::fmt;
use std::sync::LazyLock;

use fearless_simd::Simd;

use crate::kernel::lanes::lanes;

/// Every name that `ONIONSKIN_SIMD` takes, narrowest first.
const NAMES: [&str; 7] = [
    "scalar", "sse2", "sse4", "neon", "simd128", "avx2", "avx512",
];

#[cfg(not(two_levels))]
pub(crate) use fearless_simd::dispatch;

/// As `fearless_simd`'s, for the two levels that `build.rs` leaves to a debug build.
#[cfg(two_levels)]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            fearless_simd::Level::Avx2(avx2) => dispatch!(@on avx2, $simd => $work),
            fearless_simd::Level::Sse2(sse2) => dispatch!(@on sse2, $simd => $work),
            _ => unreachable!("no other level is available"),
        }
    };
    (@on $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
#[cfg(two_levels)]
pub(crate) use dispatch;

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    name: &'static str,
    pub(crate) simd: fearless_simd::Level,
    lanes: u8,
}

/// `ONIONSKIN_SIMD` names no instruction set.
#[derive(Clone, Debug)]
pub struct UnknownLevel(String);

impl Level {
    /// Every level that this CPU has and this build was compiled for, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = fearless_simd::Level::new();
        let found = [
            #[cfg(feature = "every-level")]
            ("scalar", Some(fearless_simd::Level::fallback())),
            #[cfg(not(feature = "every-level"))]
            ("scalar", best.is_fallback().then_some(best)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Simd::level)),
            #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), not(two_levels)))]
            ("sse4", best.as_sse4_2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Simd::level)),
            #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), not(two_levels)))]
            ("avx512", best.as_avx512().map(Simd::level)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Simd::level)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Simd::level)),
        ];
        found
            .into_iter()
            .filter_map(|(name, simd)| {
                let simd = simd?;
                let lanes = dispatch!(simd, simd => lanes_of(simd));
                Some(Self { name, simd, lanes })
            })
            .collect()
    }

    /// The widest level that the CPU has and `ONIONSKIN_SIMD` allows, or else the narrowest.
    pub fn chosen() -> Result<Self, UnknownLevel> {
        static CHOSEN: LazyLock<Result<Level, UnknownLevel>> =
            LazyLock::new(|| Level::capped(&std::env::var("ONIONSKIN_SIMD").unwrap_or_default()));
        CHOSEN.clone()
    }

    /// The level to draw with. Whoever makes a canvas has already reported a bad setting.
    #[inline]
    pub(crate) fn in_use() -> Self {
        static IN_USE: LazyLock<Level> =
            LazyLock::new(|| Level::chosen().unwrap_or_else(|_| Level::available()[0]));
        *IN_USE
    }

    /// The name that `ONIONSKIN_SIMD` has for this level.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The pixels in a vector.
    #[inline]
    pub(crate) fn lanes(self) -> usize {
        self.lanes.into()
    }

    fn capped(cap: &str) -> Result<Self, UnknownLevel> {
        let rank = |name: &str| {
            NAMES
                .iter()
                .position(|known| known.eq_ignore_ascii_case(name))
        };
        let highest = if cap.is_empty() {
            Some(NAMES.len())
        } else {
            rank(cap.trim())
        };
        let highest = highest.ok_or_else(|| UnknownLevel(cap.to_owned()))?;
        let levels = Self::available();
        let allowed = levels.iter().rfind(|it| rank(it.name) <= Some(highest));
        Ok(*allowed.unwrap_or(&levels[0]))
    }
}

fn lanes_of<S: Simd>(_: S) -> u8 {
    lanes::<S>() as u8
}

/// The level in use.
impl Default for Level {
    fn default() -> Self {
        Self::in_use()
    }
}

impl fmt::Display for UnknownLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "ONIONSKIN_SIMD is {:?}: unset it or use one of {}",
            self.0,
            NAMES.join(", ")
        )
    }
}

impl std::error::Error for UnknownLevel {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_picks_the_widest_level_at_or_below_it() {
        for level in Level::available() {
            assert_eq!(Level::capped(level.name()).unwrap().name(), level.name());
        }
        let widest = Level::available().pop().unwrap().name();
        assert_eq!(Level::capped("").unwrap().name(), widest);
        assert_eq!(Level::capped("AVX512").unwrap().name(), widest);
    }

    #[test]
    fn an_unknown_cap_lists_the_names() {
        assert_eq!(
            Level::capped("mmx").unwrap_err().to_string(),
            "ONIONSKIN_SIMD is \"mmx\": unset it or use one of scalar, sse2, sse4, neon, simd128, avx2, avx512"
        );
    }
}
