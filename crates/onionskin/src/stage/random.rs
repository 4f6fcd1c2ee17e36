//! The seeded random source that stands in for `Math.random`.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Random numbers that depend on the seed alone.
///
/// ```
/// let mut random = onionskin::Random::new(0);
/// assert_eq!(random.next_f64(), 0.6012629994179048);
/// assert_eq!(random.next_f64(), 0.7477740925472398);
/// ```
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256StarStar);

impl Random {
    /// Starts the sequence of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256StarStar::seed_from_u64(seed))
    }

    /// The next number, at least 0 and below 1, as `Math.random()` gives it in a page.
    pub fn next_f64(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// The next number, scaled to lie between `low` and `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.next_f64() * (high - low) + low
    }
}
