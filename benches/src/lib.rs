//! Benchmarks of draw_image and whole scenes.
