//! Each kernel is compiled once for each instruction set, and that is most of a first build. One
//! that is hardly optimised wants to be done soon, so on x86-64 it gets SSE2 and AVX2 alone.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs\ncargo::rustc-check-cfg=cfg(two_levels)");
    let is = |name, values: &[&str]| env::var(name).is_ok_and(|it| values.contains(&it.as_str()));
    if is("OPT_LEVEL", &["0", "1"])
        && is("CARGO_CFG_TARGET_ARCH", &["x86_64"])
        && !is("CARGO_FEATURE_EVERY_LEVEL", &["1"])
    {
        println!("cargo::rustc-cfg=two_levels");
    }
}
