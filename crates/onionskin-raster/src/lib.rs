//! The rasterizer of onionskin: a draw list in, pixels out.
