//! The choice of instruction set.

use std::fmt;
use std::sync::LazyLock;

use fearless_simd::{Simd, dispatch};

use crate::kernel::lanes::lanes;

/// Every name that `ONIONSKIN_SIMD` takes, narrowest first.
const NAMES: [&str; 6] = ["scalar", "sse2", "sse4", "neon", "avx2", "avx512"];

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
    /// Every level that this CPU has, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = fearless_simd::Level::new();
        let found = [
            ("scalar", Some(fearless_simd::Level::fallback())),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4", best.as_sse4_2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Simd::level)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Simd::level)),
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

    /// The widest level that the CPU has and `ONIONSKIN_SIMD` allows.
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
        let mut levels = Self::available().into_iter();
        levels
            .rfind(|level| rank(level.name) <= highest)
            .ok_or_else(|| UnknownLevel(cap.to_owned()))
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
            "ONIONSKIN_SIMD is \"mmx\": unset it or use one of scalar, sse2, sse4, neon, avx2, avx512"
        );
    }
}
