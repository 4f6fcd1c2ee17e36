//! Makes `**` give the same bits everywhere.
//!
//! QuickJS computes it by calling the C library's `pow`, whose last bit differs between platforms.
//! A build script cannot change how a dependency is compiled, and link flags do not reach those who
//! depend on this crate, so the symbol is defined here and the linker takes it in place of the C
//! library's. It then serves the whole program, `f64::powf` included.
#![expect(unsafe_code, reason = "defines a symbol of the C library")]

// SAFETY: the signature and the contract are those of C's `pow`, but for `errno`, which neither
// QuickJS nor Rust reads.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    pxfm::f_pow(base, exponent)
}
