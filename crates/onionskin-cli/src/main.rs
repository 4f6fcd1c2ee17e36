//! Renders and golden-tests HTML canvas games without a browser.

fn main() {}
