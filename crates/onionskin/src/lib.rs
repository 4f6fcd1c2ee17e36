//! A headless Canvas 2D that draws the same bytes on every machine.
